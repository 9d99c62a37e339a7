"""Choosing among the learners that grow exact trees. They differ only in speed."""

import math
from collections.abc import Callable
from functools import partial

from treelab.arrays import Counts, Floats
from treelab.engine.bins import Bins, bin_columns
from treelab.engine.histogram_learners import HistogramLearner
from treelab.engine.histogram_splits import Regularisation
from treelab.engine.inputs import Limits, Predictors, Samples
from treelab.engine.learners import Learner, SortingLearner
from treelab.engine.shallow_learner import ShallowLearner, histogram_shape
from treelab.engine.stopping import NodeRules
from treelab.jobs import Job

MAX_SHALLOW_VALUES = 20_000
"""Rows, with their copies, × predictors. `ShallowLearner` multiplies counts in 32 bits."""

# Measured in the browser, in units of one cell of a histogram.
COST_OF_A_NODE = 7_000
COST_OF_A_SORTED_LEVEL, COST_OF_A_SORTED_VALUE = 45_000, 3
COST_OF_A_SHALLOW_LEVEL = 15_000


def exact_learner(
    predictors: Predictors,
    counts: Counts,
    weights: Floats | None,
    limits: Limits,
    n_drawn: int,
    trees_in_a_round: int,
) -> Job[Callable[[Samples], Learner]]:
    """Return the fastest of the learners that can grow these trees."""
    makers: dict[type[Learner], Callable[[Samples], Learner]]
    makers = {SortingLearner: partial(SortingLearner, predictors, limits)}
    if weights is not None or limits.min_weight_fraction_leaf or n_drawn < predictors.n_columns:
        return makers[SortingLearner]
    bins = yield from bin_columns(predictors.X, predictors.categorical, counts, None)
    makers[HistogramLearner] = partial(HistogramLearner, bins, limits, Regularisation())
    if _suits_shallow(predictors, counts, limits):
        makers[ShallowLearner] = partial(ShallowLearner, predictors.X, bins, limits)
    costs = costs_of_a_tree(bins, predictors.X.size, limits, trees_in_a_round)
    return makers[min(makers, key=costs.__getitem__)]


def costs_of_a_tree(
    bins: Bins, table_size: int, limits: Limits, n_trees: int
) -> dict[type[Learner], float]:
    """Return each learner's cost: node by node, or by levels that a round's trees share."""
    depth = min(NodeRules(limits).max_depth or 64, 64)
    n_searches = min(2**depth - 1, 2 * (limits.max_leaf_nodes or 2**depth) - 3)
    sorted_level = COST_OF_A_SORTED_LEVEL / n_trees + COST_OF_A_SORTED_VALUE * table_size
    shallow_level = COST_OF_A_SHALLOW_LEVEL / n_trees + table_size
    return {
        HistogramLearner: n_searches * (COST_OF_A_NODE + bins.n_cells),
        SortingLearner: depth * sorted_level,
        ShallowLearner: depth * shallow_level + n_searches * math.prod(histogram_shape(bins)),
    }


def _suits_shallow(predictors: Predictors, counts: Counts, limits: Limits) -> bool:
    rules = NodeRules(limits)
    return (
        int(counts.sum()) * predictors.n_columns <= MAX_SHALLOW_VALUES
        and not (predictors.has_missing or predictors.has_categories)
        and not (rules.can_run_out_of_leaves or rules.min_gain)
    )
