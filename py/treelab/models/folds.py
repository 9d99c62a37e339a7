"""What `cv` stands for: rows dealt into folds, with all copies of a row in the same one."""

from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Counts, Indices
from treelab.checks import check_whole
from treelab.data.columns import as_column, present
from treelab.data.copies import ranks_of
from treelab.errors import InputError
from treelab.models.training import Training

Split = tuple[Indices, Indices]
"""Some training rows, and the rows that test them."""


def deal_folds(
    training: Training, counts: Counts, cv: Any, seed: int, groups: Any = None
) -> Indices:
    """Return each row's fold, or −1 if it has no copies. Classes are spread evenly over folds.

    `cv` is a number of folds, reduced if the rows are fewer; or anything that `given_splits` takes,
    if it tests each row once and trains on all the rest.
    """
    rows = counts.nonzero()[0]
    folds = np.full(len(counts), -1, np.intp)
    if _is_labels(cv) and groups is None:
        folds[rows] = _numbered("cv", cv, len(counts), rows)
        return folds
    if is_given(cv):
        splits = given_splits(cv, training.X, training.labels, len(counts), groups)
        folds[rows] = ranks_of(_folds_of(splits, len(counts))[rows])
        return folds
    n_folds = check_whole("cv", cv, 2)
    group = _numbered("groups", training.groups if groups is None else groups, len(counts), rows)
    order = chance.shuffled(chance.key(seed, "folds"), group.max() + 1)[0]
    if training.classes is not None:
        class_of_group = np.empty(len(order), np.intp)
        class_of_group[group] = training.y[rows]
        order = order[class_of_group[order].argsort(kind="stable")]
    fold_of_group = np.empty(len(order), np.intp)
    fold_of_group[order] = np.arange(len(order)) % min(n_folds, len(order))
    folds[rows] = fold_of_group[group]
    return folds


def is_given(cv: Any) -> bool:
    """Return whether `cv` says which rows go where, and not just how many folds to deal."""
    return (hasattr(cv, "split") or isinstance(cv, Iterable)) and not isinstance(cv, str)


def _is_labels(cv: Any) -> bool:
    is_list = is_given(cv) and not hasattr(cv, "split") and isinstance(cv, Sized)
    return is_list and not isinstance(next(iter(cv), ()), tuple | list | np.ndarray)


def given_splits(cv: Any, X: Any, y: Any, n_rows: int, groups: Any) -> list[Split]:
    """Return the splits of an object with `split`, of (train, test) pairs, or of rows' folds."""
    everyone = np.arange(n_rows)
    if isinstance(cv, type):
        raise InputError(f"cv must be a splitter, such as {cv.__name__}(), and not its class.")
    if hasattr(cv, "split"):
        pairs = cv.split(X, y) if groups is None else cv.split(X, y, groups)
        return _checked_pairs(list(pairs), everyone)
    if _is_labels(cv):
        splits = splits_of(_numbered("cv", cv, n_rows, everyone))
    else:
        splits = _checked_pairs(list(cv), everyone)
    if groups is not None:
        group = _numbered("groups", groups, n_rows, everyone)
        if any(np.isin(group[test], group[train]).any() for train, test in splits):
            raise InputError(
                "cv puts rows of one of the groups on both sides. Give it as a number."
            )
    return splits


def check_folds(folds: Indices) -> None:
    """Refuse folds that leave nothing to hold out."""
    if folds.max() < 1:
        raise InputError("Cross-validation needs at least two different rows, in two folds.")


def splits_of(folds: Indices) -> list[Split]:
    """Return the splits that hold out each numbered fold in turn."""
    check_folds(folds)
    return [((folds != k).nonzero()[0], (folds == k).nonzero()[0]) for k in range(folds.max() + 1)]


def _checked_pairs(pairs: list[Any], everyone: Indices) -> list[Split]:
    if not pairs:
        raise InputError("cv gives no splits. A generator can be used only once: pass a list.")
    try:
        splits = [(everyone[np.array(train)], everyone[np.array(test)]) for train, test in pairs]
    except (IndexError, TypeError, ValueError):
        splits = []
    if not splits or any(side.ndim != 1 or not side.size for split in splits for side in split):
        raise InputError(
            "cv must give (train, test) pairs, each side a list of one or more row numbers "
            f"below {len(everyone)}."
        )
    return splits


def _folds_of(splits: list[Split], n_rows: int) -> Indices:
    """Return the split that tests each row, for curves that pool one loss from every row."""
    folds, fault = np.zeros(n_rows, np.intp), ""
    for number, (train, test) in enumerate(splits):
        folds[test] = number
        if not fault and (np.bincount(np.append(train, test), minlength=n_rows) != 1).any():
            fault = f"split {number} does not train on exactly the rows that it does not test"
    times = np.bincount(np.concatenate([test for _, test in splits]), minlength=n_rows)
    if (times != 1).any():
        row = (times != 1).argmax()
        fault = f"row {row} is tested {times[row]} times"
    if fault:
        raise InputError(
            "Here cv must test each row once and train on all the rest, as KFold does, "
            f"but {fault}. cross_val_score and GridSearchCV take any splits."
        )
    return folds


def _numbered(name: str, labels: Any, n_rows: int, rows: Indices) -> Indices:
    if np.shape(labels) != (n_rows,):
        raise InputError(f"{name} must give one label for each of the {n_rows} rows.")
    column = as_column(labels, name)
    if not (is_present := present(column)).all():
        raise InputError(
            f"{name} has a blank in row {is_present.argmin()}; every row needs a label."
        )
    return ranks_of(column[rows])
