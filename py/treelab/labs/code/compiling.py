"""Turning a student's text into code, in which a loop that never ends is stopped at its line."""

import ast
import sys
from functools import lru_cache
from types import CodeType
from typing import Any

TURN_LIMIT = "__turn_limit__"
"""The name under which compiled code expects a `TurnLimit`."""


class EndlessLoop(BaseException):
    """Not an Exception, so that a student's own `except` does not keep the loop going."""


class TurnLimit:
    """How often any one loop may go round. Turns are counted, since time depends on the device."""

    turns = 1_000_000

    def exceeded(self) -> None:
        raise EndlessLoop(f"This loop went round {self.turns:,} times, and was stopped.")


@lru_cache(maxsize=32)
def compiled(source: str, file: str) -> CodeType:
    """Return a step's code. Raise SyntaxError if it is not Python, or imports what it may not."""
    module = ast.parse(source, file)
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            _check_import(node, file)
    return compile(_CountTurns().visit(module), file, "exec")


def is_unwritten(source: str, name: str) -> bool:
    """Return whether a function still has nothing but its docstring, `...` or `pass`."""

    def is_filler(statement: ast.stmt) -> bool:
        is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return is_constant or isinstance(statement, ast.Pass)

    found = [f for f in ast.parse(source).body if isinstance(f, ast.FunctionDef) and f.name == name]
    return bool(found) and all(map(is_filler, found[-1].body))


def names_in(source: str) -> set[str]:
    """Return the variables and functions that some code mentions."""
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def _check_import(node: ast.Import | ast.ImportFrom, file: str) -> None:
    is_from = isinstance(node, ast.ImportFrom)
    for module in [getattr(node, "module", "")] if is_from else [each.name for each in node.names]:
        package = (module or "").partition(".")[0]
        if package == "__future__" or package not in {"numpy", *sys.stdlib_module_names}:
            message = f"{package} cannot be imported here: your file is to need only numpy"
            raise SyntaxError(message, (file, node.lineno, 1, ""))
    if node.names[0].name == "*":
        message = "import * could replace min or sum in your other functions; import by name"
        raise SyntaxError(message, (file, node.lineno, 1, ""))


class _CountTurns(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> Any:
        loop = super().generic_visit(node)
        if not isinstance(loop, ast.While | ast.For):
            return loop
        turns = f"__turns_{loop.lineno}__"
        start, *check = ast.parse(
            f"{turns} = 0\n{turns} += 1\nif {turns} > {TURN_LIMIT}.turns: {TURN_LIMIT}.exceeded()"
        ).body
        for part in (each for statement in (start, *check) for each in ast.walk(statement)):
            vars(part).update(lineno=loop.lineno, end_lineno=loop.lineno)
        loop.body[:0] = check
        return [start, loop]
