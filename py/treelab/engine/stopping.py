"""The stopping rules, as every grower applies them to the nodes of a level."""

from collections.abc import Callable

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.best_first import LeafBudget
from treelab.engine.inputs import TOLERANCE, Limits


class StoppingRules:
    """Follows one batch of trees down from their roots, which have these weights."""

    def __init__(self, limits: Limits, weights: Array) -> None:
        self._limits, self._weights = limits, weights
        self._min_size = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
        self._budget = None
        if can_run_out_of_leaves(limits):
            self._budget = LeafBudget(len(weights), limits.max_leaf_nodes or 0)

    def open_nodes(self, depth: int, size: Array, impurity: Floats) -> Flags | None:
        """Return which nodes may look for a split, or None if none may."""
        if depth == deepest(self._limits):
            return None
        is_open = impurity > 0
        if self._min_size > 2:
            is_open &= size >= self._min_size
        return is_open if np.count_nonzero(is_open) else None

    def dividing(
        self, is_open: Flags, gain: Floats, has_gain: Flags, trees: Callable[[], Indices]
    ) -> Flags:
        """Return which of the open nodes split, given their best gains and the tree of each."""
        if least := self._limits.min_impurity_decrease:
            has_gain = has_gain & (gain >= least * self._weights[trees()] * (1 - TOLERANCE))
        if self._budget:
            return self._budget.worth_splitting(trees(), is_open, gain, has_gain)
        return has_gain


def deepest(limits: Limits) -> int | None:
    """Return the greatest depth that a leaf can have, if there is one."""
    if limits.max_leaf_nodes is None:
        return limits.max_depth
    return min(limits.max_depth or limits.max_leaf_nodes, limits.max_leaf_nodes - 1)


def can_run_out_of_leaves(limits: Limits) -> bool:
    """Return whether a tree as deep as it may be has more leaves than it may have."""
    most, depth = limits.max_leaf_nodes, deepest(limits) or 0
    return most is not None and most.bit_length() <= depth


def leaves_too_little(left: Array, least: Array | float, most: Array) -> Flags:
    """Return which cuts leave a side under the least. `most` is their node's total less that."""
    is_short: Flags = left < least
    is_short |= left > most
    return is_short
