"""Running the code in the editor: on the small tables, and then for the picture."""

import json
import reprlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from treelab.labs.code.answers import BadAnswer, outline, written
from treelab.labs.code.cases import Case
from treelab.labs.code.compiling import is_unwritten
from treelab.labs.code.exercises import EXERCISES
from treelab.labs.code.exercises.exercise import ON_SCREEN, Canvas, Exercise
from treelab.labs.code.pictures import plane_of
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node
from treelab.labs.code.spec import NAMES, Attempt, Call, Drawing, Fault, Name, Settings
from treelab.labs.code.trials import (
    MAX_TURNS,
    OUT_OF_MEMORY,
    Trial,
    fault_of,
    sheltered,
    trial_of,
    watched,
    with_return_line,
)
from treelab.labs.kit.study import study_of

MAX_SHRINKING_CALLS = 120
MAX_SHOWN_ROWS = 20

NO_ROWS = np.empty((0, 0))
"""The table of a failure that came from no one call, such as an impurity deep in a tree."""


class _NoPicture(Exception):
    """A call that the picture needs ended in an error."""


def attempt(settings: Settings, sources: Mapping[str, str]) -> Attempt:
    """Run the function in the editor, on the student's earlier ones that are among the sources."""
    tried = _attempt(settings, sources)
    is_out_of_memory = bool(tried.fault and tried.fault.message == OUT_OF_MEMORY)
    return replace(tried, needs_restart=is_out_of_memory)


def _attempt(settings: Settings, sources: Mapping[str, str]) -> Attempt:
    exercise, program = EXERCISES[settings.write], Program(settings.write, sources)
    authors: dict[str, bool] = {name: name in program.sources for name in _used_by(exercise.name)}
    with sheltered():
        for name in NAMES[: NAMES.index(exercise.name) + 1]:
            _, error, printed = watched(partial(program.load, name))
            if error:
                fault = fault_of(error, program)
                hint = "".join(fault.hints)
                return Attempt("error", fault=fault, hint=hint, printed=printed, authors=authors)
        if is_unwritten(sources.get(exercise.name, ""), exercise.name):
            return Attempt("unwritten", printed=printed, authors=authors)
        marked = _marked(exercise, program, settings)
    return replace(marked, printed=printed + marked.printed, authors=authors)


def read_request(request: str) -> tuple[Settings, dict[str, str]]:
    """Return the settings and the student's sources that the page has sent."""
    given = json.loads(request)
    return Settings(**given["values"]), dict(given["sources"])


def _used_by(name: Name) -> list[Name]:
    used = {each for one in EXERCISES[name].uses for each in (one, *_used_by(one))}
    return [each for each in NAMES if each in used]


def _marked(exercise: Exercise[Any], program: Program, settings: Settings) -> Attempt:
    trials, drawing = [], None
    for case in exercise.cases():
        trials.append(trial := trial_of(exercise, program, case))
        if trial.fault and trial.fault.is_runaway:
            break
    else:
        drawing, on_screen = _drawn(exercise, program, settings)
        trials += on_screen
    failed = [trial for trial in trials if trial.fault]
    tables = {trial.case.title: True for trial in trials} | {t.case.title: False for t in failed}
    if not failed:
        return Attempt("passed", drawing, tables, printed=trials[0].printed)

    errors = [trial for trial in failed if trial.fault and trial.fault.is_error]
    worst = [trial for trial in errors if trial.fault and trial.fault.is_runaway] or errors
    hint = _likeliest_hint(worst or failed)
    alike = [trial for trial in worst or failed if trial.fault and hint in ("", *trial.fault.hints)]
    by_hand = [trial for trial in alike if trial.case.title != ON_SCREEN]  # their numbers are short
    smallest = _smallest(exercise, program, by_hand or alike, hint)
    trial = with_return_line(exercise, program, smallest)
    assert trial.fault
    call = _call_of(exercise, trial.case)
    if errors:
        return Attempt("error", drawing, tables, trial.fault, hint, call, trial.printed)
    advice = hint or exercise.advice
    return Attempt("wrong", drawing, tables, trial.fault, advice, call, trial.printed)


def _drawn(
    exercise: Exercise[Any], program: Program, settings: Settings
) -> tuple[Drawing | None, list[Trial]]:
    """Return the picture, and the calls that it took."""
    trials = []

    def ask(case: Case) -> tuple[Any, Fault | None]:
        trials.append(trial := trial_of(exercise, program, case))
        if trial.fault and trial.fault.is_error:
            raise _NoPicture
        return trial.answer, trial.fault

    program.limit.turns = MAX_TURNS
    plane = plane_of(study_of(settings), exercise.has_one_predictor)
    canvas = Canvas(settings, plane, program, ask)
    drawing, error, printed = watched(lambda: exercise.draw(canvas))
    if error and not isinstance(error, _NoPicture):
        if not program.lines_of(error) and not isinstance(error, BadAnswer | OverflowError):
            raise error  # it is ours
        trials.append(
            Trial(Case(ON_SCREEN, NO_ROWS, NO_ROWS), None, fault_of(error, program), printed)
        )
    return drawing, trials


def _likeliest_hint(failed: list[Trial]) -> str:
    """Return the hint that explains most of the failures, if it explains at least half."""
    by_table = {trial.case.title: trial.fault.hints for trial in failed if trial.fault}
    votes = Counter(hint for hints in by_table.values() for hint in hints).most_common(1)
    return votes[0][0] if votes and 2 * votes[0][1] >= len(by_table) else ""


def _smallest(exercise: Exercise[Any], program: Program, failed: list[Trial], hint: str) -> Trial:
    """Return the failure on the least table found by leaving out rows, columns and depth."""
    failed = sorted(failed, key=lambda trial: trial.case.size)
    first, calls = failed[0].fault, iter(range(MAX_SHRINKING_CALLS))
    assert first
    if first.is_runaway or not len(failed[0].case.y):
        return failed[0]

    def is_alike(fault: Fault | None) -> bool:
        if not fault or (fault.is_error, fault.lines) != (first.is_error, first.lines):
            return False
        return not hint or hint in fault.hints

    def shrunk(trial: Trial) -> Trial:
        for case, _ in zip(filter(exercise.accepts, trial.case.smaller()), calls, strict=False):
            if is_alike((smaller := trial_of(exercise, program, case)).fault):
                return shrunk(smaller)
        return trial

    starts = [trial for trial in failed if is_alike(trial.fault)]
    return min(map(shrunk, starts), key=lambda trial: trial.case.size)


def _call_of(exercise: Exercise[Any], case: Case) -> Call | None:
    """Return a case's arguments as text, if there are few enough to read."""
    if not 0 < len(case.y) <= MAX_SHOWN_ROWS:
        return None
    columns, others = {}, list[str]()
    for name, value in exercise.arguments(case).items():
        if isinstance(value, Node):
            others += outline(value)
        elif name == "X_new":
            others.append(f"X_new = {reprlib.repr(value.tolist())}")
        elif not isinstance(value, np.ndarray):
            others.append(f"{name} = {written(value)}")
        elif value.ndim == 1:
            columns[name] = value
        else:
            columns |= {f"{name}[:, {j}]": column for j, column in enumerate(value.T)}
    rows = [[f"{cell:.10g}" for cell in row] for row in zip(*columns.values(), strict=True)]
    return Call(list(columns), rows, others)
