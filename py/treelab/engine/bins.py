"""Each column's values sorted into bins, and the place of every bin in a node's histogram."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices, float_order
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import Runs, compact, flat, gather
from treelab.jobs import Job

CELLS_AT_A_TIME = 50_000


class BinnedColumn(NamedTuple):
    """One column. Its last bin is for missing values, whose extremes are NaN."""

    codes: Array  # (rows,): the bin of each
    smallest: Floats  # (bins,)
    largest: Floats  # (bins,)


def _binned(lines: Floats, weights: Array, max_bins: Indices) -> list[BinnedColumn]:
    """Give each value of (columns, rows) a bin, or if they are too many, cut them at quantiles.

    Rows without weight have no say, and are put with the missing.
    """
    # Missing values sort last, as infinity. One more of them gives every column a bin for them.
    padded = np.full((len(lines), lines.shape[1] + 1), np.inf)
    padded[:, :-1] = np.where((weights > 0) & ~np.isnan(lines), lines, np.inf)
    order = float_order(padded)
    places = flat(order, *order.shape)
    values = gather(padded, places)
    is_last = np.ones(values.shape, bool)  # of its bin
    is_last[:, :-1] = values[:, :-1] != values[:, 1:]
    for column in (is_last.sum(axis=1) - 1 > max_bins).nonzero()[0]:
        ends = is_last[column, :-1].nonzero()[0]
        up_to = weights[order[column, : ends[-1] + 1]].cumsum()[ends]
        is_last[column, ends] = _at_quantiles(up_to, max_bins[column])

    is_first = np.roll(is_last, 1, axis=1)
    codes = np.empty_like(order)
    codes.ravel()[places] = is_first.astype(np.intp).cumsum(axis=1, dtype=np.intp) - 1
    smallest, largest = (gather(values, each.ravel().nonzero()[0]) for each in (is_first, is_last))
    bins = Runs(is_last.sum(axis=1, dtype=np.intp))
    smallest[bins.ends - 1] = largest[bins.ends - 1] = np.nan
    return [
        BinnedColumn(compact(line, end - start), smallest[start:end], largest[start:end])
        for line, start, end in zip(
            codes[:, :-1], bins.starts.tolist(), bins.ends.tolist(), strict=True
        )
    ]


def _at_quantiles(up_to: Floats, n_bins: int) -> Flags:
    """Return which values close bins of equal weight, given the weight up to each value."""
    quantiles = np.arange(1, n_bins) / n_bins * up_to[-1] * (1 - TOLERANCE)
    closes_a_bin = np.zeros(len(up_to), bool)
    closes_a_bin[up_to.searchsorted(quantiles)] = closes_a_bin[-1] = True
    return closes_a_bin


class Bins:
    """A node's histogram is one line of cells: each column's bins, and then a cell that closes it.

    A closing cell holds minus the node's total, so one running sum starts afresh in each column.
    """

    def __init__(self, columns: list[BinnedColumn], categorical: Flags, has_missing: Flags) -> None:
        sizes = np.array([len(column.smallest) for column in columns], np.intp)
        runs = Runs(sizes + 1)
        self.columns, self.categorical = columns, categorical
        self.starts, self.closing, self.n_cells = runs.starts, runs.ends - 1, int(runs.ends[-1])
        self.column_of = runs.owners()  # (cells,)

        bins_left = runs.spread(sizes) - runs.places()
        self.level_cells = (runs.spread(categorical) & (bins_left > 0)).nonzero()[0]
        # The cuts that have missing numbers to send one way or the other, and where those are
        self.open_cuts = (runs.spread(has_missing & ~categorical) & (bins_left > 1)).nonzero()[0]
        self.their_missing = self.closing[self.column_of[self.open_cuts]] - 1
        self.has_categories, self.has_open_cuts = bool(categorical.any()), len(self.open_cuts) > 0


def bin_columns(X: Floats, categorical: Flags, weights: Array, max_bins: int | None) -> Job[Bins]:
    """Return the bins of a table. A category has one for each level, however many."""
    n_rows, n_columns = X.shape
    most = np.where(categorical, n_rows, max_bins or n_rows)
    columns, step = list[BinnedColumn](), max(CELLS_AT_A_TIME // n_rows, 1)
    for start in range(0, n_columns, step):
        columns += _binned(X.T[start : start + step], weights, most[start : start + step])
        yield start / n_columns
    return Bins(columns, categorical, np.isnan(X.min(axis=0)))
