"""Predicting many rows with many trees, a block of trees at a time.

Small numeric trees are not walked at all, but scored by Lucchese and others' QuickScorer. A row
holds a bit for each leaf. Every split that would send it right clears the leaves on that split's
left, and the first leaf still set is the row's. All the splits on one predictor are applied by one
lookup, in a table with a line for each gap between their thresholds.
"""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.predict import Walker
from treelab.engine.runs import gather
from treelab.engine.trees import Trees

PAIRS_PER_WALK = 30_000
"""How many (tree, row) pairs walk together."""

BITVECTOR_BYTES = 3_000_000
"""How many bytes of leaf bits are worked on together."""

MAX_LEAVES = 320

LOOKUP_COST, STEP_COST = 16, 700
"""A lookup, and one step down a tree, take as long as this many leaf bits: fitted to timings."""


class Rows:
    """Rows to be sent down many trees. A column is sorted once, if it is needed at all."""

    def __init__(self, X: Floats) -> None:
        self.X = np.ascontiguousarray(X)
        self._sorted: dict[int, tuple[Floats, Indices]] = {}

    def values(self, trees: Trees, values: Floats, per_stage: int = 1) -> Iterator[Floats]:
        """Yield (trees, rows, outputs), the value of each row's leaf, for whole stages of trees."""
        n_rows = len(self.X)
        scorer = QuickScorer(trees) if _beats_walking(trees, n_rows) else None
        if scorer and scorer.n_leaves <= MAX_LEAVES:
            size = min(
                BITVECTOR_BYTES // (n_rows * max(scorer.n_bytes, 8)), 2 * n_rows // scorer.n_leaves
            )
            values = values.take(scorer.leaves, axis=0)
        else:
            scorer, walker, size = None, Walker(trees, self.X), PAIRS_PER_WALK // n_rows
        size = max(1, size // per_stage) * per_stage
        for start in range(0, len(trees), size):
            roots = trees.roots[start : start + size]
            if scorer:
                found = scorer.find_leaves(self, start, start + len(roots))
            else:
                found = walker.leaves(roots.repeat(n_rows), np.tile(np.arange(n_rows), len(roots)))
            yield values.take(found, axis=0, mode="clip").reshape(len(roots), n_rows, -1)

    def sorted(self, column: int) -> tuple[Floats, Indices]:
        """Return a column's present values in order, and each row's place; missing comes last."""
        if column not in self._sorted:
            x = self.X[:, column]
            order, places = x.argsort(), np.empty(len(x), np.intp)
            places[order] = np.arange(len(x))
            n_present = len(x) - np.count_nonzero(np.isnan(x))
            self._sorted[column] = x[order[:n_present]], np.minimum(places, n_present)
        return self._sorted[column]


def _beats_walking(trees: Trees, n_rows: int) -> bool:
    n_leaves = (len(trees.column) / len(trees) + 1) / 2
    repays_tables = n_rows >= 500 + 3 * n_leaves and len(trees) > 4
    if not repays_tables or n_leaves > MAX_LEAVES or len(trees.category_sets.keys):
        return False
    n_columns = np.count_nonzero(np.bincount(trees.column + 1)[1:])
    depth = np.log2(n_leaves)
    return bool(n_columns * (LOOKUP_COST + n_leaves) < STEP_COST * depth)


class QuickScorer:
    """A batch of trees as the leaf bits that each split leaves set."""

    def __init__(self, trees: Trees) -> None:
        sizes, firsts = _leaf_ranges(trees)
        self.n_leaves = int(sizes[trees.roots].max())
        self._word = np.min_scalar_type(2 ** min(self.n_leaves, 64) - 1)
        self._bits, self._n_words = 8 * self._word.itemsize, -(-self.n_leaves // 64)
        self.n_bytes = self._word.itemsize * self._n_words

        owners, tips = trees.owners(), (~trees.is_split).nonzero()[0]
        self.leaves = np.zeros(len(trees) * self.n_leaves, np.intp)  # (trees, leaves), flattened
        self.leaves[owners[tips] * self.n_leaves + firsts[tips]] = tips

        splits = trees.is_split.nonzero()[0]
        splits = splits[np.lexsort((owners[splits].astype(np.uint16), trees.column[splits]))]
        self._trees, self._thresholds = owners[splits], trees.threshold[splits]
        self._missing_right = ~trees.default_left[splits]
        self._columns, starts = np.unique(trees.column[splits], return_index=True)
        self._bounds = [*starts.tolist(), len(splits)]
        lowest = np.array([2**n - 1 for n in range(self._bits + 1)], self._word)
        offsets = np.arange(self.n_leaves + 1)[:, None] - 64 * np.arange(self._n_words)
        before = lowest[offsets.clip(0, self._bits)]  # (leaves + 1, words)
        ends = firsts[splits], firsts[trees.right[splits]]
        self._masks = before.take(ends[0], axis=0) | ~before.take(ends[1], axis=0)

    def find_leaves(self, rows: Rows, start: int, end: int) -> Indices:
        """Return (trees, rows) positions in `leaves` for a range of the trees."""
        n_trees = end - start
        width = -(-n_trees * self.n_bytes // 8)  # padded, to be combined 64 bits at a time
        alive = np.full((len(rows.X), width), -1, np.int64)
        spare = np.empty_like(alive)
        for number, column in enumerate(self._columns.tolist()):
            low, high = self._bounds[number : number + 2]
            low, high = low + self._trees[low:high].searchsorted([start, end])
            if low < high:
                x, places = rows.sorted(column)
                table, lines = self._table(np.arange(low, high), x, start, n_trees, width)
                alive &= table.take(gather(lines, places), axis=0, mode="clip", out=spare)

        first: Array | int = 0
        for word in self._words(alive, n_trees).transpose(2, 1, 0)[::-1]:
            word = np.ascontiguousarray(word)
            zeros = np.bitwise_count(~word & (word - 1)).astype(np.intp)
            first = zeros if isinstance(first, int) else np.where(zeros == 64, first + 64, zeros)
        return np.arange(start, end)[:, None] * self.n_leaves + first

    def _table(
        self, splits: Indices, x: Floats, start: int, n_trees: int, width: int
    ) -> tuple[Array, Indices]:
        """Return the bits left set in each gap, and the gap of each sorted value, then missing."""
        splits = splits[self._thresholds[splits].argsort()]
        table = np.full((len(splits) + 2, width), -1, np.int64)
        gaps = np.arange(1, len(splits) + 1)
        self._words(table, n_trees)[gaps, self._trees[splits] - start] = self._masks[splits]
        np.bitwise_and.reduce(table[gaps[self._missing_right[splits]]], axis=0, out=table[-1])
        np.bitwise_and.accumulate(table[:-1], axis=0, out=table[:-1])
        lines = np.bincount(x.searchsorted(self._thresholds[splits]), minlength=len(x) + 1).cumsum()
        lines[-1] = len(table) - 1
        return table, lines

    def _words(self, padded: Array, n_trees: int) -> Array:
        words = padded.view(self._word)[:, : n_trees * self._n_words]
        return words.reshape(len(padded), n_trees, self._n_words)


def _leaf_ranges(trees: Trees) -> tuple[Indices, Indices]:
    """Return how many leaves are below each node, and how many are to its left in its tree."""
    levels, nodes = [], trees.roots
    while len(splits := nodes[trees.column[nodes] >= 0]):
        levels.append((splits, trees.left[splits], trees.right[splits]))
        nodes = np.concatenate(levels[-1][1:]).astype(np.intp)
    sizes, firsts = np.ones(len(trees.column), np.intp), np.zeros(len(trees.column), np.intp)
    for splits, left, right in reversed(levels):
        sizes[splits] = sizes[left] + sizes[right]
    for splits, left, right in levels:
        firsts[left], firsts[right] = firsts[splits], firsts[splits] + sizes[left]
    return sizes, firsts
