"""What histogram boosting changes: where it may cut, and how it fares beside exact boosting."""

import numpy as np

from treelab.arrays import Floats
from treelab.engine.bins import bin_columns
from treelab.jobs import Job, finish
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
        training = plane.study.training
        binning = bin_columns(
            training.X[:, [axis.column]], np.zeros(1, bool), training.row_weights, max_bins
        )
        (bins,) = finish(binning).columns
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
    training = study.training
    is_category = training.schema.unordered
    bins = yield from bin_columns(training.X, is_category, training.row_weights, max_bins)
    return sum(max(len(column.smallest) - 2, 0) for column in bins.columns)
