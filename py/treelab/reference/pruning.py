"""Cost-complexity pruning: charge α for every leaf, and cut the branches not worth their price."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from treelab.reference.rounding import TIE
from treelab.reference.tree import Node

Cost = Callable[[Node], float]
"""What a node would cost as a leaf."""


def impurity(node: Node) -> float:
    """Return the node's impurity: for squared error, its residual sum of squares."""
    return node.impurity


def errors(node: Node) -> float:
    """Return the number of rows that the node would put in the wrong class."""
    return float(round(len(node.rows) * (1 - node.value.max())))


def pruning_path(tree: Node, cost: Cost = impurity) -> Iterator[tuple[float, Node]]:
    """Yield each α at which the best subtree changes, with that subtree, down to the root."""
    tree = prune(tree, 0.0, cost)
    yield 0.0, tree
    while tree.children:
        alpha = weakest_link(tree, cost)
        tree = prune(tree, alpha, cost)
        yield alpha, tree


def weakest_link(tree: Node, cost: Cost = impurity) -> float:
    """Return the least that any branch saves for each leaf that it adds."""
    least, _, _ = weakest_below(tree, cost)
    return least


def weakest_below(node: Node, cost: Cost) -> tuple[float, float, int]:
    """Return the weakest link at or below a node, and the cost and the number of its leaves."""
    if not node.children:
        return math.inf, cost(node), 1
    left_least, left_cost, n_left = weakest_below(node.children[0], cost)
    right_least, right_cost, n_right = weakest_below(node.children[1], cost)
    saving = (cost(node) - left_cost - right_cost) / (n_left + n_right - 1)
    return min(saving, left_least, right_least), left_cost + right_cost, n_left + n_right


def prune(tree: Node, alpha: float, cost: Cost = impurity) -> Node:
    """Return the smallest subtree with the least cost + α × leaves."""
    subtree, _, _ = best_below(tree, alpha, cost)
    return subtree


def best_below(node: Node, alpha: float, cost: Cost) -> tuple[Node, float, int]:
    """Return the best subtree at a node, its cost and its number of leaves."""
    if not node.children:
        return node, cost(node), 1
    left, left_cost, n_left = best_below(node.children[0], alpha, cost)
    right, right_cost, n_right = best_below(node.children[1], alpha, cost)
    saving = (cost(node) - left_cost - right_cost) / (n_left + n_right - 1)
    if saving <= alpha * (1 + TIE):
        return replace(node, split=None, children=()), cost(node), 1
    if (left, right) != node.children:
        node = replace(node, children=(left, right))
    return node, left_cost + right_cost, n_left + n_right
