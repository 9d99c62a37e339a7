"""Boosting with its loss measured after every round. A run can be left and taken up again."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.boost.spec import PIN, Settings
from treelab.labs.kit.models import counted
from treelab.labs.kit.stages import Follower, n_grown
from treelab.labs.kit.study import Study
from treelab.models.boosting import DivergedError, GradientBoosting


@dataclass(frozen=True)
class BoostingParams:
    """How to boost. A tree's size is its depth, or with `by_splits` its number of splits."""

    rate: float = 0.1
    size: int = 2
    by_splits: bool = False
    subsample: float = 1.0
    rounds: int = 2000
    folds: int | None = None

    def model(self, study: Study) -> GradientBoosting:
        """Return the unfitted model."""
        return study.boosting(
            n_estimators=self.rounds,
            learning_rate=self.rate,
            max_depth=None if self.by_splits else self.size,
            max_leaf_nodes=self.size + 1 if self.by_splits else None,
            subsample=self.subsample,
            cv=self.folds,
        )

    @property
    def label(self) -> str:
        """Words such as "λ = 0.1, depth 2"."""
        size = counted(self.size, "split", "splits") if self.by_splits else f"depth {self.size}"
        share = f", {self.subsample:.0%}" if self.subsample < 1 else ""
        return f"λ = {self.rate:.15g}, {'stumps' if self.size == 1 else size}{share}"


def params_of(settings: Settings) -> BoostingParams:
    """Return how the present curve is boosted."""
    by_splits, share = settings.size_by == "splits", settings.subsample / 100
    return BoostingParams(
        settings.rate, settings.size, by_splits, share, settings.rounds, settings.folds
    )


def pinned_params(settings: Settings, study: Study) -> dict[str, BoostingParams]:
    """Return how each pinned curve is boosted, by its name in the link."""
    present, pins = params_of(settings), {}
    for pin in re.finditer(PIN, settings.pins):
        rate, size_by, size, percent = pin.groups("100")
        params = replace(present, rate=float(rate), subsample=int(percent) / 100)
        params = replace(params, size=int(size), by_splits=size_by == "s")
        needs_folds = params == present or not study.test
        pins[pin[0]] = params if needs_folds else replace(params, folds=None)
    return pins


@dataclass(frozen=True)
class Losses:
    """The mean squared error or log loss after each round so far. Entry 0 is round 1."""

    train: Floats
    test: Floats | None = None
    cv: Floats | None = None
    cv_se: Floats | None = None
    best: int = 0  # the round of lowest CV loss; without folds, the last
    has_overflowed: bool = False
    is_whole: bool = False  # whether no more rounds are to come

    def __len__(self) -> int:
        return len(self.train)

    @property
    def has_diverged(self) -> bool:
        """Whether the rounds have made even the training loss worse."""
        return self.has_overflowed or bool(self.train[-1] > 1.01 * self.train[0] + 1e-20)


class BoostingRun:
    """A model that is being boosted. Its `losses` can be read at any time."""

    def __init__(self, study: Study, params: BoostingParams) -> None:
        self.study, self.params = study, params
        self.model, self.losses = params.model(study), Losses(np.zeros(0))
        self._job = self._boost()

    def advance(self, up_to: int | None = None) -> Job[Losses]:
        """Go on from where the run stopped, to its end or until it has reached some round."""
        try:
            while not self.losses.is_whole and len(self.losses) < (up_to or self.params.rounds):
                # Not `yield from`, which would close the job if this generator were dropped.
                yield next(self._job, 1.0)
        except Exception:
            run_of.cache_clear()  # a job that has failed cannot go on
            raise
        if self.losses.is_whole:
            self._job.close()  # frees the booster's working arrays
        return self.losses

    def _boost(self) -> Job[None]:
        parts = [part for part in (self.study.training, self.study.test) if part]
        follower = Follower(self.model.staged_scores, np.concatenate([part.X for part in parts]))
        try:
            for share in self.model.learn(self.study.training):
                if follower.n_read < n_grown(self.model):
                    self.losses = yield from self._measure(follower)
                yield share
        except DivergedError:
            losses = yield from self._measure(follower)
            self.losses = replace(losses, has_overflowed=True, is_whole=True)

    def _measure(self, follower: Follower) -> Job[Losses]:
        """Return the losses, extended to the rounds that are new."""
        model, training, test = self.model, self.study.training, self.study.test
        loss, n_rows, n_rounds = model.plan_.loss, len(training.y), n_grown(model)
        train_losses = [self.losses.train]
        test_losses = [] if self.losses.test is None else [self.losses.test]
        for _, scores in follower.up_to(n_rounds):
            train_losses.append(loss.of(training.y, scores[..., :n_rows]).mean(axis=1))
            if test:
                test_losses.append(loss.of(test.y, scores[..., n_rows:]).mean(axis=1))
            yield follower.n_read / self.params.rounds
        return Losses(
            train=np.concatenate(train_losses),
            test=np.concatenate(test_losses) if test else None,
            cv=getattr(model, "cv_errors_", None),
            cv_se=getattr(model, "cv_se_", None),
            best=model.n_estimators_,
            is_whole=n_rounds == self.params.rounds,
        )


# The kit's `cached` keeps only finished work, so pinning a growing curve would start it again.
@lru_cache(maxsize=8)
def run_of(study: Study, params: BoostingParams) -> BoostingRun:
    """Return a run, with whatever rounds have been done already."""
    return BoostingRun(study, params)


def boost(study: Study, params: BoostingParams) -> Job[Losses]:
    """Return the losses of a whole run."""
    return run_of(study, params).advance()
