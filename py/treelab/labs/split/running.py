"""What a leaf would predict and score as it takes in one more value at a time."""

from collections.abc import Callable
from heapq import heappush, heappushpop

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.frozen import frozen
from treelab.jobs import Job


@frozen
class Running:
    """The leaves of the first 1, 2, … n values."""

    value: Array
    score: Floats
    share: Floats | None = None  # of the commonest class
    classes: Indices | None = None  # of the values, in their order

    def mix(self, sizes: Indices) -> Floats | None:
        """Return (sizes, classes), flattened: each class's share of the first so many values."""
        if self.classes is None:
            return None
        places = (np.flatnonzero(self.classes == k) for k in range(self.classes.max() + 1))
        return np.column_stack([each.searchsorted(sizes) / sizes for each in places]).ravel()


def running_means(y: Floats) -> Job[Running]:
    """Return the mean of the first 1, 2, … n values, and their sum of squares around it."""
    yield 0
    shifted, n = y - y[0], np.arange(1, len(y) + 1)  # the shift keeps large values from cancelling
    totals = shifted.cumsum()
    squares = (shifted * shifted).cumsum() - totals * totals / n
    return Running(y[0] + totals / n, np.maximum(squares, 0))


def running_medians(y: Floats) -> Job[Running]:
    """Return the median of the first 1, 2, … n values, and their total distance from it."""
    lower: list[float] = []  # a heap of the lower half, negated so that its largest is on top
    upper: list[float] = []  # a heap of the upper half, with the middle value if there is one
    medians, distances, upper_less_lower = [], [], 0.0
    for seen, value in enumerate((y - y[0]).tolist()):
        if seen % 2:
            moved = heappushpop(upper, value)
            heappush(lower, -moved)
            upper_less_lower += value - 2 * moved
        else:
            moved = -heappushpop(lower, -value)
            heappush(upper, moved)
            upper_less_lower += 2 * moved - value
        medians.append((upper[0] - lower[0]) / 2 if seen % 2 else upper[0])
        distances.append(upper_less_lower - (0 if seen % 2 else upper[0]))
        if seen % 5000 == 0:
            yield seen / len(y)
    return Running(y[0] + np.array(medians), np.maximum(distances, 0.0))


def running_classes(y: Indices) -> Job[Running]:
    """Return the commonest of the first 1, 2, … n classes, its share, and their Gini total."""
    yield 0
    n, n_classes, order = np.arange(1, len(y) + 1), int(y.max()) + 1, y.argsort(kind="stable")
    tally = np.empty(len(y), np.int64)  # of each row's own class, up to and including that row
    tally[order] = n - y[order].searchsorted(y[order])
    squares = (2 * tally - 1).cumsum()  # of all the tallies, since k² − (k − 1)² = 2k − 1
    # One number ranks by tally and then by class, so that a tie goes to the first, as in a tree.
    leader = np.maximum.accumulate(tally * n_classes - y)
    commonest = -leader % n_classes
    share = (leader + commonest) // n_classes / n
    return Running(commonest, n - squares / n, share, y)


RUNNING: dict[str, Callable[[Array], Job[Running]]] = {
    "squared_error": running_means,
    "absolute_error": running_medians,
    "gini": running_classes,
}
