"""Each column's values sorted into bins, and the place of every bin in a node's histogram."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Floats, float_order
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import Runs, narrowest
from treelab.jobs import Job


class BinnedColumn(NamedTuple):
    """One column. Its last bin is for missing values, whose extremes are NaN."""

    codes: Array  # (rows,): the bin of each
    smallest: Floats  # (bins,)
    largest: Floats  # (bins,)


def bin_column(x: Floats, weights: Array, max_bins: int | None) -> BinnedColumn:
    """Give each value a bin, or if they are too many, cut them at evenly spaced quantiles.

    Rows without weight have no say, and are put with the missing.
    """
    rows = ((weights > 0) & ~np.isnan(x)).nonzero()[0]
    rows = rows[float_order(x[rows])]
    values = x[rows]
    ends = np.diff(values, append=np.inf).nonzero()[0]  # the last place of each value
    if max_bins and len(ends) > max_bins:
        up_to = weights[rows].cumsum()[ends]
        quantiles = np.arange(1, max_bins) / max_bins * up_to[-1] * (1 - TOLERANCE)
        closes_a_bin = np.zeros(len(ends), bool)
        closes_a_bin[up_to.searchsorted(quantiles)] = closes_a_bin[-1] = True
        ends = ends[closes_a_bin]
    bins = Runs(np.diff(ends, prepend=-1))
    codes = np.full(len(x), len(bins))
    codes[rows] = bins.owners()
    smallest, largest = np.append(values[bins.starts], np.nan), np.append(values[ends], np.nan)
    return BinnedColumn(narrowest(codes, len(bins) + 1), smallest, largest)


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
    columns = []
    for number, x in enumerate(X.T):
        columns.append(bin_column(x.copy(), weights, None if categorical[number] else max_bins))
        yield number / X.shape[1]
    return Bins(columns, categorical, np.isnan(X.min(axis=0)))
