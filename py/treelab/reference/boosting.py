"""Gradient boosting: every small tree learns what is still wrong."""

from collections.abc import Callable, Iterator

import numpy as np

from treelab.reference.impurity import Array
from treelab.reference.tree import Node, leaves, predict

Learner = Callable[[Array, Array], Node]
"""Grows a small regression tree on predictors and residuals, with the rows' weights if any."""

MAX_MOVE = 4  # in log-odds


def boost(
    X: Array, y: Array, learning_rate: float, learn: Learner, weights: Array | None = None
) -> Iterator[Array]:
    """Yield the fit after each round of boosting with squared error."""
    fit = np.full(len(y), np.average(y, weights=weights))
    while True:
        tree = learn(X, y - fit)
        fit = fit + learning_rate * predict(tree, X)
        yield fit


def boost_two_classes(
    X: Array, y: Array, learning_rate: float, learn: Learner, weights: Array | None = None
) -> Iterator[Array]:
    """Yield the log-odds after each round, for a response of zeros and ones."""
    share = np.average(y, weights=weights)
    score = np.full(len(y), np.log(share / (1 - share)))
    while True:
        probability = 1 / (1 + np.exp(-score))
        steps = newton_step(X, y, probability, learn, weights)
        score = score + learning_rate * limited(steps, learning_rate)
        yield score


def boost_classes(
    X: Array, y: Array, learning_rate: float, learn: Learner, weights: Array | None = None
) -> Iterator[Array]:
    """Yield each class's score after each round, which grows one tree for every class."""
    n_classes = y.shape[1]
    scores = np.tile(np.log(np.average(y, axis=0, weights=weights)), (len(y), 1))
    while True:
        probabilities = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
        steps = [
            newton_step(X, y[:, k], probabilities[:, k], learn, weights) for k in range(n_classes)
        ]
        # The scores share one degree of freedom, so Friedman shortens each step a little.
        shortened = (n_classes - 1) / n_classes * np.column_stack(steps)
        scores = scores + learning_rate * limited(shortened, learning_rate)
        yield scores


def newton_step(
    X: Array, y: Array, probability: Array, learn: Learner, weights: Array | None = None
) -> Array:
    """Return each row's step on the log loss: its leaf's slope over its leaf's curvature."""
    slope, curvature = y - probability, probability * (1 - probability)
    tree = learn(X, slope)
    if weights is not None:
        slope, curvature = weights * slope, weights * curvature
    for leaf in leaves(tree):
        leaf.value = slope[leaf.rows].sum() / curvature[leaf.rows].sum()
    return predict(tree, X)


def limited(steps: Array, learning_rate: float) -> Array:
    """Return steps cut short. Where a class seems all but impossible, Newton's go much too far."""
    longest = MAX_MOVE / min(learning_rate, 1)
    return np.clip(steps, -longest, longest)
