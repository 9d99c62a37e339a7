"""Growing a batch of trees together, one level at a time.

Each node is a run of rows in one long array. A level summarises its nodes, drops the finished
ones, searches the rest for splits, and lays out their children: all the left ones, then all the
right ones. The number of numpy calls follows the depth, not the number of nodes or trees.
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
from treelab.engine.lines import all_lines, drawn_lines
from treelab.engine.runs import Runs
from treelab.engine.scores import Scorer
from treelab.engine.searches import CellSearch, RowSearch, search_of
from treelab.engine.splits import best_gains, choose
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
        self._weights = samples.counts if samples.weights is None else samples.weights
        self._totals = self._roots.total(self._weights)
        self._min_weight = limits.min_weight_fraction_leaf * self._totals
        self._of_roots: RowSearch | CellSearch | None = None

    def grow(self, y: Array, draws: Draws | None = None) -> Job[Trees]:
        """Grow the trees for a response given slot by slot, pausing after each level."""
        levels = []
        for level, slots, _ in self.levels(y, draws):
            levels.append(level)
            yield max(1 - len(slots) / len(y), 0.0)
        return store_trees(levels, self.predictors.categorical, self.limits)

    def levels(self, y: Array, draws: Draws | None) -> Iterator[tuple[Level, Indices, Runs]]:
        """Yield each level from the roots down, with the slots in each of its nodes."""
        rules = StoppingRules(self.limits, self._totals)
        slots, runs = self._slots(y), self._roots
        for depth in count():
            level = self.criterion.summarise(slots["y"], slots["weight"], runs)
            size = level.weight
            if self.samples.weights is not None:
                size = runs.total(self.samples.counts[slots["number"]])
            record = partial(Level, depth, level.weight, level.value, level.impurity, size=size)
            is_open = rules.open_nodes(depth, size, level.impurity)
            if is_open is None:
                yield record(None), slots["number"], runs
                return
            nodes, open_slots = _only(level, slots, is_open)
            numbers = open_slots["number"]
            keys = self._keys(draws, numbers, nodes.runs, depth) if draws else None
            if draws and draws.n_drawn < self.predictors.n_columns:
                search = self._search(open_slots["row"], nodes, keys, draws.n_drawn)
            elif depth == 0 and nodes is level:  # the same in every round of boosting
                search = self._of_roots = self._of_roots or self._search(self.samples.rows, nodes)
            else:
                search = self._search(open_slots["row"], nodes)

            scores = search.score(self._scorer(nodes, numbers))
            best = best_gains(scores)
            gain = best / scores.parent_impurity * nodes.impurity
            has_gain = best > TOLERANCE * scores.parent_impurity
            trees = partial(self._trees, numbers, nodes.runs)
            divides = rules.dividing(is_open, gain, has_gain, trees)
            if not len(dividing := divides.nonzero()[0]):
                yield record(Search(is_open, gain, divides, None)), slots["number"], runs
                return
            chosen = choose(scores, search.columns, np.where(divides, best, np.inf), keys)
            splits, origins, children = search.winners(dividing, chosen[dividing])
            yield record(Search(is_open, gain, divides, splits)), slots["number"], runs
            slots, runs = open_slots.take(origins, mode="clip"), children

    def _slots(self, y: Array) -> Array:
        """Return all that moves with a slot as one record, which costs one gather to move."""
        fields = {
            "y": y,
            "weight": self._weights,
            "row": self.samples.rows,
            "number": np.arange(len(y)),
        }
        layout = np.dtype([(name, field.dtype) for name, field in fields.items()], align=True)
        slots = np.empty(len(y), layout)
        for name, field in fields.items():
            slots[name] = field
        return slots

    def _trees(self, slots: Indices, runs: Runs) -> Indices:
        return self._tree_of_slot[slots[runs.starts]]

    def _scorer(self, nodes: Nodes, slots: Indices) -> Scorer:
        counts = nodes.weights if self.samples.weights is None else self.samples.counts[slots]
        min_leaf, min_share = self.limits.min_samples_leaf, None
        if self.limits.min_weight_fraction_leaf:
            min_share = self._min_weight[self._trees(slots, nodes.runs)] / nodes.weight
        return Scorer(self.predictors, self.criterion, nodes, counts, min_leaf, min_share)

    def _search(
        self, rows: Indices, nodes: Nodes, keys: Keys | None = None, n_drawn: int = 0
    ) -> RowSearch | CellSearch:
        """Return the search of all the predictors, or with `keys` of some drawn at random."""
        predictors, runs = self.predictors, nodes.runs
        if keys is None:
            lines = all_lines(predictors, rows, runs)
        else:
            lines = drawn_lines(predictors, rows, runs, keys, n_drawn)
        return search_of(predictors, lines, rows, runs, nodes.weights)

    def _keys(self, draws: Draws, slots: Indices, runs: Runs, depth: int) -> Keys:
        first = np.minimum.reduceat(slots, runs.starts)
        return draws.node_keys(self._tree_of_slot[first], self.samples.rows[first], depth)


def _only(nodes: Nodes, slots: Array, is_open: Flags) -> tuple[Nodes, Array]:
    """Return the open nodes and their slots."""
    kept = is_open.nonzero()[0]
    if len(kept) == len(is_open):
        return nodes, slots
    runs = Runs(nodes.runs.sizes[kept])
    slots = slots.take(runs.places(nodes.runs.starts[kept]), mode="clip")
    return nodes.only(kept, runs, slots["y"], slots["weight"]), slots


def store_trees(levels: list[Level], categorical: Flags, limits: Limits) -> Trees:
    """Return the trees made of some levels, which may come from several growths."""
    trees = assemble(levels, categorical, limits)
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
