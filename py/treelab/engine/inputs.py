"""What the grower is given: ranked predictors, each tree's sample of rows, and the limits."""

from functools import cached_property

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices, float_order
from treelab.engine.runs import Runs, compact, flat, gather
from treelab.frozen import frozen

TOLERANCE = 1e-9
"""Gains closer than this share of the node's impurity are tied."""

BATCH_ELEMENTS = 600_000
"""How many (predictor, row) pairs are worked on together: enough to hide each call's cost."""

MAX_FEW_VALUES, MAX_FEW_NUMBERS, MIN_ROWS_PER_VALUE = 128, 16, 50
"""Where most predictors have so few values, counting them is quicker than sorting.

The second limit is for tables of plain numbers, which have a quicker search by sorting.
"""


class Predictors:
    """A numeric matrix with each column sorted once. NaN is missing, and ranks last.

    A categorical column holds level codes; `n_levels` is 0 for a numeric one.
    """

    def __init__(self, X: Floats, n_levels: Indices | None = None) -> None:
        self.X = np.ascontiguousarray(X, dtype=np.float64)
        self.n_rows, self.n_columns = self.X.shape
        self.n_levels = np.zeros(self.n_columns, np.intp) if n_levels is None else n_levels
        self.categorical = self.n_levels > 0

        columns = np.ascontiguousarray(self.X.T)
        missing = np.isnan(columns)
        columns = np.where(missing, np.inf, columns)
        order = flat(float_order(columns), *columns.shape)
        ordered = gather(columns, order)
        steps = np.zeros(columns.shape, np.intp)
        steps[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
        ranks = np.empty_like(steps)
        ranks.ravel()[order] = steps.cumsum(axis=1, dtype=np.intp)

        self.n_ranks: Indices = ranks.max(axis=1) + 1  # (columns,)
        self.max_ranks = int(self.n_ranks.max())
        self.ranks = compact(ranks, self.max_ranks)  # (columns, rows)
        self.has_missing = bool(missing.any())
        self.has_categories = bool(self.categorical.any())
        most = MAX_FEW_VALUES if self.has_missing or self.has_categories else MAX_FEW_NUMBERS
        is_few = self.n_ranks <= min(most, self.n_rows / MIN_ROWS_PER_VALUE)
        self.has_few_values = bool(is_few.mean() >= 3 / 4)
        self.all_distinct = bool(steps[:, 1:].all()) and not (
            self.has_missing or self.has_categories
        )
        self._ranks_by_row = np.ascontiguousarray(self.ranks.T)

    def ranks_of(self, rows: Indices) -> Array:
        """Return (columns, rows) ranks. Fetching a whole row costs little more than one element."""
        return np.ascontiguousarray(self._ranks_by_row.take(rows, axis=0, mode="clip").T)

    def values_of(self, columns: Indices, ranks: Array) -> Floats:
        """Return the value that has each rank in its column."""
        starts, values = self._distinct_values
        return values[starts[columns] + ranks]

    @cached_property
    def _distinct_values(self) -> tuple[Indices, Floats]:
        runs = Runs(self.n_ranks)
        values = np.empty(runs.length)
        values[(self._ranks_by_row + runs.starts).ravel()] = self.X.ravel()
        return runs.starts, values


@frozen
class Samples:
    """The rows that each tree of a batch learns from. A slot is one row in one tree."""

    rows: Indices  # (slots,): tree after tree, ascending within a tree
    counts: Counts  # (slots,): copies of the row in the tree's sample, at least 1
    sizes: Indices  # (trees,): slots in each tree, at least 1
    weights: Floats | None = None  # (slots,): of all the row's copies; None if each copy weighs 1

    @classmethod
    def from_counts(cls, counts: Array, weights: Floats | None = None) -> "Samples":
        """Return the samples in a (trees, rows) matrix of copies, where 0 leaves a row out.

        `weights` are those of one copy, (rows,) or (trees, rows), and positive where it is present.
        """
        present = counts > 0
        slots = present.ravel().nonzero()[0]
        return cls(
            slots % counts.shape[1],
            gather(counts, slots).astype(np.int64),
            present.sum(axis=1, dtype=np.intp),
            None if weights is None else gather(counts * weights, slots),
        )


@frozen
class Limits:
    """The stopping rules, named as in scikit-learn. Sizes count every copy of a row, unweighted."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    min_weight_fraction_leaf: float = 0.0


def trees_per_batch(n_rows: int, n_lines: int) -> int:
    """Return how many trees of this many rows to grow together when scanning so many predictors."""
    return max(1, BATCH_ELEMENTS // (n_rows * (n_lines + 2)))
