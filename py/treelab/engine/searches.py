"""The ways to search a level for its splits. A table's kind alone decides which is used.

So a tree is the same to the last bit, whatever others are grown beside it.
"""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Indices
from treelab.engine.category_sets import CategorySets
from treelab.engine.cells import Cells, SortedCells
from treelab.engine.counted_cells import CountedCells
from treelab.engine.cuts import CellCuts, SortedCuts
from treelab.engine.inputs import Predictors
from treelab.engine.lines import Lines
from treelab.engine.runs import Runs, flat, gather
from treelab.engine.scores import Scorer, Scores
from treelab.engine.sorting import ends_of_ties, order_within
from treelab.engine.splits import Splits


class Winners(NamedTuple):
    """The splits of the nodes that divide, and the next level."""

    splits: Splits
    origins: Indices  # where the next level's rows were in this one
    children: Runs  # all the left ones, then all the right


class RowSearch:
    """Tries a cut after every sorted row. It is the quickest for numbers with none missing."""

    def __init__(self, predictors: Predictors, lines: Lines, rows: Indices, runs: Runs) -> None:
        self._predictors, self._rows, self.columns = predictors, rows, lines.columns
        order, self._is_gap = order_within(runs, lines.ranks, predictors.max_ranks), None
        self._cuts = SortedCuts(order, runs)
        if not predictors.all_distinct:
            self._is_gap = ends_of_ties(gather(lines.ranks, flat(order, *order.shape)))

    def score(self, scorer: Scorer) -> Scores:
        """Return the gain of every candidate."""
        return scorer.score_rows(self._cuts, self._is_gap)

    def winners(self, nodes: Indices, candidates: Indices) -> Winners:
        """Read some nodes' winning candidates off their sorted rows."""
        order, runs, predictors = self._cuts.order, self._cuts.runs, self._predictors
        line = candidates // runs.length
        columns = gather(self.columns, line * len(runs) + nodes)
        low, high = (
            gather(predictors.X, self._rows[gather(order, at)] * predictors.n_columns + columns)
            for at in (candidates, candidates + 1)
        )
        starts = line * runs.length + runs.starts[nodes]
        children = _children(runs.sizes[nodes], candidates + 1 - starts)
        origins = gather(order, children.places(np.concatenate((starts, candidates + 1))))
        return Winners(Splits(columns, low, high), origins, children)


class CellSearch:
    """Tries the ways to divide the cells of each pair, which serves for predictors of any kind."""

    _cuts: CellCuts

    def __init__(self, predictors: Predictors, cells: Cells) -> None:
        self._predictors, self._cells, self.columns = predictors, cells, cells.columns

    def score(self, scorer: Scorer) -> Scores:
        """Return the gain of every candidate."""
        self._cuts = scorer.cuts_of(self._cells)
        return scorer.score_cells(self._cuts)

    def winners(self, nodes: Indices, candidates: Indices) -> Winners:
        """Read some nodes' winning candidates off their cells."""
        cells, cuts, predictors = self._cells, self._cuts, self._predictors
        pairs = cuts.candidates.owners()[candidates]
        won, numbers = cuts.only(pairs), candidates - cuts.candidates.starts[pairs]
        runs, columns, goes_left = won.pairs, cells.columns[pairs], won.goes_left(numbers)
        values = predictors.values_of(runs.spread(columns), cells.ranks[won.order])
        sets = None
        if len(at := runs.spread(predictors.categorical[columns]).nonzero()[0]):
            sets = CategorySets.of(runs.owners()[at], values[at], goes_left[at])
        last_left = runs.starts + (numbers >> won.n_free)
        saw_missing, missing_left = runs.count(np.isnan(values)) > 0, goes_left[runs.ends - 1]
        low, high = values[last_left], values[last_left + 1]
        splits = Splits(columns, low, high, saw_missing, missing_left, sets)
        origins, n_left = cells.children(pairs, won.order, goes_left)
        return Winners(splits, origins, _children(cells.runs.sizes[nodes], n_left))


def _children(sizes: Indices, n_left: Indices) -> Runs:
    return Runs(np.concatenate((n_left, sizes - n_left)))


def search_of(
    predictors: Predictors, lines: Lines, rows: Indices, runs: Runs, weights: Array
) -> RowSearch | CellSearch:
    """Return the search that is quickest for this table."""
    if predictors.has_few_values:
        return CellSearch(predictors, CountedCells(predictors, lines, runs, weights))
    if predictors.has_missing or predictors.has_categories:
        return CellSearch(predictors, SortedCells(predictors, lines, runs, weights))
    return RowSearch(predictors, lines, rows, runs)
