"""Finding the best split of one node: try them all, and keep the one that gains most."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from treelab.reference.categories import groupings
from treelab.reference.impurity import Array
from treelab.reference.rounding import TIE, halfway
from treelab.reference.rules import Rules
from treelab.reference.splits import Cut, Split, levels_of, with_default_side, with_missing

Trial = tuple[Split, float]


def best_split(X: Array, y: Array, rules: Rules, columns: Iterable[int]) -> Split | None:
    """Return the split that lowers the impurity most, or None if none lowers it enough."""
    return winner(dict(trials(X, y, rules, columns)), X, y, rules)


def cuts(column: int, x: Array) -> Iterator[Cut]:
    """Yield a cut in each gap between neighbouring values, from the lowest up."""
    for low, high in pairwise(sorted(set(x.tolist()))):
        yield Cut(column, halfway(low, high))


def trials(X: Array, y: Array, rules: Rules, columns: Iterable[int]) -> Iterator[Trial]:
    """Yield each split with its gain, which is 0 if it leaves a side too small."""
    impurity = rules.criterion.impurity
    before = impurity(y)
    for split in candidates(X, y, rules, columns):
        left = split.goes_left(X)
        if min(left.sum(), (~left).sum()) < rules.min_samples_leaf:
            yield split, 0.0
        else:
            yield split, before - impurity(y[left]) - impurity(y[~left])


def winner(gains: dict[Split, float], X: Array, y: Array, rules: Rules) -> Split | None:
    """Return the first of the splits that gain most, if that is enough."""
    best, slack = max(gains.values(), default=0.0), TIE * rules.criterion.impurity(y)
    if best <= slack or best < rules.min_gain * (1 - TIE):
        return None
    return with_default_side(next(split for split in gains if gains[split] >= best - slack), X)


def candidates(X: Array, y: Array, rules: Rules, columns: Iterable[int]) -> Iterator[Split]:
    """Yield every split worth trying, column by column."""
    for column in columns:
        x = X[:, column]
        if column in rules.categorical:
            yield from groupings(column, levels_of(x), y, rules.criterion)
        elif np.isnan(x).any():
            yield from with_missing(column, cuts(column, x[~np.isnan(x)]))
        else:
            yield from cuts(column, x)
