"""Boosting's base learners that grow their trees from histograms."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np

from treelab.arrays import Counts, Flags, Floats, Indices, Keys
from treelab.engine.assemble import assemble
from treelab.engine.bins import Bins, bin_columns
from treelab.engine.draws import Draws
from treelab.engine.histogram_grower import HistogramGrower
from treelab.engine.histogram_splits import Regularisation
from treelab.engine.histogram_tree import NO_ROWS, Node, find_leaves, levels_of
from treelab.engine.inputs import TOLERANCE, Limits, Predictors, Samples
from treelab.engine.learners import MIN_CURVATURE, Grown, Learner, SortingLearner
from treelab.engine.runs import Runs
from treelab.engine.stopping import NodeRules
from treelab.engine.trees import Trees
from treelab.jobs import Job

MIN_CURVATURE_OF_A_ROW = 1e-8
MIN_CURVATURE_OF_A_SIDE = 1e-3
MIN_ROWS_OF_A_LEVEL = 10

# Measured in the browser, in units of one cell of a histogram.
COST_OF_A_NODE, COST_OF_A_LEVEL, COST_OF_A_VALUE = 7_000, 45_000, 3


class HistogramLearner(Learner):
    """Friedman's trees, if each value has a bin: the curvature sets only the steps."""

    precision: ClassVar[float] = TOLERANCE / 20

    def __init__(
        self, bins: Bins, limits: Limits, regularisation: Regularisation, samples: Samples
    ) -> None:
        super().__init__(samples)
        self._bins, self._limits, self._l2 = bins, limits, regularisation.l2
        self._growers: list[tuple[slice, HistogramGrower]] = []
        runs, made = Runs(samples.sizes), {}
        for slots in map(slice, runs.starts.tolist(), runs.ends.tolist()):
            rows, counts = samples.rows[slots], samples.counts[slots].astype(np.float64)
            if (key := rows.tobytes()) not in made:  # the trees of one model share their rows
                made[key] = HistogramGrower(
                    bins, rows, counts, limits, regularisation, self.precision
                )
            self._growers.append((slots, made[key]))

    def fit(
        self, residuals: Floats, curvature: Floats | None, is_drawn: Flags | None, draws: Draws
    ) -> Job[Grown]:
        return self._grow(residuals, None, is_drawn, draws, curvature)

    def store(self, rounds: list[Grown]) -> Trees:
        roots = []
        for grown in rounds:
            for node, step in zip(grown.record, grown.steps.tolist(), strict=True):
                node.value = step
                if not node.depth:
                    roots.append(node)
        return assemble(levels_of(roots, self._bins), self._bins.categorical, self._limits)

    def _grow(
        self,
        y: Floats,
        weights: Floats | None,
        is_drawn: Flags | None,
        draws: Draws,
        curvature: Floats | None,
    ) -> Job[Grown]:
        nodes: list[Node] = []
        leaves, impurity = np.empty(len(y), np.intp), 0.0
        for tree, (slots, grower) in enumerate(self._growers):
            counter, first, reached = grower.counter, len(nodes), leaves[slots]
            rows = counter.every if is_drawn is None else is_drawn[slots].nonzero()[0]
            key = partial(self._key, draws, tree, slots.start)
            own = None if weights is None else weights[slots]
            yield from grower.grow(y[slots], own, rows, key, draws.n_drawn, nodes)
            for node in nodes[first:]:
                if not node.children:
                    reached[node.rows] = node.number
                node.rows = NO_ROWS
            if is_drawn is not None:
                others = (~is_drawn[slots]).nonzero()[0]
                find_leaves(nodes[first:], others, counter.codes, self._bins, reached)
            impurity = max(impurity, nodes[first].impurity)
        return Grown(
            nodes, np.array(self._steps(nodes, leaves, is_drawn, curvature)), leaves, impurity
        )

    def _steps(
        self, nodes: list[Node], leaves: Indices, is_drawn: Flags | None, curvature: Floats | None
    ) -> list[float]:
        if curvature is None:
            return [node.mean for node in nodes]
        totals = node_sums(nodes, leaves, curvature * self.drawn_weights(is_drawn))
        return [
            node.mean * node.weight / max(total, MIN_CURVATURE)
            for node, total in zip(nodes, totals, strict=True)
        ]

    def _key(self, draws: Draws, tree: int, start: int, node: Node) -> Keys:
        first_row = self.samples.rows[start + node.rows[:1]]
        return draws.node_keys(np.array([tree]), first_row, node.depth)


