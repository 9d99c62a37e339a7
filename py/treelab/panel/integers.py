"""Noticing a student's arrays of 32-bit integers, which are numpy's usual ones in a browser."""

import ast
from typing import Any

import numpy as np

MAKERS = {
    *("array", "asarray", "arange", "astype", "fromiter", "loadtxt", "zeros", "ones", "full"),
    *("randint", "choice", "permutation", "poisson", "binomial", "bincount", "repeat", "tile"),
    *("concatenate", "column_stack", "where", "cumsum", "cumprod", "square", "power", "outer"),
}
"""The calls that give arrays to calculate with. Those that give positions are left alone."""


class IntegerWatch(ast.NodeTransformer):
    """Passes the result of each call that makes an array through a check."""

    def __init__(self) -> None:
        self._lines: set[int] = set()

    def watch(self, module: ast.Module, namespace: dict[str, Any]) -> None:
        """Rewrite some code, which is to run in a namespace."""
        namespace["__integers__"] = self._checked
        ast.fix_missing_locations(self.visit(module))

    def visit_Call(self, call: ast.Call) -> ast.Call:
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        is_watched = name in MAKERS and "int32" not in ast.unparse(call)
        self.generic_visit(call)
        if not is_watched:
            return call
        check = ast.Name("__integers__", ast.Load())
        return ast.copy_location(ast.Call(check, [call, ast.Constant(call.lineno)], []), call)

    def _checked(self, value: object, line: int) -> object:
        if isinstance(value, np.ndarray) and value.dtype == np.int32:
            self._lines.add(line)
        return value

    def notes(self) -> list[str]:
        """Return what the student should know, if anything."""
        if not self._lines:
            return []
        *others, last = sorted(self._lines)[:5]
        lines = f"Lines {', '.join(map(str, others))} and {last} make" if others else None
        return [
            f"{lines or f'Line {last} makes'} 32-bit integers, as numpy does in a browser. "
            "A result beyond ±2,147,483,647 comes out wrong, with no warning. "
            "For large numbers, use floats or dtype=np.int64."
        ]
