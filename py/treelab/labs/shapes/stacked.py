"""Fitting regression models to several training sets of one size, in one batch of trees."""

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.rivals import FOLDS
from treelab.labs.kit.stack import Stack
from treelab.models.folds import deal_folds
from treelab.models.forest import RandomForest
from treelab.models.pruning import Validation
from treelab.models.training import Training
from treelab.models.tree import DecisionTree, DecisionTreeRegressor


def pruned_trees(sets: list[Training], seed: int) -> Job[list[DecisionTree]]:
    """Return, for each set, the subtree that `cross_validate_pruning` would choose."""
    ones = np.ones(len(sets[0].y), np.int64)
    validations = [
        Validation(DecisionTreeRegressor(), each, ones, deal_folds(each, ones, FOLDS, seed))
        for each in sets
    ]
    copies = [validation.copies(0, validation.n_trees) for validation in validations]
    trees = yield from Stack(sets).grow(copies)
    chosen, end = list[DecisionTree](), 0
    for validation in validations:
        start, end, done = end, end + validation.n_trees, len(chosen) / len(sets)
        yield from scale_progress(validation.score(trees.take(slice(start, end)), 0), done, done)
        chosen.append(validation.curve().best_estimator)
    return chosen


def bagged_predictions(sets: list[Training], bagging: RandomForest, X: Floats) -> Job[Floats]:
    """Return (sets, rows): what some bagging would predict if fitted to each set."""
    by_tree = yield from Stack(sets).tree_predictions([bagging] * len(sets), X)
    return by_tree.mean(axis=1)
