"""Boosting's shallow trees on small numeric tables, where the number of numpy calls is the cost.

One histogram holds every node of a level, in all of a round's trees, so folds and classes add no
calls. Each value has a bin, and the trees are those of the other exact learners.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.assemble import Level, Search, assemble, midpoint
from treelab.engine.bins import Bins
from treelab.engine.draws import Draws, precedence
from treelab.engine.histogram_grower import MAX_CELLS_WITHOUT_A_PAUSE
from treelab.engine.histogram_splits import FORBIDDEN
from treelab.engine.inputs import TOLERANCE, Limits, Samples
from treelab.engine.learners import MIN_CURVATURE, Grown, Learner
from treelab.engine.splits import Splits
from treelab.engine.stopping import NodeRules, leaves_too_little
from treelab.engine.trees import Trees
from treelab.jobs import Job


class Members(NamedTuple):
    """The rows that a level's nodes learn from, with an entry for each copy of a row."""

    slots: Indices  # (members,)
    nodes: Indices  # (members,)
    cells: Indices  # (columns, members): each value's place in its node's histogram

    def only(self, kept: Indices) -> "Members":
        """Return the members at some positions."""
        return Members(self.slots[kept], self.nodes[kept], self.cells.take(kept, axis=1))


class Tally(NamedTuple):
    """What a level's cuts owe to its rows alone, whatever their residuals."""

    cells: Indices  # (columns × members,): each value's place in the level's histogram
    n_left: Indices  # (nodes, columns, bins): the rows up to each bin
    n_pairs: Floats  # n_left × n_right; 1 if a side is empty, and so has a sum of 0


def histogram_shape(bins: Bins) -> tuple[int, int]:
    """Return a node's (columns, bins), with every column padded to the longest."""
    return len(bins.columns), max(len(column.smallest) for column in bins.columns)


