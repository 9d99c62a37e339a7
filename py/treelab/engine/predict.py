"""Sending rows down stored trees, all together, one step at a time."""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.runs import gather
from treelab.engine.trees import Trees

_NODE_RECORD = np.dtype(
    [("threshold", "f8"), ("column", "i4"), ("left", "i4"), ("right", "i4")], True
)


class Walker:
    """Walks rows of X down a batch of trees. An unseen level has a code that no split saw."""

    def __init__(self, trees: Trees, X: Floats) -> None:
        self.trees, self.X = trees, np.ascontiguousarray(X)
        self._has_missing = bool(np.isnan(X).any())
        # One record for each node, so that a step fetches all that it needs in one gather.
        self._records = np.empty(len(trees.column), _NODE_RECORD)
        for name in _NODE_RECORD.names or ():
            self._records[name] = getattr(trees, name)

    def paths(self, nodes: Indices, rows: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Yield, for each depth, the (node, row) pairs still on their way and the nodes reached."""
        pairs, offsets = np.arange(len(nodes)), rows * self.X.shape[1]
        while len(pairs):
            yield pairs, nodes
            records = self._records.take(nodes, mode="clip")
            moving = (records["column"] >= 0).nonzero()[0]
            nodes = self._step(nodes, records, offsets)
            pairs, nodes, offsets = pairs[moving], nodes[moving], offsets[moving]

    def leaves(self, nodes: Indices, rows: Indices) -> Indices:
        """Return the leaf that each row reaches from its node."""
        reached = np.empty(len(nodes), np.intp)
        pairs, offsets = None, rows * self.X.shape[1]
        while True:
            records = self._records.take(nodes, mode="clip")
            is_moving = records["column"] >= 0
            n_moving = np.count_nonzero(is_moving)
            if n_moving:
                nodes = self._step(nodes, records, offsets)
            # A leaf leads to itself, and dropping rows costs about a step, so it can wait.
            if n_moving <= len(nodes) // 2:
                reached[slice(None) if pairs is None else pairs] = nodes
                if not n_moving:
                    return reached
                moving = is_moving.nonzero()[0]
                pairs = moving if pairs is None else gather(pairs, moving)
                nodes, offsets = gather(nodes, moving), gather(offsets, moving)

    def _step(self, nodes: Indices, records: Array, offsets: Indices) -> Indices:
        x = gather(self.X, offsets + records["column"])
        goes_left: Flags = x < records["threshold"]
        if self._has_missing:
            at = np.isnan(x).nonzero()[0]
            goes_left[at] = self.trees.default_left[nodes[at]]
        if len(self.trees.category_sets.keys):
            at = (np.isnan(records["threshold"]) & (records["column"] >= 0)).nonzero()[0]
            if_unseen = self.trees.default_left[nodes[at]]
            goes_left[at] = self.trees.category_sets.goes_left(nodes[at], x[at], if_unseen)
        return np.where(goes_left, records["left"], records["right"]).astype(np.intp, copy=False)


def find_leaves(trees: Trees, X: Floats) -> Indices:
    """Return (trees, rows): the leaf of every row in every tree."""
    rows = np.tile(np.arange(len(X)), len(trees))
    return Walker(trees, X).leaves(trees.roots.repeat(len(X)), rows).reshape(len(trees), len(X))


def rows_through(tree: Trees, X: Floats, node: int) -> Indices:
    """Return the rows that pass through one node of a single tree."""
    is_below = tree.down_paths(np.logical_or, np.arange(len(tree.column)) == node)
    return is_below[find_leaves(tree, X)[0]].nonzero()[0]
