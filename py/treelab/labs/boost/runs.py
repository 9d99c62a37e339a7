"""Boosting with its loss measured after every round. A run can be left and taken up again."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from time import perf_counter

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.boost.params import Boosted, BoostingParams
from treelab.labs.boost.row_losses import cross_validate, row_losses
from treelab.labs.kit.stages import Follower, n_grown
from treelab.labs.kit.study import Study
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.boosting import DivergedError


@frozen
class Losses:
    """The loss after each round so far. Entry 0 is round 1."""

    train: Floats
    test: Floats | None = None
    cv: Floats | None = None
    cv_se: Floats | None = None
    best: int = 0  # the round of lowest CV loss; without folds, the last
    has_diverged: bool = False  # whether the rounds have made even the training loss worse
    has_overflowed: bool = False
    is_whole: bool = False  # whether no more rounds are to come

    def __len__(self) -> int:
        return len(self.train)


class BoostingRun:
    """A model that is being boosted. Its `losses` can be read at any time."""

    def __init__(self, study: Study, params: BoostingParams) -> None:
        self.study, self.params = study, params
        self.model, self.losses = params.model(study), Losses(np.zeros(0))
        self.seconds = 0.0  # spent on fitting, and not on measuring or waiting
        # Gradient boosting grows its folds alongside; the other methods' come afterwards.
        self.awaits_folds = bool(params.folds) and params.method != "gradient"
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

    def add_folds(self) -> Job[Losses]:
        """Give a finished run its CV loss and best round, unless its folds cannot be boosted."""
        with suppress(InputError):  # too few rows, or a fold in which AdaBoost cannot start
            params = replace(self.params, rounds=len(self.losses))
            cv, cv_se = yield from cross_validate(self.study, params)
            self.losses = replace(self.losses, cv=cv, cv_se=cv_se, best=lowest_round(cv))
        self.awaits_folds = False
        return self.losses

    def model_after(self, n_rounds: int) -> Job[Boosted]:
        """Return a model that predicts with its first rounds."""
        yield from self.advance(up_to=n_rounds)
        model = copy(self.model)
        if isinstance(model, AdaBoostClassifier):
            model.estimators_ = model.estimators_[:n_rounds]
        else:
            model.n_estimators_ = n_rounds
        return model

    def _boost(self) -> Job[None]:
        parts = [part for part in (self.study.training, self.study.test) if part]
        X = np.concatenate([part.X for part in parts])
        y = np.concatenate([part.y for part in parts])
        follower = Follower(partial(row_losses, self.model, y), X)
        try:
            for share in self._timed(self.model.learn(self.study.training)):
                if follower.n_read < _n_rounds(self.model):
                    self.losses = yield from self._measure(follower)
                yield share
        except DivergedError:
            losses = yield from self._measure(follower)
            self.losses = replace(losses, has_diverged=True, has_overflowed=True)
        self.losses = replace(self.losses, is_whole=True)  # though it may have ended early

    def _timed(self, job: Job[None]) -> Iterator[float]:
        began = perf_counter()
        for share in job:
            self.seconds += perf_counter() - began
            yield share
            began = perf_counter()

    def _measure(self, follower: Follower) -> Job[Losses]:
        """Return the losses, extended to the rounds that are new."""
        model, n_rows, n_rounds = self.model, len(self.study.training.y), _n_rounds(self.model)
        train_losses = [self.losses.train]
        test_losses = [] if self.losses.test is None else [self.losses.test]
        for _, losses in follower.up_to(n_rounds):
            train_losses.append(losses[:, :n_rows].mean(axis=1))
            if self.study.test:
                test_losses.append(losses[:, n_rows:].mean(axis=1))
            yield follower.n_read / self.params.rounds
        train = np.concatenate(train_losses)
        # AdaBoost's error rate is not the loss that it lowers, so a rise there says nothing.
        can_diverge = self.params.method != "adaboost"
        return Losses(
            train=train,
            test=np.concatenate(test_losses) if test_losses else None,
            cv=getattr(model, "cv_errors_", None),
            cv_se=getattr(model, "cv_se_", None),
            best=getattr(model, "n_estimators_", n_rounds),
            has_diverged=can_diverge and bool(train[-1] > 1.01 * train[0] + 1e-20),
            is_whole=n_rounds == self.params.rounds,
        )


def lowest_round(losses: Floats) -> int:
    """Return the first round with the lowest loss, whatever rounding has done to a tie."""
    return int((losses <= losses.min() * (1 + TOLERANCE)).argmax()) + 1


def _n_rounds(model: Boosted) -> int:
    if isinstance(model, AdaBoostClassifier):
        return len(vars(model).get("estimators_", ()))
    return n_grown(model)


# The kit's `cached` keeps only finished work, so pinning a growing curve would start it again.
@lru_cache(maxsize=8)
def run_of(study: Study, params: BoostingParams) -> BoostingRun:
    """Return a run, with whatever rounds have been done already."""
    return BoostingRun(study, params)
