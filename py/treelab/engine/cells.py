"""A level's rows grouped by value, so that only the gaps between values need be scored.

A cell is the rows that share a value in one pair of line and node. Pairs come line after line, and
a pair's cells in order of value, with the missing last.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.inputs import Predictors
from treelab.engine.lines import Lines
from treelab.engine.runs import Runs, differences, flat, gather
from treelab.engine.sorting import ends_of_ties, order_within


class Members(NamedTuple):
    """The rows of some cells."""

    rows: Indices  # positions among the level's rows, cell after cell
    cells: Runs


class Cells(ABC):
    """The cells of a level, none of them empty."""

    pairs: Runs  # of cells
    ranks: Array  # (cells,)

    def __init__(self, lines: Lines, runs: Runs, weights: Array) -> None:
        self.columns = lines.columns.ravel()  # (pairs,)
        self.nodes = np.tile(np.arange(len(runs)), len(lines.ranks))  # (pairs,)
        self.runs, self._weights = runs, weights

    @abstractmethod
    def total(self, per_row: Counts) -> Counts:
        """Sum whole numbers in every cell, exactly."""

    @abstractmethod
    def means(self, per_row: Floats, cells: Indices) -> Floats:
        """Return the weighted mean in each of some cells."""

    @abstractmethod
    def children(self, pairs: Indices, cells: Indices, goes_left: Flags) -> tuple[Indices, Indices]:
        """Return the rows that some pairs send left and then right, and how many each sends left.

        `cells` are all those of the pairs, which belong to different nodes and follow their order.
        """

    @abstractmethod
    def _all_members(self) -> Members: ...

    def members(self, cells: Indices) -> Members:
        """Return the rows of some cells."""
        rows, every = self._all_members()
        runs = Runs(every.sizes[cells])
        return Members(rows[runs.places(every.starts[cells])], runs)


class SortedCells(Cells):
    """Each cell is a stretch of its line's sorted rows."""

    def __init__(self, predictors: Predictors, lines: Lines, runs: Runs, weights: Array) -> None:
        super().__init__(lines, runs, weights)
        order = order_within(runs, lines.ranks, predictors.max_ranks)
        ranks = gather(lines.ranks, flat(order, *order.shape)).ravel()
        ties, self.pairs = group_ties(ranks, flat(runs.ends, *order.shape).ravel())
        self._members, self.ranks = Members(order.ravel(), ties), ranks[ties.starts]

    def total(self, per_row: Counts) -> Counts:
        sums = per_row[self._members.rows]
        np.add.accumulate(sums, out=sums)  # overflow cancels
        return differences(sums[self._members.cells.ends - 1])

    def means(self, per_row: Floats, cells: Indices) -> Floats:
        rows, runs = self.members(cells)
        return runs.total((per_row * self._weights)[rows]) / runs.total(self._weights[rows])

    def children(self, pairs: Indices, cells: Indices, goes_left: Flags) -> tuple[Indices, Indices]:
        left, right = cells[goes_left.nonzero()[0]], cells[(~goes_left).nonzero()[0]]
        sizes_left = self._members.cells.sizes[cells] * goes_left
        rows = self.members(np.concatenate((left, right))).rows
        return rows, Runs(self.pairs.sizes[pairs]).total(sizes_left)

    def _all_members(self) -> Members:
        return self._members


def group_ties(ranks: Array, ends: Indices) -> tuple[Runs, Runs]:
    """Return the runs of equal ranks within some sorted stretches, and each stretch's runs."""
    is_last = ends_of_ties(ranks)
    is_last[ends - 1] = True
    ties = Runs(differences(is_last.nonzero()[0] + 1))
    return ties, Runs(differences(is_last.cumsum(dtype=np.intp)[ends - 1]))
