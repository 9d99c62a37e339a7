"""Running a student's code, as the Python panel and `element.python()` do."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import field
from typing import Any

from treelab.frozen import frozen
from treelab.panel import position
from treelab.panel.displays import Displays
from treelab.panel.failures import Failure, failure_of
from treelab.panel.integers import IntegerWatch
from treelab.panel.output import Keyboard, NeedsInput, Output, Part
from treelab.panel.plots import plot
from treelab.panel.program import FILE, fresh_program, seed_generators

RESERVE_BYTES = 4 << 20
"""Held while the code runs, so that there is room to explain a MemoryError."""


@frozen
class Request:
    """Code to run, and how."""

    code: str
    in_panel: bool = False  # if not, nobody sees pictures or notes, and nobody can type
    typed: Sequence[str] = ()  # the lines that `input` has been answered with so far
    seed: int = 0  # the same for each run that brings one more of those lines


@frozen
class Outcome:
    """What a run of a student's code came to."""

    printed: str
    parts: list[Part]  # the same text, with what was displayed in its place
    failure: Failure | None = None
    wants_input: bool = False
    notes: list[str] = field(default_factory=list)


async def run(request: Request, echo: Callable[[str], object]) -> Outcome:
    """Run code as a program of its own.

    As in a notebook, a last line that is an expression is shown, and so is whatever is given to
    `display`.
    """
    output, integers = Output(echo), IntegerWatch()
    displays = Displays(output, can_draw=request.in_panel)
    keyboard = Keyboard(request.typed if request.in_panel else None, output)
    failure, wants_input = None, False
    with fresh_program(request.code, keyboard, output) as namespace, displays.collecting():
        namespace |= {"display": displays.show, "plot": plot}
        reserve = bytearray(RESERVE_BYTES)
        try:
            module = ast.parse(request.code, FILE)
            if request.in_panel:
                integers.watch(module, namespace)
                seed_generators(module, request.seed)
            position.mark_statements(module, namespace)
            displays.finish(await evaluate(module, namespace))
        except NeedsInput:
            wants_input = True
        except BaseException as problem:
            del reserve
            failure = failure_of(problem)
    return Outcome(output.getvalue(), output.parts(), failure, wants_input, integers.notes())


async def evaluate(module: ast.Module, namespace: dict[str, Any]) -> object:
    """Run code that may use `await`, and return the value of its last line, if it has one."""
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if module.body and isinstance(final := module.body[-1], ast.Expr):
        last, module.body = final.value, module.body[:-1]
    parts = [
        compile(part, FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        for part, mode in ((module, "exec"), (ast.Expression(last), "eval"))
    ]
    for compiled in parts:
        value = eval(compiled, namespace)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value
