"""What the student is given, and the reference's answer to each exercise.

A function's signature and docstring are its starter code. Their lines are short enough for a phone.
Each function is run on the student's own versions of those above it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from treelab.arrays import Floats

Rng: TypeAlias = "np.random.Generator"  # quoted, since the browser fetches numpy.random on use
SmallTree: TypeAlias = Callable[[Floats, Floats], Floats]


@dataclass(eq=False)
class Node:
    """A leaf, or a split with two children."""

    value: float  # the mean of its rows' y
    impurity: float  # their sum of squares
    column: int | None = None
    threshold: float | None = None
    left: "Node | None" = None  # below the threshold
    right: "Node | None" = None

    @property
    def children(self) -> tuple["Node", ...]:
        """Its left and right; none at a leaf."""
        return (self.left, self.right) if self.left and self.right else ()


def leaves(node: Node) -> list[Node]:
    """Return the leaves below a node."""
    return [leaf for child in node.children for leaf in leaves(child)] or [node]


def sum_of_squares(y: Floats) -> float:
    """Return how far y is from its mean.

    In:  y, an array of numbers.
    Out: one number. Square each distance
         from the mean, and add them up.
    """
    return ((y - y.mean()) ** 2).sum()


def best_cut(x: Floats, y: Floats) -> float:
    """Return the best threshold on x.

    In:  x and y, a number for each row.
         x has two or more values.
    Out: the threshold, halfway between
         two neighbouring values of x,
         whose two sides have the least
         sum_of_squares(y) together.
    Rows with x < threshold go left.
    """

    def cost(threshold: float) -> float:
        left = x < threshold
        sides = y[left], y[~left]
        return sum(map(sum_of_squares, sides))

    values = np.unique(x)
    middles = (values[:-1] + values[1:]) / 2
    return min(middles, key=cost)


def best_split(X: Floats, y: Floats) -> tuple[int, float] | None:
    """Return the best cut of any column.

    In:  X, of shape (rows, columns).
         y, a number for each row.
    Out: (column, threshold), or None if
         no column has two values.
    X[:, j] is column j. You have
    best_cut(x, y) and sum_of_squares(y).
    """
    best, least = None, np.inf
    for column in range(X.shape[1]):
        x = X[:, column]
        if x.min() == x.max():
            continue
        threshold = best_cut(x, y)
        left = x < threshold
        cost = sum_of_squares(y[left])
        cost += sum_of_squares(y[~left])
        if cost < least:
            best, least = (column, threshold), cost
    return best


def grow(X: Floats, y: Floats, max_depth: int) -> Node:
    """Return the root of a tree.

    Out: Node(value, impurity), with y's
         mean and sum_of_squares(y).
    It is a leaf if max_depth is 0 or
    best_split(X, y) is None. If not, set
    its .column and .threshold, and grow
    its .left and .right, one level less
    deep, on the rows of each side.
    """
    node = Node(y.mean(), sum_of_squares(y))
    split = best_split(X, y) if max_depth > 0 else None
    if split is not None:
        node.column, node.threshold = split
        left = X[:, node.column] < node.threshold
        node.left = grow(X[left], y[left], max_depth - 1)
        node.right = grow(X[~left], y[~left], max_depth - 1)
    return node


def predict(tree: Node, X: Floats) -> Floats:
    """Return a prediction for each row.

    Out: an array with the .value of the
         leaf that each row of X reaches.
    A row goes to node.left if
    row[node.column] < node.threshold,
    and otherwise to node.right.
    At a leaf, node.left is None.
    """
    predictions = []
    for row in X:
        node = tree
        while node.left and node.right:
            goes_left = row[node.column] < node.threshold
            node = node.left if goes_left else node.right
        predictions.append(node.value)
    return np.array(predictions)


def weakest_link(tree: Node) -> float:
    """Return the least that a branch saves
    for each leaf that it adds.

    In:  tree, a Node with children.
    Out: one number, alpha.
    A branch saves its node's .impurity,
    less that of all the leaves below it.
    leaves(node) lists those leaves, and
    node.children has two nodes or none.
    """
    below = leaves(tree)
    left_over = sum(leaf.impurity for leaf in below)
    alpha = (tree.impurity - left_over) / (len(below) - 1)
    for child in tree.children:
        if child.children:
            alpha = min(alpha, weakest_link(child))
    return alpha


def bagging(X: Floats, y: Floats, X_new: Floats, n_trees: int, max_depth: int, rng: Rng) -> Floats:
    """Return the trees' mean prediction.

    Out: a number for each row of X_new.
    grow() each tree on len(y) rows, drawn
    with replacement, and predict() X_new.
    rng.integers(n, size=k) draws k whole
    numbers from 0 to n - 1.
    """
    predictions = []
    for _ in range(n_trees):
        rows = rng.integers(len(y), size=len(y))
        tree = grow(X[rows], y[rows], max_depth)
        predictions.append(predict(tree, X_new))
    return np.mean(predictions, axis=0)


def boosting_update(
    X: Floats, y: Floats, fit: Floats, learning_rate: float, small_tree: SmallTree
) -> Floats:
    """Return the fit after one more round.

    In:  fit, each row's prediction so far.
    Out: fit, plus a share learning_rate of
         a tree grown on what it misses.
    small_tree(X, target) grows a tree, and
    returns its predictions for X.
    """
    residuals = y - fit
    return fit + learning_rate * small_tree(X, residuals)


def impurity(y: Floats) -> float:
    """Return how mixed y is, your own way.

    Out: one number, a total over the rows,
         that is least if they all agree.
    The tree is grown with it in place of
    sum_of_squares. Try distances from the
    median, or their fourth powers.
    """
    return np.abs(y - np.median(y)).sum()
