"""Boosting's small trees on small numeric tables, grown without ever moving a row.

There the general grower spends its time on bookkeeping. Here the columns stay sorted from round to
round, and a node is a mask over all the rows. The work doubles with each level, so this pays only
to a depth of three. The trees are the same either way.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.assemble import Level, Search, midpoint
from treelab.engine.best_first import LeafBudget
from treelab.engine.draws import Draws, precedence
from treelab.engine.inputs import TOLERANCE, Limits, Predictors
from treelab.engine.splits import Splits

# An empty side is given a trace of weight, so that its cut gains nothing, and not 0 / 0.
_EMPTY_LEFT, _EMPTY_RIGHT = 1e-30, 1e-13


class Masks(NamedTuple):
    """The nodes of one level."""

    trees: Indices  # (nodes,)
    reached: Flags  # (nodes, rows): every row that the splits above send here
    learns: Floats  # (nodes, rows): 1 for those in the tree's sample, else 0
    first: Indices  # (nodes,): the first of those
    weight: Floats  # (nodes,): how many they are

    @classmethod
    def of(cls, trees: Indices, reached: Flags, learns: Floats) -> "Masks":
        return cls(trees, reached, learns, learns.argmax(axis=1), np.add.reduce(learns, 1))


def _depth_of(limits: Limits) -> int:
    return min(limits.max_depth or 99, (limits.max_leaf_nodes or 99) - 1)


def suits(predictors: Predictors, limits: Limits, n_drawn: int) -> bool:
    """Return whether these trees can be grown here, and faster than by the general grower."""
    return (
        _depth_of(limits) <= 3
        and predictors.X.size <= 10_000
        and n_drawn == predictors.n_columns
        and not (predictors.has_missing or predictors.has_categories)
        and not limits.min_impurity_decrease
    )


class ShallowGrower:
    """Grows regression trees on the rows that a (trees, rows) mask gives to each."""

    def __init__(self, predictors: Predictors, limits: Limits) -> None:
        self._limits, self._depth = limits, _depth_of(limits)
        self._columns = np.ascontiguousarray(predictors.X.T)
        self._order = predictors.ranks.argsort(axis=1, kind="stable")  # (columns, rows)
        self._sorted = np.take_along_axis(self._columns, self._order, axis=1)
        is_gap = np.diff(self._sorted, append=np.inf) > 0
        self._is_gap = None if predictors.all_distinct else is_gap.astype(np.float64)
        self._min_weight = max(limits.min_samples_split, 2 * limits.min_samples_leaf)

    def sample(self, members: Flags) -> None:
        """Set the rows of the trees to come."""
        learns, self._has_unsampled = members.astype(np.float64), not members.all()
        self._roots = Masks.of(np.arange(len(members)), np.ones_like(members), learns)
        left_weight = learns.take(self._order, axis=1).cumsum(axis=2) + _EMPTY_LEFT
        self._root_factor = self._score(np.ones_like(left_weight), left_weight, self._roots.weight)

    def levels(self, y: Floats, draws: Draws) -> Iterator[tuple[Level, Masks]]:
        """Yield each level for a (trees, rows) response, with its nodes."""
        nodes, add = self._roots, np.add.reduce
        max_leaves = self._limits.max_leaf_nodes or 0
        budget = LeafBudget(len(y), max_leaves) if 0 < max_leaves < 2**self._depth else None
        for depth in count():
            trees, _, learns, first, weight = nodes
            anchor = y[trees, first]
            residuals = (y if len(y) == 1 else y.take(trees, axis=0)) - anchor[:, None]
            residuals *= learns
            shift = add(residuals, 1) / weight
            residuals -= shift[:, None] * learns
            impurity = add(residuals * residuals, 1)
            summary = depth, weight, (anchor + shift)[:, None], impurity
            if depth == self._depth:
                yield Level(*summary, None), nodes
                return

            gains = self._gains(residuals, learns, weight, depth)
            slack = impurity * TOLERANCE / weight
            best, column, place = _choose(gains, slack, nodes, draws, depth)
            splits, children = self._divide(nodes, column, place)
            is_open = impurity > 0
            if self._min_weight > 2:
                is_open &= weight >= self._min_weight
            divides = is_open & (best > slack)
            if budget:
                divides = budget.worth_splitting(trees, weight > 0, best * weight, divides)
            search = Search(is_open, best * weight, divides, splits, None)
            if not all(divides.tolist()):
                search = _of_open_nodes(search)
                kept = np.concatenate((divides, divides))
                children = Masks(*(part[kept] for part in children))
            yield Level(*summary, search), nodes
            nodes = children
            if not len(nodes.trees):
                return

    def _divide(self, nodes: Masks, column: Indices, place: Indices) -> tuple[Splits, Masks]:
        """Cut each node after a place in a column, and return the left children, then the right."""
        x, low = self._columns.take(column, axis=0), self._sorted[column, place]
        goes_left = x <= low[:, None]
        left = np.where(goes_left, nodes.learns, 0.0)
        learns = np.concatenate((left, nodes.learns - left))
        reached = learns > 0
        high = np.minimum.reduce(np.where(reached[len(x) :], x, np.inf), 1)
        if self._has_unsampled:  # rows outside the sample may lie within the gap
            goes_left = x < midpoint(low, high)[:, None]
            reached = np.concatenate((nodes.reached & goes_left, nodes.reached & ~goes_left))
        children = Masks.of(np.concatenate((nodes.trees, nodes.trees)), reached, learns)
        return Splits(column, low, high, None, None), children

    def _gains(self, residuals: Floats, learns: Floats, weight: Floats, depth: int) -> Floats:
        """Return (nodes, columns, rows): the gain of the cut after each place, per row."""
        if depth == 0:
            sums = residuals.take(self._order, axis=1, mode="clip")
            np.add.accumulate(sums, 2, out=sums)
            sums *= sums
            sums *= self._root_factor
            return sums
        # As the two parts of a complex number, sums and weights share one gather and one pass.
        both = np.empty(residuals.shape, np.complex128)
        both.real, both.imag = residuals, learns + _EMPTY_LEFT
        both = both.take(self._order, axis=1, mode="clip")
        np.add.accumulate(both, 2, out=both)
        return self._score(both.real * both.real, both.imag, weight)

    def _score(self, squares: Floats, left_weight: Floats, weight: Floats) -> Floats:
        sizes = (weight * (1 + _EMPTY_RIGHT))[:, None, None] - left_weight
        if (least := self._limits.min_samples_leaf) > 1:
            squares = np.where((left_weight >= least) & (sizes >= least), squares, 0)
        sizes *= left_weight
        squares /= sizes
        if self._is_gap is not None:
            squares *= self._is_gap
        return squares


def _choose(
    gains: Floats, slack: Floats, nodes: Masks, draws: Draws, depth: int
) -> tuple[Floats, Indices, Indices]:
    """Return each node's best gain, and the winning column and place among those tied with it."""
    by_column = np.maximum.reduce(gains.view(np.int64), 2).view(np.float64)  # as in `best_gains`
    best = np.maximum.reduce(by_column, 1)
    cutoff = (best - slack)[:, None]
    tied = by_column >= cutoff
    column = tied.argmax(axis=1)
    if np.count_nonzero(tied) > len(column):
        keys = draws.node_keys(nodes.trees, nodes.first, depth)[:, None]
        column = np.where(tied, precedence(keys, np.arange(tied.shape[1])), 2**31).argmin(axis=1)
    return best, column, (gains[np.arange(len(column)), column] >= cutoff).argmax(axis=1)


def _of_open_nodes(search: Search) -> Search:
    is_open, (column, low, high, *_) = search.is_open, search.splits
    splits = Splits(column[is_open], low[is_open], high[is_open], None, None)
    return Search(is_open, search.gain[is_open], search.divides[is_open], splits, None)
