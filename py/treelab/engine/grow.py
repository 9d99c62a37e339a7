"""Growing a batch of trees together, one level at a time.

Each node is a run of rows in one long array. A level summarises its nodes, drops the finished
ones, scores every cut of the rest, and lays out their children: all the left ones, then all the
right ones. The number of numpy calls depends on the depth, not on the number of nodes or trees.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from treelab.arrays import Array, Flags, Indices, Keys
from treelab.engine.assemble import Level, Search, assemble
from treelab.engine.best_first import keep_best_first
from treelab.engine.criterion import Criterion, Nodes
from treelab.engine.draws import Draws
from treelab.engine.inputs import TOLERANCE, Limits, Predictors, Samples
from treelab.engine.runs import Runs, gather
from treelab.engine.scores import Scorer
from treelab.engine.sorted_indices import SortedIndices, partition, sort_by_all, sort_by_drawn
from treelab.engine.splits import best_gains, choose, describe, send_left
from treelab.engine.stopping import StoppingRules
from treelab.engine.trees import Trees
from treelab.jobs import Job


class Grower:
    """Grows one tree for each sample. Boosting reuses it, with a new response in every round."""

    def __init__(
        self, predictors: Predictors, samples: Samples, criterion: Criterion, limits: Limits
    ) -> None:
        self.predictors, self.samples = predictors, samples
        self.criterion, self.limits = criterion, limits
        self._roots = Runs(samples.sizes)
        self._tree_of_slot = self._roots.owners()
        self._root_indices: SortedIndices | None = None
        self._weights = samples.counts if samples.weights is None else samples.weights
        self._totals = self._roots.total(self._weights)
        self._min_weight = limits.min_weight_fraction_leaf * self._totals

    def grow(self, y: Array, draws: Draws | None = None) -> Job[Trees]:
        """Grow the trees for a response given slot by slot, pausing after each level."""
        levels = []
        for level, slots, _ in self.levels(y, draws):
            levels.append(level)
            yield max(1 - len(slots) / len(y), 0.0)
        return store_trees(levels, self.predictors, self.limits)

    def levels(self, y: Array, draws: Draws | None) -> Iterator[tuple[Level, Indices, Runs]]:
        """Yield each level from the roots down, with the slots in each of its nodes."""
        rules = StoppingRules(self.limits, self._totals)
        slots = origins = np.arange(len(y))
        runs, weights, is_weighted = self._roots, self._weights, self.samples.weights is not None
        indices, n_left = None, 0
        for depth in count():
            level = nodes = self.criterion.summarise(y, weights, runs)
            size = runs.total(self.samples.counts[slots]) if is_weighted else level.weight
            record = partial(Level, depth, level.weight, level.value, level.impurity, size=size)
            is_open = rules.open_nodes(depth, size, level.impurity)
            if is_open is None:
                yield record(None), slots, runs
                return
            open_slots = slots
            if not is_open.all():
                nodes, kept = level.only(is_open)
                open_slots, origins = gather(slots, kept), gather(origins, kept)
                n_left = int(kept.searchsorted(n_left))

            rows = gather(self.samples.rows, open_slots)
            keys = None
            if draws is not None:
                keys = partial(self._keys, draws, open_slots, nodes.runs, depth)
            if draws and keys and draws.n_drawn < self.predictors.n_columns:
                indices = sort_by_drawn(self.predictors, rows, nodes.runs, keys(), draws.n_drawn)
            elif indices is not None:
                indices = partition(indices, origins, n_left, nodes.runs)
            else:
                indices = self._first_indices(rows, nodes.runs)

            scores = self._scorer(nodes, open_slots).score(indices)
            best = best_gains(scores, nodes.runs)
            gain = best / scores.parent_impurity * nodes.impurity
            trees = partial(self._trees, open_slots, nodes.runs)
            divides = rules.dividing(
                is_open, gain, best > TOLERANCE * scores.parent_impurity, trees
            )
            cuts = choose(scores, indices, nodes.runs, np.where(divides, best, np.inf), keys)
            splits = describe(self.predictors, rows, indices, scores, cuts)
            goes_left, saw_missing = send_left(self.predictors, rows, nodes, splits)
            yield record(Search(is_open, gain, divides, splits, saw_missing)), slots, runs

            origins, n_left, runs = _children(nodes.runs, goes_left, divides)
            if not len(origins):
                return
            slots = gather(open_slots, origins)
            y, weights = gather(nodes.y, origins), gather(nodes.weights, origins)

    def _trees(self, slots: Indices, runs: Runs) -> Indices:
        return self._tree_of_slot[slots[runs.starts]]

    def _scorer(self, nodes: Nodes, slots: Indices) -> Scorer:
        counts = nodes.weights if self.samples.weights is None else self.samples.counts[slots]
        min_leaf, min_share = self.limits.min_samples_leaf, None
        if self.limits.min_weight_fraction_leaf:
            min_share = self._min_weight[self._trees(slots, nodes.runs)] / nodes.weight
        return Scorer(self.predictors, self.criterion, nodes, counts, min_leaf, min_share)

    def _first_indices(self, rows: Indices, runs: Runs) -> SortedIndices:
        if len(runs) < len(self._roots):
            return sort_by_all(self.predictors, rows, runs)
        if self._root_indices is None:
            self._root_indices = sort_by_all(self.predictors, rows, runs)
        return self._root_indices

    def _keys(self, draws: Draws, slots: Indices, runs: Runs, depth: int) -> Keys:
        first = slots[runs.starts]
        return draws.node_keys(self._tree_of_slot[first], self.samples.rows[first], depth)


def _children(runs: Runs, goes_left: Flags, divides: Flags) -> tuple[Indices, int, Runs]:
    """Return the next level: where its rows were in this one, how many go left, and its runs."""
    goes_right = ~goes_left
    if not divides.all():
        moves = runs.spread(divides)
        goes_left, goes_right = goes_left & moves, goes_right & moves
    left = goes_left.nonzero()[0]
    left_sizes = runs.count(goes_left)
    sizes = np.concatenate((left_sizes[divides], (runs.sizes - left_sizes)[divides]))
    return np.concatenate((left, goes_right.nonzero()[0])), len(left), Runs(sizes)


def store_trees(levels: list[Level], predictors: Predictors, limits: Limits) -> Trees:
    """Return the trees made of some levels, which may come from several growths."""
    trees = assemble(levels, predictors, limits)
    return keep_best_first(trees, limits.max_leaf_nodes) if limits.max_leaf_nodes else trees


def grow_trees(
    predictors: Predictors,
    y: Array,
    samples: Samples,
    criterion: Criterion,
    limits: Limits,
    draws: Draws | None = None,
) -> Job[Trees]:
    """Grow one tree for each sample of a table whose response is y."""
    return Grower(predictors, samples, criterion, limits).grow(y[samples.rows], draws)
