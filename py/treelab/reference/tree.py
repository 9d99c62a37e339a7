"""Growing a tree by recursive binary splitting, and predicting with it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab.reference.impurity import Array
from treelab.reference.rounding import TIE
from treelab.reference.rules import Rules
from treelab.reference.splits import Split
from treelab.reference.splitting import Trial, trials, winner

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
    root = leaf(np.arange(len(y)), 0, y, rules)
    for _ in grow_below(root, X, y, rules, draw):
        pass
    return root


def grow_below(
    root: Node, X: Array, y: Array, rules: Rules, draw: Draw | None = None
) -> Iterator[Node]:
    """Split a leaf, then its children, and so on. Yield the node in hand after each split tried.

    Those pauses let the page run this very code and still answer a click.
    """
    waiting = [root]
    while waiting:
        node, gains = waiting.pop(), {}
        for split, gain in search(node, X, y, rules, draw):
            gains[split] = gain
            yield node
        node.split, node.children = divide(node, gains, X, y, rules)
        waiting += reversed(node.children)


def grow_best_first(
    X: Array, y: Array, rules: Rules, n_leaves: int, draw: Draw | None = None
) -> Node:
    """Return the tree that always splits the leaf with most to gain, up to a number of leaves."""

    def offer(node: Node) -> tuple[Split | None, tuple[Node, ...]]:
        return divide(node, dict(search(node, X, y, rules, draw)), X, y, rules)

    root = leaf(np.arange(len(y)), 0, y, rules)
    offers = {root: offer(root)}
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
        offers |= {child: offer(child) for child in node.children}
    return root


def leaf(rows: Array, depth: int, y: Array, rules: Rules) -> Node:
    """Return a leaf that holds these rows."""
    return Node(rows, depth, rules.criterion.predict(y[rows]), rules.criterion.impurity(y[rows]))


def search(node: Node, X: Array, y: Array, rules: Rules, draw: Draw | None) -> Iterator[Trial]:
    """Yield each split of a leaf with its gain, or none if the rules stop it there."""
    rows = node.rows
    if node.impurity == 0 or node.depth == rules.max_depth or len(rows) < rules.min_samples_split:
        return
    columns = draw(rows, node.depth) if draw else range(X.shape[1])
    yield from trials(X[rows], y[rows], rules, columns)


def divide(
    node: Node, gains: dict[Split, float], X: Array, y: Array, rules: Rules
) -> tuple[Split | None, tuple[Node, ...]]:
    """Return the best of a leaf's splits and the two leaves that it makes, or nothing."""
    rows = node.rows
    split = winner(gains, X[rows], y[rows], rules)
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
