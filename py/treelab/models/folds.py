"""Dealing rows into folds, with all copies of a row in the same one."""

from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Counts, Indices
from treelab.checks import check_whole
from treelab.data.columns import as_column, present
from treelab.data.copies import ranks_of
from treelab.errors import InputError
from treelab.models.estimator import Training


def deal_folds(
    training: Training, counts: Counts, cv: Any, seed: int, groups: Any = None
) -> Indices:
    """Return each row's fold, or −1 if it has no copies. Classes are spread evenly over folds.

    `cv` is a number of folds, reduced if the rows are fewer; or the fold of each row.
    """
    rows = counts.nonzero()[0]
    folds = np.full(len(counts), -1, np.intp)
    if np.ndim(cv):
        folds[rows] = _numbered("cv", cv, len(counts), rows)
    else:
        n_folds = check_whole("cv", cv, 2)
        group = _numbered(
            "groups", training.groups if groups is None else groups, len(counts), rows
        )
        order = chance.shuffled(chance.key(seed, "folds"), group.max() + 1)[0]
        if training.classes is not None:
            class_of_group = np.empty(len(order), np.intp)
            class_of_group[group] = training.y[rows]
            order = order[class_of_group[order].argsort(kind="stable")]
        fold_of_group = np.empty(len(order), np.intp)
        fold_of_group[order] = np.arange(len(order)) % min(n_folds, len(order))
        folds[rows] = fold_of_group[group]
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
