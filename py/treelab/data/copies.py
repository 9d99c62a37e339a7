"""Deciding whether a table's identical rows are copies of one case, or separate cases.

A copy must never be used to test its original. But where predictors take few values, separate
cases often look alike, and holding all of those out at once makes any model look useless.
"""

from collections.abc import Sequence

import numpy as np

from treelab.arrays import Array, Indices
from treelab.data.columns import is_text
from treelab.frozen import frozen

PREDICTOR_ODDS = 2.0
"""Copies share their predictors at least this many times as often as chance would have it."""

RESPONSE_ODDS = 4.0
"""Rows that share their predictors also share the response, by this odds ratio over other rows."""

MANY_VALUES = 50
"""With this many different values, rows hardly ever match by chance."""

NOTE_OPENING = "Rows that repeat an earlier one"


@frozen
class Repeats:
    """The identical rows of a table, and what they are taken for."""

    numbers: Indices  # (rows,): identical rows share a number, which follows their sorted order
    are_copies: bool

    @property
    def count(self) -> int:
        """How many rows are the same as an earlier one."""
        return len(self.numbers) - 1 - int(self.numbers.max(initial=-1))

    @property
    def groups(self) -> Indices:
        """A number for each row, which only the copies of one case share."""
        return np.arange(len(self.numbers)) if self.count and not self.are_copies else self.numbers

    def groups_from(self, origins: Indices) -> Indices:
        """Return `groups` when it is known which case each row came from."""
        _, first_rows, cases = np.unique(origins, return_index=True, return_inverse=True)
        if len(first_rows) == len(origins):
            return Repeats(self.numbers, False).groups
        return _number_rows([cases, self.numbers[first_rows][cases]])

    @property
    def note(self) -> str:
        """A sentence that says how many rows repeat, and how they are treated."""
        found = f"{NOTE_OPENING}: {self.count:,} of {len(self.numbers):,}."
        if self.are_copies:
            return f"{found} They count as copies, so none is used to test its original."
        return f"{found} They count as separate cases that happen to match."


def find_repeats(
    predictors: Sequence[Array], ranks: Sequence[Array], y: Array, copies: bool | None = None
) -> Repeats:
    """Return the identical rows, given each predictor's values and `ranks_of` them.

    `copies` settles what they are; None leaves that to the evidence.
    """
    numbers = _number_rows([y, *ranks])
    if copies is None:
        copies = bool(_pairs(numbers)) and _look_copied(predictors, ranks, y, numbers)
    return Repeats(numbers, copies)


def ranks_of(column: Array) -> Indices:
    """Return each cell's place among the different values of its column. Missing comes last."""
    if not is_text(column):
        return np.unique(column, return_inverse=True)[1]
    labels = [*sorted(set(column) - {None}), None]
    places = {label: place for place, label in enumerate(labels)}
    return np.array([places[label] for label in column], np.intp)


def in_order_met(groups: Indices) -> Indices:
    """Renumber groups from 0, in the order of their first rows."""
    _, first_rows, numbers = np.unique(groups, return_index=True, return_inverse=True)
    return first_rows.argsort().argsort()[numbers].astype(np.intp)


def _look_copied(
    predictors: Sequence[Array], ranks: Sequence[Array], y: Array, numbers: Indices
) -> bool:
    """Return whether the identical rows are far too many to be coincidence."""
    all_pairs, same_x = _pairs(np.zeros(len(y), np.intp)), _matching_pairs(ranks)
    identical, sizes = _pairs(numbers), np.bincount(numbers)
    other_y = same_x - identical
    if other_y and len(sizes) >= MANY_VALUES and np.gcd.reduce(sizes) > 1:
        return True  # the response varies by itself, and yet every row comes twice, or thrice
    # Among pairs with different predictors, the odds of sharing the response.
    y_alone = _matching_pairs([y]) - identical
    y_odds = y_alone / max(all_pairs - same_x - y_alone, 1)
    if identical <= RESPONSE_ODDS * y_odds * other_y:
        return False
    if other_y > identical:  # the predictors leave the response open, so it alone can tell
        return y_odds < 1 / MANY_VALUES
    varied = [number for number, column in enumerate(ranks) if column.min() < column.max()]
    if len(varied) == 1 and _is_continuous(predictors[varied[0]]):
        return True
    by_chance = _chance_pairs([ranks[number] for number in varied], all_pairs)
    return same_x > PREDICTOR_ODDS * by_chance + 3 * by_chance**0.5


def _chance_pairs(ranks: list[Array], all_pairs: float) -> float:
    """Return how many pairs of separate cases would share all their predictors."""
    agreement = [np.square(np.bincount(column) / len(column)).sum() for column in ranks]
    independent = float(all_pairs * np.prod(agreement))
    if len(ranks) < 3:
        return independent
    # Related predictors, such as dummies or symptoms, match together more often than that. So
    # extrapolate from the pairs that match in two thirds of the columns, in one, and in none: the
    # log-linear model of capture and recapture with three lists.
    a, b, c = (ranks[len(ranks) * k // 3 : len(ranks) * (k + 1) // 3] for k in range(3))
    in_three = _matching_pairs(ranks)
    in_two = np.array([_matching_pairs(two) for two in (b + c, a + c, a + b)]) - in_three
    in_one = np.array([_matching_pairs(one) for one in (a, b, c)]) - in_three
    in_one -= in_two.sum() - in_two
    in_none = all_pairs - in_one.sum() - in_two.sum() - in_three
    related = in_none * np.prod(in_two / (in_one + 1))
    # Few matches make that unsteady, but chance never gives more hits than near misses.
    return max(independent, float(min(related, in_two.sum())))


def _is_continuous(column: Array) -> bool:
    if is_text(column):
        return False
    return bool((column % 1 > 0).any()) and len(np.unique(column)) >= MANY_VALUES


def _number_rows(columns: Sequence[Array]) -> Indices:
    """Number the different rows in sorted order, the last column counting most."""
    order = np.lexsort(columns)
    is_new = np.zeros(len(order), bool)
    for column in reversed(columns):
        ordered = column[order]
        is_new[1:] |= ordered[1:] != ordered[:-1]
        if is_new[1:].all():
            break
    numbers = np.empty(len(order), np.intp)
    numbers[order] = is_new.cumsum()
    return numbers


def _matching_pairs(columns: Sequence[Array]) -> float:
    return _pairs(_number_rows(columns))


def _pairs(numbers: Array) -> float:
    """Return how many pairs of rows have the same number."""
    sizes = np.bincount(numbers)
    return float((sizes * (sizes - 1.0)).sum() / 2)
