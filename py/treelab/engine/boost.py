"""Boosting several models at once: the whole table's, and one for each fold."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Flags, Floats, Indices, Keys
from treelab.engine.draws import Draws
from treelab.engine.inputs import Limits, Samples, trees_per_batch
from treelab.engine.learners import Grown, Learner
from treelab.engine.losses import Loss, RobustLoss
from treelab.engine.trees import Trees
from treelab.frozen import frozen

MAX_MOVE = 4.0
"""The most that a Newton step may move a score, at a learning rate of 1 or less."""


@frozen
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


class Round(NamedTuple):
    """What a round did."""

    grown: list[Grown]  # one for each group of trees
    loss: Loss  # as it was adapted for this round
    scores: Floats  # (trees in a round, rows): the first model's, afterwards
    is_drawn: Flags | None  # (rows,): the first model's subsample


class Group(NamedTuple):
    """Some of a round's trees, which are grown together."""

    trees: slice
    learner: Learner
    places: Indices | slice  # of its slots, among all the round's (trees, rows)


class Booster:
    """Boosts one model for each line of a (models, rows) matrix of copies."""

    def __init__(
        self,
        y: Array,
        counts: Counts,
        weights: Floats | None,  # (rows,): of one copy
        scores: Floats,  # (models, trees in a round, rows): changed in place
        plan: Plan,
        learner: Callable[[Samples], Learner],
        draws: Callable[[Keys], Draws],
    ) -> None:
        self.y, self.scores, self.plan = y, scores, plan
        self._members, self._weights = counts > 0, counts * (1.0 if weights is None else weights)
        self._flat_scores, self._rate = scores.ravel(), np.array(plan.learning_rate)
        self._draws, self._groups = draws, []
        self._n_trees = scores.size // len(y)
        model_of_tree = np.arange(len(counts)).repeat(scores.shape[1])
        step, learners = trees_per_batch(len(y), plan.n_drawn), {}
        for start in range(0, self._n_trees, step):
            models = model_of_tree[start : start + step]
            if (key := models.tobytes()) not in learners:
                learners[key] = learner(Samples.from_counts(counts[models], weights))
            members, first = self._members[models].ravel(), start * len(y)
            every = slice(first, first + len(members))
            places = every if members.all() else members.nonzero()[0] + first
            self._groups.append(Group(slice(start, start + step), learners[key], places))

    def boost(self, rounds: Indices) -> Iterator[Round | float]:
        """Do the next rounds, yielding each one, and a number to pause within a long one."""
        plan, n_models = self.plan, len(self.scores)
        draw_keys = round_keys(plan.seed, "predictors", rounds, self._n_trees)
        row_keys = round_keys(plan.seed, "subsample", rounds, n_models)
        for number, keys in enumerate(draw_keys):
            drawn = None
            if plan.subsample < 1:
                drawn = subsample(self._members, plan.subsample, row_keys[number])
                drawn = drawn.repeat(self.scores.shape[1], axis=0)
            loss = plan.loss.adapted(self.y, self.scores, self._weights)
            residuals, curvature = loss.gradients(self.y, self.scores)
            grown = []
            for group in self._groups:
                trees, learner, places = group
                is_drawn = None if drawn is None else drawn.ravel()[places]
                own = None if curvature is None else curvature.ravel()[places]
                job = learner.fit(
                    residuals.ravel()[places], own, is_drawn, self._draws(keys[trees])
                )
                grown.append((yield from job))
                self._move(group, grown[-1], loss, is_drawn, curvature is not None)
            yield Round(grown, loss, self.scores[0].copy(), None if drawn is None else drawn[0])

    def store(self, rounds: list[Round]) -> Trees:
        """Return the trees of some rounds, in order of round, then model, then class."""
        return self._groups[0].learner.store([part for each in rounds for part in each.grown])

    def _move(
        self, group: Group, grown: Grown, loss: Loss, is_drawn: Flags | None, is_newton: bool
    ) -> None:
        """Settle a group's steps, and move the scores by them."""
        (trees, learner, places), (_, steps, leaves, _) = group, grown
        if is_newton:  # where the loss is nearly flat, Newton's step goes much too far
            longest = MAX_MOVE / min(self.plan.learning_rate, 1)
            np.maximum(np.minimum(steps, longest), -longest, out=steps)
        elif isinstance(loss, RobustLoss):
            at = slice(None) if is_drawn is None else is_drawn
            errors, models = (self.y - self.scores).ravel()[places], learner.trees + trees.start
            nodes, numbers = np.unique(leaves[at], return_inverse=True)
            steps[nodes] = loss.steps(errors[at], learner.weights[at], numbers, models[at])
        self._flat_scores[places] += (self._rate * steps)[leaves]
