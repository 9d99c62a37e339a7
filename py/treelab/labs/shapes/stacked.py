"""Fitting regression models to several training sets of one size, in one batch of trees."""

from dataclasses import dataclass, replace

import numpy as np

from treelab.arrays import Counts, Floats, Indices, Keys
from treelab.engine.draws import Draws
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import Limits, Samples
from treelab.engine.leaf_values import leaf_values
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.labs.kit.rivals import FOLDS
from treelab.models.estimator import Training
from treelab.models.folds import deal_folds
from treelab.models.forest import RandomForest
from treelab.models.pruning import Validation
from treelab.models.tree import DecisionTree, DecisionTreeRegressor


def pruned_trees(sets: list[Training], seed: int) -> Job[list[DecisionTree]]:
    """Return, for each set, the subtree that `cross_validate_pruning` would choose."""
    ones = np.ones(len(sets[0].y), np.int64)
    validations = [
        Validation(DecisionTreeRegressor(), each, ones, deal_folds(each, ones, FOLDS, seed))
        for each in sets
    ]
    copies = [validation.copies(0, validation.n_trees) for validation in validations]
    trees = yield from grow_stacked(sets, copies)
    chosen, end = list[DecisionTree](), 0
    for validation in validations:
        validation.score(trees.take(slice(end, end := end + validation.n_trees)), 0)
        chosen.append(validation.curve().best_estimator)
        yield len(chosen) / len(sets)
    return chosen


def bagged_predictions(sets: list[Training], fitted: RandomForest, X: Floats) -> Job[Floats]:
    """Return (sets, rows): what some fitted bagging would predict if refitted to each set."""
    numbers = np.arange(fitted.n_estimators)
    keys = np.tile(fitted.draw_keys(numbers), len(sets))
    draws = _StackedDraws(keys, fitted.max_features_, fitted.n_rows_)
    trees = yield from grow_stacked(sets, [fitted.bag_counts(numbers)] * len(sets), draws)
    means: list[Floats] = []
    for block in leaf_values(X, [trees], lambda batch: batch.value, per_stage=len(numbers)):
        means += list(block.reshape(-1, len(numbers), len(X)).mean(axis=1))
        yield len(means) / len(sets)
    return np.array(means)


@dataclass(frozen=True)
class _StackedDraws(Draws):
    """Breaks ties between predictors as if each set stood alone."""

    n_rows: int

    def node_keys(self, trees: Indices, first_rows: Indices, depth: int) -> Keys:
        return super().node_keys(trees, first_rows % self.n_rows, depth)


def grow_stacked(
    sets: list[Training], copies: list[Counts], draws: Draws | None = None, depth: int | None = None
) -> Job[Trees]:
    """Grow trees, given for each set a (trees, rows) matrix of copies."""
    X, y = np.vstack([each.X for each in sets]), np.hstack([each.y for each in sets])
    samples = Samples.from_counts(np.vstack(copies))
    first_rows = np.arange(0, len(y), len(sets[0].y)).repeat([len(each) for each in copies])
    samples = replace(samples, rows=samples.rows + first_rows.repeat(samples.sizes))
    predictors = replace(sets[0], X=X, y=y).predictors
    return grow_trees(predictors, y, samples, SquaredError(), Limits(max_depth=depth), draws)
