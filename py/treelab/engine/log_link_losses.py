"""Losses for responses that are never negative. The score is the logarithm of the prediction."""

import numpy as np

from treelab.arrays import Array, Floats
from treelab.engine.losses import SquaredLoss, limited_exp


class PoissonLoss(SquaredLoss):
    """Half the Poisson deviance, less a constant: for counts."""

    def start(self, y: Array, weights: Array) -> Floats:
        return np.log(super().start(y, weights))

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        means = limited_exp(scores)
        return y - means, means

    def of(self, y: Array, scores: Floats) -> Floats:
        return limited_exp(scores[..., 0, :]) - y * scores[..., 0, :]

    def outputs(self, scores: Floats) -> Floats:
        return limited_exp(super().outputs(scores))


class GammaLoss(PoissonLoss):
    """Half the gamma deviance, less a constant: for amounts whose spread follows their size."""

    def gradients(self, y: Array, scores: Floats) -> tuple[Floats, Floats | None]:
        ratios = y * limited_exp(-scores)
        return ratios - 1, ratios

    def of(self, y: Array, scores: Floats) -> Floats:
        return scores[..., 0, :] + y * limited_exp(-scores[..., 0, :])
