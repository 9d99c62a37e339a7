"""Losses for numbers that a few wild values cannot drag far: absolute, quantile and Huber's."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.inputs import TOLERANCE
from treelab.engine.losses import Loss, RobustLoss
from treelab.engine.runs import Runs
from treelab.frozen import frozen


@frozen
class QuantileLoss(RobustLoss):
    """The pinball loss, times a scale. It is least where a share `alpha` of the rows are below."""

    alpha: float
    scale: float = 1.0

    def start(self, y: Array, weights: Array) -> Floats:
        return _quantile_of_lines(np.broadcast_to(y, weights.shape), weights, self.alpha)

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        return self._slopes(y - scores), None

    def of(self, y: Array, scores: Floats) -> Floats:
        errors = y - scores[..., 0, :]
        return self._slopes(errors) * errors

    def steps(self, errors: Floats, weights: Floats, leaves: Indices, models: Indices) -> Floats:
        return quantiles(errors, weights, leaves, self.alpha)

    def _slopes(self, errors: Floats) -> Floats:
        return self.scale * np.where(errors > 0, self.alpha, (errors < 0) * (self.alpha - 1))


ABSOLUTE_LOSS = QuantileLoss(0.5, scale=2.0)


@frozen
class HuberLoss(RobustLoss):
    """Half the squared error up to `delta`, and a straight line beyond.

    In each round, `delta` is the `alpha` quantile of the errors' sizes.
    """

    alpha: float
    delta: Floats | float = np.inf  # one for all, or (models, 1)

    def start(self, y: Array, weights: Array) -> Floats:
        return ABSOLUTE_LOSS.start(y, weights)

    def adapted(self, y: Array, scores: Floats, weights: Array) -> Loss:
        delta = _quantile_of_lines(np.abs(y - scores[:, 0]), weights, self.alpha)
        return replace(self, delta=delta if len(delta) > 1 else delta.item())

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        return np.clip(y - scores[..., 0, :], -self.delta, self.delta)[..., None, :], None

    def of(self, y: Array, scores: Floats) -> Floats:
        sizes = np.abs(y - scores[..., 0, :])
        squared = np.minimum(sizes, self.delta)
        return squared * (sizes - squared / 2)

    def steps(self, errors: Floats, weights: Floats, leaves: Indices, models: Indices) -> Floats:
        """Friedman's: the median, and then the mean of the clipped distances from it."""
        medians, delta = quantiles(errors, weights, leaves, 0.5), np.ravel(self.delta)[models]
        clipped = np.clip(errors - medians[leaves], -delta, delta)
        return medians + np.bincount(leaves, clipped * weights) / np.bincount(leaves, weights)


def quantiles(values: Floats, weights: Floats, groups: Indices, share: float) -> Floats:
    """Return each group's value with this share of its weight below, or the middle of two such."""
    order, runs = np.lexsort((values, groups)), Runs(np.bincount(groups))
    # Each group's weights are made to sum to 1, so a light group loses no digits to a heavy one.
    up_to = (weights / np.bincount(groups, weights)[groups])[order].cumsum()
    targets = np.arange(len(runs)) + share
    low, high = (
        values[order[up_to.searchsorted(targets + slack).clip(runs.starts, runs.ends - 1)]]
        for slack in (-TOLERANCE, TOLERANCE)
    )
    middle: Floats = low / 2 + high / 2
    return middle


def _quantile_of_lines(values: Floats, weights: Array, share: float) -> Floats:
    lines, rows = weights.nonzero()
    return quantiles(values[lines, rows], weights[lines, rows], lines, share)[:, None]
