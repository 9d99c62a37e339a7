"""AdaBoost: every small tree gives more weight to the rows that the last one got wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from treelab.reference.impurity import Array, one_hot
from treelab.reference.rounding import TIE
from treelab.reference.tree import Node, predict
from treelab.reference.weights import weighted

Learner = Callable[[Array, Array], Node]
"""Grows a small classification tree on predictors and weighted classes."""


class Round(NamedTuple):
    """A tree, the row weights that it learned from, their share that it got wrong, and its say."""

    tree: Node
    weights: Array
    error: float
    say: float


def adaboost(
    X: Array, y: Array, weights: Array, learning_rate: float, learn: Learner
) -> Iterator[Round]:
    """Yield each round, until a tree is perfect or no better than guessing."""
    n_classes = y.shape[1]
    while True:
        weights = weights / weights.sum()
        tree = learn(X, weighted(y, weights))
        is_wrong = vote(tree, X) != y.argmax(axis=1)
        error = weights[is_wrong].sum()
        if error == 0:
            yield Round(tree, weights, 0.0, 1.0)
            return
        if error >= 1 - 1 / n_classes - TIE:
            return
        say = learning_rate * (np.log((1 - error) / error) + np.log(n_classes - 1))
        yield Round(tree, weights, error, say)
        weights = weights * np.exp(say * is_wrong)


def vote(tree: Node, X: Array) -> Array:
    """Return the heaviest class in each row's leaf, and the first of tied ones."""
    return predict(tree, X).round(12).argmax(axis=1)


def predict_adaboost(rounds: Sequence[Round], X: Array) -> Array:
    """Return the class with the most say behind it."""
    votes = [each.say * one_hot(vote(each.tree, X), len(each.tree.value)) for each in rounds]
    return np.sum(votes, axis=0).round(12).argmax(axis=1)
