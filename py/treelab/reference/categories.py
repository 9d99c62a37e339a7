"""The splits of a categorical column, which holds a code for each level.

The codes of an ordered category count up through its levels, so it is cut as a number is.
"""

from collections.abc import Callable, Iterator

import numpy as np

from treelab.reference import weights
from treelab.reference.impurity import Array, Criterion
from treelab.reference.rounding import TIE
from treelab.reference.splits import Grouping


def groupings(column: int, x: Array, y: Array, criterion: Criterion) -> Iterator[Grouping]:
    """Yield ways to deal the levels into two groups."""
    levels = sorted(set(x.tolist()))
    by_median = criterion.predict in (np.median, weights.median)
    many_classes = np.size(criterion.predict(y)) > 2
    if (many_classes or by_median) and len(levels) <= 10:
        # No order of the levels is sure to hold the best split, so try every subset.
        first, *others = levels
        for subset in range(2 ** len(others) - 1):
            left = (first, *(level for bit, level in enumerate(others) if subset >> bit & 1))
            yield Grouping(column, left, tuple(level for level in others if level not in left))
        return

    for key in ordering_keys(x, y if y.dtype.names else weights.weighted(y, 1), by_median):
        in_order = sorted(levels, key=lambda level: round(key[level] / TIE))
        for n_left in range(1, len(levels)):
            yield Grouping(column, tuple(in_order[:n_left]), tuple(in_order[n_left:]))


def ordering_keys(x: Array, rows: Array, by_median: bool) -> list[dict[float, float]]:
    """Return a number for each level, for each order in which the levels are worth cutting.

    For squared error or two classes, one order is sure to hold the best split.
    """

    def by_level(average: Callable[[Array], float], response: Array) -> dict[float, float]:
        values = weights.weighted(response, rows["weight"])
        return {level: average(values[x == level]) for level in set(x.tolist())}

    y = rows["y"]
    if y.ndim == 1:
        standardised = (y - y[0]) / y.std()
        averages = [weights.mean, weights.median] if by_median else [weights.mean]
        return [by_level(average, standardised) for average in averages]
    if y.shape[1] <= 2:
        return [by_level(weights.mean, y[:, -1])]
    commonest = np.argsort(-weights.mean(rows).round(12), kind="stable")[:10]
    return [by_level(weights.mean, y[:, k]) for k in commonest]
