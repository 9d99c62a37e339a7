"""Running a student's code, as the Python panel and `element.python()` do."""

import ast
import inspect
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from time import monotonic
from typing import Any

from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.scene import Response
from treelab.models.tree import DecisionTree

FILE = "<your code>"
MAX_CHARACTERS = 200_000
MAX_TREES = 8


class _TooMuchOutput(BaseException):
    """Not an Exception, so that a student's own `except` does not keep an endless loop going."""


class _Output(io.StringIO):
    """Collects what is printed, and echoes it often enough that Stop loses little."""

    def __init__(self, echo: Callable[[str], object]) -> None:
        super().__init__()
        self._echo, self._unsent, self._n_sent, self._due = echo, list[str](), 0, 0.0

    def write(self, text: str) -> int:
        kept = text[: MAX_CHARACTERS - self.tell()]
        self._unsent += [kept] * bool(kept)
        if "\n" in kept and (self._n_sent < 200 or monotonic() > self._due):
            self._echo("".join(self._unsent))
            self._unsent, self._n_sent, self._due = [], self._n_sent + 1, monotonic() + 0.1
        if super().write(kept) < len(text):
            raise _TooMuchOutput
        return len(text)


async def run(code: str, echo: Callable[[str], object]) -> dict[str, Any]:
    """Run code in a fresh namespace. Return what it `printed`, its `trees`, and its `error`.

    As in a notebook, a last line that is an expression is shown, and so is whatever is given to
    `display`.
    """
    output, error, trees = _Output(echo), None, list[dict[str, Any]]()

    def display(value: object) -> None:
        if isinstance(value, DecisionTree) and hasattr(value, "nodes_") and len(trees) < MAX_TREES:
            trees.append(_picture(value))
        elif value is not None:
            print(repr(value))

    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            display(await evaluate(code, {"__name__": "__main__", "display": display}))
    except _TooMuchOutput:
        error = f"Stopped: the code printed more than {MAX_CHARACTERS:,} characters."
    except BaseException as problem:
        error = _students_traceback(problem)
    return {"printed": output.getvalue(), "trees": trees, "error": error}


async def evaluate(code: str, namespace: dict[str, Any]) -> object:
    """Run code that may use `await`, and return the value of its last line, if it has one."""
    module = ast.parse(code, FILE)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if module.body and isinstance(final := module.body[-1], ast.Expr):
        last, module.body = final.value, module.body[:-1]
    for part, mode in ((module, "exec"), (ast.Expression(last), "eval")):
        compiled = compile(part, FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        value = eval(compiled, namespace)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value


def _picture(model: DecisionTree) -> dict[str, Any]:
    tree, classes = model.nodes_, getattr(model, "classes_", None)
    names = None if classes is None else [str(label) for label in classes]
    response = Response("", names, (tree.value.min(), tree.value.max()))
    return {
        "tree": tree_picture(tree, model.schema_),
        "scene": {"response": response, "unit": "row"},
    }


def _students_traceback(problem: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.filename == FILE]
    lines = traceback.StackSummary.from_list(frames[-12:]).format()
    return "".join([*lines, *traceback.format_exception_only(problem)])[:10_000]
