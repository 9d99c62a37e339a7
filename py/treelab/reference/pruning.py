"""Cost-complexity pruning: charge α for every leaf, and cut the branches not worth their price."""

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
    savings = []

    def measure(node: Node) -> tuple[float, int]:
        """Return the cost and the number of the leaves below a node."""
        if not node.children:
            return cost(node), 1
        (left_cost, n_left), (right_cost, n_right) = map(measure, node.children)
        savings.append((cost(node) - left_cost - right_cost) / (n_left + n_right - 1))
        return left_cost + right_cost, n_left + n_right

    measure(tree)
    return min(savings)


def prune(tree: Node, alpha: float, cost: Cost = impurity) -> Node:
    """Return the smallest subtree with the least cost + α × leaves."""

    def best_below(node: Node) -> tuple[Node, float, int]:
        """Return the best subtree at a node, its cost and its number of leaves."""
        if not node.children:
            return node, cost(node), 1
        (left, left_cost, n_left), (right, right_cost, n_right) = map(best_below, node.children)
        saving = (cost(node) - left_cost - right_cost) / (n_left + n_right - 1)
        if saving <= alpha * (1 + TIE):
            return replace(node, split=None, children=()), cost(node), 1
        if (left, right) != node.children:
            node = replace(node, children=(left, right))
        return node, left_cost + right_cost, n_left + n_right

    return best_below(tree)[0]
