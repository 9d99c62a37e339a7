"""Squared error: a node predicts its mean."""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.criterion import Gains, Nodes, cell_means
from treelab.engine.cuts import Cuts
from treelab.engine.runs import Runs

MAX_SUM = 2.0**62
"""Residuals are scaled so that no sum of them passes this, and so none overflows 64 bits."""


class SquaredError:
    """The residual sum of squares."""

    needs_subsets = False

    def summarise(self, y: Array, counts: Counts, runs: Runs) -> Nodes:
        weight, copies = runs.total(counts), counts.astype(np.float64)
        # Measuring from one of the node's own values keeps the digits that a large offset would
        # swamp, and leaves a constant node with an impurity of exactly zero.
        anchor = y[runs.starts]
        residuals = y - runs.spread(anchor)
        shift = runs.total(residuals * copies) / weight
        residuals -= runs.spread(shift)
        impurity = runs.total(residuals * residuals * copies)
        return Nodes(runs, y, counts, weight, (anchor + shift)[:, None], impurity)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        """A cut gains (its left side's sum of residuals)² × n / (n_left × n_right).

        Residuals are rounded to whole numbers, as finely as each node allows, and share a 64-bit
        word with the row's count, so that one gather and one exact running sum give both.
        """
        runs, weight = nodes.runs, nodes.weight.astype(np.float64)
        # No sum of residuals is larger than √(RSS × n), by Cauchy and Schwarz.
        scale = MAX_SUM / 2**count_bits / np.sqrt(nodes.impurity * weight)
        residuals = (nodes.y - runs.spread(nodes.value[:, 0])) * runs.spread(scale)
        words = ((np.rint(residuals).astype(np.int64) << count_bits) + 1) * nodes.counts
        totals = runs.total(words)

        left = cuts.left_sum(words, totals)
        gain = left.astype(np.float64)
        left &= (1 << count_bits) - 1
        left_weight = left.astype(np.float64)
        # Taking away the left side's share of the total removes the counts from the sum, along
        # with any rounding in the mean.
        scratch = np.multiply(left_weight, cuts.spread(totals / weight), out=left.view(np.float64))
        gain -= scratch
        gain *= gain
        np.subtract(cuts.spread(weight), left_weight, out=scratch)
        scratch *= left_weight
        gain /= scratch
        # The scaled RSS is MAX_SUM² / n, and the gains above leave out their factor of n.
        return Gains(gain, left_weight, MAX_SUM**2 / (weight * weight))

    def ordering_keys(self, nodes: Nodes, members: Indices, cells: Runs) -> Iterator[Floats]:
        values = standardised(nodes, np.sqrt(nodes.impurity / nodes.weight))
        yield cell_means(values, nodes, members, cells)


def standardised(nodes: Nodes, spread: Floats) -> Floats:
    """Return each row's distance from its node's first row, in units of the node's spread."""
    runs = nodes.runs
    return (nodes.y - runs.spread(nodes.y[runs.starts])) / runs.spread(spread)
