"""Finding a node's best split in its histogram."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treelab.arrays import FLOAT, Counts, Flags, Floats, Indices, Keys
from treelab.engine.bins import Bins
from treelab.engine.draws import draw_columns, precedence
from treelab.engine.histogram_tree import Cut, Node
from treelab.engine.histograms import Histogram
from treelab.engine.inputs import TOLERANCE
from treelab.engine.squared_error import squared_gain, weight_products
from treelab.engine.stopping import leaves_too_little

FORBIDDEN = -1.0

# An empty side is given a trace of weight, so that its cut gains nothing, and not 0 / 0.
_EMPTY_LEFT, _EMPTY_RIGHT = np.array(1e-30), 1 + 1e-15

_KEY_OF_RARE = 0.5  # the other levels' keys are whole numbers, and 0 is the node's mean

Sides = tuple[Floats, float, Floats, Flags | None]
"""Each cut's weight on the left, their node's, n_left × n_right, and which leave too little."""


@dataclass(frozen=True, slots=True)
class Regularisation:
    """What holds back a side or a level of little weight."""

    l2: float = 0.0  # as if each leaf had this much more weight, with a response of zero
    min_weight: float = 0.0  # of either side
    rare: int = 0  # a level of fewer rows is rare; the others are shrunk by this much weight


class Splitter:
    """Finds the best of the cuts that leave `min_leaf` rows on either side."""

    def __init__(
        self,
        bins: Bins,
        min_leaf: int,
        regularisation: Regularisation,
        n_rows: int,
        count_mask: int,
    ) -> None:
        self._n_rows = n_rows
        self._of_all_rows: Sides | None = None  # the same at every root, unless weights change
        self._count_mask = np.array(count_mask, np.int64)  # the bits of a sum that count rows
        self._bins, self._min_leaf, self._regularisation = bins, min_leaf, regularisation

    def search(
        self, node: Node, histogram: Histogram, key: Callable[[Node], Keys], n_drawn: int
    ) -> None:
        """Give a node its highest gain, and that cut unless the gain is no more than rounding.

        Among ties a random column wins, and then its lowest cut.
        """
        bins, scale, l2 = self._bins, node.scale, self._regularisation.l2
        # Gains below are per unit of weight, and in the units of the histogram.
        unit, weight = scale.unit / (scale.weight_unit or 1), node.weight + 2 * l2
        slack = TOLERANCE * (node.impurity / unit / unit / weight)
        cost = 0.0
        if l2:  # of a second leaf's penalty
            cost = (node.mean * node.weight / weight / unit) ** 2 * l2 / (node.weight + l2)

        ordered, order, missing_left = histogram, None, None
        if bins.has_categories:
            order, within_rare = self._order_of_levels(node, histogram)
            ordered = [line.copy() for line in histogram]
            for line in ordered:
                line[bins.level_cells] = line[order]
        left = list(map(np.add.accumulate, ordered))
        if bins.has_open_cuts:
            left = self._with_missing_left(left, ordered)
        gain = self._gain(node, left, ordered)
        if order is not None:
            gain[within_rare] = FORBIDDEN
        if bins.has_open_cuts:
            gain, missing_left = self._better_sides(gain, left[-1], slack)
        if n_drawn < len(bins.columns):
            is_passed_over = np.ones(len(bins.columns), bool)
            is_passed_over[draw_columns(key(node), n_drawn, len(bins.columns))] = False
            gain[is_passed_over[bins.column_of]] = FORBIDDEN

        best = gain.item(gain.argmax())
        if best - cost <= slack:
            node.gain = min(best, 0.0)
            return
        tied = (gain >= best - slack).nonzero()[0]
        cell = tied.item(0)
        if len(tied) > 1 and bins.column_of.item(cell) != bins.column_of.item(tied.item(-1)):
            cell = tied.item(precedence(key(node), bins.column_of[tied]).argmin())
        node.gain = (best - cost) * weight * unit * unit
        node.cut = self._cut(cell, histogram[-1], order, missing_left)

    def _gain(self, node: Node, left: Histogram, histogram: Histogram) -> Floats:
        """Return the gains of the cuts with these sums on their left."""
        scale, l2 = node.scale, self._regularisation.l2
        if node.size == self._n_rows and not (scale.weight_unit or self._bins.has_categories):
            sides = self._of_all_rows = self._of_all_rows or self._sides(node, left, histogram)
        else:
            sides = self._sides(node, left, histogram)
        left_weight, weight, products, is_short = sides
        left_sum, total = left[0].astype(FLOAT), float(-histogram[0].item(-1))
        if l2:
            more_sum = -l2 * scale.centre / scale.unit
            left_sum += more_sum
            total += 2 * more_sum
        if l2 or node.total:  # or else the sums are distances from this node's own mean already
            left_sum -= left_weight * (total / weight)
        gain = squared_gain(left_sum, products)
        if is_short is not None:
            gain[is_short] = FORBIDDEN
        return gain

    def _sides(self, node: Node, left: Histogram, histogram: Histogram) -> Sides:
        weight_unit, l2, is_short = node.scale.weight_unit, self._regularisation.l2, None
        left_weight, weight = (left[-1] & self._count_mask).astype(FLOAT), float(node.size)
        if self._min_leaf > 1 or l2 or weight_unit:
            is_short = leaves_too_little(left_weight, self._min_leaf, weight - self._min_leaf)
        if is_short is not None and weight_unit:
            left_weight, weight = left[1].astype(FLOAT), float(-histogram[1].item(-1))
            least = self._regularisation.min_weight / weight_unit
            is_short |= leaves_too_little(left_weight, least, weight - least)
        more_weight = l2 / (weight_unit or 1)
        left_weight += more_weight or _EMPTY_LEFT
        weight += 2 * more_weight
        return left_weight, weight, weight_products(left_weight, weight * _EMPTY_RIGHT), is_short

    def _with_missing_left(self, left: Histogram, histogram: Histogram) -> Histogram:
        """Return the sums on the left, and then those of the open cuts with their missing rows."""
        cuts, missing = self._bins.open_cuts, self._bins.their_missing
        return [
            np.concatenate((sums, sums[cuts] + line[missing]))
            for sums, line in zip(left, histogram, strict=True)
        ]

    def _better_sides(self, gain: Floats, n_left: Counts, slack: float) -> tuple[Floats, Indices]:
        """Return each cut's better gain, and the cuts that get it with missing numbers left."""
        cuts, n_cells = self._bins.open_cuts, self._bins.n_cells
        gain, other = gain[:n_cells], gain[n_cells:]
        # With nothing else on the left, it would be "present against missing" again.
        better = ((other > gain[cuts] + slack) & (n_left[cuts] != 0)).nonzero()[0]
        missing_left = cuts[better]
        gain[missing_left] = other[better]
        return gain, missing_left

    def _order_of_levels(self, node: Node, histogram: Histogram) -> tuple[Indices, Indices]:
        """Return each category's cells by mean, the empty ones last; and the cuts to forbid.

        Rare levels tell too little. They stay together, as if they had the node's own mean.
        """
        cells, scale, rare = self._bins.level_cells, node.scale, self._regularisation.rare
        sizes, columns = histogram[-1][cells] & self._count_mask, self._bins.column_of[cells]
        weights = histogram[1][cells] * scale.weight_unit if scale.weight_unit else sizes
        surplus = histogram[0][cells] * scale.unit - weights * (node.total / node.weight)
        # Rounded, so that levels with equal means keep their own order.
        spread = node.impurity**0.5 / node.weight**0.5
        keys = np.rint(surplus / (weights + (rare or _EMPTY_LEFT)) / (TOLERANCE * spread))
        keys[sizes < rare] = _KEY_OF_RARE
        keys[sizes == 0] = np.inf
        order = np.lexsort((keys, columns))
        is_rare = keys[order] == _KEY_OF_RARE
        return cells[order], cells[:-1][is_rare[:-1] & is_rare[1:]]

    def _cut(
        self, cell: int, counts: Counts, order: Indices | None, missing_left: Indices | None
    ) -> Cut:
        """Return the cut after a cell, given a line that is zero just where a bin is empty."""
        column = self._bins.column_of.item(cell)
        start, missing = self._bins.starts.item(column), self._bins.closing.item(column) - 1
        saw_missing = counts.item(missing) != 0
        if order is not None and self._bins.categorical[column]:
            first = self._bins.level_cells.searchsorted(start)
            seen = order[first : first + np.count_nonzero(counts[start : missing + 1])] - start
            is_left = np.arange(len(seen)) <= cell - start
            return Cut(column, 0, 0, False, saw_missing, (seen, is_left))
        following = cell + 1
        while not counts.item(following):
            following += 1
        goes_left = missing_left is not None and cell in missing_left
        return Cut(column, cell - start, following - start, goes_left, saw_missing)
