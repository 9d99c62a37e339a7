"""The losses that boosting descends. Scores have shape (..., trees in a round, rows)."""

from abc import ABC, abstractmethod

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.frozen import frozen

MAX_EXPONENT = 200.0
"""Powers of e stop here, where boosting has diverged but their squares are still finite."""


class Loss(ABC):
    """A loss as a function of each row's scores."""

    @abstractmethod
    def start(self, y: Array, weights: Array) -> Floats:
        """Return (models, trees in a round): the best constants for (models, rows) weights."""

    @abstractmethod
    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        """Return the residuals, and the curvature that divides them unless it is 1."""

    @abstractmethod
    def of(self, y: Array, scores: Floats) -> Floats:
        """Return (..., rows) losses."""

    def outputs(self, scores: Floats) -> Floats:
        """Return (..., rows, outputs): predictions or probabilities."""
        return scores.swapaxes(-1, -2)

    def adapted(self, y: Array, scores: Floats, weights: Array) -> "Loss":
        """Return the loss for some models' next round, if it depends on how well they fit."""
        return self


class RobustLoss(Loss):
    """A loss with too little curvature for Newton's method. Each leaf searches for its own step."""

    @abstractmethod
    def steps(self, errors: Floats, weights: Floats, leaves: Indices, models: Indices) -> Floats:
        """Return the step of each leaf, numbered from 0, from its rows' errors and models."""


class SquaredLoss(Loss):
    """Squared error: the score is the prediction."""

    def start(self, y: Array, weights: Array) -> Floats:
        return np.array([[_mean(y[line > 0], line[line > 0])] for line in weights])

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        return y - scores, None

    def of(self, y: Array, scores: Floats) -> Floats:
        return np.square(y - scores[..., 0, :])


class BinaryLogLoss(Loss):
    """Log loss for two classes: the one score is the log-odds of the second."""

    def start(self, y: Array, weights: Array) -> Floats:
        return np.diff(_log_shares(y, weights, 2), axis=1)

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        first, second = _both_probabilities(scores)
        return np.where(y == 1, first, -second), first * second

    def of(self, y: Array, scores: Floats) -> Floats:
        return np.logaddexp(0, scores[..., 0, :] * (1.0 - 2 * y))

    def outputs(self, scores: Floats) -> Floats:
        return np.stack(_both_probabilities(scores[..., 0, :]), axis=-1)


class ExponentialLoss(BinaryLogLoss):
    """AdaBoost's loss. The score is half the log-odds of the second class."""

    def start(self, y: Array, weights: Array) -> Floats:
        return super().start(y, weights) / 2

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        losses = self.of(y, scores)[..., None, :]
        return (2.0 * y - 1) * losses, losses

    def of(self, y: Array, scores: Floats) -> Floats:
        return limited_exp(scores[..., 0, :] * (1.0 - 2 * y))

    def outputs(self, scores: Floats) -> Floats:
        return super().outputs(2 * scores)


@frozen
class MultinomialLogLoss(Loss):
    """Log loss with one score, and one tree in each round, for every class."""

    n_classes: int
    is_friedmans: bool = True  # or the steps are Newton's own, from scores that sum to zero

    def start(self, y: Array, weights: Array) -> Floats:
        scores = _log_shares(y, weights, self.n_classes)
        return scores if self.is_friedmans else scores - scores.mean(axis=1, keepdims=True)

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        probabilities, is_own = _softmax(scores), y == np.arange(self.n_classes)[:, None]
        # Summing the others keeps the digits that 1 − p loses as p nears 1.
        others = np.where(is_own, 0, probabilities).sum(axis=-2, keepdims=True)
        residuals = np.where(is_own, others, -probabilities)
        # The scores share one degree of freedom, so Friedman shortens each step a little.
        longer = self.n_classes / max(self.n_classes - 1, 1) if self.is_friedmans else 1
        return residuals, probabilities * np.where(is_own, others, 1 - probabilities) * longer

    def of(self, y: Array, scores: Floats) -> Floats:
        scores = scores - scores.max(axis=-2, keepdims=True)
        return np.log(np.exp(scores).sum(axis=-2)) - scores[..., y, np.arange(len(y))]

    def outputs(self, scores: Floats) -> Floats:
        return _softmax(scores).swapaxes(-1, -2)


def limited_exp(exponents: Floats) -> Floats:
    """Return powers of e that do not overflow."""
    return np.exp(np.minimum(exponents, MAX_EXPONENT))


def _mean(y: Floats, weights: Array) -> float:
    """Measuring from one of the values makes the mean of equal values exact."""
    return float(y[0] + np.average(y - y[0], weights=weights))


def _log_shares(y: Array, weights: Array, n_classes: int) -> Floats:
    """A class that a fold lacks counts as half its lightest row, to keep its score finite."""
    tallies = np.array([np.bincount(y, line, n_classes) for line in weights], np.float64)
    lightest = np.where(weights > 0, weights, 1.0).min(axis=1, keepdims=True, initial=1.0)
    tallies = np.maximum(tallies, lightest / 2)
    return np.log(tallies / tallies.sum(axis=1, keepdims=True))


def _both_probabilities(log_odds: Floats) -> tuple[Floats, Floats]:
    """Return both classes' probabilities, each with full precision however small it is."""
    odds = np.exp(-np.abs(log_odds))
    larger = 1 / (1 + odds)
    smaller, is_second = odds * larger, log_odds > 0
    return np.where(is_second, smaller, larger), np.where(is_second, larger, smaller)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return powers / powers.sum(axis=-2, keepdims=True)
