"""Growing one regression tree from histograms, a node at a time.

Only the smaller of two children is ever summed: the other is what is left of their parent. With a
bin for each value and no regularisation, the tree is the exact grower's.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from treelab.arrays import Floats, Indices, Keys
from treelab.engine.bins import Bins
from treelab.engine.histogram_splits import Regularisation, Splitter
from treelab.engine.histogram_tree import Node, goes_left
from treelab.engine.histograms import MAX_SUM, Counter, Histogram, Scale
from treelab.engine.inputs import TOLERANCE, Limits
from treelab.engine.stopping import NodeRules

MAX_CANCELLATION = 1e-6
"""A difference that is less than this share of its terms has too few digits left to be used."""

MAX_CELLS_WITHOUT_A_PAUSE = 20_000
"""A tree on no more (predictor, row) pairs than this is too quick to be worth interrupting."""

_UNDERFLOW = 1e-161  # a deviation this small has a square of zero, but must still be allowed for

_total = np.add.reduce


class HistogramGrower:
    """Grows one tree after another on a sample of a table, whose rows it numbers from 0.

    `precision` is how closely gains must be known, as a share of their node's impurity.
    """

    def __init__(
        self,
        bins: Bins,
        rows: Indices,
        counts: Floats,
        limits: Limits,
        regularisation: Regularisation,
        precision: float,
    ) -> None:
        self.counter, self._bins, self._precision = Counter(bins, rows), bins, precision
        self._rules, self._max_nodes = (
            NodeRules(limits),
            2 * (limits.max_leaf_nodes or len(rows)) - 1,
        )
        self._counts, self._has_copies = counts, bool((counts != 1).any())
        self._pauses = len(rows) * len(bins.columns) > MAX_CELLS_WITHOUT_A_PAUSE
        # Where a word has bits to spare for the count, one pass over the rows gives both sums.
        size = int(counts.sum())
        self._count_step = 2 ** size.bit_length()
        if 2 * math.sqrt(size) * self._count_step / MAX_SUM > precision:
            self._count_step = 0
        min_leaf, count_mask = limits.min_samples_leaf, self._count_step - 1
        self._splitter = Splitter(bins, min_leaf, regularisation, size, count_mask)

    def grow(
        self,
        y: Floats,
        weights: Floats | None,  # of all a row's copies; None is their count
        rows: Indices,  # those to learn from
        key: Callable[[Node], Keys],
        n_drawn: int,
        nodes: list[Node],
    ) -> Iterator[float]:
        """Add a tree's nodes to a list, numbering them as they are born."""
        self._y, self._is_weighted = y, weights is not None
        self._weights = self._counts if weights is None and self._has_copies else weights
        root, count, rules = self._measured(rows, 0), self.counter.count, self._rules
        root.number = len(nodes)
        nodes.append(root)
        born = [(root, count(rows, self._words))] if root.is_open else []
        waiting: list[tuple[Node, Histogram]] = []
        while True:
            for node, histogram in born:
                self._splitter.search(node, histogram, key, n_drawn)
                if node.cut and rules.gains_enough(node.gain, root.weight):
                    waiting.append((node, histogram))
            if not waiting:
                return
            parent, histogram = waiting.pop(_best(waiting) if rules.can_run_out_of_leaves else -1)
            smaller, larger = self._divide(parent)
            left, right = parent.children
            left.number, right.number = len(nodes), len(nodes) + 1
            nodes += parent.children
            if len(nodes) - root.number == self._max_nodes:
                return
            born = []
            if smaller.is_open or larger.is_open:
                born = self._counted(smaller, larger, parent, histogram)
            if self._pauses:
                yield 0.0

    def _counted(
        self, smaller: Node, larger: Node, parent: Node, above: Histogram
    ) -> list[tuple[Node, Histogram]]:
        """Return those of two children that may split, with their histograms."""
        count, words = self.counter.count, self._words
        if not (larger.is_open and larger.scale is smaller.scale is parent.scale):
            return [(node, count(node.rows, words)) for node in (smaller, larger) if node.is_open]
        part = count(smaller.rows, words)
        rest = larger, list(map(np.subtract, above, part))
        return [(smaller, part), rest] if smaller.is_open else [rest]

    def _divide(self, parent: Node) -> tuple[Node, Node]:
        """Split a leaf, and return its child with fewer rows, then the other."""
        assert parent.cut
        rows, codes = parent.rows, self.counter.codes[parent.cut.column]
        is_every = rows is self.counter.every
        is_left = goes_left(parent.cut, codes if is_every else codes[rows], self._bins)
        left, right = is_left.nonzero()[0], (~is_left).nonzero()[0]
        if not is_every:
            left, right = rows[left], rows[right]
        fewer, more = (left, right) if len(left) <= len(right) else (right, left)

        size = int(_total(self._counts[fewer])) if self._has_copies else len(fewer)
        deviations = weighted = self._deviations[fewer]
        weight = float(size)
        if self._weights is not None:
            weights = self._weights[fewer]
            weight, weighted = float(_total(weights)), deviations * weights
        total, squares = float(_total(weighted)), float(_total(weighted * deviations))
        smaller = self._child(parent, fewer, size, weight, total, squares)
        size, weight = parent.size - size, parent.weight - weight
        larger = self._child(
            parent, more, size, weight, parent.total - total, parent.squares - squares
        )
        parent.children = (smaller, larger) if fewer is left else (larger, smaller)
        return smaller, larger

    def _child(
        self, parent: Node, rows: Indices, size: int, weight: float, total: float, squares: float
    ) -> Node:
        """Return a child on its parent's scale, unless that is too coarse for it."""
        depth, scale = parent.depth + 1, parent.scale
        impurity = squares - total * total / weight if weight > scale.min_weight else 0.0
        if len(rows) == 1:  # which is common once boosting chases single points
            only, weights = rows.item(0), self._weights
            weight = 1.0 if weights is None else weights.item(only)
            scale = Scale(self._y.item(only), 0.0, None, 0.0, 0.0)
            return Node(rows, depth, size, weight, 0.0, 0.0, 0.0, scale, is_open=False)
        if impurity <= scale.min_impurity:
            return self._measured(rows, depth)
        is_open = self._rules.may_split(depth, size, impurity)
        return Node(rows, depth, size, weight, total, squares, impurity, scale, is_open)

    def _measured(self, rows: Indices, depth: int) -> Node:
        """Return a node with a scale of its own."""
        at = slice(None) if rows is self.counter.every else rows
        size = int(_total(self._counts[at])) if self._has_copies else len(rows)
        weights = None if self._weights is None else self._weights[at]
        weight = float(size if weights is None else _total(weights))
        # Measuring from one of the node's own values leaves a constant node exactly pure.
        anchor = self._y.item(rows.item(0))
        deviations = self._y[at] - anchor
        shift = float(_total(deviations if weights is None else deviations * weights)) / weight
        deviations -= shift
        weighted = deviations if weights is None else deviations * weights
        impurity = float(_total(weighted * deviations))

        scale = self._scale(anchor + shift, size, weight, impurity)
        if is_open := self._rules.may_split(depth, size, impurity):
            self._write(at, depth, deviations, self._whole_numbers(at, weighted, weights, scale))
        return Node(rows, depth, size, weight, 0.0, impurity, impurity, scale, is_open)

    def _scale(self, mean: float, size: int, weight: float, impurity: float) -> Scale:
        # No sum of deviations is larger than √(RSS × weight), by Cauchy and Schwarz.
        unit = (math.sqrt(impurity) * math.sqrt(weight) + _UNDERFLOW * weight) / MAX_SUM
        error = unit * (self._count_step or 1) / self._precision * math.sqrt(size / weight)
        return Scale(
            mean,
            unit,
            weight / MAX_SUM if self._is_weighted else None,
            MAX_CANCELLATION * weight,
            max(MAX_CANCELLATION * impurity, error * error),
        )

    def _whole_numbers(
        self, at: Indices | slice, weighted: Floats, weights: Floats | None, scale: Scale
    ) -> list[Floats]:
        """Return what some rows add to each line of a histogram."""
        words, last, unit = [], weighted, scale.unit
        if weights is not None and scale.weight_unit:
            words, last, unit = [np.rint(weighted * (1 / unit))], weights, scale.weight_unit
        last = np.rint(last * (1 / (unit * (self._count_step or 1))))
        if not self._count_step:
            return [*words, last, self._counts[at].copy()]
        last *= float(self._count_step)
        last += self._counts[at]
        return [*words, last]

    def _write(
        self, at: Indices | slice, depth: int, deviations: Floats, words: list[Floats]
    ) -> None:
        """Keep each row's deviation and whole numbers, on the scale of its node."""
        if isinstance(at, slice):
            self._deviations, self._words = deviations, words
            return
        if not depth:
            self._deviations, *self._words = np.empty((1 + len(words), len(self._y)))
        for kept, new in zip((self._deviations, *self._words), (deviations, *words), strict=True):
            kept[at] = new


def _best(waiting: list[tuple[Node, Histogram]]) -> int:
    """Return the place of the leaf that gains most, and the oldest among ties."""
    gains = [node.gain for node, _ in waiting]
    cutoff = max(gains) * (1 - TOLERANCE)
    tied = [place for place, gain in enumerate(gains) if gain >= cutoff]
    return min(tied, key=lambda place: waiting[place][0].number)
