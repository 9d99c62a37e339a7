"""A bitmap index: which rows each split sends left, as a bit for each row, 64 rows to a word.

A number is replaced by its rank among its column's thresholds, written with two digits as in Chan
and Ioannidis's range encoding. For each value of either digit, a bitmap holds the rows whose digit
is lower. So about 2√n bitmaps answer n thresholds, each by three lookups. A category has a bitmap
for each level.
"""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.layers import places_by_value
from treelab.engine.predict import levels_against_default
from treelab.engine.runs import Runs
from treelab.engine.trees import Trees

WORD = np.dtype("<u8")

MAX_WORDS = 128
"""More rows than fill this many words are cut into equal chunks, so that bitmaps stay in cache."""


def most_bitmaps(trees: Trees) -> int:
    """Return about the most bitmaps that an index for some trees can have."""
    splits = np.bincount(trees.column + 1)[1:]
    sets, last_levels = trees.category_sets, np.zeros(len(splits), np.int64)
    codes = sets.keys & MISSING_CODE
    np.maximum.at(last_levels, trees.column[sets.nodes], np.where(codes < MISSING_CODE, codes, 0))
    return int(3 * np.sqrt(splits).sum() + last_levels.sum())


class BitmapIndex:
    """The bitmaps over the rows of X that some trees' splits need."""

    def __init__(self, trees: Trees, X: Floats) -> None:
        self._trees, self.n_chunks = trees, -(-len(X) // (64 * MAX_WORDS))
        self.n_words = -(-len(X) // (64 * self.n_chunks))
        self._chunks, places = np.divmod(np.arange(len(X)), 64 * self.n_words)
        self._bytes, self._bits = places >> 3, (1 << (places & 7)).astype(np.uint8)
        self._parts, self._n_bitmaps = [np.zeros((self.n_chunks, 1, self.n_words), WORD)], 1

        # A numeric split sends left the rows in (first bitmap & second) | third.
        self._terms = np.zeros((3, len(trees.column)), np.intp)
        splits = (trees.is_split & ~np.isnan(trees.threshold)).nonzero()[0]
        for column, at in places_by_value(trees.column[splits]):
            self._add_numbers(X[:, column].copy(), splits[at])
        self._level_nodes, codes = levels_against_default(trees)
        self._level_bitmaps = np.zeros(len(codes), np.intp)
        for column, at in places_by_value(trees.column[self._level_nodes]):
            self._level_bitmaps[at] = self._add_levels(X[:, column], codes[at])
        self._bitmaps = np.concatenate(self._parts, axis=1)  # the first holds no row
        self._parts.clear()

    def _add_numbers(self, x: Floats, splits: Indices) -> None:
        thresholds, places = np.unique(self._trees.threshold[splits], return_inverse=True)
        ranks = thresholds.searchsorted(x, side="right")  # NaN sorts last, so it is below none
        base = isqrt(len(thresholds)) + 1
        high = ranks // base
        lows, highs = self._below(ranks - high * base, base), self._below(high, base)
        high_digits, low_digits = np.divmod(places + 1, base)
        self._terms[0, splits] = self._store(lows) + low_digits
        high_digits += self._store(highs)
        self._terms[1, splits] = high_digits + 1
        if (is_missing := np.isnan(x)).any():
            self._store(highs | self._equal(is_missing.astype(np.intp), 2)[:, 1:])
            high_digits += (base + 1) * self._trees.default_left[splits]
        self._terms[2, splits] = high_digits

    def _add_levels(self, x: Floats, codes: Counts) -> Indices:
        """Store a bitmap for each level that is asked about, and return each code's."""
        levels, places = np.unique(codes, return_inverse=True)
        x = np.fmin(x, MISSING_CODE)
        found = np.minimum(levels.searchsorted(x), len(levels) - 1)
        found[levels[found] != x] = len(levels)
        return self._store(self._equal(found, len(levels) + 1)) + places

    def _equal(self, digits: Indices, n_values: int) -> Array:
        """Return (chunks, values, words): the rows that have each value."""
        bitmaps = np.zeros((self.n_chunks, n_values, self.n_words), WORD)
        places = (self._chunks * n_values + digits) * (8 * self.n_words) + self._bytes
        np.add.at(bitmaps.view(np.uint8).ravel(), places, self._bits)
        return bitmaps

    def _below(self, digits: Indices, n_values: int) -> Array:
        """Return (chunks, values + 1, words): the rows below each value, and then all rows."""
        return self._equal(digits + 1, n_values + 1).cumsum(axis=1)

    def _store(self, bitmaps: Array) -> int:
        """Keep some bitmaps, and return the number of the first."""
        self._parts.append(bitmaps)
        first, self._n_bitmaps = self._n_bitmaps, self._n_bitmaps + bitmaps.shape[1]
        return first

    def sent_left(self, splits: Indices) -> Iterator[Array]:
        """Yield (splits, words) for each chunk: the rows that each split would send left."""
        first, second, third = (term[splits] for term in self._terms)
        categorical = (first == 0).nonzero()[0]
        levels, runs = self._levels_of(splits[categorical])
        is_inverted = self._trees.default_left[splits[categorical], None]
        for bitmaps in self._bitmaps:
            left = bitmaps.take(first, axis=0, mode="clip")
            left &= bitmaps.take(second, axis=0, mode="clip")
            left |= bitmaps.take(third, axis=0, mode="clip")
            if len(categorical):
                # No row has two levels, so a set is a sum: a difference of two running totals.
                totals = bitmaps.take(levels, axis=0).cumsum(axis=0)
                sets = totals.take(runs.ends, axis=0) - totals.take(runs.starts, axis=0)
                left[categorical] = np.invert(sets, out=sets, where=is_inverted)
            yield left

    def _levels_of(self, splits: Indices) -> tuple[Indices, Runs]:
        """Return the empty bitmap, then those of each split's levels against its default."""
        starts = self._level_nodes.searchsorted(splits)
        runs = Runs(self._level_nodes.searchsorted(splits, side="right") - starts)
        entries = (starts - runs.starts).repeat(runs.sizes) + np.arange(runs.sizes.sum())
        return np.append(0, self._level_bitmaps[entries]), runs
