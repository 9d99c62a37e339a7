"""Boosting several models at once: the whole table's, and one for each fold."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treelab import chance
from treelab.arrays import Array, Flags, Floats, Indices, Keys
from treelab.engine import shallow
from treelab.engine.assemble import Level
from treelab.engine.draws import Draws
from treelab.engine.grow import Grower, store_trees
from treelab.engine.inputs import Limits, Predictors, Samples
from treelab.engine.losses import Loss
from treelab.engine.predict import find_leaves
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Trees

Round = tuple[list[Level], Floats]
"""The levels of a round's trees, and (trees, rows): the step that each row takes."""

MAX_MOVE = 4.0
"""The most that a Newton step may move a score, at a learning rate of 1 or less."""

MIN_CURVATURE = 1e-150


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
    draws = np.where(members, chance.uniform(keys, members.shape[1]), 2)
    sizes = np.maximum((share * members.sum(axis=1)).astype(np.intp), 1)
    cutoffs = [
        np.partition(line, size - 1)[size - 1] for line, size in zip(draws, sizes, strict=True)
    ]
    return np.less_equal(draws, np.array(cutoffs)[:, None])


class Booster:
    """Boosts one model for each line of a (models, rows) matrix of members."""

    def __init__(self, predictors: Predictors, y: Array, members: Flags, plan: Plan) -> None:
        self.predictors, self.y, self.members, self.plan = predictors, y, members, plan
        self.start = plan.loss.start(y, members)  # (models, trees in a round)
        self._scores = self.start[..., None].repeat(len(y), axis=2)
        self._shallow = None
        if shallow.suits(predictors, plan.limits, plan.n_drawn):
            self._shallow = shallow.ShallowGrower(predictors, plan.limits)
        self._sample(members)

    def boost(self, rounds: Indices) -> Iterator[list[Level]]:
        """Do the next rounds, yielding the levels of each. `store` makes trees of them."""
        plan, shape = self.plan, (self.start.size, len(self.y))
        draw_keys = round_keys(plan.seed, "predictors", rounds, self.start.size)
        row_keys = round_keys(plan.seed, "subsample", rounds, len(self.members))
        grow = self._grow_shallow if self._shallow else self._grow
        scores = self._scores.reshape(shape)
        for number, keys in enumerate(draw_keys):
            if plan.subsample < 1:
                self._sample(subsample(self.members, plan.subsample, row_keys[number]))
            residuals, curvature = plan.loss.gradients(self.y, self._scores)
            curvature = None if curvature is None else curvature.reshape(shape)
            levels, steps = grow(residuals.reshape(shape), curvature, Draws(keys, plan.n_drawn))
            scores += plan.learning_rate * steps
            yield levels

    def store(self, levels: list[Level]) -> Trees:
        """Return the trees of some rounds, in order of round, then model, then class."""
        return store_trees(levels, self.predictors, self.plan.limits)

    def _sample(self, members: Flags) -> None:
        per_tree = members.repeat(self.start.shape[1], axis=0)
        if self._shallow:
            self._shallow.sample(per_tree)
        else:
            samples = Samples.from_counts(per_tree)
            self._grower = Grower(self.predictors, samples, SquaredError(), self.plan.limits)
            self._places = per_tree.ravel().nonzero()[0]  # of the slots, among (trees, rows)

    def _grow(self, residuals: Floats, curvature: Floats | None, draws: Draws) -> Round:
        levels, steps, places = [], np.zeros(residuals.shape), self._places
        sees_every_leaf = self.plan.subsample == 1 and self.plan.limits.max_leaf_nodes is None
        for level, slots, runs in self._grower.levels(residuals.ravel()[places], draws):
            if curvature is not None:
                level = self._newton(level, runs.total(curvature.ravel()[places[slots]]))
            levels.append(level)
            if sees_every_leaf and _has_leaves(level):
                steps.ravel()[places[slots]] = runs.spread(level.value[:, 0])
        if not sees_every_leaf:
            steps = self._stored_steps(levels)
        return levels, steps

    def _stored_steps(self, levels: list[Level]) -> Floats:
        trees = self.store(levels)
        return trees.value[find_leaves(trees, self.predictors.X), 0]

    def _grow_shallow(self, residuals: Floats, curvature: Floats | None, draws: Draws) -> Round:
        assert self._shallow
        levels, steps, owners = [], np.empty(residuals.shape), []
        for level, nodes in self._shallow.levels(residuals, draws):
            if curvature is not None:
                level = self._newton(level, (curvature[nodes.trees] * nodes.learns).sum(1))
            levels.append(level)
            owners.append(nodes.trees)
            if _has_leaves(level):
                values = level.value.tolist()
                for node, tree in enumerate(nodes.trees.tolist()):
                    np.putmask(steps[tree], nodes.reached[node], values[node])
        most = self.plan.limits.max_leaf_nodes
        if most and np.bincount(np.concatenate(owners)).max() >= 2 * most:
            steps = self._stored_steps(levels)  # some split will not get its turn after all
        return levels, steps

    def _newton(self, level: Level, curvature: Floats) -> Level:
        """Return the level with Newton steps, cut short where the loss is too flat to trust."""
        steps = level.value[:, 0] * level.weight / np.maximum(curvature, MIN_CURVATURE)
        longest = MAX_MOVE / min(self.plan.learning_rate, 1)
        return level._replace(value=np.maximum(np.minimum(steps, longest), -longest)[:, None])


def _has_leaves(level: Level) -> bool:
    return not level.search or sum(level.search.divides.tolist()) < len(level.weight)