class ShallowLearner(Learner):
    """Friedman's trees to some depth, with no categories, missing values or weights."""

    def __init__(self, X: Floats, bins: Bins, limits: Limits, samples: Samples) -> None:
        super().__init__(samples)
        self._X, self._categorical = X, bins.categorical
        self._limits, self._rules = limits, NodeRules(limits)
        self._values = np.full(histogram_shape(bins), np.nan)  # (columns, bins)
        for line, column in zip(self._values, bins.columns, strict=True):
            line[: len(column.smallest)] = column.smallest
        slots = np.arange(len(samples.rows)).repeat(samples.counts.astype(np.intp))
        cells = np.array([column.codes for column in bins.columns], np.intp)
        cells += np.arange(0, self._values.size, self._values.shape[1])[:, None]
        self._every = Members(slots, self.trees[slots], cells.take(samples.rows[slots], axis=1))
        self._root_sizes = np.bincount(self._every.nodes)
        self._root_tally = self._tally(self._every, self._root_sizes)

    def fit(
        self, residuals: Floats, curvature: Floats | None, is_drawn: Flags | None, draws: Draws
    ) -> Job[Grown]:
        roots = self._every
        if is_drawn is not None:
            roots = roots.only(is_drawn[roots.slots].nonzero()[0])
        levels, steps, leaves, n_above = [], [], np.empty(len(residuals), np.intp), 0
        for level, (slots, nodes, _) in self._levels(roots, residuals, draws):
            levels.append(level)
            steps.append(level.value[:, 0])
            if curvature is not None:
                total = np.maximum(np.bincount(nodes, curvature[slots]), MIN_CURVATURE)
                steps[-1] = steps[-1] * level.weight / total
            if not level.search or np.count_nonzero(level.search.divides) < len(level.weight):
                leaves[slots] = nodes + n_above
            n_above += len(level.weight)
            if roots.cells.size > MAX_CELLS_WITHOUT_A_PAUSE:
                yield 0.0
        if is_drawn is not None:
            self._find_leaves(levels, (~is_drawn).nonzero()[0], leaves)
        return Grown(levels, np.concatenate(steps), leaves, max(levels[0].impurity.tolist()))

    def store(self, rounds: list[Grown]) -> Trees:
        levels = [level for grown in rounds for level in grown.record]
        trees = assemble(levels, self._categorical, self._limits)
        return replace(trees, value=np.concatenate([grown.steps for grown in rounds])[:, None])

    def _levels(
        self, members: Members, residuals: Floats, draws: Draws
    ) -> Iterator[tuple[Level, Members]]:
        """Yield each level from the roots down, with the members of its nodes."""
        for depth in count():
            sizes = self._root_sizes if members is self._every else np.bincount(members.nodes)
            means, deviations = _centred(residuals[members.slots], members.nodes, sizes)
            impurity: Array = np.bincount(members.nodes, deviations * deviations)
            level = Level(depth, sizes, values := means[:, None], impurity, None)
            if depth == self._rules.max_depth:
                yield level, members
                return
            search, last_left = self._search(level, members, deviations, draws)
            yield Level(depth, sizes, values, impurity, _of_open_nodes(search)), members
            if not np.count_nonzero(search.divides):
                return
            members = _children(members, search, last_left)

    def _search(
        self, level: Level, members: Members, deviations: Floats, draws: Draws
    ) -> tuple[Search, Indices]:
        """Return what every node finds, open or not, and the last cell that it would send left."""
        sizes, every_node = level.weight, np.arange(len(level.weight))
        tally = self._root_tally if members is self._every else self._tally(members, sizes)
        gains = self._gains(tally, deviations, sizes)
        # Floats that are not negative compare as their bits do, and whole numbers compare faster.
        by_column = np.maximum.reduce(gains.view(np.int64), 2).view(np.float64)
        column = by_column.argmax(1)
        best, slack = by_column[every_node, column], TOLERANCE * level.impurity / sizes
        is_open = self._rules.may_split(level.depth, sizes, level.impurity)
        divides, bar = is_open & (best > slack), (best - slack)[:, None]

        is_tied = (by_column >= bar) & divides[:, None]
        if np.count_nonzero(is_tied) > np.count_nonzero(divides):
            column = self._break_ties(is_tied, members, level.depth, draws)
        low = (gains[every_node, column] >= bar).argmax(1)
        n_left = tally.n_left[every_node, column]
        high = (n_left > n_left[every_node, low, None]).argmax(1)  # the next bin that holds a row
        splits = Splits(column, self._values[column, low], self._values[column, high])
        search = Search(is_open, best * sizes, divides, splits)
        return search, column * self._values.shape[1] + low

    def _tally(self, members: Members, sizes: Indices) -> Tally:
        n_cells = self._values.size
        cells = (members.cells + members.nodes * n_cells).ravel()
        n_left = np.bincount(cells, None, len(sizes) * n_cells).reshape(-1, *self._values.shape)
        np.add.accumulate(n_left, 2, out=n_left)
        n_pairs = sizes[:, None, None] - n_left
        n_pairs *= n_left
        return Tally(cells, n_left, np.maximum(n_pairs, 1, out=n_pairs).astype(np.float64))

    def _gains(self, tally: Tally, deviations: Floats, sizes: Indices) -> Floats:
        """Return (nodes, columns, bins): how far a cut after each lowers the RSS, per row."""
        cells, n_left, n_pairs = tally
        repeated = deviations[None].repeat(len(self._values), 0).ravel()
        gains: Array = np.bincount(cells, repeated, n_left.size).reshape(n_left.shape)
        np.add.accumulate(gains, 2, out=gains)
        gains *= gains
        gains /= n_pairs
        if (least := self._limits.min_samples_leaf) > 1:
            gains[leaves_too_little(n_left, least, sizes[:, None, None] - least)] = FORBIDDEN
        return gains

    def _break_ties(self, is_tied: Flags, members: Members, depth: int, draws: Draws) -> Indices:
        """Return a random one of each node's tied columns."""
        first = np.full(len(is_tied), members.slots[-1])
        np.minimum.at(first, members.nodes, members.slots)
        keys = draws.node_keys(self.trees[first], self.samples.rows[first], depth)
        turns = precedence(keys[:, None], np.arange(is_tied.shape[1]))
        return np.where(is_tied, turns, 2**31).argmin(1)

    def _find_leaves(self, levels: list[Level], slots: Indices, leaves: Indices) -> None:
        """Write down the leaves of slots that were not learnt from, and may lie within a gap."""
        nodes, n_above = self.trees[slots], 0
        for level in levels:
            leaves[slots] = nodes + n_above
            if not (search := level.search) or not search.splits:
                return
            divides = search.is_open.copy()
            divides[search.is_open] = search.divides
            going_on = divides[nodes].nonzero()[0]
            slots, nodes = slots[going_on], _renumbered(nodes[going_on], divides)
            column = search.splits.column
            threshold = midpoint(search.splits.low, search.splits.high)
            x = self._X[self.samples.rows[slots], column[nodes]]
            nodes += len(column) * (x >= threshold[nodes])
            n_above += len(divides)


def _centred(y: Floats, nodes: Indices, sizes: Indices) -> tuple[Floats, Floats]:
    """Return each node's mean, and each member's deviation from it."""
    # Measuring from one of the node's own values leaves a constant node exactly pure.
    anchors = np.empty(len(sizes))
    anchors[nodes] = y
    deviations = y - anchors[nodes]
    shifts = np.bincount(nodes, deviations) / sizes
    deviations -= shifts[nodes]
    return anchors + shifts, deviations


def _of_open_nodes(search: Search) -> Search:
    is_open, gain, divides, (column, low, high, *_) = search
    if np.count_nonzero(divides) == len(divides):
        return search
    splits = Splits(column[divides], low[divides], high[divides]) if divides.any() else None
    return Search(is_open, gain[is_open], divides[is_open], splits)


def _children(members: Members, search: Search, last_left: Indices) -> Members:
    """Return the members of the next level: all the left children, and then all the right."""
    slots, nodes, cells = members
    column, divides = search.splits.column, search.divides
    if np.count_nonzero(divides) < len(divides):
        slots, nodes, cells = members.only(divides[nodes].nonzero()[0])
        nodes, column, last_left = _renumbered(nodes, divides), column[divides], last_left[divides]
    own_cells = cells.ravel()[(column * len(slots))[nodes] + np.arange(len(slots))]
    return Members(slots, nodes + len(column) * (own_cells > last_left[nodes]), cells)


def _renumbered(nodes: Indices, is_kept: Flags) -> Indices:
    """Return some nodes' numbers among those that are kept."""
    return (is_kept.cumsum(dtype=np.intp) - 1)[nodes]
