"""Bagging and random forests: grow trees on bootstrap resamples, and average them.

With weighted rows (see `weights`), the bags are the same, and a row that is drawn keeps its weight.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from treelab.reference.impurity import Array, one_hot
from treelab.reference.rules import Rules
from treelab.reference.splits import levels_of
from treelab.reference.tree import Node, grow, predict

Shuffle = Callable[[int, Array, int], Sequence[int]]
"""Given a tree's number and a node's rows and depth, returns all columns in a random order."""


def bagging(X: Array, y: Array, rules: Rules, bags: Sequence[Array]) -> list[Node]:
    """Return one tree for each bag of row numbers, drawn with replacement."""
    return [grow(X[bag], y[bag], rules) for bag in bags]


def random_forest(
    X: Array, y: Array, rules: Rules, bags: Sequence[Array], m: int, shuffle: Shuffle
) -> list[Node]:
    """Return bagged trees in which every split chooses among m random columns."""

    def draw(tree: int, rows: Array, depth: int) -> Sequence[int]:
        rows = bags[tree][rows]
        columns = shuffle(tree, rows, depth)
        usable = [column for column in columns if len(set(levels_of(X[rows, column]))) > 1]
        # If none of the first m varies within the node, draw on until one does.
        return [column for column in columns[:m] if column in usable] or usable[:1]

    return [grow(X[bag], y[bag], rules, partial(draw, tree)) for tree, bag in enumerate(bags)]


def predict_forest(trees: Sequence[Node], X: Array) -> Array:
    """Return the trees' average: a number, or for classes the mean of their leaves' shares."""
    return np.mean([predict(tree, X) for tree in trees], axis=0)


def majority_vote(trees: Sequence[Node], X: Array) -> Array:
    """Return each class's share of the votes, when every tree names one class."""
    shares = [predict(tree, X) for tree in trees]
    return np.mean([one_hot(each.argmax(axis=1), each.shape[1]) for each in shares], axis=0)


def out_of_bag(trees: Sequence[Node], bags: Sequence[Array], X: Array) -> Array:
    """Return each row's prediction by the trees that never saw it; NaN if all of them did."""
    predictions = np.full_like(predict(trees[0], X), np.nan)
    for row in range(len(X)):
        if oob_trees := [tree for tree, bag in zip(trees, bags, strict=True) if row not in bag]:
            predictions[row] = predict_forest(oob_trees, X[[row]])[0]
    return predictions
