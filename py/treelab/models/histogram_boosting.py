"""Histogram boosting: binned predictors, and splits that take the loss's curvature into account."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from treelab.arrays import Array, Floats
from treelab.checks import check_choice, check_number, check_share, check_whole
from treelab.data.columns import as_label
from treelab.engine.bins import bin_columns
from treelab.engine.boost import Plan, Round
from treelab.engine.histogram_learners import NewtonLearner
from treelab.engine.inputs import TOLERANCE, Samples
from treelab.engine.learners import Learner
from treelab.engine.log_link_losses import GammaLoss, PoissonLoss
from treelab.engine.losses import BinaryLogLoss, Loss, MultinomialLogLoss, SquaredLoss
from treelab.engine.robust_losses import ABSOLUTE_LOSS, QuantileLoss
from treelab.errors import InputError
from treelab.jobs import Job
from treelab.models.boosting import BoostedClassifier, GradientBoosting
from treelab.models.estimator import Regressor
from treelab.models.loss_history import HeldOut, HeldOutLoss
from treelab.models.training import Training

MAX_ROWS_WITHOUT_EARLY_STOPPING = 10_000


@dataclass(kw_only=True, eq=False, repr=False)
class HistGradientBoosting(GradientBoosting):
    """Boosting for large tables. A number is cut only between its `max_bins` bins."""

    max_iter: int = 100
    max_leaf_nodes: int | None = 31
    min_samples_leaf: int | float = 20
    l2_regularization: float = 0.0
    max_features: float = 1.0
    max_bins: int = 255
    categorical_features: Any = "from_dtype"
    early_stopping: bool | str = "auto"
    scoring: str = "loss"
    n_iter_no_change: int = 10
    tol: float = 1e-7

    # Other tree models' settings, which are fixed here.
    n_estimators: ClassVar[Any] = property(lambda self: self.max_iter)  # type: ignore[misc]
    min_samples_split: ClassVar[int] = 2  # type: ignore[misc]
    min_weight_fraction_leaf: ClassVar[float] = 0.0  # type: ignore[misc]
    min_impurity_decrease: ClassVar[float] = 0.0  # type: ignore[misc]

    _rounds_setting = "max_iter"

    def prepare(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        training = super().prepare(X, y, sample_weight)
        schema, matrix = training.schema, training.X.copy()
        levels = list(schema.levels)
        for column in _listed_columns(self.categorical_features, schema.names):
            if not levels[column]:
                x = matrix[:, column]
                values = np.unique(x[~np.isnan(x)])
                levels[column] = tuple(map(as_label, values.tolist()))
                matrix[:, column] = np.where(np.isnan(x), np.nan, values.searchsorted(x))
        return replace(training, schema=replace(schema, levels=tuple(levels)), X=matrix)

    @property
    def n_iter_(self) -> int:
        """The number of rounds, which early stopping may leave short of `max_iter`."""
        return self.n_estimators_

    @abstractmethod
    def _loss(self, training: Training) -> Loss:
        """Return the loss that `loss` names."""

    def _plan(self, training: Training, seed: int) -> Plan:
        check_number("l2_regularization", self.l2_regularization, 0, 1e30)
        check_whole("max_bins", self.max_bins, 2, 255)
        check_choice("early_stopping", self.early_stopping, ("auto", True, False))
        check_choice("scoring", self.scoring, ("loss",))
        check_whole("n_iter_no_change", self.n_iter_no_change, 1)
        share = check_number("max_features", self.max_features, 0, 1, above=True)
        n_drawn = math.ceil(share * training.X.shape[1] * (1 - TOLERANCE))
        limits = self.limits(int(training.counts.sum()))
        return Plan(self._loss(training), limits, float(self.learning_rate), 1.0, n_drawn, seed)

    def _stops_early(self, training: Training) -> bool:
        if self.early_stopping == "auto":
            return bool(training.counts.sum() > MAX_ROWS_WITHOUT_EARLY_STOPPING)
        return bool(self.early_stopping)

    def _held_out(self, training: Training, seed: int) -> Job[HeldOut]:
        if self.validation_fraction is None or not self._stops_early(training):
            return HeldOut.nothing_of(training)
        return (yield from HeldOut.share_of(training, self.validation_fraction, seed))

    def _learner(self, training: Training, weights: Floats) -> Job[Callable[[Samples], Learner]]:
        is_category = training.schema.unordered
        bins = yield from bin_columns(training.X, is_category, weights[0], self.max_bins)
        return partial(NewtonLearner, bins, self.plan_.limits, float(self.l2_regularization))

    def _record(self, rounds: list[Round], y: Array, weights: Floats) -> None:
        if self.do_early_stopping_:
            super()._record(rounds, y, weights)
        else:
            self.history_.skip(len(rounds))

    def _stopping_round(self, errors: Floats, after: int) -> int | None:
        """One of the last `n_iter_no_change` rounds must beat the round before them, by `tol`."""
        scores = self._as_scores(errors if len(errors) else self._training_errors)
        patience = self.n_iter_no_change
        for number in range(max(after + 1, patience), len(scores)):
            reference, *recent = scores[number - patience : number + 1]
            if all(score <= reference + self.tol for score in recent):
                return number
        return None

    def _report(self, tested: HeldOutLoss, n_models: int) -> None:
        self.train_score_ = self._as_scores(
            self._training_errors if self.do_early_stopping_ else []
        )
        self.validation_score_ = self._as_scores(tested.errors[: self.n_estimators_ + 1])

    @property
    def _training_errors(self) -> list[float]:
        return [self.history_.start, *self.history_.in_bag]

    def _as_scores(self, errors: Floats | list[float]) -> Floats:
        """scikit-learn's scores are negative losses, and here it halves the squared error."""
        return np.multiply(errors, -0.5 if type(self.plan_.loss) is SquaredLoss else -1.0)


