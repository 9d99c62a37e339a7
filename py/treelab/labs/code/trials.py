"""One call of a student's function: what it returned or raised, and what it printed."""

import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from treelab.frozen import frozen
from treelab.labs.code.answers import BadAnswer
from treelab.labs.code.cases import Case
from treelab.labs.code.compiling import EndlessLoop
from treelab.labs.code.exercises.exercise import Exercise
from treelab.labs.code.program import Program
from treelab.labs.code.spec import Fault

MAX_PRINTED, MAX_MESSAGE = 4000, 300

OUT_OF_MEMORY = "Python ran out of memory."

MAX_CALL_DEPTH = 300
"""Enough for a function that calls itself once for each row, and soon reached if endless."""

MAX_TURNS_ON_SMALL_TABLES, MAX_TURNS, MAX_SMALL_ROWS = 10_000, 1_000_000, 10


@frozen
class Trial:
    """A case, and how the function did on it."""

    case: Case
    answer: Any  # None after an error
    fault: Fault | None
    printed: str


class Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        if (room := MAX_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}…")
        return len(text)


@contextmanager
def sheltered() -> Iterator[None]:
    """Keep students' code from the keyboard, from deep recursion and from repeating warnings."""
    keyboard, limit = sys.stdin, sys.getrecursionlimit()
    sys.stdin = io.StringIO()
    sys.setrecursionlimit(sum(1 for _ in traceback.walk_stack(None)) + MAX_CALL_DEPTH)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(Printed()):
            yield
    finally:
        sys.stdin = keyboard
        sys.setrecursionlimit(limit)


def watched(work: Callable[[], Any]) -> tuple[Any, BaseException | None, str]:
    """Return what some work gives, or what it raises; and what it printed."""
    with redirect_stdout(printed := Printed()), redirect_stderr(printed):
        try:
            return work(), None, printed.getvalue()
        except BaseException as error:
            if isinstance(error, MemoryError):  # its frames may hold all the memory there is
                traceback.clear_frames(error.__traceback__)
            return None, error, printed.getvalue()


def trial_of(exercise: Exercise[Any], program: Program, case: Case) -> Trial:
    """Call the function in the editor, and judge its answer."""
    program.limit.turns = MAX_TURNS if len(case.y) > MAX_SMALL_ROWS else MAX_TURNS_ON_SMALL_TABLES
    answer, error, printed = watched(lambda: exercise.answer(program, case))
    if error is None:
        return Trial(case, answer, exercise.fault(answer, case), printed)
    fault = fault_of(error, program)
    if not isinstance(error, BadAnswer) and (hint := exercise.hint_for_error(error, case)):
        fault = replace(fault, hints=(hint,))
    return Trial(case, None, fault, printed)


def fault_of(error: BaseException, program: Program) -> Fault:
    """Return an exception in plain words, at the student's own line."""
    message, hint = _plain_words(error)
    is_runaway = isinstance(error, EndlessLoop | MemoryError | RecursionError)
    lines = program.lines_of(error) or {program.name: program.first_line()}
    return Fault(message[:MAX_MESSAGE], (hint,) * bool(hint), True, is_runaway, lines)


def with_return_line(exercise: Exercise[Any], program: Program, trial: Trial) -> Trial:
    """If the wrong kind of thing was returned, make the call again to find the line that did it."""
    if not trial.fault or not trial.fault.is_error or trial.fault.is_runaway:
        return trial
    with program.watching_returns() as returns:
        _, error, _ = watched(lambda: exercise.answer(program, trial.case))
    if not isinstance(error, BadAnswer) or not returns:
        return trial
    of_culprit = (line for value, line in returns if value is error.culprit and value is not None)
    line = next(of_culprit, returns[-1][1])
    return replace(trial, fault=replace(trial.fault, lines={program.name: line}))


def _plain_words(error: BaseException) -> tuple[str, str]:
    match error:
        case BadAnswer():
            return str(error), error.hint
        case EndlessLoop():
            return str(error), "Each turn must change something that brings the loop to its end."
        case RecursionError():
            hint = "It needs a case that returns without a call, and each call must come nearer it."
            return "The function keeps calling itself, and never returns.", hint
        case MemoryError():
            hint = (
                "Look for a list that never stops growing, or an array far larger than you meant."
            )
            return OUT_OF_MEMORY, hint
        case IndentationError():
            hint = (
                "Lines of one block start at the same place, four spaces further in after a colon."
            )
            return f"The indentation is wrong: {error.msg}.", hint
        case SyntaxError():
            return f"Python cannot run this: {error.msg}.", ""
        case EOFError():
            return "There is nobody to answer input() here.", "Use the function's arguments."
        case SystemExit():
            return "The code exits before it has returned anything.", ""
    # Given the traceback, Python suggests the name that a misspelt one is near.
    report = traceback.TracebackException(type(error), error, error.__traceback__, limit=0)
    return "".join(report.format_exception_only()).strip(), ""
