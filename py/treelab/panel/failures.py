"""Saying what went wrong in a student's code, at their own line."""

import traceback

from treelab.frozen import frozen
from treelab.panel import position
from treelab.panel.output import MAX_CHARACTERS, TooMuchOutput
from treelab.panel.program import FILE

MAX_FRAMES = 12
MAX_TRACEBACK_CHARACTERS = 10_000

ENDLESS_RECURSION = (
    "A function keeps calling itself. It needs a case in which it returns without doing so, "
    "and each call must come nearer to that case."
)
OUT_OF_MEMORY = (
    "The code needs more memory than Python has here. Look for a list that never stops growing, "
    "or an array that is far larger than you meant."
)

_HISTOGRAM_BOOSTING = "treelab has HistGradientBoostingRegressor and its Classifier."
INSTEAD_OF = {
    "pandas": "treelab has read_table and Table, with head, describe, drop and assigning a column.",
    "matplotlib": "plot(x, y) draws lines, points, bars and histograms; plot(model) a partition.",
    "sklearn": "treelab has its trees, forests, boosting, metrics and searches, by the same names: "
    "from treelab import DecisionTreeClassifier.",
    "scipy": "numpy is here, with np.linalg and np.random; and so is the module statistics.",
    "statsmodels": "treelab has LinearRegression and LogisticRegression.",
    "xgboost": _HISTOGRAM_BOOSTING,
    "lightgbm": _HISTOGRAM_BOOSTING,
}
"""The packages that only Pyodide's full distribution has, and what serves here in their place."""


@frozen
class Failure:
    """Why a run ended early."""

    message: str  # as Python would put it
    line: int | None = None  # of the student's code
    advice: str = ""
    missing: str | None = None  # a package that the full distribution has
    needs_restart: bool = False


def failure_of(problem: BaseException) -> Failure | None:
    """Return what to say of an exception; None if it is only a program's way of ending well."""
    frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.filename == FILE]
    line = frames[-1].lineno if frames else None
    message = _traceback_text(frames, problem)
    match problem:
        case SystemExit(code=None | 0):
            return None
        case SystemExit(code=int(status)):
            return Failure(f"The code ended with exit status {status:d}.")
        case SystemExit(code=reason):
            return Failure(str(reason)[:MAX_TRACEBACK_CHARACTERS], line)
        case TooMuchOutput():
            said = f"the code printed more than {MAX_CHARACTERS:,} characters."
            return Failure(f"Stopped at line {line}: {said}" if line else f"Stopped: {said}", line)
        case SyntaxError(filename=file, lineno=number) if file == FILE:
            return Failure(message, number)
        case RecursionError():
            return Failure(message, line, ENDLESS_RECURSION)
        case MemoryError():  # only a new Python gives its memory back
            if not frames:  # there was no room even for a traceback
                line = position.latest_line
                message = f"MemoryError at line {line}" if line else message
            return Failure(message, line, OUT_OF_MEMORY, needs_restart=True)
        case ModuleNotFoundError(name=str(name)) if name in INSTEAD_OF:
            advice = f"This site's Python has no {name}. Instead, {INSTEAD_OF[name]}"
            return Failure(message, line, advice, missing=name)
    return Failure(message, line)


def _traceback_text(frames: list[traceback.FrameSummary], problem: BaseException) -> str:
    lines = traceback.StackSummary.from_list(frames[-MAX_FRAMES:]).format()
    # Given the traceback, Python suggests the name that a misspelt one is near.
    report = traceback.TracebackException(type(problem), problem, problem.__traceback__, limit=0)
    return "".join([*lines, *report.format_exception_only()])[:MAX_TRACEBACK_CHARACTERS]
