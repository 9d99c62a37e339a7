"""Models that ignore the predictors: the least that any other model has to beat."""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.models.estimator import Classifier, Regressor
from treelab.models.training import Training


@dataclass(kw_only=True, eq=False, repr=False)
class DummyRegressor(Regressor):
    """Always predicts the mean of the training rows."""

    takes_weights = True

    def learn(self, training: Training) -> Job[None]:
        self._adopt(training.schema, None)
        first = training.y[0]  # taken out, so that a constant response is predicted exactly
        self.constant_ = first + np.average(training.y - first, weights=training.row_weights)
        yield 1.0

    def outputs(self, X: Floats) -> Floats:
        return np.full((len(X), 1), self.constant_)


@dataclass(kw_only=True, eq=False, repr=False)
class DummyClassifier(Classifier):
    """Always predicts the commonest class, and gives each class's share as its probability."""

    takes_weights = True

    def learn(self, training: Training) -> Job[None]:
        self._adopt(training.schema, training.classes)
        totals = np.bincount(training.y, training.row_weights, len(self.classes_))
        self.class_prior_ = totals / totals.sum()
        yield 1.0

    def outputs(self, X: Floats) -> Floats:
        return np.tile(self.class_prior_, (len(X), 1))
