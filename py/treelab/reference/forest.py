"""Bagging and random forests: grow trees on bootstrap resamples, and average them."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from treelab.reference.impurity import Array, one_hot
from treelab.reference.splitting import Rules, levels_of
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


def vote(tree: Node, X: Array) -> Array:
    """Return a tree's say on each row: its number, or one vote for its class."""
    said = predict(tree, X)
    return said if said.ndim == 1 else one_hot(said.argmax(axis=1), said.shape[1])


def predict_forest(trees: Sequence[Node], X: Array) -> Array:
    """Return the trees' average; for classes, each class's share of the votes."""
    return np.mean([vote(tree, X) for tree in trees], axis=0)


def out_of_bag(trees: Sequence[Node], bags: Sequence[Array], X: Array) -> Array:
    """Return each row's prediction by the trees that never saw it; NaN if all of them did."""
    predictions = np.full_like(vote(trees[0], X), np.nan)
    for row in range(len(X)):
        if strangers := [tree for tree, bag in zip(trees, bags, strict=True) if row not in bag]:
            predictions[row] = predict_forest(strangers, X[[row]])[0]
    return predictions
