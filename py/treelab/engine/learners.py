"""Boosting's base learners: what grows one round's trees on the residuals."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.assemble import Level, assemble
from treelab.engine.best_first import keep_best_first
from treelab.engine.draws import Draws
from treelab.engine.grow import Grower
from treelab.engine.inputs import Limits, Predictors, Samples
from treelab.engine.predict import Walker
from treelab.engine.runs import Runs
from treelab.engine.squared_error import SquaredError
from treelab.engine.stopping import NodeRules
from treelab.engine.trees import Trees
from treelab.jobs import Job

MIN_CURVATURE = 1e-150


class Grown(NamedTuple):
    """One round's trees, before they are stored. Their nodes are numbered through all of them."""

    record: Any  # what the learner needs to store them
    steps: Floats  # (nodes,): these may be changed in place until then
    leaves: Indices  # (slots,)
    impurity: float  # the largest of the roots'


class Learner(ABC):
    """Grows one tree for each of its samples, round after round."""

    def __init__(self, samples: Samples) -> None:
        self.samples, self.trees = samples, Runs(samples.sizes).owners()
        self.weights: Floats = (
            samples.counts.astype(np.float64) if samples.weights is None else samples.weights
        )

    @abstractmethod
    def fit(
        self, residuals: Floats, curvature: Floats | None, is_drawn: Flags | None, draws: Draws
    ) -> Job[Grown]:
        """Grow trees on the slots that are drawn, with a Newton step in every node."""

    @abstractmethod
    def store(self, rounds: list[Grown]) -> Trees:
        """Return the trees of some rounds in order, with their steps as values."""

    def drawn_weights(self, is_drawn: Flags | None) -> Floats:
        """Return each slot's weight, which is 0 unless it is drawn."""
        return self.weights if is_drawn is None else self.weights * is_drawn


class SortingLearner(Learner):
    """Friedman's trees by the grower that forests use: the curvature sets only the steps."""

    def __init__(self, predictors: Predictors, limits: Limits, samples: Samples) -> None:
        super().__init__(samples)
        self._predictors, self._limits = predictors, limits
        self._grower = Grower(predictors, samples, SquaredError(), limits)

    def fit(
        self, residuals: Floats, curvature: Floats | None, is_drawn: Flags | None, draws: Draws
    ) -> Job[Grown]:
        at = slice(None) if is_drawn is None else is_drawn.nonzero()[0]
        grower = self._grower if isinstance(at, slice) else self._grower_of(at)
        weighted = None if curvature is None else (curvature * self.weights)[at]
        levels, steps, leaves, n_above = [], [], np.empty(len(residuals), np.intp), 0
        for level, slots, runs in grower.levels(residuals[at], draws):
            levels.append(level)
            steps.append(level.value[:, 0])
            if weighted is not None:
                total = np.maximum(runs.total(weighted[slots]), MIN_CURVATURE)
                steps[-1] = steps[-1] * level.weight / total
            if not level.search or np.count_nonzero(level.search.divides) < len(runs):
                leaves[slots] = runs.owners() + n_above
            n_above += len(runs)
            yield 0.0
        if is_drawn is not None or NodeRules(self._limits).can_run_out_of_leaves:
            leaves = self._walk(levels)
        return Grown(levels, np.concatenate(steps), leaves, levels[0].impurity.max())

    def store(self, rounds: list[Grown]) -> Trees:
        trees = self._assemble([level for grown in rounds for level in grown.record])
        trees = replace(trees, value=np.concatenate([grown.steps for grown in rounds])[:, None])
        most = self._limits.max_leaf_nodes
        return keep_best_first(trees, most) if most else trees

    def _grower_of(self, slots: Indices) -> Grower:
        every, sizes = self.samples, np.bincount(self.trees[slots])
        weights = None if every.weights is None else every.weights[slots]
        drawn = Samples(every.rows[slots], every.counts[slots], sizes, weights)
        return Grower(self._predictors, drawn, SquaredError(), self._limits)

    def _walk(self, levels: list[Level]) -> Indices:
        """Return the leaf of every slot, drawn or not, once the splits are settled."""
        trees = self._assemble(levels)
        numbered = replace(trees, value=np.arange(len(trees.value), dtype=np.float64))
        if most := self._limits.max_leaf_nodes:
            numbered = keep_best_first(numbered, most)
        walker = Walker(numbered, self._predictors.X)
        leaves = walker.leaves(numbered.roots[self.trees], self.samples.rows)
        return numbered.value[leaves].astype(np.intp)

    def _assemble(self, levels: list[Level]) -> Trees:
        return assemble(levels, self._predictors.categorical, self._limits)
