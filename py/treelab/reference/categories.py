"""The splits of a categorical column, which holds a code for each level.

The codes of an ordered category count up through its levels, so it is cut as a number is.
"""

from collections.abc import Callable, Iterator

import numpy as np

from treelab.reference.impurity import Array, Criterion, absolute_error, mean
from treelab.reference.rounding import TIE
from treelab.reference.splits import Grouping


def groupings(column: int, x: Array, y: Array, criterion: Criterion) -> Iterator[Grouping]:
    """Yield ways to deal the levels into two groups."""
    levels = sorted(set(x.tolist()))
    many_classes = y.ndim == 2 and y.shape[1] > 2
    if (many_classes or criterion.impurity is absolute_error) and len(levels) <= 10:
        # No order of the levels is sure to hold the best split, so try every subset.
        first, *others = levels
        for subset in range(2 ** len(others) - 1):
            left = (first, *(level for bit, level in enumerate(others) if subset >> bit & 1))
            yield Grouping(column, left, tuple(level for level in others if level not in left))
        return

    for key in ordering_keys(x, y, criterion):
        in_order = sorted(levels, key=lambda level: round(key[level] / TIE))
        for n_left in range(1, len(levels)):
            yield Grouping(column, tuple(in_order[:n_left]), tuple(in_order[n_left:]))


def ordering_keys(x: Array, y: Array, criterion: Criterion) -> list[dict[float, float]]:
    """Return a number for each level, for each order in which the levels are worth cutting.

    For squared error or two classes, one order is sure to hold the best split.
    """

    def by_level(average: Callable[[Array], float], response: Array) -> dict[float, float]:
        return {level: average(response[x == level]) for level in set(x.tolist())}

    if y.ndim == 1:
        standardised = (y - y[0]) / y.std()
        if criterion.impurity is absolute_error:
            return [by_level(mean, standardised), by_level(np.median, standardised)]
        return [by_level(mean, standardised)]
    if y.shape[1] <= 2:
        return [by_level(mean, y[:, -1])]
    commonest = np.argsort(-y.sum(axis=0), kind="stable")[:10]
    return [by_level(mean, y[:, k]) for k in commonest]
