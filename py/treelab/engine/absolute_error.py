"""Absolute error: a node predicts its median.

Total deviation from the median is the sum of the upper half of the values less the sum of the
lower half. That is the whole of it for a node; the work is in doing it for every cut at once.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices, float_order, radix_order
from treelab.engine.cells import Cells
from treelab.engine.criterion import Gains, Nodes, whole_weights
from treelab.engine.cuts import CellCuts, Cuts, SortedCuts
from treelab.engine.inputs import TOLERANCE
from treelab.engine.layers import places_by_value
from treelab.engine.runs import Runs
from treelab.engine.squared_error import standardised

RESOLUTION = 2.0**56
"""A node's impurity in the whole-number units in which its cuts are scored."""

MIN_BLOCK = 50_000
"""Pairs are scored a line's worth of rows at a time, to bound memory, or else this many."""


class Rows(NamedTuple):
    """Rows with their distances from their node's median."""

    values: Floats
    counts: Counts
    ranks: Indices  # of the values, within each node

    def at(self, positions: Indices) -> "Rows":
        """Return the rows at some positions."""
        return Rows(self.values[positions], self.counts[positions], self.ranks[positions])


class AbsoluteError:
    """The sum of absolute deviations from the median."""

    needs_subsets = True

    def summarise(self, y: Array, weights: Array, runs: Runs) -> Nodes:
        order, whole = _order_within(runs, y), whole_weights(weights, runs)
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
        ranks = np.empty(len(values), np.intp)
        ranks[_order_within(runs, values)] = runs.places()
        rows = Rows(values, nodes.weights, ranks)
        if isinstance(cuts, CellCuts):
            remaining = _cell_deviations(rows, runs, cuts)
        else:
            remaining = _sorted_deviations(rows, cuts)
        left_weight = cuts.left_sum(nodes.weights, nodes.weight)
        return Gains(np.abs(RESOLUTION - remaining), left_weight, np.full(len(runs), RESOLUTION))

    def ordering_keys(self, nodes: Nodes, cells: Cells, levels: Indices) -> Iterator[Floats]:
        """Order levels by mean, and then by median."""
        values = standardised(nodes, nodes.impurity / nodes.weight)
        yield cells.means(values, levels)
        members, runs = cells.members(levels)
        yield self.summarise(values[members], nodes.weights[members], runs).value[:, 0]


def _order_within(runs: Runs, values: Floats) -> Indices:
    order = float_order(values)
    return order[radix_order(runs.owners()[order])]


def _sorted_deviations(rows: Rows, cuts: SortedCuts) -> Floats:
    """Return the deviation left by the cut after each row of each line."""
    runs = cuts.runs
    after = np.arange(1, runs.length + 1)
    starts = np.stack((runs.spread(runs.starts), after))
    ends = np.stack((after, runs.spread(runs.ends)))
    return np.stack([_range_deviations(rows.at(line), starts, ends).sum(0) for line in cuts.order])


def _cell_deviations(rows: Rows, runs: Runs, cuts: CellCuts) -> Floats:
    """Return the deviation left by each way to divide some cells."""
    blocks = runs.sizes[cuts.nodes].cumsum(dtype=np.int64) // max(runs.length, MIN_BLOCK)
    by_subsets = cuts.n_free > 1
    deviations = np.empty(cuts.candidates.length)
    for _, pairs in places_by_value(2 * blocks.astype(np.intp) + by_subsets):
        some, method = cuts.only(pairs), _of_subsets if by_subsets[pairs[0]] else _of_ordered_cells
        deviations[some.candidates.places(cuts.candidates.starts[pairs])] = method(rows, some)
    return deviations


def _of_ordered_cells(rows: Rows, cuts: CellCuts) -> Floats:
    """Lay out each pair's cells with any free one at both ends, so that every side is a range."""
    pairs, candidates, n_free = cuts.pairs, cuts.candidates, cuts.n_free
    laid_out = Runs(pairs.sizes + n_free)
    n_cells = laid_out.spread(pairs.sizes)
    places = (laid_out.places(-n_free) + n_cells) % n_cells
    members, cells = cuts.cells.members(cuts.order[laid_out.spread(pairs.starts) + places])
    cut, is_free_left = cuts.decoded()
    first = candidates.spread(laid_out.starts + n_free)
    middle = cells.ends[first + cut]
    start = cells.starts[first - is_free_left]
    end = cells.ends[candidates.spread(laid_out.ends - 1) - is_free_left]
    sides = np.stack((start, middle)), np.stack((middle, end))
    deviations: Floats = _range_deviations(rows.at(members), *sides).sum(axis=0)
    return deviations


def _of_subsets(rows: Rows, cuts: CellCuts) -> Floats:
    """Take one candidate of every pair at a time."""
    members, cells = cuts.cells.members(cuts.order)
    runs = Runs(cuts.pairs.total(cells.sizes))
    order = _order_within(runs, rows.values[members])
    (values, counts, _), owners = rows.at(members[order]), cells.owners()[order]

    def deviation(counts: Counts) -> Floats:
        twice_before = 2 * (runs.running_total(counts) - counts)
        twice_lower = np.clip(runs.spread(runs.total(counts)) - twice_before, 0, 2 * counts)
        return runs.total(values * (counts - twice_lower))

    deviations = np.empty(cuts.candidates.length)
    for number in range(cuts.candidates.sizes.max()):
        choices = np.minimum(number, cuts.candidates.sizes - 1)
        left = counts * cuts.goes_left(choices)[owners]
        deviations[cuts.candidates.starts + choices] = deviation(left) + deviation(counts - left)
    return deviations


def _range_deviations(rows: Rows, starts: Indices, ends: Indices) -> Floats:
    """Return the deviation from the median within many ranges, by a wavelet matrix.

    Each pass divides the rows by one bit of their rank and follows every range into the part that
    holds its median. What a range leaves behind, it knows to be below or above that median.
    """
    values, counts, ranks = rows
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
