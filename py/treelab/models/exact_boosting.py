"""Gradient boosting with exact splits."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.checks import check_choice, check_number, check_share, check_whole
from treelab.engine.boost import Plan
from treelab.engine.inputs import TOLERANCE, Samples
from treelab.engine.learners import Learner
from treelab.engine.losses import (
    BinaryLogLoss,
    ExponentialLoss,
    Loss,
    MultinomialLogLoss,
    SquaredLoss,
)
from treelab.engine.robust_losses import ABSOLUTE_LOSS, HuberLoss, QuantileLoss
from treelab.errors import InputError
from treelab.jobs import Job
from treelab.models.boosting import BoostedClassifier, GradientBoosting
from treelab.models.estimator import Regressor
from treelab.models.folds import deal_folds
from treelab.models.growing import columns_to_draw
from treelab.models.loss_history import HeldOut, HeldOutLoss
from treelab.models.training import Training


@dataclass(kw_only=True, eq=False, repr=False)
class ExactBoosting(GradientBoosting):
    """Friedman's boosting, which tries every cut.

    For trees of k splits, set `max_leaf_nodes=k + 1` and `max_depth=None`. With `cv` folds,
    `predict` stops at the round of lowest cross-validated loss, `n_estimators_`.
    """

    max_depth: int | None = 3
    subsample: float = 1.0
    max_features: int | float | str | None = None
    criterion: str = "friedman_mse"
    cv: Any = None

    @abstractmethod
    def _loss(self, training: Training) -> Loss:
        """Return the loss that `loss` names."""

    def _plan(self, training: Training, seed: int) -> Plan:
        check_choice("criterion", self.criterion, ("friedman_mse", "squared_error"))
        return Plan(
            self._loss(training),
            self.limits(int(training.counts.sum())),
            float(self.learning_rate),
            check_number("subsample", self.subsample, 0, 1, above=True),
            columns_to_draw(self.max_features, training.X.shape[1]),
            seed,
        )

    def _stops_early(self, training: Training) -> bool:
        return self.n_iter_no_change is not None

    def _held_out(self, training: Training, seed: int) -> Job[HeldOut]:
        if self._stops_early(training):
            check_whole("n_iter_no_change", self.n_iter_no_change, 1)
            if self.cv is not None:
                raise InputError(
                    "cv and n_iter_no_change each choose the last round. Set only one."
                )
            return (yield from HeldOut.share_of(training, self.validation_fraction, seed))
        if self.cv is None:
            return HeldOut.nothing_of(training)
        folds = deal_folds(training, training.counts, self.cv, seed)
        return HeldOut.folds(folds) if folds.max() else HeldOut.nothing_of(training)

    def _learner(self, training: Training, weights: Floats) -> Job[Callable[[Samples], Learner]]:
        # Labs that never boost import this module too, and need not wait for the histograms.
        from treelab.engine.histogram_learners import exact_learner

        limits, n_drawn = self.plan_.limits, self.plan_.n_drawn
        n_trees = len(weights) * len(self.init_score_)
        self.max_features_ = n_drawn
        return exact_learner(
            training.predictors, training.counts, training.weights, limits, n_drawn, n_trees
        )

    def _stopping_round(self, errors: Floats, after: int) -> int | None:
        """A round must beat the worst of the `n_iter_no_change` before it, by `tol`."""
        patience, errors = self.n_iter_no_change or 1, self._loss_scale * errors
        for number in range(max(after, patience) + 1, len(errors)):
            if errors[number] + self.tol >= errors[number - patience : number].max():
                return number
        return None

    def _report(self, tested: HeldOutLoss, n_models: int) -> None:
        history, scale = self.history_, self._loss_scale
        self.train_score_ = scale * np.array(history.in_bag)
        if self.plan_.subsample < 1:
            self.oob_scores_ = scale * np.array(history.out_of_bag)
            self.oob_improvement_ = -np.diff(self.oob_scores_, prepend=scale * history.start)
            self.oob_score_ = self.oob_scores_[-1]
        if n_models > 1:
            self.cv_errors_, self.cv_se_ = tested.errors[1:], tested.standard_errors[1:]
            cutoff = self.cv_errors_.min() * (1 + TOLERANCE)
            self.n_estimators_ = int((self.cv_errors_ <= cutoff).argmax()) + 1

    @property
    def _loss_scale(self) -> int:
        """scikit-learn reports the deviance for two classes, which is twice the log loss."""
        return 2 if type(self.plan_.loss) is BinaryLogLoss else 1


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(ExactBoosting, Regressor):
    """Boosting for numbers. `alpha` is the quantile of the "huber" and "quantile" losses."""

    loss: str = "squared_error"
    alpha: float = 0.9

    def _loss(self, training: Training) -> Loss:
        alpha = check_share("alpha", self.alpha)
        losses = {
            "squared_error": SquaredLoss(),
            "absolute_error": ABSOLUTE_LOSS,
            "huber": HuberLoss(alpha),
            "quantile": QuantileLoss(alpha),
        }
        return losses[check_choice("loss", self.loss, losses)]


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(ExactBoosting, BoostedClassifier):
    """Boosting with a Newton step in each leaf, starting from the log-odds."""

    loss: str = "log_loss"
    class_weight: Any = None
    classes: Any = None

    def _loss(self, training: Training) -> Loss:
        assert training.classes is not None
        n_classes = len(training.classes)
        if check_choice("loss", self.loss, ("log_loss", "exponential")) == "log_loss":
            return BinaryLogLoss() if n_classes == 2 else MultinomialLogLoss(n_classes)
        if n_classes != 2:
            raise InputError(f"loss='exponential' is for two classes, but y has {n_classes}.")
        return ExponentialLoss()
