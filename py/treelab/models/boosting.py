"""Gradient boosting."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.checks import check_number, check_whole
from treelab.data.days import NUMBERS
from treelab.engine.boost import Booster, Plan
from treelab.engine.inputs import TOLERANCE
from treelab.engine.losses import BinaryLogLoss, Loss, MultinomialLogLoss, SquaredLoss
from treelab.engine.predict import Walker
from treelab.engine.quickscorer import Rows
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job
from treelab.models.ensemble import Ensemble, EnsembleClassifier, add_up
from treelab.models.estimator import Regressor, Training, seed_of
from treelab.models.folds import deal_folds
from treelab.models.growing import check_memory, columns_to_draw
from treelab.models.responses import MAX_RESPONSE
from treelab.models.tree import DecisionTree, DecisionTreeRegressor

ROUNDS_IN_THE_FIRST_BATCH = 10
MAX_ROUNDS_IN_A_BATCH = 200
ROWS_IN_A_BATCH = 150_000


class DivergedError(InputError):
    """Each round overshot by more than the last. The rounds before the overflow are kept."""


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting(Ensemble):
    """Small trees, each fitted to what is still wrong and shrunk by `learning_rate`.

    For trees of k splits, set `max_leaf_nodes=k + 1` and `max_depth=None`. With `cv` folds,
    `predict` stops at the round of lowest cross-validated loss, `n_estimators_`.
    """

    learning_rate: float = 0.1
    max_depth: int | None = 3
    subsample: float = 1.0
    max_features: int | float | str | None = None
    cv: Any = None

    def learn(self, training: Training) -> Job[None]:
        n_rounds, plan = check_whole("n_estimators", self.n_estimators, 1), self._plan(training)
        y, folds = training.y, self._folds(training, plan.seed)
        members = np.ones((1, len(y)), bool)
        if folds is not None:
            members = folds != np.arange(-1, folds.max() + 1)[:, None]
        booster = Booster(training.predictors, y, members, plan)
        n_models, per_round = booster.start.shape
        check_memory(n_rounds, per_round, len(y), 1, plan.limits)

        self._adopt(training.schema, training.classes)
        self.plan_, self.init_score_, self.n_estimators_ = plan, booster.start[0], 0
        validation = None if folds is None else HeldOutLoss(training, folds, booster)
        for rounds in _batches(n_rounds, len(y) * booster.start.size):
            levels, done = [], int(rounds[0])
            for grown in booster.boost(rounds):
                if has_diverged := grown[0].impurity.max() > MAX_RESPONSE**2 * len(y) * 1e4:
                    break
                levels += grown
                done += 1
                yield (done - 1) / n_rounds
            if levels:
                trees = booster.store(levels)
                self.batches_.append(trees.take(np.arange(len(trees)) // per_round % n_models == 0))
                self.n_estimators_ = done
                if validation:
                    self.cv_errors_, self.cv_se_ = validation.add(trees)
                    cutoff = self.cv_errors_.min() * (1 + TOLERANCE)
                    self.n_estimators_ = int((self.cv_errors_ <= cutoff).argmax()) + 1
            if has_diverged:
                raise DivergedError(
                    f"Boosting diverged after {done} rounds, because learning_rate="
                    f"{plan.learning_rate:g} overshoots. Use a rate below 2, usually far below."
                )
            yield done / n_rounds

    def _plan(self, training: Training) -> Plan:
        n_rows, n_columns = training.X.shape
        loss: Loss = SquaredLoss()
        if training.classes is not None:
            n_classes = len(training.classes)
            loss = BinaryLogLoss() if n_classes == 2 else MultinomialLogLoss(n_classes)
        return Plan(
            loss,
            self.limits(n_rows),
            check_number("learning_rate", self.learning_rate, 0, 100, above=True),
            check_number("subsample", self.subsample, 0, 1, above=True),
            columns_to_draw(self.max_features, n_columns),
            seed_of(self.random_state),
        )

    def _folds(self, training: Training, seed: int) -> Indices | None:
        if self.cv is None:
            return None
        folds = deal_folds(training, np.ones(len(training.y), np.int64), self.cv, seed)
        return folds if folds.max() else None

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """Yield (rounds, trees in a round, rows) scores for coded rows, a block at a time."""
        rows, total, per_round = Rows(X), self.init_score_[:, None], len(self.init_score_)
        for trees in self.batches_:
            steps = self.plan_.learning_rate * trees.value
            for block in rows.values(trees, steps, per_round):
                scores = add_up(block.reshape(-1, per_round, len(X)), total)
                total = scores[-1]
                yield scores

    def stages(self, X: Floats) -> Iterator[Floats]:
        return map(self.plan_.loss.outputs, self.staged_scores(X))

    def scores(self, X: Floats) -> Floats:
        """Return (trees in a round, rows) scores for coded rows, at the chosen round."""
        remaining = self.n_estimators_
        for block in self.staged_scores(X):
            if remaining <= len(block):
                return block[remaining - 1].astype(np.float64)
            remaining -= len(block)
        return self.init_score_[:, None].repeat(len(X), axis=1)

    def outputs(self, X: Floats) -> Floats:
        return self.plan_.loss.outputs(self.scores(X))

    def estimator(self, round_number: int, class_number: int = 0) -> DecisionTree:
        """Return the tree of one round, counted from 0. It predicts its step before shrinking."""
        tree = self._tree(round_number * len(self.init_score_) + class_number)
        schema = replace(self.schema_, response=NUMBERS)  # a step between dates is not a date
        return DecisionTreeRegressor(**self._tree_settings()).holding(tree, schema, None)

    @property
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the squared error removed by all the trees that predict."""
        used, remaining = [], self.n_estimators_ * len(self.init_score_)
        for trees in self.batches_:
            used.append(trees.take(slice(max(remaining, 0))))
            remaining -= len(trees)
        return self._importances(used)


