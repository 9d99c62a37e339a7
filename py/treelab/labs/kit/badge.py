"""The check behind the badge that says "Same tree as the numpy reference"."""

from dataclasses import asdict
from typing import Literal

from treelab.arrays import Counts
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.models.pruning import PruningCurve
from treelab.models.training import Training

MAX_CELLS_UNASKED = 20_000
"""The reference is slow, so beyond this many rows × predictors the check waits to be asked for."""


@frozen
class Parity:
    """How the check stands."""

    status: Literal["checking", "same", "differs", "offered", "too deep"]
    compared: dict[str, int] | None = None  # how many of each thing
    difference: dict[str, str] | None = None  # where, what, and the engine's and the reference's


def is_quick_to_check(training: Training) -> bool:
    """Return whether the reference should run without being asked."""
    return training.X.size <= MAX_CELLS_UNASKED and len(training.y) <= 2000


def check(curve: PruningCurve, training: Training, counts: Counts) -> Job[Parity]:
    """Compare a tree and its path with the reference's."""
    from treelab.models.parity import check_pruning  # not before the first picture is drawn

    try:
        report = yield from check_pruning(curve, training, counts, with_folds=False)
    except RecursionError:
        return Parity("too deep")
    if report.difference:
        return Parity("differs", report.compared, asdict(report.difference))
    return Parity("same", report.compared)
