"""Growing a tree by recursive binary splitting, and predicting with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab.reference.impurity import Array
from treelab.reference.splitting import TIE, Rules, Split, best_split

Draw = Callable[[Array, int], Sequence[int]]
"""Given a node's rows and its depth, returns the columns that it may split on, in order."""


@dataclass(eq=False)
class Node:
    """Some rows and their prediction. A node with a split has two children; a leaf has none."""

    rows: Array
    depth: int
    value: Any
    impurity: float
    split: Split | None = None
    children: tuple["Node", ...] = ()


def grow(X: Array, y: Array, rules: Rules, draw: Draw | None = None) -> Node:
    """Return the tree that takes the best split at every node, until the rules stop it."""

    def grow_below(node: Node) -> Node:
        node.split, node.children = divide(node, X, y, rules, draw)
        for child in node.children:
            grow_below(child)
        return node

    return grow_below(leaf(np.arange(len(y)), 0, y, rules))


def grow_best_first(
    X: Array, y: Array, rules: Rules, n_leaves: int, draw: Draw | None = None
) -> Node:
    """Return the tree that always splits the leaf with most to gain, up to a number of leaves."""
    root = leaf(np.arange(len(y)), 0, y, rules)
    offers = {root: divide(root, X, y, rules, draw)}
    for _ in range(n_leaves - 1):
        gains = {
            node: node.impurity - sum(child.impurity for child in children)
            for node, (split, children) in offers.items()
            if split
        }
        if not gains:
            break
        node = next(node for node in gains if gains[node] >= max(gains.values()) * (1 - TIE))
        node.split, node.children = offers.pop(node)
        offers |= {child: divide(child, X, y, rules, draw) for child in node.children}
    return root


def leaf(rows: Array, depth: int, y: Array, rules: Rules) -> Node:
    """Return a leaf that holds these rows."""
    return Node(rows, depth, rules.criterion.predict(y[rows]), rules.criterion.impurity(y[rows]))


def divide(
    node: Node, X: Array, y: Array, rules: Rules, draw: Draw | None
) -> tuple[Split | None, tuple[Node, ...]]:
    """Return a leaf's best split and the two leaves that it makes, or nothing if it must stop."""
    rows = node.rows
    if node.impurity == 0 or node.depth == rules.max_depth or len(rows) < rules.min_samples_split:
        return None, ()
    columns = draw(rows, node.depth) if draw else range(X.shape[1])
    split = best_split(X[rows], y[rows], rules, columns)
    if split is None:
        return None, ()
    left = split.goes_left(X[rows])
    return split, tuple(leaf(side, node.depth + 1, y, rules) for side in (rows[left], rows[~left]))


def predict(node: Node, X: Array) -> Array:
    """Return, for each row, the value of the leaf that it lands in."""
    predictions = np.full((len(X), *np.shape(node.value)), node.value, dtype=float)
    if node.split and len(X):
        left = node.split.goes_left(X)
        predictions[left] = predict(node.children[0], X[left])
        predictions[~left] = predict(node.children[1], X[~left])
    return predictions


def leaves(node: Node) -> list[Node]:
    """Return the leaves below a node, from left to right."""
    return leaves(node.children[0]) + leaves(node.children[1]) if node.children else [node]