class NewtonLearner(HistogramLearner):
    """Trees that lower the loss's second-order approximation, with an L2 penalty on their steps.

    That is least squares on the step that each row would like, weighted by its curvature.
    """

    precision = 1e-6

    def __init__(self, bins: Bins, limits: Limits, l2: float, samples: Samples) -> None:
        regularisation = Regularisation(l2, MIN_CURVATURE_OF_A_SIDE, MIN_ROWS_OF_A_LEVEL)
        super().__init__(bins, limits, regularisation, samples)

    def fit(
        self, residuals: Floats, curvature: Floats | None, is_drawn: Flags | None, draws: Draws
    ) -> Job[Grown]:
        weights = self.samples.weights
        if curvature is not None:
            curvature = np.maximum(curvature, MIN_CURVATURE_OF_A_ROW)
            residuals, weights = residuals / curvature, curvature * self.weights
        return self._grow(residuals, weights, is_drawn, draws, None)

    def _steps(
        self, nodes: list[Node], leaves: Indices, is_drawn: Flags | None, curvature: Floats | None
    ) -> list[float]:
        """Return G / (H + λ). Nodes take the penalty into their impurity, and their own weight."""
        weights: list[float] = [node.size for node in nodes]
        if self.samples.weights is not None:
            weights = node_sums(nodes, leaves, self.drawn_weights(is_drawn))
        steps = []
        for node, weight in zip(nodes, weights, strict=True):
            steps.append(node.mean * (node.weight / (node.weight + self._l2)))
            node.impurity += self._l2 * node.mean * steps[-1]
            node.weight = weight
        return steps


def node_sums(nodes: list[Node], leaves: Indices, values: Floats) -> list[float]:
    """Return the sum of some values over the slots that pass through each node."""
    sums: list[float] = np.bincount(leaves, values, len(nodes)).tolist()
    for node in reversed(nodes):
        if node.children:
            sums[node.number] = sums[node.children[0].number] + sums[node.children[1].number]
    return sums


def exact_learner(
    predictors: Predictors,
    counts: Counts,
    weights: Floats | None,
    limits: Limits,
    n_drawn: int,
    trees_in_a_round: int,
) -> Job[Callable[[Samples], Learner]]:
    """Return the faster of the two learners that grow exact trees."""
    is_plain = weights is None and not limits.min_weight_fraction_leaf
    if is_plain and n_drawn == predictors.n_columns:
        bins = yield from bin_columns(predictors.X, predictors.categorical, counts, None)
        if histograms_are_faster(bins.n_cells, predictors.X.size, limits, trees_in_a_round):
            return partial(HistogramLearner, bins, limits, Regularisation())
    return partial(SortingLearner, predictors, limits)


def histograms_are_faster(n_cells: int, table_size: int, limits: Limits, n_trees: int) -> bool:
    """Compare the cost of a tree node by node, and level by level in a batch."""
    depth = min(NodeRules(limits).max_depth or 64, 64)
    n_searches = min(2**depth - 1, 2 * (limits.max_leaf_nodes or 2**depth) - 3)
    by_nodes = n_searches * (COST_OF_A_NODE + n_cells)
    return by_nodes <= depth * (COST_OF_A_LEVEL / n_trees + COST_OF_A_VALUE * table_size)
