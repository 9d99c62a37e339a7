"""Sending rows down stored trees, all together, one step at a time."""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.runs import gather
from treelab.engine.trees import Trees

PAIRS_PER_WALK = 30_000
"""How many (tree, row) pairs walk together."""

_SET_BITS = 64

_FIELDS = [("threshold", "f8"), ("column", "i4"), ("if_true", "i4"), ("if_false", "i4")]
_NUMERIC_RECORD = np.dtype([*_FIELDS, ("if_missing", "i4")])
"""`if_true` is the child for a number below the threshold."""

_MIXED_RECORD = np.dtype([*_NUMERIC_RECORD.descr, ("levels", "i8"), ("node", "i8")])
"""`if_true` is also the child for a level whose bit is set. Code 0 has the sign bit."""


class Walker:
    """Walks rows of X down a batch of trees. An unseen level has a code that no split saw."""

    def __init__(self, trees: Trees, X: Floats) -> None:
        self.trees, self.X = trees, np.ascontiguousarray(X)
        self._has_missing = bool(np.isnan(X).any())
        self._has_categories = bool(len(trees.category_sets.keys))
        # One record for each node, so that a step fetches all that it needs in one gather.
        kind = _MIXED_RECORD if self._has_categories else _NUMERIC_RECORD
        self._records = records = np.empty(len(trees.column), kind)
        records["threshold"], records["column"] = trees.threshold, trees.column
        records["if_true"], records["if_false"] = trees.left, trees.right
        if self._has_missing:
            records["if_missing"] = np.where(trees.default_left, trees.left, trees.right)
        self._has_late_levels: Flags | None = None  # (nodes,): whether a set outgrows its bits
        if self._has_categories:
            self._record_categories()

    def _record_categories(self) -> None:
        trees, records = self.trees, self._records
        swapped = (np.isnan(trees.threshold) & trees.default_left).nonzero()[0]
        records["if_true"][swapped] = trees.right[swapped]
        records["if_false"][swapped] = trees.left[swapped]
        records["node"] = np.arange(len(records))
        nodes, codes = levels_against_default(trees)
        missing = nodes[codes == MISSING_CODE]
        records["if_missing"][missing] = records["if_true"][missing]
        fits, records["levels"] = codes < _SET_BITS, 0
        np.add.at(records["levels"], nodes[fits], 1 << (_SET_BITS - 1 - codes[fits]))
        if len(late := nodes[~fits & (codes != MISSING_CODE)]):
            self._has_late_levels = np.zeros(len(records), bool)
            self._has_late_levels[late] = True

    def paths(self, nodes: Indices, rows: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Yield, for each depth, the (node, row) pairs still on their way and the nodes reached."""
        pairs, offsets = np.arange(len(nodes)), rows * self.X.shape[1]
        while len(pairs):
            yield pairs, nodes
            records = self._records.take(nodes, mode="clip")
            moving = (records["column"] >= 0).nonzero()[0]
            nodes = self._step(records, offsets)
            pairs, nodes, offsets = pairs[moving], nodes[moving], offsets[moving]

    def leaves(self, nodes: Indices, rows: Indices) -> Indices:
        """Return the leaf that each row reaches from its node."""
        reached = np.empty(len(nodes), np.intp)
        pairs, offsets = None, rows * self.X.shape[1]
        while True:
            records = self._records.take(nodes, mode="clip")
            is_moving = records["column"] >= 0
            n_moving = np.count_nonzero(is_moving)
            # A leaf leads to itself, and dropping rows costs about a step, so it can wait.
            if n_moving <= len(nodes) // 2:
                reached[slice(None) if pairs is None else pairs] = nodes
                if not n_moving:
                    return reached
                moving = is_moving.nonzero()[0]
                pairs = moving if pairs is None else pairs[moving]
                records, offsets = records.take(moving, mode="clip"), offsets[moving]
            nodes = self._step(records, offsets)

    def all_leaves(self, roots: Indices) -> Indices:
        """Return (roots, rows): the leaf of every row below each root."""
        rows = np.tile(np.arange(len(self.X)), len(roots))
        return self.leaves(roots.repeat(len(self.X)), rows).reshape(len(roots), len(self.X))

    def children(self, nodes: Indices, rows: Indices) -> Indices:
        """Return where each node would send each row; the two arguments broadcast."""
        return self._step(self._records.take(nodes, mode="clip"), rows * self.X.shape[1])

    def _step(self, records: Array, offsets: Indices) -> Indices:
        x = gather(self.X, offsets + records["column"])
        is_true: Flags = x < records["threshold"]
        if self._has_categories:
            with np.errstate(invalid="ignore"):  # any x will do for a set that is empty
                is_true |= (records["levels"] << x.astype(np.int64)) < 0
        if self._has_late_levels is not None:
            nodes = records["node"]
            at = (self._has_late_levels[nodes] & (x >= _SET_BITS)).nonzero()
            asked = np.broadcast_to(nodes, x.shape)[at]
            default = self.trees.default_left[asked]
            is_true[at] = self.trees.category_sets.goes_left(asked, x[at], default) != default
        children = np.where(is_true, records["if_true"], records["if_false"])
        if self._has_missing:
            children = np.where(np.isnan(x), records["if_missing"], children)
        return children.astype(np.intp, copy=False)


def look_up(table: Array, lines: Indices) -> Array:
    """Return `table[lines]`, by the call that is quicker for its width."""
    if table.shape[1] == 1:
        return table.ravel()[lines][..., None]
    return table.take(lines, axis=0, mode="clip")


def levels_against_default(trees: Trees) -> tuple[Indices, Counts]:
    """Return the (node, level code) pairs that do not go to the node's default side, in order."""
    sets, nodes = trees.category_sets, trees.category_sets.nodes
    at = (sets.left != trees.default_left[nodes]).nonzero()[0]
    return nodes[at], sets.keys[at] & MISSING_CODE


def find_leaves(trees: Trees, X: Floats) -> Indices:
    """Return (trees, rows): the leaf of every row in every tree."""
    return Walker(trees, X).all_leaves(trees.roots)


def rows_through(tree: Trees, X: Floats, node: int) -> Indices:
    """Return the rows that pass through one node of a single tree."""
    is_below = tree.down_paths(np.logical_or, np.arange(len(tree.column)) == node)
    return is_below[find_leaves(tree, X)[0]].nonzero()[0]