def _batches(n_rounds: int, rows_in_a_round: int) -> Iterator[Indices]:
    """Yield the rounds of each batch. The first are short, so that there is soon a model to see."""
    start, most = 0, min(max(1, ROWS_IN_A_BATCH // rows_in_a_round), MAX_ROUNDS_IN_A_BATCH)
    while start < n_rounds:
        end = min(start + min(ROUNDS_IN_THE_FIRST_BATCH + 2 * start, most), n_rounds)
        yield np.arange(start, end)
        start = end


class HeldOutLoss:
    """The loss on held-out rows after every round, each row scored by the model that lacks it."""

    def __init__(self, training: Training, folds: Indices, booster: Booster) -> None:
        self._X, self._y, self._plan = training.X, training.y, booster.plan
        self._models, self._shape = folds + 1, booster.start.shape
        self._scores = booster.start[self._models].T
        self._errors, self._spreads = np.zeros(0), np.zeros(0)

    def add(self, trees: Trees) -> tuple[Floats, Floats]:
        """Count more rounds, and return the mean loss and its standard error for all so far."""
        roots = trees.roots.reshape(-1, *self._shape)[:, self._models].swapaxes(1, 2)
        rows = np.broadcast_to(np.arange(len(self._y)), roots.shape).ravel()
        leaves = Walker(trees, self._X).leaves(roots.ravel(), rows)
        steps = self._plan.learning_rate * trees.value[leaves].reshape(roots.shape)
        self._scores = add_up(steps, self._scores)[-1]
        losses = self._plan.loss.of(self._y, steps)
        self._errors = np.append(self._errors, losses.mean(axis=1))
        self._spreads = np.append(self._spreads, losses.std(axis=1) / np.sqrt(len(self._y)))
        return self._errors, self._spreads


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(GradientBoosting, Regressor):
    """Boosting with squared error, starting from the mean."""


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(GradientBoosting, EnsembleClassifier):
    """Boosting with log loss and a Newton step in each leaf, starting from the log-odds."""

    def decision_function(self, X: Any) -> Array:
        """Return the log-odds of the second of two classes, or else a score for each class."""
        scores = self.scores(self.encode(X))
        return scores[0] if len(self.classes_) == 2 else scores.T
