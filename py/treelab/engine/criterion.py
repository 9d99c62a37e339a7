"""What a splitting criterion must provide."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.cells import Cells
from treelab.engine.cuts import Cuts
from treelab.engine.runs import Runs

WHOLE_WEIGHT = 2**49
"""What a node's fractional weights are scaled to add up to: as fine as floats hold exactly."""


class Nodes(NamedTuple):
    """The nodes of one level, across all trees of a batch. Each is one run of rows."""

    runs: Runs
    y: Array  # (rows,)
    weights: Array  # (rows,): each row's copies, or floats if the rows are weighted
    weight: Array  # (nodes,): their sum
    value: Floats  # (nodes, outputs): the mean, the median, or each class's share
    impurity: Floats  # (nodes,): summed over the node's rows, so RSS and not MSE

    def only(self, kept: Indices, runs: Runs, y: Array, weights: Array) -> "Nodes":
        """Return the numbered nodes, given their rows."""
        value = self.value.take(kept, axis=0, mode="clip")
        return Nodes(runs, y, weights, self.weight[kept], value, self.impurity[kept])


def whole_weights(weights: Array, runs: Runs) -> Counts:
    """Return weights as whole numbers, whose sums are exact. Only ratios within a node are kept."""
    if weights.dtype.kind == "i":
        return weights
    shares = weights / runs.spread(runs.total(weights))
    return np.maximum(np.rint(shares * WHOLE_WEIGHT), 1).astype(np.int64)


class Gains(NamedTuple):
    """How much each candidate lowers the impurity, in units that may differ between nodes."""

    gain: Floats  # (candidates): never negative; meaningless where a side is empty
    left_weight: Array  # (candidates)
    parent_impurity: Floats  # (nodes,): each node's impurity, in its units


class Criterion(Protocol):
    """A measure of how mixed a node is."""

    @property
    def needs_subsets(self) -> bool:
        """Whether cutting a category's levels in order can miss the best split."""

    def summarise(self, y: Array, weights: Array, runs: Runs) -> Nodes:
        """Return each node's weight, prediction and impurity."""

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        """Score every candidate. Weights are whole, and a node's fits in `count_bits` bits."""

    def ordering_keys(self, nodes: Nodes, cells: Cells, levels: Indices) -> Iterator[Floats]:
        """Yield, for each way to put some cells in order, a number of order 1 for each."""
