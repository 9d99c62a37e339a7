"""The gain of every allowed split in a level: numeric cuts, missing values and categories."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.criterion import Criterion, Nodes, whole_weights
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS, CategoricalCuts, Cuts, SortedCuts
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.runs import Runs, flat, gather
from treelab.engine.sorted_indices import SortedIndices
from treelab.engine.stopping import leaves_too_little

FORBIDDEN = -np.inf


class CategoricalScores(NamedTuple):
    """The candidates of the categorical predictors, and the best in each (line, node) pair."""

    cuts: CategoricalCuts
    lines: Indices  # (pairs,)
    gain: Floats  # (candidates,)
    best: Indices  # (pairs,): a position among the candidates
    cell_starts: Indices  # (cells,): flat positions among the sorted rows


class Missing(NamedTuple):
    """The missing values, which end each run of the sorted rows."""

    sizes: Indices  # (lines, nodes)
    goes_left: Flags  # (lines, open rows): their better side at each cut


class Scores(NamedTuple):
    """The gain of the cut after each row of each line.

    A categorical predictor's best split stands in the first place of its node's run.
    """

    gain: Floats  # (lines, open rows); FORBIDDEN where there can be no cut
    parent_impurity: Floats  # (nodes,): the impurity, in the units of the node's gains
    missing: Missing | None
    categorical: CategoricalScores | None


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

    @np.errstate(divide="ignore", invalid="ignore")  # an empty side is scored, then forbidden
    def score(self, indices: SortedIndices) -> Scores:
        """Return the gain of every candidate."""
        runs, order, ranks = self.nodes.runs, indices.order, indices.ranks
        if ranks is None:
            return Scores(*self._allowed(SortedCuts(order, runs)), None, None)
        ends_cell = np.empty(ranks.shape, bool)
        np.not_equal(ranks.ravel()[:-1], ranks.ravel()[1:], out=ends_cell.ravel()[:-1])
        is_gap, categorical, missing = ends_cell, None, None
        gain, parent_impurity = self._allowed(SortedCuts(order, runs))
        if self.predictors.has_missing:
            missing = self._missing(order, ranks, gain, parent_impurity)
        if self.predictors.has_categories:
            every = np.arange(len(order))[:, None] + np.zeros(len(runs), np.intp)
            is_categorical = self.predictors.categorical[
                every if indices.columns is None else indices.columns
            ]
            if is_categorical.any():
                categorical = self._categorical(order, ends_cell, is_categorical)
                is_gap = ends_cell > runs.spread(is_categorical)
        gain = np.where(is_gap, gain, FORBIDDEN)
        if categorical:
            first = categorical.cell_starts[categorical.cuts.pairs.starts]
            gain.ravel()[first] = categorical.gain[categorical.best]
        return Scores(gain, parent_impurity, missing, categorical)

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
        if self.min_leaf == 1 and isinstance(cuts, SortedCuts):
            gain.ravel()[flat(nodes.runs.ends - 1, *gain.shape).ravel()] = FORBIDDEN
        elif self.min_leaf == 1 or nodes.weights is self.counts:
            gain = keeping(self.min_leaf, left_weight, nodes.weight)
        else:
            size = nodes.runs.total(self.counts)
            gain = keeping(self.min_leaf, cuts.left_sum(self.counts, size), size)
        return gain, parent_impurity

    def _missing(self, order: Indices, ranks: Array, gain: Floats, impurity: Floats) -> Missing:
        """Find the cuts that gain more with the missing values on the left, and raise `gain`."""
        runs, length = self.nodes.runs, order.shape[1]
        is_missing = ranks == self.predictors.missing_rank
        sizes = Runs(np.tile(runs.sizes, len(order))).count(is_missing.ravel())
        sizes, goes_left = sizes.reshape(len(order), -1), np.zeros(gain.shape, bool)
        if (lines := sizes.any(axis=1)).any():
            # Score the same cuts after rolling each run's missing rows from its end to its start.
            n_missing, is_missing = runs.spread(sizes[lines]), is_missing[lines]
            rolled_to = (
                np.arange(length) + n_missing - np.where(is_missing, runs.spread(runs.sizes), 0)
            )
            rolled_to = flat(rolled_to, *rolled_to.shape)
            rolled = np.empty(rolled_to.shape, np.intp)
            rolled.ravel()[rolled_to] = order[lines]
            other = gather(self._allowed(SortedCuts(rolled, runs))[0], rolled_to)
            is_better = (other > gain[lines] + runs.spread(TOLERANCE * impurity)) & ~is_missing
            goes_left[lines], gain[lines] = is_better, np.where(is_better, other, gain[lines])
        return Missing(sizes, goes_left)

    def _categorical(
        self, order: Indices, ends_cell: Flags, is_categorical: Flags
    ) -> CategoricalScores:
        nodes = self.nodes
        lines, pair_nodes = np.divmod(is_categorical.ravel().nonzero()[0], len(nodes.runs))
        pair_rows = Runs(nodes.runs.sizes[pair_nodes])
        at = pair_rows.places(lines * order.shape[1] + nodes.runs.starts[pair_nodes])
        members, is_last = gather(order, at), gather(ends_cell, at)
        is_last[pair_rows.ends - 1] = True
        cells = Runs(np.diff(is_last.nonzero()[0], prepend=-1))
        pairs = Runs(pair_rows.count(is_last))

        keys = self._best_ordering(nodes, members, cells, pairs, pair_nodes)
        try_subsets = self.criterion.needs_subsets
        cuts = CategoricalCuts(members, cells, pairs, pair_nodes, keys, try_subsets)

        gain, parent_impurity = self._allowed(cuts)
        highest = np.maximum.reduceat(gain, cuts.candidates.starts)
        cutoff = highest - TOLERANCE * parent_impurity[pair_nodes]
        best = cuts.candidates.first_where(gain >= cuts.candidates.spread(cutoff))
        return CategoricalScores(cuts, lines, gain, best, at[cells.starts])

    def _best_ordering(
        self, nodes: Nodes, members: Indices, cells: Runs, pairs: Runs, pair_nodes: Indices
    ) -> Floats:
        """Return each cell's key, in the first of the orderings that holds its pair's best cut."""
        # Rounded, so that levels with equal means keep their own order.
        orderings = (
            np.rint(keys / TOLERANCE)
            for keys in self.criterion.ordering_keys(nodes, members, cells)
        )
        if not self.criterion.needs_subsets:
            return next(orderings)
        best_keys, best_gain = np.zeros(len(cells)), np.full(len(pairs), FORBIDDEN)
        if pairs.sizes.max() <= MAX_LEVELS_FOR_SUBSETS:  # every subset is tried, in any order
            return best_keys
        for keys in orderings:
            cuts = CategoricalCuts(members, cells, pairs, pair_nodes, keys, try_subsets=False)
            gains, parent_impurity = self._allowed(cuts)
            gain = np.maximum.reduceat(gains, cuts.candidates.starts)
            is_better = gain > best_gain + TOLERANCE * parent_impurity[pair_nodes]
            best_gain = np.where(is_better, gain, best_gain)
            best_keys = np.where(pairs.spread(is_better), keys, best_keys)
        return best_keys
