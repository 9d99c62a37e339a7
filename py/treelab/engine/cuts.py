"""The candidate splits of a level, in a form that any criterion can score all at once."""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.runs import Runs, gather

MAX_LEVELS_FOR_SUBSETS = 10
MAX_ORDERINGS = 10


@dataclass(frozen=True)
class SortedCuts:
    """A cut after every row of every line: (lines, open rows) candidates."""

    order: Indices  # (lines, open rows)
    runs: Runs

    def spread(self, per_node: Array) -> Array:
        """Give each candidate its node's value."""
        return self.runs.spread(per_node)

    def left_sum(self, per_row: Counts, per_node: Counts) -> Counts:
        """Sum a quantity over each candidate's left side, given its total in each node.

        Whole numbers add exactly (overflow cancels), so no rounding passes from node to node.
        """
        sums = gather(per_row, self.order)
        np.add.accumulate(sums, axis=1, out=sums)
        sums -= self.runs.spread(np.add.accumulate(per_node) - per_node)
        return sums


class CategoricalCuts:
    """Ways to divide the levels of categorical predictors: a flat list of candidates.

    A pair is one predictor in one node, and a cell is one level in a pair. A pair's candidates are
    the cuts of its cells in order of `keys`; or, if `try_subsets` and the levels are few, every
    subset that holds its first cell. Either list ends with the useless one that sends all left.
    """

    def __init__(
        self,
        members: Indices,  # the level's rows, cell after cell
        cells: Runs,  # of members
        pairs: Runs,  # of cells
        nodes: Indices,  # (pairs,)
        keys: Floats,  # (cells,)
        try_subsets: bool,
    ) -> None:
        self.members, self.cells, self.pairs, self.nodes = members, cells, pairs, nodes
        self.by_subsets = (pairs.sizes <= MAX_LEVELS_FOR_SUBSETS) & try_subsets
        self.cell_order = np.lexsort(
            (np.where(pairs.spread(self.by_subsets), 0, keys), pairs.owners())
        )
        n_subsets = 1 << (np.minimum(pairs.sizes, MAX_LEVELS_FOR_SUBSETS) - 1)
        self.candidates = Runs(np.where(self.by_subsets, n_subsets, pairs.sizes))

    def spread(self, per_node: Array) -> Array:
        """Give each candidate its node's value."""
        return self.candidates.spread(per_node[self.nodes])

    def left_sum(self, per_row: Counts, per_node: Counts) -> Counts:
        """Sum a quantity over each candidate's left side."""
        per_cell = self.cells.total(gather(per_row, self.members))[self.cell_order]
        first = self.candidates.spread(self.pairs.starts)
        last, extras = _decode(self.candidates.places(), self.candidates.spread(self.by_subsets))
        sums: Counts = self.pairs.running_total(per_cell)[first + last]
        for bit in range(int(extras.max()).bit_length()):
            sums += per_cell.take(first + (bit + 1), mode="clip") * ((extras >> bit) & 1)
        return sums

    def cells_left(self, choices: Indices) -> Flags:
        """Return which cells go left under one numbered candidate of each pair."""
        last, extras = map(self.pairs.spread, _decode(choices, self.by_subsets))
        places = self.pairs.places()
        is_extra = (extras >> np.clip(places - 1, 0, MAX_LEVELS_FOR_SUBSETS)) & 1
        left = np.empty(len(places), bool)
        left[self.cell_order] = (places <= last) | (is_extra == 1)
        return left


def _decode(numbers: Indices, by_subsets: Flags) -> tuple[Indices, Indices]:
    """Return the last of the leading cells that go left, and a bit for each later one that does."""
    return np.where(by_subsets, 0, numbers), np.where(by_subsets, numbers, 0)


Cuts = SortedCuts | CategoricalCuts
