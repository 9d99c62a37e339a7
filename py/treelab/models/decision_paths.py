"""The nodes that each row passes, as a sparse matrix that needs no SciPy."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, Indices, widened
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees


@dataclass(frozen=True, eq=False)
class NodeIndicator:
    """A (rows, nodes) matrix of 0 and 1, stored and read as SciPy's `csr_matrix` is.

    Row i passes the nodes `indices[indptr[i] : indptr[i + 1]]`, from the root down.
    """

    indices: Indices
    indptr: Indices
    shape: tuple[int, int]

    @classmethod
    def of(cls, rows: Indices, nodes: Indices, shape: tuple[int, int]) -> "NodeIndicator":
        """Return the matrix with a 1 at each (row, node)."""
        ends = np.bincount(rows, minlength=shape[0]).cumsum()
        return cls(widened(nodes[np.lexsort((nodes, rows))]), widened(np.append(0, ends)), shape)

    @property
    def data(self) -> Array:
        """The stored entries, which are all 1."""
        return np.ones(len(self.indices), np.int64)

    def nonzero(self) -> tuple[Indices, Indices]:
        """Return the row and the node of each 1."""
        return widened(np.arange(self.shape[0]).repeat(np.diff(self.indptr))), self.indices

    def toarray(self) -> Array:
        """Return the whole matrix."""
        matrix = np.zeros(self.shape, np.int64)
        matrix[self.nonzero()] = 1
        return matrix

    todense = toarray

    def sum(self, axis: int | None = None) -> Any:
        """Count the rows at each node (axis 0), the nodes on each row's path (axis 1), or all."""
        if axis is None:
            return len(self.indices)
        kept = 1 - axis % 2
        return widened(
            np.bincount(self.nonzero()[kept].astype(np.intp), minlength=self.shape[kept])
        )

    def __getitem__(self, key: Any) -> Any:
        """Return some rows as another such matrix; or, given columns too, their entries."""
        rows, *columns = key if isinstance(key, tuple) else (key,)
        rows = np.arange(self.shape[0])[rows]
        paths = [self.indices[self.indptr[row] : self.indptr[row + 1]] for row in rows.ravel()]
        indices, indptr = np.concatenate([self.indices[:0], *paths]), [0, *map(len, paths)]
        taken = NodeIndicator(indices, widened(np.cumsum(indptr)), (rows.size, self.shape[1]))
        if not columns:
            return taken
        places = np.arange(rows.size).reshape(rows.shape)
        return taken.toarray()[slice(None) if isinstance(key[0], slice) else places, *columns]

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.asarray(self.toarray(), dtype)


def decision_paths(trees: Iterable[Trees], X: Floats) -> tuple[NodeIndicator, Indices]:
    """Return the paths of coded rows through single trees, and where each tree's columns start."""
    rows, nodes, starts = [], [], [0]
    for tree in trees:
        for moving, reached in Walker(tree, X).paths(tree.roots.repeat(len(X)), np.arange(len(X))):
            rows.append(moving)
            nodes.append(reached + starts[-1])
        starts.append(starts[-1] + len(tree.column))
    shape = len(X), starts[-1]
    paths = NodeIndicator.of(np.concatenate(rows), np.concatenate(nodes), shape)
    return paths, widened(np.array(starts))
