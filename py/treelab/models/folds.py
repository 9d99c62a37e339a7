"""Dealing rows into folds, with all copies of a row in the same one."""

from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Indices
from treelab.checks import check_whole
from treelab.engine.runs import Runs
from treelab.models.estimator import Training

MOST_COPIES = 10
"""A resample hardly ever draws a row more often than this."""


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
        if groups is None:
            group = _copies(training, rows)
        else:
            group = _numbered("groups", groups, len(counts), rows)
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
        raise ValueError(f"{name} must give one label for each of the {n_rows} rows.")
    return np.unique(np.asarray(labels)[rows], return_inverse=True)[1]


def _copies(training: Training, rows: Indices) -> Indices:
    """Number the rows so that copies of one row share a number.

    Identical rows may be copies, as in a resample, or may coincide by chance where the predictors
    take few values. Holding out all of the second kind at once would make any model look useless.
    """
    y = training.y[rows]
    keys: list[Array] = [y, *training.predictors.ranks[:, rows]]
    order = np.lexsort(keys)
    changes = [np.append(True, key[order[1:]] != key[order[:-1]]) for key in keys]
    new_predictors = np.any(changes[1:], axis=0)
    opens = new_predictors | changes[0]
    identical = Runs.starting_at(opens.nonzero()[0], len(rows))

    # Different rows that share their predictors show how often chance would match y as well.
    sharing = Runs.starting_at(new_predictors[opens].nonzero()[0], len(identical)).sizes
    same_y = _pairs(np.unique(y[order[opens]], return_counts=True)[1])
    by_chance = _pairs(sharing) * same_y / max(_pairs(np.array(len(identical))) - same_y, 1)
    n_repeats = len(rows) - len(identical)
    if len(identical) < 0.45 * len(rows) or 0 < n_repeats < 4 * by_chance:
        return np.arange(len(rows))
    numbers = np.empty(len(rows), np.intp)
    numbers[order] = (opens | identical.spread(identical.sizes > MOST_COPIES)).cumsum() - 1
    return numbers


def _pairs(sizes: Array) -> float:
    return float((sizes * (sizes - 1.0)).sum() / 2)
