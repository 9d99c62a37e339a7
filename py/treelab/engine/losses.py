"""The losses that boosting descends. Scores have shape (..., trees in a round, rows)."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from treelab.arrays import Array, Flags, Floats


class Loss(Protocol):
    """A loss as a function of each row's scores."""

    def start(self, y: Array, members: Flags) -> Floats:
        """Return (models, trees in a round): the best constant for each set of rows."""

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        """Return the residuals, and the curvature that divides them unless it is 1."""

    def of(self, y: Array, scores: Floats) -> Floats:
        """Return (..., rows) losses."""

    def outputs(self, scores: Floats) -> Floats:
        """Return (..., rows, outputs): predictions or probabilities."""


class SquaredLoss:
    """Squared error: the score is the prediction."""

    def start(self, y: Array, members: Flags) -> Floats:
        return np.array([[y[0] + (y[rows] - y[0]).mean()] for rows in members])

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        return y - scores, None

    def of(self, y: Array, scores: Floats) -> Floats:
        return np.square(y - scores[..., 0, :])

    def outputs(self, scores: Floats) -> Floats:
        return scores.swapaxes(-1, -2)


class BinaryLogLoss:
    """Log loss for two classes: the one score is the log-odds of the second."""

    def start(self, y: Array, members: Flags) -> Floats:
        return np.diff(_log_shares(y, members, 2), axis=1)

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        first, second = _both_probabilities(scores)
        return np.where(y == 1, first, -second), first * second

    def of(self, y: Array, scores: Floats) -> Floats:
        return np.logaddexp(0, scores[..., 0, :] * (1.0 - 2 * y))

    def outputs(self, scores: Floats) -> Floats:
        return np.stack(_both_probabilities(scores[..., 0, :]), axis=-1)


@dataclass(frozen=True)
class MultinomialLogLoss:
    """Log loss with one score, and one tree in each round, for every class."""

    n_classes: int

    def start(self, y: Array, members: Flags) -> Floats:
        return _log_shares(y, members, self.n_classes)

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        probabilities, is_own = _softmax(scores), y == np.arange(self.n_classes)[:, None]
        # Summing the others keeps the digits that 1 − p loses as p nears 1.
        others = np.where(is_own, 0, probabilities).sum(axis=-2, keepdims=True)
        residuals = np.where(is_own, others, -probabilities)
        # The scores share one degree of freedom, so Friedman shortens each step a little.
        longer = self.n_classes / max(self.n_classes - 1, 1)
        return residuals, probabilities * np.where(is_own, others, 1 - probabilities) * longer

    def of(self, y: Array, scores: Floats) -> Floats:
        scores = scores - scores.max(axis=-2, keepdims=True)
        return np.log(np.exp(scores).sum(axis=-2)) - scores[..., y, np.arange(len(y))]

    def outputs(self, scores: Floats) -> Floats:
        return _softmax(scores).swapaxes(-1, -2)


def _log_shares(y: Array, members: Flags, n_classes: int) -> Floats:
    """A class that a fold lacks counts as half a row, to keep its score finite."""
    tallies = np.maximum([np.bincount(y[rows], minlength=n_classes) for rows in members], 0.5)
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
