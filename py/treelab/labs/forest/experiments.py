"""The forest lab's measurements, free of any picture."""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.study import Study
from treelab.models.folds import deal_folds
from treelab.models.forest import RandomForest
from treelab.models.pruning import PruningCurve, validate_pruning

FOLDS = 5


@dataclass(frozen=True)
class Errors:
    """A forest's error after its first tree, its second, and so on."""

    oob: Floats  # NaN while no row has been left out
    test: Floats | None  # None without test rows


@dataclass(frozen=True)
class SingleTree:
    """One tree on all the training rows. Errors are on the test rows or, lacking those, by CV."""

    error: float
    pruned_error: float
    pruned_leaves: int


def forest_of(
    study: Study, n_trees: int = 100, m: int | None = None, depth: int | None = None
) -> RandomForest:
    """Return an unfitted forest. With no m, or one of at least p, it is bagging."""
    is_bagging = m is None or m >= study.training.X.shape[1]
    return study.forest(
        n_estimators=n_trees,
        max_features=None if is_bagging else m,
        max_depth=depth,
        oob_score=True,
    )


def errors_of(study: Study, forest: RandomForest) -> Job[Errors]:
    """Return the errors of a fitted forest."""
    if not study.test:
        return Errors(forest.oob_errors_, None)
    test: list[float] = []
    for stages in forest.stages(study.test.X):
        test.extend(forest.losses(stages, study.test.y).mean(axis=1))
        yield len(test) / forest.n_estimators_
    return Errors(forest.oob_errors_, np.array(test))


def measure_forest(
    study: Study, n_trees: int = 100, m: int | None = None, depth: int | None = None
) -> Job[Errors]:
    """Grow a forest and return its errors."""
    forest = forest_of(study, n_trees, m, depth)
    yield from scale_progress(forest.learn(study.training), 0, 0.8)
    return (yield from scale_progress(errors_of(study, forest), 0.8, 1))


def validate_tree(study: Study, depth: int | None = None) -> Job[PruningCurve]:
    """Return the pruning curve of one tree on all the training rows."""
    counts = np.ones(len(study.table), np.int64)
    folds = deal_folds(study.training, counts, FOLDS, study.seed)
    return validate_pruning(study.tree(max_depth=depth), study.training, counts, folds)


def measure_tree(study: Study, depth: int | None = None) -> Job[SingleTree]:
    """Return the error of one tree as grown, and as pruned by cross-validation."""
    curve = yield from validate_tree(study, depth)
    errors = curve.error_on(study.test.X, study.test.y) if study.test else curve.cv_error
    return SingleTree(errors[0], errors[curve.best_index], curve.n_leaves[curve.best_index])


def values_of_m(n_predictors: int) -> list[int]:
    """Return the m to try: all of them if they are few, or else seven spread by equal ratios."""
    if n_predictors <= 10:
        return list(range(1, n_predictors + 1))
    return sorted({round(n_predictors ** (step / 6)) for step in range(7)})


def out_of_bag_cover(forest: RandomForest) -> tuple[Floats, Indices]:
    """Return, after each tree, the out-of-bag trees per row, and how many rows have none."""
    voters, mean, unscored = np.zeros((1, forest.n_rows_)), [], []
    for _, counts in forest.bagged_batches():
        voters = voters[-1] + (counts == 0).cumsum(axis=0)
        mean.append(voters.mean(axis=1))
        unscored.append((voters == 0).sum(axis=1))
    return np.concatenate(mean), np.concatenate(unscored)


def root_columns(forest: RandomForest) -> Indices:
    """Return the predictor of each tree's first split; −1 for a tree that is one leaf."""
    return np.concatenate([trees.column[trees.roots] for trees in forest.batches_])
