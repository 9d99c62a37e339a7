"""Dealing rows into a training set and a test set, with all copies of a row on one side."""

import math
from numbers import Integral
from typing import Any

import numpy as np

from treelab.arrays import Array, Flags, Indices
from treelab.checks import check_choice, check_number, check_whole
from treelab.data.table import Table, holdout_order
from treelab.errors import InputError
from treelab.models.estimator import seed_of
from treelab.models.metrics.inputs import as_labels
from treelab.models.responses import number_classes
from treelab.models.rows import comparable_columns, count_rows, take_rows

USUAL_TEST_SHARE = 0.25


def train_test_split(
    *arrays: Any,
    test_size: float | None = None,
    train_size: float | None = None,
    random_state: Any = 0,
    shuffle: bool = True,
    stratify: Any = None,
) -> list[Any]:
    """Return the training rows and the test rows of each array, such as X and then y.

    A size is a share or a number of rows. `stratify` gives each row a class, whose share is then
    the same on both sides. Without `shuffle` the training rows are the first, copies or not.
    """
    lengths = [count_rows(each) for each in arrays]
    if len(set(lengths)) != 1:
        raise InputError(f"Give one or more arrays with the same number of rows, not {lengths}.")
    n_train, n_test = _sizes(lengths[0], train_size, test_size)
    if check_choice("shuffle", shuffle, (True, False)):
        places = holdout_order(_origins(arrays), seed_of(random_state))
        sides = hold_out(places, _strata(stratify, len(places)), n_train, n_test)
    elif stratify is None:
        sides = np.arange(n_train), np.arange(n_train, n_train + n_test)
    else:
        raise InputError("stratify needs shuffle=True.")
    return [take_rows(each, rows) for each in arrays for rows in sides]


def hold_out(
    places: Indices, strata: Indices, n_train: int, n_test: int
) -> tuple[Indices, Indices]:
    """Return the training and the test rows, given each row's `holdout_order` and its class.

    The sizes are exact unless no whole set of copies is small enough to complete them.
    """
    sizes = np.bincount(places)  # (cases,): the rows of each
    stratum_of_case = np.empty(len(sizes), np.intp)
    stratum_of_case[places] = strata
    is_test = _draw_cases(sizes, stratum_of_case, n_test)
    if is_test.all():
        raise InputError("All the rows are copies of one, so none can be held out.")
    is_train = ~is_test
    if n_train + n_test < len(places):
        is_train[~is_test] = _draw_cases(sizes[~is_test], stratum_of_case[~is_test], n_train)
    rows = places.argsort(kind="stable")
    return rows[is_train[places[rows]]], rows[is_test[places[rows]]]


def _draw_cases(sizes: Array, strata: Indices, n_rows: int) -> Flags:
    """Return the first cases of each stratum, in proportion to its rows; always at least one."""
    _, first_cases, strata = np.unique(strata, return_index=True, return_inverse=True)
    totals = np.bincount(strata, sizes).astype(np.int64)
    quotas, remainders = np.divmod(totals * n_rows, totals.sum())
    quotas[np.lexsort((first_cases, -remainders))[: n_rows - quotas.sum()]] += 1
    by_stratum = np.split(strata.argsort(kind="stable"), np.bincount(strata).cumsum()[:-1])
    is_drawn = np.zeros(len(sizes), bool)
    for cases, quota in zip(by_stratum, quotas, strict=True):
        is_drawn[cases] = _first_that_fit(sizes[cases], quota)
    is_drawn[~is_drawn] = _first_that_fit(sizes[~is_drawn], n_rows - sizes[is_drawn].sum())
    is_drawn[0] |= not is_drawn.any()
    return is_drawn


def _first_that_fit(sizes: Array, room: int) -> Flags:
    """Return which cases are taken in turn, passing over any too large for the room left."""
    is_taken = np.zeros(len(sizes), bool)
    while len(waiting := (~is_taken & (sizes <= room)).nonzero()[0]):
        taken = waiting[sizes[waiting].cumsum() <= room]
        is_taken[taken] = True
        room -= sizes[taken].sum()
    return is_taken


def _origins(arrays: tuple[Any, ...]) -> Indices:
    """Return a number for each row that only its copies share, going by the first two arrays."""
    first = arrays[0]
    if isinstance(first, Table) and first.origins is not None:
        return first.origins
    if isinstance(first, Table) and len(arrays) == 1 and first.shape[1] > 1:
        return first.repeats().groups
    columns = [column for each in arrays[:2] for column in comparable_columns(each)]
    if len(columns) < 2:
        return np.arange(count_rows(first))
    return Table({str(number): each for number, each in enumerate(columns)}).repeats().groups


def _strata(stratify: Any, n_rows: int) -> Indices:
    if stratify is None:
        return np.zeros(n_rows, np.intp)
    labels = as_labels(stratify, "stratify")
    if len(labels) != n_rows:
        raise InputError(f"The arrays have {n_rows} rows, but stratify has {len(labels)}.")
    return number_classes(labels)[1]


def _sizes(n_rows: int, train_size: Any, test_size: Any) -> tuple[int, int]:
    """Return the numbers of training and test rows. A share is rounded in the test's favour."""

    def rows(name: str, size: Any) -> float:
        if isinstance(size, Integral):
            return check_whole(name, size, 1)
        return check_number(f"{name}, as a share,", size, 0, 1, above=True) * n_rows

    if train_size is None:
        n_test = math.ceil(rows("test_size", USUAL_TEST_SHARE if test_size is None else test_size))
        n_train = n_rows - n_test
    else:
        n_train = math.floor(rows("train_size", train_size))
        n_test = n_rows - n_train if test_size is None else math.ceil(rows("test_size", test_size))
    if min(n_train, n_test) < 1 or n_train + n_test > n_rows:
        raise InputError(
            f"train_size={train_size} and test_size={test_size} do not fit {n_rows} rows: "
            "each side needs at least one, and no row can be on both."
        )
    return n_train, n_test
