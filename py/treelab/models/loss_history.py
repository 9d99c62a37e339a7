"""Boosting's loss after each round: on its own rows, and on rows that are held out."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.checks import check_share
from treelab.engine.boost import Plan
from treelab.engine.inputs import TOLERANCE
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job
from treelab.models.ensemble import add_up
from treelab.models.folds import deal_folds
from treelab.models.training import Training


class HeldOut(NamedTuple):
    """How the rows are shared among some models. The first is the one that is kept."""

    members: Flags  # (models, rows): those that each learns from
    tests: Indices  # (rows,): the model that each row tests, or −1

    @classmethod
    def nothing_of(cls, training: Training) -> "HeldOut":
        """Return one model of all the rows."""
        return cls(training.counts[None] > 0, np.full(len(training.y), -1))

    @classmethod
    def folds(cls, folds: Indices) -> "HeldOut":
        """Return a model of all the rows, and then one without each fold."""
        tests = np.where(folds < 0, -1, folds + 1)
        return cls((tests != np.arange(tests.max() + 1)[:, None]) & (folds >= 0), tests)

    @classmethod
    def share_of(cls, training: Training, share: Any, seed: int) -> Job["HeldOut"]:
        """Return one model that lacks a share of each class. Copies of a row stay on one side."""
        share = check_share("validation_fraction", share)
        for name in ("predictors", "groups"):  # each takes a while on a large table
            getattr(training, name)
            yield 0.0
        # With a fold for each case, the folds number the cases in a random order, class by class.
        places = deal_folds(training, training.counts, max(len(training.y), 2), seed)
        n_cases = int(places.max()) + 1
        n_held = int(np.ceil(share * n_cases * (1 - TOLERANCE)))
        if n_held == n_cases:
            raise InputError(
                f"validation_fraction={share:g} holds out all {n_cases} different rows, "
                "and leaves none to learn from."
            )
        evenly_spaced = ((np.arange(n_held) + 0.5) * (n_cases / n_held)).astype(np.intp)
        is_held = np.isin(places, evenly_spaced)
        return cls(((places >= 0) & ~is_held)[None], np.where(is_held, 0, -1))


@dataclass
class TrainingLoss:
    """The mean loss on each round's subsample, and on the rows that it left out."""

    in_bag: list[float] = field(default_factory=list)
    out_of_bag: list[float] = field(default_factory=list)
    start: float = np.nan  # before any round, on all the rows, or those that the first left out

    def add(self, losses: Floats, weights: Floats, subsamples: list[Flags | None]) -> None:
        """Count more rounds, given (rounds, rows) losses."""
        is_drawn = np.array([[True]] * len(losses) if subsamples[0] is None else subsamples)
        self.in_bag += mean(losses, weights * is_drawn).tolist()
        self.out_of_bag += mean(losses, weights * ~is_drawn).tolist()

    def skip(self, n_rounds: int) -> None:
        """Count rounds that were not measured."""
        self.in_bag += [np.nan] * n_rounds
        self.out_of_bag += [np.nan] * n_rounds

    def cut(self, n_rounds: int) -> None:
        """Forget all but the first rounds."""
        del self.in_bag[n_rounds:], self.out_of_bag[n_rounds:]


def mean(losses: Floats, weights: Floats) -> Floats:
    """Return the weighted mean along the last axis, or NaN if nothing has weight."""
    total = weights.sum(axis=-1)
    means: Floats = (losses * weights).sum(axis=-1) / np.where(total, total, np.nan)
    return means


class HeldOutLoss:
    """The loss on held-out rows, each scored by the model that lacks it. Entry 0 is the start's."""

    def __init__(self, training: Training, held_out: HeldOut, start: Floats, plan: Plan) -> None:
        rows = (held_out.tests >= 0).nonzero()[0]
        self._X, self._y, self._plan = training.X[rows], training.y[rows], plan
        self._models, self._shape = held_out.tests[rows], start.shape
        self._shares = training.row_weights[rows] / (training.row_weights[rows].sum() or 1)
        self._counts, self._scores = training.counts[rows], start[self._models].T
        self.errors, self.standard_errors = np.zeros(0), np.zeros(0)
        if len(rows):
            self._measure(self._scores[None])

    def add(self, trees: Trees) -> None:
        """Count more rounds."""
        if not len(self._y):
            return
        roots = trees.roots.reshape(-1, *self._shape)[:, self._models].swapaxes(1, 2)
        rows = np.broadcast_to(np.arange(len(self._y)), roots.shape).ravel()
        leaves = Walker(trees, self._X).leaves(roots.ravel(), rows)
        steps = self._plan.learning_rate * trees.value[leaves].reshape(roots.shape)
        scores = add_up(steps, self._scores)
        self._scores = scores[-1]
        self._measure(scores)

    def _measure(self, scores: Floats) -> None:
        losses = self._plan.loss.of(self._y, scores)
        errors = (losses * self._shares).sum(axis=1)
        variances = np.square((losses - errors[:, None]) * self._shares) / self._counts
        self.errors = np.append(self.errors, errors)
        self.standard_errors = np.append(self.standard_errors, np.sqrt(variances.sum(axis=1)))
