"""Telling the page which of the student's lines is running, in case Python has to be ended."""

import ast
import signal
from collections.abc import Callable
from types import FrameType
from typing import Any

from treelab.panel.program import FILE

_listeners: list[Callable[[int], object]] = []
latest_line: int | None = None


def report_lines(listener: Callable[[int], object]) -> int:
    """Tell a listener the running line whenever the signal that this returns is raised."""
    _listeners.append(listener)
    signal.signal(signal.SIGUSR1, _report_frame)
    return int(signal.SIGUSR1)


def _report_frame(_: int, frame: FrameType | None) -> None:
    while frame and frame.f_code.co_filename != FILE:
        frame = frame.f_back
    if frame and frame.f_lineno:
        _report(frame.f_lineno)


def _report(line: int) -> None:
    global latest_line
    latest_line = line
    for listener in _listeners:
        listener(line)


def mark_statements(module: ast.Module, namespace: dict[str, Any]) -> None:
    """Have each outermost statement report itself. No signal gets into one long call of C."""
    namespace["__line__"] = _report
    body: list[ast.stmt] = []
    for statement in module.body:
        is_docstring = not body and ast.get_docstring(module) is not None
        if not (is_docstring or isinstance(statement, ast.ImportFrom)):  # which may have to lead
            call = ast.Call(ast.Name("__line__", ast.Load()), [ast.Constant(statement.lineno)], [])
            body.append(ast.copy_location(ast.Expr(call), statement))
        body.append(statement)
    module.body = body
    ast.fix_missing_locations(module)
