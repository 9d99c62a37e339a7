"""The gain of every allowed split in a level: numeric cuts, missing values and categories."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.cells import Cells
from treelab.engine.criterion import Criterion, Nodes, whole_weights
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS, CellCuts, Cuts, SortedCuts
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.runs import Runs
from treelab.engine.stopping import leaves_too_little

FORBIDDEN = -np.inf


class Scores(NamedTuple):
    """The gain of each candidate."""

    cuts: Cuts
    gain: Floats  # FORBIDDEN where there can be no split
    parent_impurity: Floats  # (nodes,): the impurity, in the units of the node's gains


class Scorer:
    """Scores the splits of some nodes.

    Either side of a split must have `min_leaf` rows, and `min_share` of its node's weight.
    """

    def __init__(
        self,
        predictors: Predictors,
        criterion: Criterion,
        nodes: Nodes,
        counts: Counts,  # (rows,): copies of each row
        min_leaf: int,
        min_share: Floats | None = None,  # (nodes,)
    ) -> None:
        self.predictors, self.criterion = predictors, criterion
        self.counts, self.min_leaf, self.min_share = counts, min_leaf, min_share
        if nodes.weights is not counts:
            whole = whole_weights(nodes.weights, nodes.runs)
            nodes = criterion.summarise(nodes.y, whole, nodes.runs)
        self.nodes = nodes
        self.count_bits = int(nodes.weight.max()).bit_length()

    def score_rows(self, cuts: SortedCuts, is_gap: Flags | None) -> Scores:
        """Score the cuts between sorted rows, given which have a gap if not all do."""
        gain, parent_impurity = self._allowed(cuts)
        if is_gap is not None:
            gain = np.where(is_gap, gain, FORBIDDEN)
        return Scores(cuts, gain, parent_impurity)

    def score_cells(self, cuts: CellCuts) -> Scores:
        """Score the cuts between cells. Missing numbers take the better side: on a tie, right."""
        gain, parent_impurity = self._allowed(cuts)
        if len(pairs := (cuts.n_free == 1).nonzero()[0]):
            thresholds = Runs(cuts.pairs.sizes[pairs] - 1)
            right = 2 * thresholds.places() + thresholds.spread(cuts.candidates.starts[pairs])
            slack = thresholds.spread(TOLERANCE * parent_impurity[cuts.nodes[pairs]])
            gain[np.where(gain[right + 1] > gain[right] + slack, right, right + 1)] = FORBIDDEN
        return Scores(cuts, gain, parent_impurity)

    def cuts_of(self, cells: Cells) -> CellCuts:
        """Return the ways to divide each pair's cells that can hold its best split."""
        pairs, predictors = cells.pairs, self.predictors
        varies, is_categorical = pairs.sizes > 1, predictors.categorical[cells.columns]
        n_free, is_ordered = np.zeros(len(pairs), np.intp), varies & is_categorical
        if predictors.has_missing:
            numeric = (varies & ~is_categorical).nonzero()[0]
            last_ranks = cells.ranks[pairs.ends[numeric] - 1]
            n_free[numeric] = np.isnan(predictors.values_of(cells.columns[numeric], last_ranks))
        if self.criterion.needs_subsets:
            by_subsets = is_ordered & (pairs.sizes <= MAX_LEVELS_FOR_SUBSETS)
            n_free = np.where(by_subsets, pairs.sizes - 1, n_free)
            is_ordered &= ~by_subsets
        cuts = CellCuts(cells, np.arange(pairs.length), pairs, cells.nodes, n_free)
        if is_ordered.any():
            categories = cuts.only(is_ordered.nonzero()[0])
            cuts.order[categories.order] = self._best_order(categories)
        return cuts

    @np.errstate(divide="ignore", invalid="ignore")  # an empty side is scored, then forbidden
    def _allowed(self, cuts: Cuts) -> tuple[Floats, Floats]:
        """Return the gains, forbidding any that leave a side too small, and the impurities."""
        nodes = self.nodes
        gain, left_weight, parent_impurity = self.criterion.gains(nodes, cuts, self.count_bits)

        def keeping(least: Array | int, left: Array, total: Array) -> Floats:
            """Return the gains, forbidding the cuts that leave either side less than the least."""
            most = cuts.spread((total - least).astype(left.dtype))
            if not isinstance(least, int):
                least = cuts.spread(least.astype(left.dtype))
            return np.where(leaves_too_little(left, least, most), FORBIDDEN, gain)

        if self.min_share is not None:
            least = np.ceil(self.min_share * nodes.weight * (1 - TOLERANCE))
            gain = keeping(least, left_weight, nodes.weight)
        if self.min_leaf == 1:
            gain.ravel()[cuts.sending_all_left()] = FORBIDDEN
        elif nodes.weights is self.counts:
            gain = keeping(self.min_leaf, left_weight, nodes.weight)
        else:
            size = nodes.runs.total(self.counts)
            gain = keeping(self.min_leaf, cuts.left_sum(self.counts, size), size)
        return gain, parent_impurity

    def _best_order(self, cuts: CellCuts) -> Indices:
        """Return some categories' cells, in the first ordering that holds each one's best cut."""
        pairs = cuts.pairs
        orders = [
            # Complex numbers sort by pair first. Rounding lets equal means keep their own order.
            cuts.order[(pairs.owners() + 1j * np.rint(keys / TOLERANCE)).argsort(kind="stable")]
            for keys in self.criterion.ordering_keys(self.nodes, cuts.cells, cuts.order)
        ]
        if len(orders) == 1:
            return orders[0]
        best_order, best_gain = orders[0], np.full(len(pairs), FORBIDDEN)
        for order in orders:
            ordered = CellCuts(cuts.cells, order, pairs, cuts.nodes, cuts.n_free)
            gains, parent_impurity = self._allowed(ordered)
            gain = np.maximum.reduceat(gains, pairs.starts)
            is_better = gain > best_gain + TOLERANCE * parent_impurity[cuts.nodes]
            best_gain = np.where(is_better, gain, best_gain)
            best_order = np.where(pairs.spread(is_better), order, best_order)
        return best_order
