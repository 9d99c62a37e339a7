"""Shapley values: share a prediction among the predictors, by trying every subset of them."""

from itertools import combinations
from math import comb

import numpy as np

from treelab.reference.impurity import Array
from treelab.reference.tree import Node


def shapley_values(tree: Node, row: Array, weights: Array) -> Array:
    """Return what knowing each predictor adds, averaged over every order of learning them.

    They add up to the row's prediction minus the average one. A forest's are the mean of its
    trees', and boosting's are the sum of its trees', shrunk as the trees are. `weights` are the
    training rows', usually all 1.
    """
    n_columns = len(row)
    values = np.zeros((n_columns, *np.shape(tree.value)))
    for column in range(n_columns):
        others = [other for other in range(n_columns) if other != column]
        for size in range(n_columns):
            share_of_orders = 1 / (n_columns * comb(n_columns - 1, size))
            for known in combinations(others, size):
                before = expected(tree, row, known, weights)
                after = expected(tree, row, (*known, column), weights)
                values[column] += share_of_orders * (after - before)
    return values


def expected(node: Node, row: Array, known: tuple[int, ...], weights: Array) -> Array:
    """Return the prediction when only some of a row's columns are known.

    A split on any other column is answered both ways, in the shares that its training rows went.
    """
    if node.split is None:
        return np.asarray(node.value)
    left, right = (expected(child, row, known, weights) for child in node.children)
    if node.split.column in known:
        return left if node.split.goes_left(row[None])[0] else right
    share = weights[node.children[0].rows].sum() / weights[node.rows].sum()
    return share * left + (1 - share) * right
