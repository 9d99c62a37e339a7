"""The small tables that code is checked on. Each is there to catch some mistake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code.solutions import Node, leaves


@dataclass(frozen=True, eq=False)
class Case:
    """A table, with whatever else a function is called with."""

    title: str
    X: Floats
    y: Floats
    depth: int = 0
    tree: Node | None = None  # to predict with, or to prune
    X_new: Floats | None = None
    n_trees: int = 0
    seed: int = 0
    fit: Floats | None = None
    rate: float = 0.0

    @property
    def x(self) -> Floats:
        """The first column."""
        return self.X[:, 0]

    @property
    def size(self) -> tuple[int, ...]:
        """What makes one case smaller than another."""
        n_leaves = len(leaves(self.tree)) if self.tree else 0
        return (*self.X.shape, self.depth, self.n_trees, n_leaves)

    def smaller(self) -> Iterator["Case"]:
        """Yield the case with something left out: long runs of rows first, and then less."""
        n_rows, n_columns = self.X.shape
        for length in sorted({max(n_rows >> halvings, 1) for halvings in range(1, 10)})[::-1]:
            for start in range(0, n_rows * (n_rows > 1), length):
                kept = np.delete(np.arange(n_rows), np.s_[start : start + length])
                fit = None if self.fit is None else self.fit[kept]
                yield replace(self, X=self.X[kept], y=self.y[kept], fit=fit)
        if self.tree is None and self.X_new is None and n_columns > 1:
            yield from (replace(self, X=np.delete(self.X, j, axis=1)) for j in range(n_columns))
        if self.tree:
            yield from (replace(self, tree=tree) for tree in _cut_back(self.tree))
        if self.depth:
            yield replace(self, depth=self.depth - 1)
        if self.n_trees > 1:
            yield replace(self, n_trees=self.n_trees - 1)


def _cut_back(node: Node) -> Iterator[Node]:
    """Yield a tree with each of its branches in turn made into a leaf."""
    if node.left and node.right:
        yield Node(node.value, node.impurity)
        yield from (replace(node, left=left) for left in _cut_back(node.left))
        yield from (replace(node, right=right) for right in _cut_back(node.right))


def table(title: str, *columns: list[float], y: list[float]) -> Case:
    """Return a case that is only a table."""
    return Case(title, np.array(columns, np.float64).T.copy(), np.array(y, np.float64))


IN_ORDER = table("Rows in order", [1, 2, 3, 4, 5, 6], [3, 1, 4, 1, 5, 2], y=[1, 3, 2, 8, 6, 9])
SHUFFLED = table(
    "Rows out of order", [7, 1, 9, 4, 2, 12, 5], [6, 2, 1, 8, 9, 3, 4], y=[5, 1, 3, 12, 9, 6, 2]
)
REPEATS = table(
    "Repeated values", [2, 4, 2, 8, 4, 8, 4], [1, 1, 5, 5, 3, 1, 5], y=[1, 2, 6, 9, 3, 4, 8]
)
LAST = table("An odd one out, last", [1, 2, 3, 4, 5], [2, 6, 4, 8, 5], y=[3, 1, 4, 2, 20])
FIRST = table("An odd one out, first", [1, 3, 4, 6, 7], [5, 2, 9, 1, 6], y=[19, 2, 5, 1, 3])
UNEVEN = table(
    "Sides of unequal size",
    [1, 2, 3, 4, 5, 6, 7, 8],
    [4, 7, 2, 6, 3, 8, 5, 1],
    y=[2, 5, 1, 4, 7, 3, 6, 8],
)
NEGATIVE = table(
    "Negatives and fractions",
    [-2.5, 0.5, -0.5, -4, 1.25],
    [0.1, -0.3, 0.4, -0.2, 0.2],
    y=[-1.5, 0.25, 2, -3, 0.75],
)
TIED = table("Equally good cuts", [1, 2, 3, 4], [8, 6, 4, 2], y=[1, 6, 6, 1])
CONSTANT = table(
    "A column that never varies", [5, 5, 5, 5], [1, 3, 2, 4], [30, 10, 40, 20], y=[7, 1, 9, 2]
)
LARGE = table("Large numbers", [10, 30, 20, 40], [2, 1, 4, 3], y=[60000, 210000, 170000, 390000])
ONE_COLUMN = table("Only one column", [4, 1, 3, 2], y=[8, 2, 9, 1])
MIDDLE = table(
    "The third of four columns is best",
    [1, 2, 3, 4, 5],
    [4, 3, 5, 1, 2],
    [7, 2, 9, 1, 8],
    [3, 5, 1, 2, 4],
    y=[9, 1, 8, 2, 7],
)
WIDE = table(
    "The last of three columns is best", [1, 2, 3, 4], [3, 4, 1, 2], [6, 1, 5, 2], y=[8, 1, 9, 3]
)
ALL_EQUAL = table("Equal responses", [1, 2, 3], [2, 3, 1], y=[4, 4, 4])
TWINS = table("Rows that cannot be told apart", [2, 2], [7, 7], y=[1, 5])
ONE_ROW = table("One row", [3], [1], y=[7])

TABLES = (
    IN_ORDER,
    SHUFFLED,
    REPEATS,
    LAST,
    FIRST,
    UNEVEN,
    NEGATIVE,
    TIED,
    CONSTANT,
    LARGE,
    ONE_COLUMN,
    MIDDLE,
    WIDE,
    ALL_EQUAL,
    TWINS,
    ONE_ROW,
)
