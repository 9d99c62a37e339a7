"""Squared error: a node predicts its mean."""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.cells import Cells
from treelab.engine.criterion import Gains, Nodes
from treelab.engine.cuts import Cuts
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import Runs

MAX_SUM = 2.0**62
"""Residuals are scaled so that no sum of them passes this, and so none overflows 64 bits."""

MAX_SHARED_BITS = 24
"""The most of a word that a count may take, and leave the residual enough digits."""

MAX_IMBALANCE = TOLERANCE / 1000
"""Rounded residuals may not sum to 0. Up to this share of `MAX_SUM`, that cannot affect a tie."""


class SquaredError:
    """The residual sum of squares."""

    needs_subsets = False

    def summarise(self, y: Array, weights: Array, runs: Runs) -> Nodes:
        weight, as_floats = runs.total(weights), weights.astype(np.float64)
        # Measuring from one of the node's own values keeps the digits that a large offset would
        # swamp, and leaves a constant node with an impurity of exactly zero.
        anchor = y[runs.starts]
        residuals = y - runs.spread(anchor)
        shift = runs.total(residuals * as_floats) / weight
        residuals -= runs.spread(shift)
        impurity = runs.total(residuals * residuals * as_floats)
        return Nodes(runs, y, weights, weight, (anchor + shift)[:, None], impurity)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        runs, weight = nodes.runs, nodes.weight.astype(np.float64)
        # Residuals are rounded to whole numbers, as finely as each node allows. No sum of them is
        # larger than √(RSS × n), by Cauchy and Schwarz.
        scale = MAX_SUM / np.sqrt(nodes.impurity * weight)
        residuals = nodes.y - runs.spread(nodes.value[:, 0])
        if count_bits <= MAX_SHARED_BITS:
            # A residual and its count share a word, so one gather and one running sum give both.
            residuals *= runs.spread(scale / 2**count_bits)
            words = ((residuals.astype(np.int64) << count_bits) + 1) * nodes.weights
        else:
            words = (residuals * runs.spread(scale) * nodes.weights).astype(np.int64)
        totals = runs.total(words)

        left = cuts.left_sum(words, totals)
        gain = left.astype(np.float64)
        if count_bits <= MAX_SHARED_BITS:
            left &= (1 << count_bits) - 1
        else:
            left = cuts.left_sum(nodes.weights, nodes.weight)
        left_weight = left.astype(np.float64)
        del left  # whose memory, still in the processor's cache, serves for the next array
        if np.abs(totals).max() > MAX_IMBALANCE * MAX_SUM:
            gain -= left_weight * cuts.spread(totals / weight)
        gain = squared_gain(gain, weight_products(left_weight, cuts.spread(weight)))
        # The scaled RSS is MAX_SUM² / n, and the gains above leave out their factor of n.
        return Gains(gain, left_weight, MAX_SUM**2 / (weight * weight))

    def ordering_keys(self, nodes: Nodes, cells: Cells, levels: Indices) -> Iterator[Floats]:
        values = standardised(nodes, np.sqrt(nodes.impurity / nodes.weight))
        yield cells.means(values, levels)


def squared_gain(left_sum: Floats, products: Floats) -> Floats:
    """Return how far each cut lowers its node's RSS, per unit of weight. `left_sum` is overwritten.

    That is (the left side's sum of distances from the node's mean)² / (n_left × n_right).
    """
    left_sum *= left_sum
    left_sum /= products
    return left_sum


def weight_products(left_weight: Floats, weight: Floats | float) -> Floats:
    """Return n_left × n_right for each cut of a node of some weight."""
    products = weight - left_weight
    products *= left_weight
    return products


def standardised(nodes: Nodes, spread: Floats) -> Floats:
    """Return each row's distance from its node's first row, in units of the node's spread."""
    runs = nodes.runs
    return (nodes.y - runs.spread(nodes.y[runs.starts])) / runs.spread(spread)
