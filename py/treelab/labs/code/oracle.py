"""What `treelab.reference` makes of a table or of a student's tree."""

from functools import lru_cache

import numpy as np

from treelab.arrays import Flags, Floats
from treelab.frozen import frozen
from treelab.labs.code.solutions import Node
from treelab.reference import splitting, tree
from treelab.reference.impurity import squared_error
from treelab.reference.rules import Rules
from treelab.reference.splits import Cut


@frozen
class Candidates:
    """Every cut of every column, with the sums of squares that it leaves. Arrays are (cuts,)."""

    column: Floats
    threshold: Floats
    left: Floats
    right: Floats
    n_left: Floats
    n_right: Floats

    @property
    def total(self) -> Floats:
        """What the best cut has least of."""
        return self.left + self.right

    @property
    def variances(self) -> Floats:
        """The sum of the two sides' variances, which is a usual mistake for the total."""
        return self.left / self.n_left + self.right / self.n_right

    def split(self, cut: int | np.intp) -> tuple[int, float]:
        """Return one cut's column and threshold."""
        return int(self.column[cut]), float(self.threshold[cut])


def candidates(X: Floats, y: Floats) -> Candidates:
    """Return all the cuts of a table. Each run asks about the same few, so they are remembered."""
    return _candidates(X.tobytes(), y.tobytes())


@lru_cache(maxsize=2000)
def _candidates(predictors: bytes, response: bytes) -> Candidates:
    y = np.frombuffer(response)
    X, rows = np.frombuffer(predictors).reshape(len(y), -1), []
    for column, x in enumerate(X.T):
        for cut in splitting.cuts(column, x):
            left, right = y[x < cut.threshold], y[x >= cut.threshold]
            sums = squared_error(left), squared_error(right)
            rows.append((column, cut.threshold, *sums, len(left), len(right)))
    return Candidates(*np.array(rows, np.float64).reshape(-1, 6).T)


def goes_left(node: Node, X: Floats) -> Flags:
    """Return which rows a split sends left."""
    assert node.threshold is not None
    return X[:, node.column] < node.threshold


def grown(X: Floats, y: Floats, depth: int) -> Node:
    """Return the reference's tree, made of the students' nodes."""
    return as_students(tree.grow(X, y, Rules(max_depth=depth)))


def as_students(node: tree.Node) -> Node:
    """Return a tree of the reference's nodes as one of the students'."""
    if not isinstance(node.split, Cut):
        return Node(float(node.value), node.impurity)
    left, right = map(as_students, node.children)
    return Node(
        float(node.value), node.impurity, node.split.column, node.split.threshold, left, right
    )


def as_references(node: Node) -> tree.Node:
    """Return a tree of the students' nodes as one of the reference's, without its rows."""
    split = Cut(node.column or 0, node.threshold or 0.0) if node.children else None
    children = tuple(map(as_references, node.children))
    return tree.Node(np.empty(0), 0, node.value, node.impurity, split, children)


def predicted(node: Node, X: Floats) -> Floats:
    """Return the reference's predictions with a student's tree."""
    return tree.predict(as_references(node), X)
