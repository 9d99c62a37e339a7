"""The two kinds of split, and where they send a missing value, which is NaN."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from treelab.reference.impurity import Array

MISSING = np.inf  # in a categorical column, missing is one more level, sorted after the others


@dataclass(frozen=True)
class Cut:
    """A question about a number: is it below the threshold?"""

    column: int
    threshold: float
    default_left: bool = False  # the side for a missing value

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


def with_missing(column: int, cuts: Iterable[Cut]) -> Iterator[Cut]:
    """Yield each cut with the missing values on either side, and then present against missing."""
    for cut in cuts:
        yield cut
        yield replace(cut, default_left=True)
    yield Cut(column, np.inf)


def with_default_side(split: Split, X: Array) -> Split:
    """Send whatever the node has never seen to its larger child."""
    if isinstance(split, Cut) and np.isnan(X[:, split.column]).any():
        return split
    return replace(split, default_left=bool(2 * split.goes_left(X).sum() >= len(X)))


def levels_of(x: Array) -> Array:
    """Return a categorical column with its missing values as a level."""
    return np.where(np.isnan(x), MISSING, x)