def _listed_columns(listed: Any, names: tuple[str, ...]) -> list[int]:
    """Return the columns that `categorical_features` gives by name, by number or by a mask."""
    if listed is None or (isinstance(listed, str) and listed == "from_dtype"):
        return []
    items = np.asarray(listed)
    if items.ndim == 1 and items.dtype == bool and len(items) == len(names):
        return items.nonzero()[0].tolist()
    if items.ndim != 1 or items.dtype == bool:
        raise InputError(
            "categorical_features must be 'from_dtype', None, a list of columns' names or numbers, "
            f"or True or False for each of the {len(names)} columns, not {listed!r}."
        )
    numbers = {key: number for number, name in enumerate(names) for key in (number, name)}
    if unknown := [item for item in items.tolist() if item not in numbers]:
        raise InputError(f"categorical_features lists {unknown[0]!r}, which is not a column of X.")
    return [numbers[item] for item in items.tolist()]


@dataclass(kw_only=True, eq=False, repr=False)
class HistGradientBoostingRegressor(HistGradientBoosting, Regressor):
    """Histogram boosting for numbers."""

    loss: str = field(default="squared_error", kw_only=False)
    quantile: float | None = None

    def _loss(self, training: Training) -> Loss:
        losses = {
            "squared_error": SquaredLoss(),
            "absolute_error": ABSOLUTE_LOSS,
            "poisson": PoissonLoss(),
            "gamma": GammaLoss(),
        }
        if check_choice("loss", self.loss, [*losses, "quantile"]) == "quantile":
            return QuantileLoss(check_share("quantile", self.quantile))
        y = training.y[training.counts > 0]
        if self.loss == "gamma" and y.min() <= 0:
            raise InputError(f"loss='gamma' needs every y to be above 0, but one is {y.min():g}.")
        if self.loss == "poisson" and (y.min() < 0 or not y.any()):
            raise InputError("loss='poisson' needs every y to be at least 0, and some above it.")
        return losses[self.loss]


@dataclass(kw_only=True, eq=False, repr=False)
class HistGradientBoostingClassifier(HistGradientBoosting, BoostedClassifier):
    """Histogram boosting with log loss."""

    loss: str = field(default="log_loss", kw_only=False)
    class_weight: Any = None
    classes: Any = None

    def _loss(self, training: Training) -> Loss:
        check_choice("loss", self.loss, ("log_loss",))
        assert training.classes is not None
        n_classes = len(training.classes)
        return (
            BinaryLogLoss() if n_classes == 2 else MultinomialLogLoss(n_classes, is_friedmans=False)
        )
