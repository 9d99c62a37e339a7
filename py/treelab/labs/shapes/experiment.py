"""A pruned tree, a straight line and bagging, on many training sets from one known truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import trees_per_batch
from treelab.engine.quickscorer import Rows
from treelab.jobs import Job, finish, scale_progress
from treelab.labs.kit.study import Study
from treelab.labs.shapes.stacked import bagged_predictions, pruned_trees
from treelab.models.estimator import Estimator, Training
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree

METHODS = ("tree", "line", "bagging")
N_FOLDS = 5


def rotated(X: Floats, degrees: float) -> Floats:
    """Return points turned anticlockwise about the origin. A single predictor cannot turn."""
    if not degrees or X.shape[1] != 2:
        return X
    z = (X[:, 0] + 1j * X[:, 1]) * np.exp(1j * np.radians(degrees))
    return np.column_stack((z.real, z.imag)).round(6)


@dataclass(frozen=True)
class Fits:
    """The three methods, fitted to one training set."""

    tree: DecisionTree
    line: Estimator
    bagging: RandomForest

    def predict(self, X: Floats) -> Floats:
        """Return (methods, rows) predictions."""
        return np.array([model.outputs(X)[:, 0] for model in (self.tree, self.line, self.bagging)])


@dataclass(frozen=True)
class Experiment:
    """Simulated regression data, with the points and their truth rotated together."""

    study: Study
    degrees: float = 0
    n_trees: int = 25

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
        return self.study.truth(rotated(X, -self.degrees))[:, 0]

    @cached_property
    def floor(self) -> float:
        """The test error of the truth itself, which is all noise."""
        assert self.study.test
        return float(self._errors(self.study.truth(self.study.test.X)[:, 0]))

    def fit(self, training: Training) -> Job[Fits]:
        """Fit each method to one training set."""
        (tree,) = yield from scale_progress(
            pruned_trees([training], N_FOLDS, self.study.seed), 0, 0.3
        )
        bagging = self.study.forest(n_estimators=self.n_trees, max_features=None)
        yield from scale_progress(bagging.learn(training), 0.3, 1)
        return Fits(tree, self._line(training), bagging)

    def test_errors(self, fits: Fits) -> Floats:
        """Return each method's mean squared error on the test rows."""
        return self._errors(fits.predict(self.test.X))

    @property
    def sets_per_batch(self) -> int:
        """How many training sets are best refitted together."""
        return min(max(trees_per_batch(*self.study.training.X.shape) // self.n_trees, 1), 10)

    def refit(self, fits: Fits, numbers: Sequence[int]) -> Job[Floats]:
        """Return (sets, methods) test errors, refitting to a batch of numbered training sets."""
        X, sets = self.test.X, [self.training_set(number) for number in numbers]
        trees = yield from scale_progress(pruned_trees(sets, N_FOLDS, self.study.seed), 0, 0.3)
        bagged = yield from scale_progress(bagged_predictions(sets, fits.bagging, Rows(X)), 0.3, 1)
        by_tree = [tree.outputs(X)[:, 0] for tree in trees]
        by_line = [self._line(training).outputs(X)[:, 0] for training in sets]
        return self._errors(np.array([by_tree, by_line, bagged])).T

    def _line(self, training: Training) -> Estimator:
        finish((line := self.study.linear()).learn(training))
        return line

    def _errors(self, predictions: Floats) -> Floats:
        # Rounded, or one exact fit would seem to beat another by its last bits.
        errors: Floats = np.square(predictions - self.test.y).mean(axis=-1).round(12)
        return errors

    def _turned(self, rows: Training) -> Training:
        return replace(rows, X=rotated(rows.X, self.degrees))


def race(experiment: Experiment, n_sets: int) -> Job[Floats]:
    """Return (sets, methods): each method's test error on each of some training sets."""
    fits = yield from scale_progress(experiment.fit(experiment.training_set(1)), 0, 1 / n_sets)
    errors, step = [experiment.test_errors(fits)], experiment.sets_per_batch
    for done in range(1, n_sets, step):
        last = min(done + step, n_sets)
        refitting = experiment.refit(fits, range(done + 1, last + 1))
        errors.append((yield from scale_progress(refitting, done / n_sets, last / n_sets)))
    return np.vstack(errors)
