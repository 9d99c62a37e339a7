"""Stored trees: a batch of them as flat arrays, with every parent before its children."""

from dataclasses import fields, replace
from enum import IntEnum
from typing import Any

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.category_sets import CategorySets
from treelab.frozen import frozen


class Stop(IntEnum):
    """Why a node is a leaf."""

    SPLIT = 0  # it is not
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    MIN_SAMPLES_LEAF = 4
    NO_CUT = 5  # its rows have the same predictors, or every cut leaves a side too small
    NO_GAIN = 6
    MIN_IMPURITY_DECREASE = 7
    MAX_LEAF_NODES = 8
    PRUNED = 9


@frozen
class Trees:
    """Each array has one entry for each node. A leaf has column −1 and is its own child."""

    roots: Indices  # (trees,)
    category_sets: CategorySets  # for the categorical splits
    column: Array
    threshold: Floats  # NaN for categories; infinite for "present against missing"
    low: Floats  # the gap that the threshold lies in: low < threshold <= high
    high: Floats
    default_left: Flags  # the side for a missing number or an unseen level
    saw_missing: Flags
    left: Array
    right: Array
    size: Array  # rows, counting copies
    weight: Array  # their summed weight: the same, unless the rows are weighted
    value: Floats  # (nodes, outputs)
    total_impurity: Floats  # summed over rows, so RSS and not MSE
    stop: Array

    def __len__(self) -> int:
        return len(self.roots)

    @property
    def is_split(self) -> Flags:
        """Which nodes have children."""
        return self.column >= 0

    @property
    def impurity(self) -> Floats:
        """Each node's impurity per unit of weight, as in scikit-learn."""
        return self.total_impurity / self.weight

    def gains(self, cost: Floats | None = None) -> Floats:
        """Return how far each split lowers the impurity, or another cost; 0 at the leaves."""
        cost = self.total_impurity if cost is None else cost
        return np.where(self.is_split, np.maximum(cost - cost[self.left] - cost[self.right], 0), 0)

    def sends_left(self, node: int, x: Floats) -> Flags:
        """Return which of some values of its predictor one split sends left."""
        if np.isnan(self.threshold[node]):
            return self.category_sets.goes_left(np.full(len(x), node), x, self.default_left[node])
        return np.where(np.isnan(x), self.default_left[node], x < self.threshold[node])

    def parents(self) -> Indices:
        """Return each node's parent; a root is its own."""
        parents = np.arange(len(self.column))
        splits = self.is_split.nonzero()[0]
        parents[self.left[splits]] = parents[self.right[splits]] = splits
        return parents

    def down_paths(self, combine: np.ufunc, values: Array) -> Array:
        """Combine each node's value with those of all its ancestors, in log(depth) steps."""
        above = self.parents()
        is_open = above != np.arange(len(above))
        while is_open.any():
            values = np.where(is_open, combine(values, values[above]), values)
            is_open, above = is_open & is_open[above], above[above]
        return values

    def depths(self) -> Indices:
        """Return the number of splits above each node."""
        return self.down_paths(np.add, np.ones(len(self.column), np.intp)) - 1

    def owners(self) -> Indices:
        """Return the tree that each node belongs to."""
        numbers = np.zeros(len(self.column), np.intp)
        numbers[self.roots] = np.arange(len(self))
        return self.down_paths(np.add, numbers)

    def take(self, which: int | slice | Array) -> "Trees":
        """Return the trees with these numbers, in their present order."""
        is_taken = np.zeros(len(self), bool)
        is_taken[which] = True
        return self if is_taken.all() else self._keep(is_taken[self.owners()])

    def cut_back(self, stays_split: Flags, reason: Stop) -> "Trees":
        """Return the trees with the other splits made into leaves, and all below them gone."""
        stays = self.down_paths(np.logical_and, stays_split & self.is_split)
        nodes = np.arange(len(stays), dtype=self.left.dtype)
        kept = stays[self.parents()]
        kept[self.roots] = True
        return replace(
            self,
            column=np.where(stays, self.column, -1),
            left=np.where(stays, self.left, nodes),
            right=np.where(stays, self.right, nodes),
            stop=np.where(self.is_split & ~stays, np.uint8(reason), self.stop),
            category_sets=self.category_sets.renumbered(np.where(stays, nodes, -1)),
        )._keep(kept)

    def _keep(self, kept: Flags) -> "Trees":
        numbers = np.where(kept, kept.cumsum() - 1, -1).astype(self.left.dtype)
        at = kept.nonzero()[0]
        arrays: dict[str, Any] = {f.name: getattr(self, f.name)[at] for f in fields(self)[2:]}
        arrays["left"], arrays["right"] = numbers[arrays["left"]], numbers[arrays["right"]]
        roots = numbers[self.roots[kept[self.roots]]].astype(np.intp)
        return Trees(roots, self.category_sets.renumbered(numbers), **arrays)
