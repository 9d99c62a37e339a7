"""The exercises as the panel first shows them. `treelab.exercises` marks them."""

_BEST_SPLIT = '''import numpy as np
from treelab.exercises import check_best_split


def best_split(x, y):
    """Return the threshold that leaves the least sum of squares.

    Rows with x < threshold go left, and each side predicts its own mean.
    Try halfway between each two neighbouring values of x.
    """
    ...


check_best_split(best_split)
'''

_WEAKEST_LINK = '''from treelab.exercises import check_weakest_link
from treelab.reference.tree import leaves


def weakest_link(tree):
    """Return the least sum of squares that any branch saves per leaf that it adds.

    node.impurity is a node's sum of squares as a leaf.
    node.children holds its two children, or none.
    leaves(node) lists the leaves below it.
    """
    ...


check_weakest_link(weakest_link)
'''

_BOOSTING = '''from treelab.exercises import check_boosting_update


def boosting_update(X, y, fit, learning_rate, small_tree):
    """Return the fit after one more round of boosting with squared error.

    small_tree(X, target) grows a tree, and returns its predictions for X.
    """
    ...


check_boosting_update(boosting_update)
'''

EXERCISES = [
    {"id": "best-split", "title": "Best split", "code": _BEST_SPLIT},
    {"id": "weakest-link", "title": "Weakest link", "code": _WEAKEST_LINK},
    {"id": "boosting-update", "title": "Boosting update", "code": _BOOSTING},
]
