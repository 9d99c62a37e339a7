"""The straight-line baselines that the labs compare trees with."""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Floats, Slices
from treelab.checks import check_number
from treelab.engine.losses import MultinomialLogLoss
from treelab.models.estimator import Classifier, Regressor, Training

MOST_LEVELS = 100
"""A category's rarer levels beyond this many share the baseline, to bound the dummies."""


class Design:
    """Predictors for a linear model: dummies for levels, means for blanks, all standardised."""

    def __init__(self, training: Training) -> None:
        X, n_levels = training.X, training.schema.n_levels
        self._numeric = n_levels == 0
        self._dummies = []
        for column in n_levels.nonzero()[0]:
            codes, tallies = np.unique(X[~np.isnan(X[:, column]), column], return_counts=True)
            self._dummies.append((column, codes[(-tallies).argsort(kind="stable")[:MOST_LEVELS]]))
        raw = self._expand(X)
        present = np.maximum((~np.isnan(raw)).sum(axis=0), 1)
        self._mean = np.nansum(raw, axis=0) / present
        spread = np.sqrt(np.nansum((raw - self._mean) ** 2, axis=0) / present)
        self._scale = np.where(spread > 1e-14 * np.abs(self._mean), spread, np.inf)

    def _expand(self, X: Floats) -> Floats:
        dummies = [X[:, [column]] == codes for column, codes in self._dummies]
        return np.column_stack([X[:, self._numeric], *dummies])

    def __call__(self, X: Floats) -> Floats:
        return np.nan_to_num((self._expand(X) - self._mean) / self._scale)


@dataclass(kw_only=True, eq=False, repr=False)
class LinearRegression(Regressor):
    """Least squares. With more predictors than rows, it takes the smallest exact fit."""

    def learn(self, training: Training) -> Slices[None]:
        design, mean = Design(training), training.y.mean()
        weights = np.linalg.lstsq(design(training.X), training.y - mean, rcond=1e-10)[0]
        self._adopt(training.schema, None)
        self.design_, self.mean_, self.weights_ = design, mean, weights
        yield 1.0

    def outputs(self, X: Floats) -> Floats:
        return self.mean_ + self.design_(X) @ self.weights_[:, None]


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticRegression(Classifier):
    """Logistic regression on standardised predictors, with a ridge penalty of 1 / C."""

    C: float = 1.0

    def learn(self, training: Training) -> Slices[None]:
        assert training.classes is not None
        n_classes, design = len(training.classes), Design(training)
        # Two classes have two mirrored sets of weights, which halves the penalty on the log-odds.
        penalty = (2 if n_classes == 2 else 1) / check_number("C", self.C, 0, above=True)
        # The weights lie in the span of the rows, which is the smaller space for wide data.
        left, sizes, right = np.linalg.svd(design(training.X), full_matrices=False)
        Z = np.column_stack((np.ones(len(left)), left * sizes))
        weights = yield from _newton(Z, training, MultinomialLogLoss(n_classes), penalty)
        self._adopt(training.schema, training.classes)
        self.design_, self.intercepts_, self.weights_ = (
            design,
            weights[:, :1],
            weights[:, 1:] @ right,
        )

    def outputs(self, X: Floats) -> Floats:
        scores = self.intercepts_ + self.weights_ @ self.design_(X).T
        return MultinomialLogLoss(len(scores)).outputs(scores)


def _newton(
    Z: Floats, training: Training, loss: MultinomialLogLoss, penalty: float
) -> Slices[Floats]:
    """Return (classes, columns of Z) weights by Newton's method, halving any step that hurts."""
    y, n_classes, size = training.y, loss.n_classes, Z.shape[1]
    ridge = np.append(1e-8, np.full(size - 1, penalty))

    def cost(weights: Floats) -> float:
        return float(loss.of(y, weights @ Z.T).sum() + (ridge * weights**2).sum() / 2)

    weights = np.zeros((n_classes, size))
    for iteration in range(100):
        chances = loss.outputs(weights @ Z.T)
        gradient = (chances - np.eye(n_classes)[y]).T @ Z + ridge * weights
        mixed = (chances[:, :, None] * Z[:, None, :]).reshape(len(Z), -1)
        hessian = np.diag(np.tile(ridge, n_classes)) - mixed.T @ mixed
        for start in range(0, weights.size, size):
            block = slice(start, start + size)
            hessian[block, block] += mixed[:, block].T @ Z
        step = np.linalg.solve(hessian, gradient.ravel()).reshape(weights.shape)
        before = cost(weights)
        while cost(weights - step) > before:
            step /= 2
        weights -= step
        if (gradient * step).sum() < 1e-10:
            break
        yield 1 - 0.7 ** (iteration + 1)
    return weights
