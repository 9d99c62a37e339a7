"""The stopping rules that every grower follows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.best_first import LeafBudget
from treelab.engine.inputs import TOLERANCE, Limits


class NodeRules:
    """Each rule takes one node's numbers and gives a flag, or arrays of them and gives an array."""

    def __init__(self, limits: Limits) -> None:
        self._min_size = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
        self.min_gain = limits.min_impurity_decrease * (1 - TOLERANCE)  # per unit of weight
        self.max_depth, most = limits.max_depth, limits.max_leaf_nodes
        self.can_run_out_of_leaves = False
        if most is not None:
            self.max_depth = min(self.max_depth or most, most - 1)
            self.can_run_out_of_leaves = most.bit_length() <= self.max_depth

    def may_split(self, depth: int, size: Any, impurity: Any) -> Any:
        """Return whether to look for a split."""
        return depth != self.max_depth and (impurity > 0) & (size >= self._min_size)

    def gains_enough(self, gain: Any, tree_weight: Any) -> Any:
        """Return whether a split is worth making."""
        return gain >= self.min_gain * tree_weight


class StoppingRules(NodeRules):
    """Follows a batch of trees down level by level, from roots that have these weights."""

    def __init__(self, limits: Limits, weights: Array) -> None:
        super().__init__(limits)
        self._weights, self._budget = weights, None
        if limits.max_leaf_nodes and self.can_run_out_of_leaves:
            self._budget = LeafBudget(len(weights), limits.max_leaf_nodes)

    def open_nodes(self, depth: int, size: Array, impurity: Floats) -> Flags | None:
        """Return which nodes may look for a split, or None if none may."""
        is_open: Flags = self.may_split(depth, size, impurity)
        return is_open if np.count_nonzero(is_open) else None

    def dividing(
        self, is_open: Flags, gain: Floats, has_gain: Flags, trees: Callable[[], Indices]
    ) -> Flags:
        """Return which of the open nodes split, given their best gains and the tree of each."""
        if self.min_gain:
            has_gain = has_gain & self.gains_enough(gain, self._weights[trees()])
        if self._budget:
            return self._budget.worth_splitting(trees(), is_open, gain, has_gain)
        return has_gain


def leaves_too_little(left: Array, least: Array | float, most: Array | float) -> Flags:
    """Return which cuts leave a side under the least. `most` is their node's total less that."""
    is_short: Flags = left < least
    is_short |= left > most
    return is_short
