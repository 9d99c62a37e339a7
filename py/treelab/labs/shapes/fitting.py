"""Fitting the three methods to simulated data, whose points and truth are rotated together."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.jobs import Job, finish
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.study import Study
from treelab.labs.shapes.spec import IN_OWN_UNITS
from treelab.labs.shapes.stacked import bagged_predictions, pruned_trees
from treelab.models.estimator import Estimator
from treelab.models.forest import RandomForest
from treelab.models.training import Training
from treelab.models.tree import DecisionTree


@frozen
class RotatedStudy:
    """A study turned anticlockwise about the origin."""

    study: Study
    degrees: int = 0

    @property
    def can_turn(self) -> bool:
        """Whether there are two predictors with a common unit."""
        return self.study.training.X.shape[1] == 2 and self.study.name not in IN_OWN_UNITS

    @property
    def is_turned(self) -> bool:
        """Whether each axis mixes both of the data set's predictors."""
        return self.degrees != 0 and self.can_turn

    def training_set(self, number: int) -> Training:
        """Return a training set, numbered from 1. The first is the one that other labs show."""
        return self._turned(self.study.coded(self.study.sample(0 if number == 1 else number)))

    @cached_property
    def test(self) -> Training:
        """The rows that every fit is tested on."""
        assert self.study.test
        return self._turned(self.study.test)

    def truth(self, X: Floats) -> Floats:
        """Return the true mean response of each row."""
        return self.study.truth(_rotated(X, -self.degrees) if self.is_turned else X)[:, 0]

    def fit(self, number: int, n_trees: int) -> Job[tuple[DecisionTree, Estimator, RandomForest]]:
        """Return the pruned tree, the line and bagging, fitted to one training set."""
        study, training = self.study, self.training_set(number)
        (tree,) = yield from pruned_trees([training], study.seed)
        line = yield from learned(study.linear(), training)
        bagging = study.forest(n_estimators=n_trees, max_features=None)
        return tree, line, (yield from learned(bagging, training))

    @cached(keep=400)
    def refit(self, numbers: range, bagging: RandomForest) -> Job[Floats]:
        """Return (sets, methods) test errors, fitting to a batch of training sets together."""
        X, sets = self.test.X, [self.training_set(number) for number in numbers]
        trees = yield from pruned_trees(sets, self.study.seed)
        by_bagging = yield from bagged_predictions(sets, bagging, X)
        by_tree = [tree.outputs(X)[:, 0] for tree in trees]
        by_line = [finish(learned(self.study.linear(), each)).outputs(X)[:, 0] for each in sets]
        return self.test_errors(np.array([by_tree, by_line, by_bagging])).T

    def test_errors(self, predictions: Floats) -> Floats:
        """Return the mean squared errors of (..., test rows) predictions."""
        return mean_squared_error(predictions, self.test)

    def _turned(self, rows: Training) -> Training:
        if not self.is_turned:
            return rows
        schema = replace(rows.schema, names=("x1", "x2"))
        return replace(rows, X=_rotated(rows.X, self.degrees), schema=schema)


def mean_squared_error(predictions: Floats, rows: Training) -> Floats:
    """Return the errors of (..., rows) predictions."""
    # Rounded, or one exact fit would seem to beat another by its last bits.
    return np.square(predictions - rows.y).mean(axis=-1).round(12)


def _rotated(X: Floats, degrees: int) -> Floats:
    z = (X[:, 0] + 1j * X[:, 1]) * np.exp(1j * np.radians(degrees))
    return np.column_stack((z.real, z.imag)).round(6)
