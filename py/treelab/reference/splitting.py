"""Finding the best split of one node: try them all, and keep the one that gains most.

X is a matrix of numbers. A categorical column holds a code for each level, and NaN is missing.
The codes of an ordered category count up through its levels, and are cut as numbers are.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from treelab.reference.impurity import CRITERIA, Array, Criterion, absolute_error, mean

TIE = 1e-9  # gains this close, as a share of the node's impurity, differ only by rounding
MISSING = np.inf  # in a categorical column, missing is one more level, sorted after the others


@dataclass(frozen=True)
class Rules:
    """How to grow a tree, and when to stop."""

    criterion: Criterion = CRITERIA["squared_error"]
    categorical: frozenset[int] = frozenset()  # the numbers of the categorical columns
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_gain: float = 0.0


@dataclass(frozen=True)
class Cut:
    """A question about a number: is it below the threshold?"""

    column: int
    threshold: float
    default_left: bool  # the side for a missing value

    def goes_left(self, X: Array) -> Array:
        x = X[:, self.column]
        return np.where(np.isnan(x), self.default_left, x < self.threshold)


@dataclass(frozen=True)
class Grouping:
    """A question about a category: is it one of these levels?"""

    column: int
    left: tuple[float, ...]
    right: tuple[float, ...]
    default_left: bool = False  # the side for a level that the node never saw

    def goes_left(self, X: Array) -> Array:
        x = levels_of(X[:, self.column])
        return ~np.isin(x, self.right) if self.default_left else np.isin(x, self.left)


Split = Cut | Grouping


def best_split(X: Array, y: Array, rules: Rules, columns: Iterable[int]) -> Split | None:
    """Return the split that lowers the impurity most, or None if none lowers it enough."""
    impurity = rules.criterion.impurity
    before = impurity(y)
    gains: dict[Split, float] = {}
    for split in candidates(X, y, rules, columns):
        left = split.goes_left(X)
        if min(left.sum(), (~left).sum()) >= rules.min_samples_leaf:
            gains[split] = before - impurity(y[left]) - impurity(y[~left])

    best = max(gains.values(), default=0.0)
    if best <= TIE * before or best < rules.min_gain * (1 - TIE):
        return None
    first_of_the_best = next(split for split in gains if gains[split] >= best - TIE * before)
    return with_default_side(first_of_the_best, X)


def candidates(X: Array, y: Array, rules: Rules, columns: Iterable[int]) -> Iterator[Split]:
    """Yield every split worth trying, column by column."""
    for column in columns:
        if column in rules.categorical:
            yield from groupings(column, levels_of(X[:, column]), y, rules.criterion)
        else:
            yield from cuts(column, X[:, column])


def cuts(column: int, x: Array) -> Iterator[Cut]:
    """Yield a cut in each gap between neighbouring values, from the lowest up."""
    has_missing = np.isnan(x).any()
    for low, high in pairwise(sorted(set(x[~np.isnan(x)].tolist()))):
        threshold = halfway(low, high)
        yield Cut(column, threshold, default_left=False)
        if has_missing:
            yield Cut(column, threshold, default_left=True)
    if has_missing:
        yield Cut(column, np.inf, default_left=False)  # present against missing


def halfway(low: float, high: float) -> float:
    """Return the middle of a gap, taking care over how floats round."""
    middle = low / 2 + high / 2
    tidy = float(f"{middle:.12g}")  # 0.15, where the arithmetic gives 0.15000000000000002
    if low < tidy < high and abs(tidy - middle) <= 1e-15 * max(abs(low), abs(high)):
        return tidy
    return middle if low < middle <= high else high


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


def with_default_side(split: Split, X: Array) -> Split:
    """Send whatever the node has never seen to its larger child."""
    if isinstance(split, Cut) and np.isnan(X[:, split.column]).any():
        return split
    return replace(split, default_left=bool(2 * split.goes_left(X).sum() >= len(X)))


def levels_of(x: Array) -> Array:
    """Return a categorical column with its missing values as a level."""
    return np.where(np.isnan(x), MISSING, x)
