"""Absolute error: a node predicts its median.

Total deviation from the median is the sum of the upper half of the values less the sum of the
lower half. That is the whole of it for a node; the work is in doing it for every cut at once.
"""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.criterion import Gains, Nodes, cell_means, whole_weights
from treelab.engine.cuts import CategoricalCuts, Cuts, SortedCuts
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import Runs
from treelab.engine.squared_error import standardised

RESOLUTION = 2.0**56
"""A node's impurity in the whole-number units in which its cuts are scored."""


class AbsoluteError:
    """The sum of absolute deviations from the median."""

    needs_subsets = True

    def summarise(self, y: Array, weights: Array, runs: Runs) -> Nodes:
        order, whole = np.lexsort((y, runs.owners())), whole_weights(weights, runs)
        total = runs.spread(runs.total(whole))
        past_half = (2 * runs.running_total(whole[order]) - total) / total
        lower = y[order[runs.first_where(past_half >= -TOLERANCE)]]
        upper = y[order[runs.first_where(past_half > TOLERANCE)]]
        impurity = runs.total(np.abs(y - runs.spread(lower)) * weights)
        median = (lower + upper) / 2
        return Nodes(runs, y, weights, runs.total(weights), median[:, None], impurity)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        runs = nodes.runs
        values = (nodes.y - runs.spread(nodes.value[:, 0])) / runs.spread(nodes.impurity)
        values *= RESOLUTION
        if isinstance(cuts, CategoricalCuts):
            remaining = _categorical_deviations(values, nodes.weights, cuts)
        else:
            remaining = _sorted_deviations(values, nodes.weights, cuts)
        left_weight = cuts.left_sum(nodes.weights, nodes.weight)
        return Gains(np.abs(RESOLUTION - remaining), left_weight, np.full(len(runs), RESOLUTION))

    def ordering_keys(self, nodes: Nodes, members: Indices, cells: Runs) -> Iterator[Floats]:
        """Order levels by mean, and then by median."""
        values = standardised(nodes, nodes.impurity / nodes.weight)
        yield cell_means(values, nodes, members, cells)
        yield self.summarise(values[members], nodes.weights[members], cells).value[:, 0]


def _categorical_deviations(values: Floats, counts: Counts, cuts: CategoricalCuts) -> Floats:
    """Return the deviation left by each candidate, taking one candidate of every pair at a time."""
    runs = Runs(cuts.pairs.total(cuts.cells.sizes))
    order = np.lexsort((values[cuts.members], runs.owners()))
    members, cells = cuts.members[order], cuts.cells.owners()[order]
    values, counts = values[members], counts[members]

    def deviation(counts: Counts) -> Floats:
        twice_before = 2 * (runs.running_total(counts) - counts)
        twice_lower = np.clip(runs.spread(runs.total(counts)) - twice_before, 0, 2 * counts)
        return runs.total(values * (counts - twice_lower))

    deviations = np.empty(cuts.candidates.ends[-1])
    for number in range(cuts.candidates.sizes.max()):
        choices = np.minimum(number, cuts.candidates.sizes - 1)
        left = counts * cuts.cells_left(choices)[cells]
        deviations[cuts.candidates.starts + choices] = deviation(left) + deviation(counts - left)
    return deviations


def _sorted_deviations(values: Floats, counts: Counts, cuts: SortedCuts) -> Floats:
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
    values: Floats, counts: Counts, ranks: Indices, starts: Indices, ends: Indices
) -> Floats:
    """Return the deviation from the median within many ranges, by a wavelet matrix.

    Each pass divides the rows by one bit of their rank and follows every range into the part that
    holds its median. What a range leaves behind, it knows to be below or above that median.
    """
    totals = np.zeros((len(values) + 1, 3), np.int64)
    moments = np.rint(values * counts).astype(np.int64)

    def totals_at_both_ends(chosen: Array) -> tuple[Counts, Counts]:
        """Return the chosen rows, their weight and their sum, up to each start and each end."""
        np.cumsum(np.stack((chosen, counts * chosen, moments * chosen), 1), 0, out=totals[1:])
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
        values, counts, moments, ranks = values[order], counts[order], moments[order], ranks[order]
    return deviations - twice_wanted * values.take(starts, mode="clip")
