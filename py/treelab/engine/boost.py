"""Boosting several models at once: the whole table's, and one for each fold."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treelab import chance
from treelab.arrays import Array, Flags, Floats, Indices, Keys
from treelab.engine.assemble import Level
from treelab.engine.draws import Draws
from treelab.engine.grow import Grower
from treelab.engine.inputs import Limits, Predictors, Samples
from treelab.engine.losses import Loss
from treelab.engine.predict import find_leaves
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Trees

FLAT = 1e-150
"""Where a leaf's curvature is below this, the loss has flattened out and no step is taken."""


@dataclass(frozen=True)
class Plan:
    """How to boost."""

    loss: Loss
    limits: Limits
    learning_rate: float
    subsample: float
    n_drawn: int
    seed: int


def round_keys(seed: int, purpose: str, rounds: Indices, n_trees: int) -> Keys:
    """Return (rounds, trees) keys. The first model's do not depend on how many others there are."""
    keys = chance.branch(chance.key(seed, purpose), rounds)
    return chance.branch(keys[:, None], np.arange(n_trees))


def subsample(members: Flags, share: float, keys: Keys) -> Flags:
    """Return (models, rows): a share of each model's rows, drawn without replacement."""
    luck = np.where(members, chance.uniform(keys, members.shape[1]), 2)
    sizes = np.maximum((share * members.sum(axis=1)).astype(np.intp), 1)
    bars = [np.partition(line, size - 1)[size - 1] for line, size in zip(luck, sizes, strict=True)]
    return np.less_equal(luck, np.array(bars)[:, None])


class Booster:
    """Boosts one model for each line of a (models, rows) matrix of members."""

    def __init__(self, predictors: Predictors, y: Array, members: Flags, plan: Plan) -> None:
        self.predictors, self.y, self.members, self.plan = predictors, y, members, plan
        self.start = plan.loss.start(y, members)  # (models, trees in a round)
        self._scores = self.start[..., None].repeat(len(y), axis=2)
        self._grower, self._places = self._grower_for(members)

    def boost(self, rounds: Indices) -> Iterator[list[Level]]:
        """Do the next rounds, yielding the levels of each. `store` makes trees of them."""
        plan = self.plan
        draw_keys = round_keys(plan.seed, "predictors", rounds, self.start.size)
        row_keys = round_keys(plan.seed, "subsample", rounds, len(self.members))
        for draw_key, row_key in zip(draw_keys, row_keys, strict=True):
            if plan.subsample < 1:
                drawn = subsample(self.members, plan.subsample, row_key)
                self._grower, self._places = self._grower_for(drawn)
            yield self._round(Draws(draw_key, plan.n_drawn))

    def store(self, levels: list[Level]) -> Trees:
        """Return the trees of some rounds, in order of round, then model, then class."""
        return self._grower.store(levels)

    def _round(self, draws: Draws) -> list[Level]:
        residuals, curvature = self.plan.loss.slopes(self.y, self._scores)
        residuals = residuals.ravel()[self._places]
        curvature = None if curvature is None else curvature.ravel()[self._places]
        levels, steps = [], np.empty(len(residuals))
        for level, slots, runs in self._grower.levels(residuals, draws):
            if curvature is not None:
                level = _with_newton_steps(level, runs.total(curvature[slots]))
            levels.append(level)
            steps[slots] = runs.spread(level.value[:, 0])

        scores = self._scores.reshape(-1)
        if self.plan.subsample == 1 and self.plan.limits.max_leaf_nodes is None:
            scores[self._places] += self.plan.learning_rate * steps
        else:  # the grower did not see every row into its final leaf
            trees = self.store(levels)
            steps = trees.value[find_leaves(trees, self.predictors.X).ravel(), 0]
            scores += self.plan.learning_rate * steps
        return levels

    def _grower_for(self, members: Flags) -> tuple[Grower, Indices]:
        """Return a grower for these rows, and the place of each of its slots among the scores."""
        per_tree = members.repeat(self.start.shape[1], axis=0)
        samples = Samples.from_counts(per_tree)
        grower = Grower(self.predictors, samples, SquaredError(), self.plan.limits)
        return grower, per_tree.ravel().nonzero()[0]


def _with_newton_steps(level: Level, curvature: Floats) -> Level:
    steps = level.value[:, 0] * level.weight / np.where(curvature > FLAT, curvature, np.inf)
    return level._replace(value=steps[:, None])
