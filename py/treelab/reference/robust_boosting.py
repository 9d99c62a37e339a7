"""Boosting that a few wild values cannot drag far.

Each tree learns the slope of the loss, which is limited however wrong a row is. Each leaf then
takes the step that is best for the loss itself.
"""

from collections.abc import Iterator

import numpy as np

from treelab.reference.boosting import Learner
from treelab.reference.impurity import Array
from treelab.reference.rounding import TIE
from treelab.reference.tree import leaves, predict


def boost_quantile(
    X: Array, y: Array, learning_rate: float, learn: Learner, weights: Array, alpha: float = 0.5
) -> Iterator[Array]:
    """Yield the fitted `alpha` quantile after each round. At a half, the loss is absolute error."""
    fit = np.full(len(y), quantile(y, weights, alpha))
    while True:
        errors = y - fit
        tree = learn(X, alpha * (errors > 0) - (1 - alpha) * (errors < 0))
        for leaf in leaves(tree):
            leaf.value = quantile(errors[leaf.rows], weights[leaf.rows], alpha)
        fit = fit + learning_rate * predict(tree, X)
        yield fit


def boost_huber(
    X: Array, y: Array, learning_rate: float, learn: Learner, weights: Array, alpha: float = 0.9
) -> Iterator[Array]:
    """Yield the fit after each round. Errors are squared up to their `alpha` quantile, `delta`."""
    fit = np.full(len(y), quantile(y, weights, 0.5))
    while True:
        errors = y - fit
        delta = quantile(np.abs(errors), weights, alpha)
        tree = learn(X, np.clip(errors, -delta, delta))
        for leaf in leaves(tree):
            median = quantile(errors[leaf.rows], weights[leaf.rows], 0.5)
            distances = np.clip(errors[leaf.rows] - median, -delta, delta)
            leaf.value = median + np.average(distances, weights=weights[leaf.rows])
        fit = fit + learning_rate * predict(tree, X)
        yield fit


def quantile(values: Array, weights: Array, share: float) -> float:
    """Return the value with this share of the weight below it, or the middle of two such."""
    order = values.argsort()
    past = weights[order].cumsum() / weights.sum() - share
    return float(values[order][past >= -TIE][0] + values[order][past > TIE][0]) / 2
