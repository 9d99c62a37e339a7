"""Growth to a number of leaves: always split the leaf that gains most.

A node's best split does not depend on when it is made. So the grower works by levels as ever,
skipping nodes that cannot get a turn, and the order of the splits is settled afterwards.
"""

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.inputs import TOLERANCE
from treelab.engine.trees import Stop, Trees


class LeafBudget:
    """Tracks each split's priority: the least gain on the path down to it.

    Best-first growth makes splits in falling order of priority, so a split has no chance once
    its tree has found enough others that rank higher.
    """

    def __init__(self, n_trees: int, max_leaves: int) -> None:
        self._n_splits, self._depth = max_leaves - 1, 0
        self._inherited = np.full(n_trees, np.inf)  # for each node of the coming level
        self._trees, self._priorities = np.zeros(0, np.intp), np.zeros(0)

    def worth_splitting(self, trees: Indices, is_open: Flags, gain: Floats, can: Flags) -> Flags:
        """Return which of a level's open nodes could still get a turn, among those that `can`."""
        priority = np.minimum(gain, self._inherited[is_open])
        known = np.concatenate((self._trees, trees[can]))
        priorities = np.concatenate((self._priorities, priority[can]))
        order = np.lexsort((-priorities, known))
        self._trees, self._priorities = known[order], priorities[order]
        last = self._trees.searchsorted(trees) + (self._n_splits - 1)
        is_full = last < self._trees.searchsorted(trees, side="right")
        cutoff = np.zeros(len(trees))
        cutoff[is_full] = self._priorities[last[is_full]]
        worth: Flags = can & (priority >= cutoff * (1 - 1000 * TOLERANCE))
        self._depth += 1
        if self._depth == self._n_splits > 1:  # the very last split, so never that of two siblings
            gains = np.zeros(len(is_open))
            gains[is_open] = np.where(can, gain, 0)
            worth &= gain >= gains.reshape(2, -1)[::-1].ravel()[is_open] * (1 - 1000 * TOLERANCE)
        self._inherited = np.concatenate((priority[worth], priority[worth]))
        return worth


def split_order(trees: Trees, n_splits: int) -> Indices:
    """Return (trees, up to n_splits): the nodes in the order that best-first growth splits them.

    Among tied leaves the oldest goes first. A tree with no more splits is padded with −1.
    """
    gains, every_tree = trees.gains(), np.arange(len(trees))
    n_splits = min(n_splits, int(trees.is_split.sum()))
    order = np.full((len(trees), n_splits), -1, np.intp)
    leaves = np.zeros((len(trees), 2 * n_splits + 1), np.intp)  # in order of birth
    waiting = np.zeros(leaves.shape)  # each leaf's gain; 0 once it is split
    leaves[:, 0], waiting[:, 0] = trees.roots, gains[trees.roots]
    for turn in range(n_splits):
        born = waiting[:, : 2 * turn + 1]
        best = born.max(axis=1)
        if not best.any():
            return order[:, :turn]
        place = (born >= best[:, None] * (1 - TOLERANCE)).argmax(axis=1)
        node = leaves[every_tree, place]
        order[:, turn] = np.where(best > 0, node, -1)
        waiting[every_tree, place] = 0
        for birth, children in enumerate((trees.left[node], trees.right[node]), 2 * turn + 1):
            leaves[:, birth], waiting[:, birth] = children, gains[children] * (best > 0)
    return order


def keep_best_first(trees: Trees, max_leaves: int) -> Trees:
    """Return the trees cut back to the splits that best-first growth makes."""
    order = split_order(trees, max_leaves - 1)
    made = np.zeros(len(trees.column), bool)
    made[order[order >= 0]] = True
    return trees.cut_back(made, Stop.MAX_LEAF_NODES)
