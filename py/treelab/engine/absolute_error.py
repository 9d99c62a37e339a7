"""Absolute error: a node predicts its median.

Total deviation from the median is the sum of the upper half of the values less the sum of the
lower half. That is the whole of it for a node; the work is in doing it for every cut at once.
"""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.criterion import Gains, Nodes, cell_means
from treelab.engine.cuts import CategoricalCuts, Cuts, SortedCuts
from treelab.engine.runs import Runs, gather
from treelab.engine.squared_error import standardised

RESOLUTION = 2.0**56
"""A node's impurity in the whole-number units in which its cuts are scored."""


class AbsoluteError:
    """The sum of absolute deviations from the median."""

    needs_subsets = True

    def summarise(self, y: Array, counts: Counts, runs: Runs) -> Nodes:
        weight = runs.total(counts)
        order = np.lexsort((y, runs.owners()))
        twice_passed = 2 * runs.running_total(counts[order]) - runs.spread(weight)
        lower = y[order[runs.first_where(twice_passed >= 0)]]
        upper = y[order[runs.first_where(twice_passed > 0)]]
        impurity = runs.total(np.abs(y - runs.spread(lower)) * counts)
        return Nodes(runs, y, counts, weight, ((lower + upper) / 2)[:, None], impurity)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        runs = nodes.runs
        shares = (nodes.y - runs.spread(nodes.value[:, 0])) / runs.spread(nodes.impurity)
        values = np.rint(shares * RESOLUTION).astype(np.int64)
        parent_impurity = runs.total(np.abs(values) * nodes.counts)
        if isinstance(cuts, CategoricalCuts):
            remaining = _categorical_deviations(values, nodes.counts, cuts)
        else:
            remaining = _sorted_deviations(values, nodes.counts, cuts)
        gain = np.abs(cuts.spread(parent_impurity) - remaining).astype(np.float64)
        left_weight = cuts.left_sum(nodes.counts, nodes.weight)
        return Gains(gain, left_weight, parent_impurity.astype(np.float64))

    def ordering_keys(self, nodes: Nodes, members: Indices, cells: Runs) -> Iterator[Floats]:
        """Order levels by mean, and then by median."""
        values = standardised(nodes, nodes.impurity / nodes.weight)
        yield cell_means(values, nodes, members, cells)
        yield self.summarise(values[members], nodes.counts[members], cells).value[:, 0]


def _categorical_deviations(values: Counts, counts: Counts, cuts: CategoricalCuts) -> Counts:
    """Return the deviation left by each candidate, taking one candidate of every pair at a time."""
    runs = Runs(cuts.pairs.total(cuts.cells.sizes))
    order = np.lexsort((values[cuts.members], runs.owners()))
    members, cells = cuts.members[order], cuts.cells.owners()[order]
    values, counts = values[members], counts[members]

    def deviation(counts: Counts) -> Counts:
        twice_before = 2 * (runs.running_total(counts) - counts)
        twice_lower = np.clip(runs.spread(runs.total(counts)) - twice_before, 0, 2 * counts)
        return runs.total(values * (counts - twice_lower))

    deviations = np.empty(cuts.candidates.ends[-1], np.int64)
    for number in range(cuts.candidates.sizes.max()):
        choices = np.minimum(number, cuts.candidates.sizes - 1)
        left = counts * cuts.cells_left(choices)[cells]
        deviations[cuts.candidates.starts + choices] = deviation(left) + deviation(counts - left)
    return deviations


def _sorted_deviations(values: Counts, counts: Counts, cuts: SortedCuts) -> Counts:
    """Return the deviation left by the cut after each row of each line."""
    runs = cuts.runs
    ranks = np.empty(len(values), np.intp)
    ranks[np.lexsort((values, runs.owners()))] = runs.places()
    after = np.arange(1, len(values) + 1)
    starts = np.stack((runs.spread(runs.starts), after))
    ends = np.stack((after, runs.spread(runs.ends)))
    return np.stack(
        [
            _range_deviations(values[line], counts[line], ranks[line], starts, ends).sum(axis=0)
            for line in cuts.order
        ]
    )


def _range_deviations(
    values: Counts, counts: Counts, ranks: Indices, starts: Indices, ends: Indices
) -> Counts:
    """Return the deviation from the median within many ranges, by a wavelet matrix.

    Each pass divides the rows by one bit of their rank and follows every range into the part that
    holds its median. What a range leaves behind, it knows to be below or above that median.
    """

    totals = np.zeros((len(values) + 1, 3), np.int64)

    def totals_at_both_ends(chosen: Array) -> tuple[Counts, Counts]:
        """Return the chosen rows, their weight and their sum, up to each start and each end."""
        weights = counts * chosen
        np.cumsum(np.stack((chosen, weights, values * weights), axis=1), axis=0, out=totals[1:])
        first, last = (totals.take(end, axis=0, mode="clip") for end in (starts, ends))
        return first.transpose(2, 0, 1), last.transpose(2, 0, 1)

    before, through = totals_at_both_ends(np.ones(len(values), np.int64))
    _, twice_wanted, deviations = through - before  # the lower half's weight, doubled, is the whole
    for bit in reversed(range(int(ranks.max()).bit_length())):
        is_high = (ranks >> bit) & 1
        before, through = totals_at_both_ends(1 - is_high.astype(np.int64))
        _, twice_low, twice_sum = 2 * (through - before)
        goes_high = twice_low < twice_wanted
        deviations -= np.where(goes_high, twice_sum, 0)
        twice_wanted -= np.where(goes_high, twice_low, 0)
        starts, ends = (
            np.where(goes_high, totals[-1, 0] + end - lows, lows).astype(np.intp)
            for end, lows in ((starts, before[0]), (ends, through[0]))
        )
        order = is_high.astype(np.uint8).argsort(kind="stable")
        values, counts, ranks = values[order], counts[order], ranks[order]
    return deviations - twice_wanted * gather(values, starts)
