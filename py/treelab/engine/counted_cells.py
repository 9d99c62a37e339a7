"""Finding a level's cells by counting, which beats sorting where predictors have few values.

Each pair has a bin for every value of its predictor, and a cell is a bin that holds any rows.
"""

from functools import cached_property

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices, radix_order
from treelab.engine.cells import Cells, Members, group_ties
from treelab.engine.inputs import Predictors
from treelab.engine.lines import Lines
from treelab.engine.runs import Runs, differences, flat, gather
from treelab.engine.sorting import order_within

MAX_BINS_PER_ROW = 6
"""A pair that would have more bins than this is sorted, and has them only for its own values."""

_LOW_BITS = 24


class CountedCells(Cells):
    """Each row knows its bin on every line."""

    def __init__(self, predictors: Predictors, lines: Lines, runs: Runs, weights: Array) -> None:
        super().__init__(lines, runs, weights)
        n_bins, sizes = predictors.n_ranks[self.columns], np.tile(runs.sizes, len(lines.ranks))
        sorted_pairs = (n_bins > MAX_BINS_PER_ROW * sizes).nonzero()[0]
        own = _OwnValues(predictors, lines, runs, sorted_pairs) if len(sorted_pairs) else None
        if own:
            n_bins[sorted_pairs] = own.pairs.sizes
        bins = Runs(n_bins)
        self._n_bins = bins.length
        self._bins = runs.spread(bins.starts.reshape(lines.columns.shape))  # (lines, open rows)
        self._bins += lines.ranks
        if own:
            own_bins = own.pairs.places(bins.starts[sorted_pairs])
            self._bins.ravel()[own.positions] = own.ties.spread(own_bins)

        self._bin_weights = self._sums(weights)
        is_cell = self._bin_weights > 0
        self._bin_of_cell = is_cell.nonzero()[0]
        self.pairs = Runs(differences(is_cell.cumsum(dtype=np.intp)[bins.ends - 1]))
        self.ranks = self._bin_of_cell - self.pairs.spread(bins.starts)
        if own:
            self.ranks[own.pairs.places(self.pairs.starts[sorted_pairs])] = own.ranks

    def _sums(self, per_row: Array) -> Floats:
        """Return the sum in each bin."""
        values = per_row.astype(np.float64, copy=False)[None].repeat(len(self._bins), axis=0)
        sums: Array = np.bincount(self._bins.ravel(), values.ravel(), self._n_bins)
        return sums

    def total(self, per_row: Counts) -> Counts:
        # Floats add whole numbers exactly up to 2⁵³, so larger ones are summed in two parts.
        def total(small: Counts) -> Counts:
            return self._sums(small)[self._bin_of_cell].astype(np.int64)

        if max(int(per_row.max()), -int(per_row.min())) * int(self.runs.sizes.max()) < 2**53:
            return total(per_row)
        return (total(per_row >> _LOW_BITS) << _LOW_BITS) + total(per_row & (2**_LOW_BITS - 1))

    def means(self, per_row: Floats, cells: Indices) -> Floats:
        bins = self._bin_of_cell[cells]
        return self._sums(per_row * self._weights)[bins] / self._bin_weights[bins]

    def children(self, pairs: Indices, cells: Indices, goes_left: Flags) -> tuple[Indices, Indices]:
        runs, nodes = self.runs, self.nodes[pairs]
        side_of_bin = np.zeros(self._n_bins, np.uint16)  # 1 is left, 2 is right and 0 stays
        side_of_bin[self._bin_of_cell[cells]] = np.uint16(2) - goes_left
        firsts = runs.starts.copy()
        firsts[nodes] += pairs // len(runs) * runs.length
        sides = side_of_bin[gather(self._bins, runs.places(firsts))]
        is_left = sides == 1
        rows = np.concatenate((is_left.nonzero()[0], (sides == 2).nonzero()[0]))
        return rows, runs.count(is_left)[nodes]

    def _all_members(self) -> Members:
        return self._members

    @cached_property
    def _members(self) -> Members:
        bins = self._bins.ravel()
        sizes = np.bincount(bins)[self._bin_of_cell]
        return Members(radix_order(bins) % self.runs.length, Runs(sizes))


class _OwnValues:
    """The values that some pairs hold, found by sorting their rows."""

    def __init__(self, predictors: Predictors, lines: Lines, runs: Runs, pairs: Indices) -> None:
        rows = Runs(np.tile(runs.sizes, len(lines.ranks))[pairs])
        offsets = rows.spread(flat(runs.starts, *lines.ranks.shape).ravel()[pairs] - rows.starts)
        ranks = gather(lines.ranks, offsets + np.arange(rows.length))
        order = order_within(rows, ranks[None], predictors.max_ranks)[0]
        ranks = ranks[order]
        self.positions = order + offsets  # of the sorted rows, among the lines
        self.ties, self.pairs = group_ties(ranks, rows.ends)  # runs of those rows, and of ties
        self.ranks = ranks[self.ties.starts]
