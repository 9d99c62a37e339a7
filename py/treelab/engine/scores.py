"""The gain of every allowed split in a level: numeric cuts, missing values and categories."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.criterion import Criterion, Nodes, whole_weights
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS, CategoricalCuts, Cuts, SortedCuts
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.runs import Runs, gather_lines
from treelab.engine.sorted_indices import SortedIndices
from treelab.engine.stopping import leaves_too_little

FORBIDDEN = -np.inf


class CategoricalScores(NamedTuple):
    """The candidates of the categorical predictors, and the best in each (line, node) pair."""

    cuts: CategoricalCuts
    lines: Indices  # (pairs,)
    gain: Floats  # (candidates,)
    best: Indices  # (pairs,): a position among the candidates


class Scores(NamedTuple):
    """The gain of the cut after each row of each line.

    A categorical predictor's best split stands in the first place of its node's run.
    """

    gain: Floats  # (lines, open rows); FORBIDDEN where there can be no cut
    parent_impurity: Floats  # (nodes,): the impurity, in the units of the node's gains
    missing_left: Flags | None  # (lines, open rows)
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
        nodes = self.nodes
        if not self.predictors.has_categories:
            return self._numeric(nodes, indices.order, indices.ranks)
        assert indices.ranks is not None
        is_categorical = self.predictors.categorical[indices.columns]
        gain = np.full(indices.order.shape, FORBIDDEN)
        missing_left, subsets = np.zeros(gain.shape, bool), None
        if (scanned := ~is_categorical.all(axis=1)).any():
            numeric = self._numeric(nodes, indices.order[scanned], indices.ranks[scanned])
            gain[scanned], parent_impurity = numeric.gain, numeric.parent_impurity
            if numeric.missing_left is not None:
                missing_left[scanned] = numeric.missing_left
        if is_categorical.any():
            subsets, parent_impurity = self._categorical(nodes, indices, is_categorical)
            gain = np.where(nodes.runs.spread(is_categorical), FORBIDDEN, gain)
            gain[subsets.lines, nodes.runs.starts[subsets.cuts.nodes]] = subsets.gain[subsets.best]
        return Scores(gain, parent_impurity, missing_left, subsets)

    def _allowed(self, cuts: Cuts) -> tuple[Floats, Floats]:
        """Return the gains, forbidding any that leave a side too small, and the impurities."""
        nodes = self.nodes
        gain, left_weight, parent_impurity = self.criterion.gains(nodes, cuts, self.count_bits)

        def forbid_under(least: Array | int, left: Array, total: Array) -> None:
            """Forbid the cuts that leave either side less than the least."""
            least = np.broadcast_to(least, total.shape).astype(left.dtype)
            is_short = leaves_too_little(left, cuts.spread(least), cuts.spread(total - least))
            np.putmask(gain, is_short, FORBIDDEN)

        if self.min_share is not None:
            least = np.ceil(self.min_share * nodes.weight * (1 - TOLERANCE))
            forbid_under(least, left_weight, nodes.weight)
        if self.min_leaf == 1 and isinstance(cuts, SortedCuts):
            gain[:, nodes.runs.ends - 1] = FORBIDDEN
        elif self.min_leaf == 1 or nodes.weights is self.counts:
            forbid_under(self.min_leaf, left_weight, nodes.weight)
        else:
            size = nodes.runs.total(self.counts)
            forbid_under(self.min_leaf, cuts.left_sum(self.counts, size), size)
        return gain, parent_impurity

    def _numeric(self, nodes: Nodes, order: Indices, ranks: Array | None) -> Scores:
        gain, parent_impurity = self._allowed(SortedCuts(order, nodes.runs))
        if ranks is None:
            return Scores(gain, parent_impurity, None, None)
        missing_left = None
        if self.predictors.has_missing:
            is_missing = ranks == self.predictors.missing_rank
            missing_left = np.zeros(gain.shape, bool)
            if (has_missing := is_missing.any(axis=1)).any():
                other = self._with_missing_left(nodes, order[has_missing], is_missing[has_missing])
                slack = nodes.runs.spread(TOLERANCE * parent_impurity)
                missing_left[has_missing] = other > gain[has_missing] + slack
                gain[has_missing] = np.where(missing_left[has_missing], other, gain[has_missing])
        is_gap = np.zeros(gain.shape, bool)
        np.not_equal(ranks[:, :-1], ranks[:, 1:], out=is_gap[:, :-1])
        if missing_left is not None:  # "missing against present" again, the other way round
            is_gap[:, nodes.runs.ends - 1] = False
        return Scores(np.where(is_gap, gain, FORBIDDEN), parent_impurity, missing_left, None)

    def _with_missing_left(self, nodes: Nodes, order: Indices, is_missing: Flags) -> Floats:
        """Score the same cuts after rolling each run's missing rows from its end to its start."""
        runs = nodes.runs
        n_missing = runs.spread(runs.count(is_missing))
        starts, places, sizes = runs.spread(runs.starts), runs.places(), runs.spread(runs.sizes)
        rolled = gather_lines(order, starts + (places - n_missing) % sizes)
        gain, _ = self._allowed(SortedCuts(rolled, runs))
        return gather_lines(gain, starts + (places + n_missing) % sizes)

    def _categorical(
        self, nodes: Nodes, indices: SortedIndices, is_categorical: Flags
    ) -> tuple[CategoricalScores, Floats]:
        assert indices.ranks is not None
        lines, pair_nodes = is_categorical.nonzero()
        at = nodes.runs.spread(is_categorical).ravel().nonzero()[0]
        members, ranks = indices.order.ravel()[at], indices.ranks.ravel()[at]
        pair_starts = Runs(nodes.runs.sizes[pair_nodes]).starts
        opens_cell = np.concatenate(([True], ranks[1:] != ranks[:-1]))
        opens_cell[pair_starts] = True
        cells = Runs.starting_at(opens_cell.nonzero()[0], len(members))
        pairs = Runs.starting_at(cells.starts.searchsorted(pair_starts), len(cells))

        keys = self._best_ordering(nodes, members, cells, pairs, pair_nodes)
        try_subsets = self.criterion.needs_subsets
        cuts = CategoricalCuts(members, cells, pairs, pair_nodes, keys, try_subsets)

        gain, parent_impurity = self._allowed(cuts)
        highest = np.maximum.reduceat(gain, cuts.candidates.starts)
        cutoff = highest - TOLERANCE * parent_impurity[pair_nodes]
        best = cuts.candidates.first_where(gain >= cuts.candidates.spread(cutoff))
        return CategoricalScores(cuts, lines, gain, best), parent_impurity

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
