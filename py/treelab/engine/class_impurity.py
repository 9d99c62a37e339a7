"""The three criteria for classes. A node predicts the share of each class."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.cells import Cells
from treelab.engine.criterion import Gains, Nodes
from treelab.engine.cuts import MAX_ORDERINGS, Cuts
from treelab.engine.runs import Runs, gather
from treelab.frozen import frozen

TINY = 1e-300
"""Stands for a weight of 0 in a divisor or a logarithm, where the result is multiplied by 0."""


@frozen
class ClassImpurity(ABC):
    """What the criteria for classes share: all three are functions of the class counts."""

    n_classes: int

    @property
    def needs_subsets(self) -> bool:
        return self.n_classes > 2

    @staticmethod
    @abstractmethod
    def of_tallies(tallies: Floats) -> Floats:
        """Return the impurity, summed over rows, for (classes, ...) counts of rows."""

    @abstractmethod
    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        """Score every candidate."""

    def summarise(self, y: Array, weights: Array, runs: Runs) -> Nodes:
        cells = y * len(runs) + runs.owners()
        tallies = np.bincount(cells, weights, self.n_classes * len(runs)).astype(np.float64)
        tallies = tallies.reshape(self.n_classes, -1)
        weight = tallies.sum(axis=0)
        shares = np.ascontiguousarray((tallies / weight).T)
        weight = weight.astype(weights.dtype)
        return Nodes(runs, y, weights, weight, shares, self.of_tallies(tallies))

    def ordering_keys(self, nodes: Nodes, cells: Cells, levels: Indices) -> Iterator[Floats]:
        """Order levels by the share of the second of two classes, or of each commonest in turn."""
        chosen = np.ones((1, len(nodes.runs)), np.intp)  # (orderings, nodes)
        if self.needs_subsets:
            chosen = (-nodes.value.T.round(12)).argsort(axis=0, kind="stable")[:MAX_ORDERINGS]
        for classes in chosen:
            is_chosen = np.where(nodes.y == nodes.runs.spread(classes), 1.0, 0.0)
            yield cells.means(is_chosen, levels)

    def _left_counts(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Iterator[Counts]:
        """Yield the rows left of each candidate: all of them, then those of class 1, 2 and so on.

        Several counts share one 64-bit word, and so one pass through the rows.
        """
        per_word = 63 // count_bits
        for first in range(0, self.n_classes, per_word):
            shifts = np.arange(min(per_word, self.n_classes - first), dtype=np.int64) * count_bits
            word_of_class = np.zeros(self.n_classes, np.int64)
            word_of_class[first : first + per_word] = 1 << shifts
            if first == 0:
                word_of_class |= 1
            words = word_of_class[nodes.y] * nodes.weights
            left = cuts.left_sum(words, nodes.runs.total(words))
            for shift in shifts:
                yield (left >> shift if shift else left) & ((1 << count_bits) - 1)

    def _sides(
        self, nodes: Nodes, cuts: Cuts, left_weight: Counts, lefts: Iterator[Counts]
    ) -> Iterator[tuple[Counts, Counts]]:
        """Yield each class's rows to the left and to the right of each candidate."""
        tallies = np.rint(nodes.value.T * nodes.weight).astype(np.int64)
        others = left_weight
        for left, tally in zip(lefts, tallies[1:], strict=True):
            yield left, cuts.spread(tally) - left
            others = others - left
        yield others, cuts.spread(tallies[0]) - others


class Gini(ClassImpurity):
    """The chance that two rows drawn from a node differ in class."""

    @staticmethod
    def of_tallies(tallies: Floats) -> Floats:
        weight = tallies.sum(axis=0)
        return (tallies * (weight - tallies)).sum(axis=0) / np.maximum(weight, TINY)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        """Gini is the squared error of the class indicators, whose residuals sum to zero."""
        lefts = self._left_counts(nodes, cuts, count_bits)
        left_weight = next(lefts).astype(np.float64)
        if self.n_classes == 1:
            return Gains(np.zeros_like(left_weight), left_weight, nodes.impurity)
        excesses = (
            left.astype(np.float64) - left_weight * cuts.spread(share)
            for left, share in zip(lefts, nodes.value.T[1:], strict=True)
        )
        together = next(excesses)
        gain = together * together
        parent_impurity = nodes.impurity / nodes.weight
        if self.n_classes == 2:  # the first class mirrors the second
            parent_impurity /= 2
        else:
            for excess in excesses:
                gain += excess * excess
                together += excess
            gain += together * together
        gain /= left_weight * (cuts.spread(nodes.weight.astype(np.float64)) - left_weight)
        return Gains(gain, left_weight, parent_impurity)


class Entropy(ClassImpurity):
    """The bits needed to name a row's class."""

    @staticmethod
    def of_tallies(tallies: Floats) -> Floats:
        return _n_log_n(tallies.sum(axis=0)) - _n_log_n(tallies).sum(axis=0)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        most = int(nodes.weight.max())
        table = _n_log_n(np.arange(most + 1.0)) if most <= len(nodes.y) * 4 else None

        def n_log_n(left: Counts, right: Counts) -> Floats:
            if table is None:
                return _n_log_n(left) + _n_log_n(right)
            return gather(table, left.astype(np.intp)) + gather(table, right.astype(np.intp))

        lefts = self._left_counts(nodes, cuts, count_bits)
        left_weight = next(lefts)
        remaining = n_log_n(left_weight, cuts.spread(nodes.weight) - left_weight)
        for left, right in self._sides(nodes, cuts, left_weight, lefts):
            remaining -= n_log_n(left, right)
        return Gains(np.abs(cuts.spread(nodes.impurity) - remaining), left_weight, nodes.impurity)


class Misclassification(ClassImpurity):
    """The rows outside a node's commonest class."""

    @staticmethod
    def of_tallies(tallies: Floats) -> Floats:
        return tallies.sum(axis=0) - tallies.max(axis=0)

    def gains(self, nodes: Nodes, cuts: Cuts, count_bits: int) -> Gains:
        lefts = self._left_counts(nodes, cuts, count_bits)
        left_weight = next(lefts)
        most_left = most_right = np.zeros_like(left_weight)
        for left, right in self._sides(nodes, cuts, left_weight, lefts):
            most_left, most_right = np.maximum(most_left, left), np.maximum(most_right, right)
        gain = most_left + most_right - cuts.spread(nodes.weight - nodes.impurity)
        return Gains(gain, left_weight, nodes.impurity)


def _n_log_n(n: Array) -> Floats:
    return n * np.log2(np.maximum(n, TINY))
