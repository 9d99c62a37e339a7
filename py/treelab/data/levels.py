"""Judging a category of many levels, which gives a tree so many splits that some fit by luck."""

from collections import Counter

import numpy as np

from treelab.arrays import Array, Indices
from treelab.data.columns import is_text
from treelab.data.copies import ranks_of

POOLED = "(other)"
"""The level that stands for all the rare ones, and for any that is new."""

FEW_LEVELS = 8
"""A category with no more levels than this is always used as it is."""

ENOUGH_ROWS = 10
"""The rows that a level needs if the response varies as much within levels as overall."""


def has_many_levels(column: Array) -> bool:
    """Return whether a column is a category that needs judging."""
    return is_text(column) and len(set(column.tolist()) - {None}) > FEW_LEVELS


def rare_levels(labels: Array, y: Array) -> set[str]:
    """Return the levels with too few rows to give their mean response to a third of its spread."""
    sizes, levels = Counter(labels.tolist()), ranks_of(labels)
    within = _sums_of_squares(levels, y).sum() / max(len(y) - len(sizes), 1)
    overall = _sums_of_squares(np.zeros_like(levels), y)[0] / (len(y) - 1)
    needed = max(2, ENOUGH_ROWS * min(within / overall, 1) if overall else 0)
    return {level for level, size in sizes.items() if size < needed and level is not None}


def pooled(labels: Array, rare: set[str]) -> Array:
    """Return some labels with the rare ones replaced by `POOLED`."""
    return np.array([POOLED if label in rare else label for label in labels], object)


def beats_the_mean(labels: Array, y: Array, n_judged: int) -> bool:
    """Return whether a row is predicted better by the rest of its level than by all other rows.

    Of many categories, some do so by luck. To keep those would flatter every later score, so the
    levels' means must also differ by more than the luckiest of `n_judged` categories' would.
    """
    levels = ranks_of(labels)
    together = np.zeros_like(levels)
    if _leave_one_out(levels, y) >= _leave_one_out(together, y):
        return False
    total, within = _sums_of_squares(together, y)[0], _sums_of_squares(levels, y).sum()
    freedom, rarity = len(np.unique(levels)) - 1, np.log(n_judged)
    # Laurent and Massart: χ² passes this with a chance of at most exp(−rarity).
    by_luck = freedom + 2 * np.sqrt(freedom * rarity) + 2 * rarity
    return bool((total - within) * (len(y) - 1) > by_luck * total)


def _leave_one_out(levels: Indices, y: Array) -> float:
    """Return the squared error of predicting each row by the mean of the others in its level."""
    sizes = np.bincount(levels)
    return float((_sums_of_squares(levels, y) * np.square(sizes / np.maximum(sizes - 1, 1))).sum())


def _sums_of_squares(levels: Indices, y: Array) -> Array:
    """Return each level's sum of squares about its mean; for classes, its size times its Gini."""
    sizes = np.maximum(np.bincount(levels), 1)
    if not is_text(y):
        return np.bincount(levels, np.square(y - (np.bincount(levels, y) / sizes)[levels]))
    cells = ranks_of(levels.astype(np.int64) * len(y) + ranks_of(y))
    return np.bincount(levels, 1 - np.bincount(cells)[cells] / sizes[levels])
