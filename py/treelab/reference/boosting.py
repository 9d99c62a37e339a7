"""Gradient boosting: every small tree learns what is still wrong."""

from collections.abc import Callable, Iterator

import numpy as np

from treelab.reference.impurity import Array
from treelab.reference.tree import Node, leaves, predict

Learner = Callable[[Array, Array], Node]
"""Grows a small regression tree on predictors and residuals."""

MAX_MOVE = 4  # in log-odds


def boost(X: Array, y: Array, learning_rate: float, learn: Learner) -> Iterator[Array]:
    """Yield the fit after each round of boosting with squared error."""
    fit = np.full(len(y), y.mean())
    while True:
        tree = learn(X, y - fit)
        fit = fit + learning_rate * predict(tree, X)
        yield fit


def boost_two_classes(X: Array, y: Array, learning_rate: float, learn: Learner) -> Iterator[Array]:
    """Yield the log-odds after each round, for a response of zeros and ones."""
    score = np.full(len(y), np.log(y.mean() / (1 - y.mean())))
    while True:
        probability = 1 / (1 + np.exp(-score))
        score = score + learning_rate * limited(
            newton_step(X, y, probability, learn), learning_rate
        )
        yield score


def boost_classes(X: Array, y: Array, learning_rate: float, learn: Learner) -> Iterator[Array]:
    """Yield each class's score after each round, which grows one tree for every class."""
    n_classes = y.shape[1]
    scores = np.tile(np.log(y.mean(axis=0)), (len(y), 1))
    while True:
        probabilities = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
        steps = [newton_step(X, y[:, k], probabilities[:, k], learn) for k in range(n_classes)]
        # The scores share one degree of freedom, so Friedman shortens each step a little.
        shortened = (n_classes - 1) / n_classes * np.column_stack(steps)
        scores = scores + learning_rate * limited(shortened, learning_rate)
        yield scores


def newton_step(X: Array, y: Array, probability: Array, learn: Learner) -> Array:
    """Return each row's step on the log loss: its leaf's slope over its leaf's curvature."""
    residuals = y - probability
    tree = learn(X, residuals)
    for leaf in leaves(tree):
        leaf.value = residuals[leaf.rows].sum() / (probability * (1 - probability))[leaf.rows].sum()
    return predict(tree, X)


def limited(steps: Array, learning_rate: float) -> Array:
    """Return steps cut short. Where a class seems all but impossible, Newton's go much too far."""
    longest = MAX_MOVE / min(learning_rate, 1)
    return np.clip(steps, -longest, longest)
