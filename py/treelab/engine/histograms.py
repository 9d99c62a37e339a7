"""Counting a node's histogram.

Its sums are whole numbers. So they are exact in any order, a child's can be taken from its
parent's to leave its sibling's, and they are quick to run along a line.
"""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import COUNT, Counts, Floats, Indices
from treelab.engine.bins import Bins
from treelab.engine.inputs import BATCH_ELEMENTS
from treelab.engine.runs import narrowest

MAX_SUM = 2.0**52
"""Values are scaled so that no sum of them passes this, and so `bincount` adds them exactly."""

Histogram = list[Counts]
"""Each cell's sum of deviations, and then of weights if those are not simply counts of rows.

The rows are counted in the low bits of the last line, or in a further line of their own.
"""


@dataclass(slots=True)
class Scale:
    """What the whole numbers stand for, in the node that set them and in those below it."""

    centre: float  # deviations are measured from this
    unit: float  # of a deviation
    weight_unit: float | None  # None if weights are counts of rows
    min_weight: float  # for a node with less of either, this scale is too coarse
    min_impurity: float


class Counter:
    """Counts histograms of some of a table's rows, which it numbers from 0."""

    def __init__(self, bins: Bins, rows: Indices) -> None:
        self._bins, self._step = bins, BATCH_ELEMENTS // len(bins.columns) + 1
        self.every = np.arange(len(rows))
        self.codes = [column.codes[rows] for column in bins.columns]
        by_column = np.array(self.codes, np.intp) + bins.starts[:, None]
        self._by_row = narrowest(by_column, bins.n_cells).T.copy()
        self._blocks_of_every = {
            start: by_column[:, start : start + self._step].ravel()
            for start in range(0, len(rows), self._step)
        }

    def count(self, rows: Indices, words: list[Floats], start: int = 0) -> Histogram:
        """Return the sums of some whole numbers over some rows."""
        bins, histogram, end = self._bins, [], start + self._step
        block: Indices | slice
        if rows is self.every:
            block, cells = slice(start, end), self._blocks_of_every[start]
        else:  # whole rows are much quicker to fetch than single cells
            block = rows[start:end]
            cells = self._by_row.take(block, 0).T.astype(np.intp, "C").ravel()
        for word in words:
            values = word[block]
            sums = np.bincount(cells, values[None].repeat(len(self.codes), 0).ravel(), bins.n_cells)
            sums[bins.closing] = -np.add.reduce(values)
            histogram.append(sums.astype(COUNT))
        if not start:
            for later in range(end, len(rows), self._step):
                histogram = list(map(np.add, histogram, self.count(rows, words, later)))
        return histogram
