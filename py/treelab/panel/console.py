"""Running a student's code, as the Python panel and `element.python()` do."""

import ast
import inspect
import io
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from treelab.labs.shared.protocol import Picture

FILE = "<your code>"
MOST_CHARACTERS = 200_000


class _TooMuchOutput(BaseException):
    """Not an Exception, so that a student's own `except` does not keep an endless loop going."""


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self.tell()
        written = super().write(text[:room])
        if len(text) > room:
            raise _TooMuchOutput
        return written


async def run(code: str) -> Picture:
    """Run code in a fresh namespace, and return what it `printed` and its `error`, if any."""
    output, error = _Output(), None
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            await _evaluate(code, {"__name__": "__main__"})
    except _TooMuchOutput:
        error = f"Stopped: the code printed more than {MOST_CHARACTERS:,} characters."
    except BaseException as problem:
        error = _students_traceback(problem)
    return {"printed": output.getvalue(), "error": error}


async def _evaluate(code: str, namespace: dict[str, Any]) -> None:
    compiled = compile(code, FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    result = eval(compiled, namespace)
    if compiled.co_flags & inspect.CO_COROUTINE:
        await result


def _students_traceback(problem: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.filename == FILE]
    lines = traceback.StackSummary.from_list(frames).format()
    return "".join([*lines, *traceback.format_exception_only(problem)])
