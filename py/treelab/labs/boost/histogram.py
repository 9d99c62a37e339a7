"""What histogram boosting changes: where it may cut, and how it fares beside exact boosting."""

import numpy as np

from treelab.arrays import Floats
from treelab.engine.bins import BinnedColumn, bin_column
from treelab.jobs import Job
from treelab.labs.boost.runs import BoostingRun, run_of
from treelab.labs.boost.spec import BinEdges, Effort, ExactComparison
from treelab.labs.kit.cache import cached
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.scene import Axis
from treelab.labs.kit.study import Study

CLOCK_TICK = 1e-4
"""A browser rounds its clock to about this many seconds, so a tiny fit may seem to take none."""


def bin_edges(plane: Plane, max_bins: int) -> BinEdges:
    """Return the borders between the bins of the plane's numeric predictors."""

    def along(axis: Axis) -> Floats:
        if axis.column == RESPONSE or axis.levels:
            return np.zeros(0)
        bins = _binned(plane.study, axis.column, max_bins)
        return (bins.largest[:-2] + bins.smallest[1:-1]) / 2  # the last bin is for missing values

    return BinEdges(along(plane.x), along(plane.y))


def against_exact(binned: BoostingRun) -> Job[ExactComparison]:
    """Boost again with every cut, and return both efforts. Losses are after the same round."""
    study, exact = binned.study, run_of(binned.study, binned.params.exact())
    yield from exact.advance()
    last = min(len(binned.losses), len(exact.losses)) - 1

    def effort(run: BoostingRun, max_bins: int | None) -> Job[Effort]:
        losses = run.losses.train if run.losses.test is None else run.losses.test
        return Effort((yield from _count_cuts(study, max_bins)), run.seconds, losses[last])

    return ExactComparison(
        histogram=(yield from effort(binned, binned.params.bins)),
        exact=(yield from effort(exact, None)),
        round=last + 1,
        time_share=binned.seconds / max(exact.seconds, CLOCK_TICK),
    )


@cached(keep=4)
def _count_cuts(study: Study, max_bins: int | None) -> Job[int]:
    """Return how many borders there are between bins. A category has a bin for each level."""
    is_category, n_cuts = study.training.schema.unordered, 0
    for column in range(len(is_category)):
        bins = _binned(study, column, None if is_category[column] else max_bins)
        n_cuts += max(len(bins.smallest) - 2, 0)
        yield column / len(is_category)
    return n_cuts


def _binned(study: Study, column: int, max_bins: int | None) -> BinnedColumn:
    return bin_column(study.training.X[:, column], study.training.row_weights, max_bins)
