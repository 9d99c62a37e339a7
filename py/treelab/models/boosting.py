"""Gradient boosting: the rounds that every kind goes through."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from treelab.arrays import Array, Floats, Indices, Keys
from treelab.checks import check_choice, check_number, check_whole
from treelab.data.days import NUMBERS
from treelab.data.schema import Schema
from treelab.engine.boost import Booster, Plan, Round
from treelab.engine.draws import Draws
from treelab.engine.inputs import Samples
from treelab.engine.leaf_values import leaf_values
from treelab.engine.learners import Learner
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.ensemble import Ensemble, EnsembleClassifier, add_up, single_trees
from treelab.models.estimator import seed_of
from treelab.models.growing import check_memory, draws_for
from treelab.models.loss_history import HeldOut, HeldOutLoss, TrainingLoss, mean
from treelab.models.responses import MAX_RESPONSE
from treelab.models.training import Training
from treelab.models.tree import DecisionTree, DecisionTreeRegressor

ROUNDS_IN_THE_FIRST_BATCH, CELLS_IN_THE_FIRST_BATCH = 3, 300_000
MAX_ROUNDS_IN_A_BATCH = 200
MAX_ROUNDS_PAST_A_STOP = 25
ROWS_IN_A_BATCH = 150_000


class DivergedError(InputError):
    """Each round overshot by more than the last. The rounds before the overflow are kept."""


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting(Ensemble):
    """Small trees, each fitted to what is still wrong and shrunk by `learning_rate`."""

    loss: str = ""
    learning_rate: float = 0.1
    validation_fraction: float | None = 0.1
    n_iter_no_change: int | None = None
    tol: float = 1e-4
    warm_start: bool = False
    verbose: int = 0

    takes_weights = True
    if TYPE_CHECKING:  # fitted parts, which are not fields
        plan_: Plan = field(init=False)
        init_score_: Floats = field(init=False)
    _rounds_setting: ClassVar[str] = "n_estimators"

    def learn(self, training: Training) -> Job[None]:
        n_rounds = check_whole(self._rounds_setting, getattr(self, self._rounds_setting), 1)
        self._check_settings()
        training = training.with_class_weight(self._class_weight)
        earlier = copy(self) if self.warm_start and vars(self).get("batches_") else None
        is_drawn = not isinstance(self.random_state, int | np.integer)
        seed = earlier.plan_.seed if earlier and is_drawn else seed_of(self.random_state)
        plan = self._plan(training, seed)
        held_out = yield from self._held_out(training, plan.seed)
        weights = held_out.members * training.row_weights  # (models, rows)
        start = plan.loss.start(training.y, weights)  # (models, trees in a round)
        check_memory(n_rounds, start.shape[1], len(training.y), 1, plan.limits)
        if earlier:
            earlier._check_warm_start(training, plan, n_rounds, len(start))
            start = earlier.init_score_[None]
        scores = start[..., None].repeat(len(training.y), axis=2)
        plan = replace(plan, loss=plan.loss.adapted(training.y, scores[:1], weights[:1]))

        self._adopt(training.schema, training.classes)
        self.plan_, self.init_score_, self.n_estimators_ = plan, start[0], 0
        self.history_, self.do_early_stopping_ = TrainingLoss(), self._stops_early(training)
        tested = HeldOutLoss(training, held_out, start, plan)
        if earlier:
            yield from self._resume(earlier, training, scores[0], tested)
        counts = held_out.members * training.counts
        learner = yield from scale_progress(self._learner(training, weights), 0, 0)
        draws: Callable[[Keys], Draws] = partial(Draws, n_drawn=plan.n_drawn)
        if training.copies is not None:
            draws = partial(draws_for, n_drawn=plan.n_drawn, counts=training.counts)
        booster = Booster(
            training.y,
            counts,
            training.weights,
            scores,
            plan,
            learner,
            draws,
        )
        yield from self._boost(booster, weights[0], tested, n_rounds)

    def _boost(
        self, booster: Booster, weights: Floats, tested: HeldOutLoss, n_rounds: int
    ) -> Job[None]:
        """Do the rounds, and keep them a batch at a time."""
        most = min(ROWS_IN_A_BATCH // booster.scores.size, MAX_ROUNDS_IN_A_BATCH)
        most = max(1, min(most, MAX_ROUNDS_PAST_A_STOP) if self.do_early_stopping_ else most)
        too_large = MAX_RESPONSE**2 * weights.sum() * 1e4
        n_cells = booster.scores.size * len(self.schema_.names)
        first = min(max(CELLS_IN_THE_FIRST_BATCH // n_cells, 1), ROUNDS_IN_THE_FIRST_BATCH)
        for rounds in _batches(self.n_estimators_, n_rounds, first, most):
            finished: list[Round] = []
            done, has_diverged = int(rounds[0]), False
            for grown in booster.boost(rounds):
                if isinstance(grown, Round):
                    if has_diverged := grown.grown[0].impurity > too_large:
                        break
                    finished.append(grown)
                    done += 1
                yield max(done - 1, int(rounds[0])) / n_rounds
            if finished:
                self._record(finished, booster.y, weights)
                if self._keep(booster.store(finished), tested, len(booster.scores)):
                    break
            if has_diverged:
                rate = self.plan_.learning_rate
                raise DivergedError(
                    f"Boosting diverged after {done} rounds, because learning_rate={rate:g} "
                    "overshoots. Use a rate below 2, usually far below."
                )
            yield done / n_rounds
        else:
            return
        yield 1.0

    def _record(self, rounds: list[Round], y: Array, weights: Floats) -> None:
        """Note the training loss after some rounds, all at once unless their losses differ."""
        if not self.history_.in_bag:
            losses = self.plan_.loss.of(y, self.init_score_[:, None].repeat(len(y), 1))
            drawn = rounds[0].is_drawn
            self.history_.start = mean(
                losses, weights if drawn is None else weights * ~drawn
            ).item()
        for _, group in groupby(rounds, lambda each: id(each.loss)):
            alike = list(group)
            losses = alike[0].loss.of(y, np.array([each.scores for each in alike]))
            self.history_.add(losses, weights, [each.is_drawn for each in alike])

    def _keep(self, trees: Trees, tested: HeldOutLoss, n_models: int) -> bool:
        """Keep the first model's trees of a batch, and return whether it is time to stop."""
        per_round, before = len(self.init_score_), self._n_rounds_grown
        tested.add(trees)
        if n_models > 1:
            trees = trees.take(np.arange(len(trees)) // per_round % n_models == 0)
        last = self._stopping_round(tested.errors, before) if self.do_early_stopping_ else None
        if last:
            trees = trees.take(slice((last - before) * per_round))
            self.history_.cut(last)
        self.batches_.append(trees)
        self.n_estimators_ = before + len(trees) // per_round
        if self.verbose:
            print(f"Boosted {self.n_estimators_:,} rounds.")
        self._report(tested, n_models)
        return last is not None

    def _check_settings(self) -> None:
        check_number("learning_rate", self.learning_rate, 0, 100, above=True)
        check_number("tol", self.tol, 0)
        check_choice("warm_start", self.warm_start, (False, True))
        if not isinstance(self.verbose, bool):
            check_whole("verbose", self.verbose, 0)

    def _check_warm_start(
        self, training: Training, plan: Plan, n_rounds: int, n_models: int
    ) -> None:
        def kinds(model_plan: Plan, schema: Schema, classes: Array | None) -> dict[str, object]:
            return {
                "X's columns or their levels": (schema.names, schema.levels, schema.ordered),
                "y's classes": None if classes is None else classes.tolist(),
                "the loss": type(model_plan.loss),
            }

        old = kinds(self.plan_, self.schema_, self._classes)
        new = kinds(plan, training.schema, training.classes)
        if changed := [name for name in old if old[name] != new[name]]:
            fault = f"adds rounds to the same model, but {changed[0]} changed"
        elif n_models > 1:
            fault = "cannot go on with cv, because the folds' trees are not kept"
        elif n_rounds < self._n_rounds_grown:
            fault = f"cannot go back from {self._n_rounds_grown} rounds to {n_rounds}"
        else:
            return
        raise InputError(f"warm_start {fault}. Set warm_start=False to begin again.")

    def _resume(
        self, earlier: "GradientBoosting", training: Training, scores: Floats, tested: HeldOutLoss
    ) -> Job[None]:
        """Take over an earlier fit's rounds. Their steps stay as they were, at any new rate."""
        ratio = earlier.plan_.learning_rate / self.plan_.learning_rate
        self.batches_ = [replace(trees, value=ratio * trees.value) for trees in earlier.batches_]
        self.n_estimators_, self.history_ = self._n_rounds_grown, deepcopy(earlier.history_)
        for trees in self.batches_:
            tested.add(trees)
            yield 0.0
        self._report(tested, 1)
        for block in self.staged_scores(training.X):
            scores[:] = block[-1]
            yield 0.0

    @property
    def _n_rounds_grown(self) -> int:
        return sum(map(len, self.batches_)) // len(self.init_score_)

    @abstractmethod
    def _stops_early(self, training: Training) -> bool:
        """Return whether rounds that no longer help end the fit."""

    @abstractmethod
    def _plan(self, training: Training, seed: int) -> Plan:
        """Return the checked settings."""

    @abstractmethod
    def _held_out(self, training: Training, seed: int) -> Job[HeldOut]:
        """Return the rows that each model learns from, and those that test it."""

    @abstractmethod
    def _learner(self, training: Training, weights: Floats) -> Job[Callable[[Samples], Learner]]:
        """Return what grows the trees, given (models, rows) weights."""

    @abstractmethod
    def _stopping_round(self, errors: Floats, after: int) -> int | None:
        """Return the first round after this one at which to stop. Error 0 is before any round."""

    @abstractmethod
    def _report(self, tested: HeldOutLoss, n_models: int) -> None:
        """Set the attributes that tell of the losses so far."""

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """Yield (rounds, trees in a round, rows) scores for coded rows, a block at a time."""
        total, per_round = self.init_score_[:, None], len(self.init_score_)
        for block in leaf_values(X, self.batches_, self.steps, per_round):
            scores = add_up(block.reshape(-1, per_round, len(X)), total)
            total = scores[-1]
            yield scores

    def steps(self, trees: Trees) -> Floats:
        """Return (nodes, 1): what each node adds to its score."""
        return self.plan_.learning_rate * trees.value

    def stages(self, X: Floats) -> Iterator[Floats]:
        return map(self.plan_.loss.outputs, self.staged_scores(X))

    def scores(self, X: Floats) -> Floats:
        """Return (trees in a round, rows) scores for coded rows, at the chosen round."""
        return finish(self._score_slices(X))

    def _score_slices(self, X: Floats) -> Job[Floats]:
        remaining = self.n_estimators_
        for block in self.staged_scores(X):
            if remaining <= len(block):
                return block[remaining - 1].astype(np.float64)
            remaining -= len(block)
            yield 1 - remaining / max(self.n_estimators_, 1)
        return self.init_score_[:, None].repeat(len(X), axis=1)

    def outputs(self, X: Floats) -> Floats:
        return finish(self.output_slices(X))

    def output_slices(self, X: Floats) -> Job[Floats]:
        return self.plan_.loss.outputs((yield from self._score_slices(X)))

    def estimator(self, round_number: int, class_number: int = 0) -> DecisionTree:
        """Return the tree of one round, counted from 0. It predicts its step before shrinking."""
        return self._as_member(self._tree(round_number * len(self.init_score_) + class_number))

    @property
    def estimators_(self) -> Array:
        """(rounds, trees in a round) fitted trees. They are made on first use."""
        if "members_" not in vars(self) or len(self.members_) != self._n_rounds_grown:
            members = np.array(
                [self._as_member(each) for each in single_trees(self.batches_)], object
            )
            self.members_: Array = members.reshape(-1, len(self.init_score_))
        return self.members_

    def _as_member(self, tree: Trees) -> DecisionTree:
        schema = replace(self.schema_, response=NUMBERS)  # a step between dates is not a date
        return DecisionTreeRegressor(**self._tree_settings()).holding(tree, schema, None)

    @property
    def n_trees_per_iteration_(self) -> int:
        """One tree, or one for each of more than two classes."""
        return len(self.init_score_)

    @property
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the squared error removed by all the trees that predict."""
        used, remaining = [], self.n_estimators_ * len(self.init_score_)
        for trees in self.batches_:
            used.append(trees.take(slice(max(remaining, 0))))
            remaining -= len(trees)
        return self._importances(used)


def _batches(start: int, n_rounds: int, first: int, most: int) -> Iterator[Indices]:
    """Yield the rounds of each batch. The first are short, so that there is soon a model to see."""
    while start < n_rounds:
        end = min(start + min(first + 2 * start, most), n_rounds)
        yield np.arange(start, end)
        start = end


class BoostedClassifier(GradientBoosting, EnsembleClassifier):
    """Boosting for classes."""

    def decision_function(self, X: Any) -> Array:
        """Return the score of the second of two classes, or else a score for each class."""
        return self._as_decisions(self.scores(self.encode(X)))

    def staged_decision_function(self, X: Any) -> Iterator[Array]:
        """Yield the scores after the first round, the second, and so on."""
        blocks = self.staged_scores(self.encode(X))
        return (self._as_decisions(scores.copy()) for block in blocks for scores in block)

    def apply(self, X: Any) -> Array:
        """Return (rows, rounds, trees in a round): the node number of each row's leaf."""
        return super().apply(X).reshape(-1, self._n_rounds_grown, len(self.init_score_))

    def _as_decisions(self, scores: Floats) -> Array:
        return scores[0] if len(self.classes_) == 2 else scores.T
