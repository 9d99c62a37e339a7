"""The straight-line models that the labs compare trees with."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from treelab.arrays import Array, Floats
from treelab.checks import check_number
from treelab.engine.losses import BinaryLogLoss, Loss, MultinomialLogLoss
from treelab.jobs import Job
from treelab.models.design_matrix import Block, Design, learn_design
from treelab.models.estimator import Classifier, Regressor
from treelab.models.solvers import lbfgs, lsqr
from treelab.models.training import Training


@dataclass(kw_only=True, eq=False, repr=False)
class LinearRegression(Regressor):
    """Least squares. With more predictors than rows, it takes the smallest exact fit."""

    def learn(self, training: Training) -> Job[None]:
        design, mean = (yield from learn_design(training)), training.y.mean()
        blocks = yield from _blocks(design, training.X, 1)
        weights = yield from lsqr(
            partial(_times, blocks), partial(_transposed_times, blocks), training.y - mean
        )
        self._adopt(training.schema, None)
        self.design_, self.mean_, self.weights_ = design, mean, weights

    def outputs(self, X: Floats) -> Floats:
        return self.mean_ + self.design_.scores(X, self.weights_[None]).T


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticRegression(Classifier):
    """Logistic regression on standardised predictors, with a ridge penalty of 1 / C."""

    C: float = 1.0

    def learn(self, training: Training) -> Job[None]:
        # A class with no training rows has no finite optimum: it is left out, with probability 0.
        seen, y = np.unique(training.y, return_inverse=True)
        penalty = 1 / check_number("C", self.C, 0, above=True)
        loss: Loss = BinaryLogLoss() if len(seen) == 2 else MultinomialLogLoss(len(seen))
        (intercepts,) = loss.start(y, np.ones((1, len(y)), bool))
        design = yield from learn_design(training)
        blocks = yield from _blocks(design, training.X, len(intercepts))
        start = np.column_stack((intercepts, np.zeros((len(intercepts), len(design.mean)))))
        ridge = np.append(0, np.full(len(design.mean), penalty))  # none on the intercept
        found = yield from lbfgs(partial(_penalised_loss, blocks, y, loss, ridge), start.ravel())
        self._adopt(training.schema, training.classes)
        self.design_, self.loss_, self.seen_classes_ = design, loss, seen
        self.intercepts_, self.weights_ = np.hsplit(found.reshape(start.shape), [1])

    def outputs(self, X: Floats) -> Floats:
        scores = self.intercepts_ + self.design_.scores(X, self.weights_)
        probabilities = np.zeros((len(X), len(self.classes_)))
        probabilities[:, self.seen_classes_] = self.loss_.outputs(scores)
        return probabilities


def _blocks(design: Design, X: Floats, n_scores: int) -> Job[list[Block]]:
    blocks = []
    for block in design.blocks(X, n_scores):
        blocks.append(block)
        yield 0.0
    return blocks


def _times(blocks: list[Block], weights: Floats) -> Job[Floats]:
    fitted = []
    for block in blocks:
        fitted.append(block.scores(weights[None])[0])
        yield len(fitted) / len(blocks)
    return np.concatenate(fitted)


def _transposed_times(blocks: list[Block], residuals: Floats) -> Job[Floats]:
    total = np.zeros(len(blocks[0].design.mean))
    for number, block in enumerate(blocks, 1):
        total += block.sums(residuals[None, block.rows])[0]
        yield number / len(blocks)
    return total


def _penalised_loss(
    blocks: list[Block], y: Array, loss: Loss, ridge: Floats, flat: Floats
) -> Job[tuple[float, Floats]]:
    """Return the cost and gradient of (scores, 1 + columns) intercepts and weights, flattened."""
    weights = flat.reshape(-1, len(ridge))
    cost, gradient = (ridge * weights**2).sum() / 2, ridge * weights
    for number, block in enumerate(blocks, 1):
        scores = weights[:, :1] + block.scores(weights[:, 1:])
        residuals, _ = loss.gradients(y[block.rows], scores)
        cost += loss.of(y[block.rows], scores).sum()
        gradient[:, 0] -= residuals.sum(axis=1)
        gradient[:, 1:] -= block.sums(residuals)
        yield number / len(blocks)
    return float(cost), gradient.ravel()
