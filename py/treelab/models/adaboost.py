"""AdaBoost, in Zhu, Zou, Rosset and Hastie's form for any number of classes (SAMME)."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.checks import check_number, check_whole
from treelab.engine.inputs import TOLERANCE
from treelab.engine.losses import BinaryLogLoss, MultinomialLogLoss
from treelab.engine.predict import find_leaves
from treelab.errors import InputError
from treelab.jobs import Job, scale_progress
from treelab.models.estimator import Classifier, likeliest, seed_of
from treelab.models.growing import check_memory
from treelab.models.training import Training
from treelab.models.tree import DecisionTree, DecisionTreeClassifier

MIN_WEIGHT = float(np.finfo(np.float64).eps)
"""No row's share of the weight falls below this, so none is lost for good."""


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoostClassifier(Classifier):
    """A weighted vote of stumps, or of `estimator`s, each fitted with more weight on past mistakes.

    It ends early at a member that is perfect, or no better than guessing. Between the slices of
    `fit_slices`, it is a whole model of the rounds so far.
    """

    estimator: Any = field(default=None, kw_only=False)
    n_estimators: int = 50
    learning_rate: float = 1.0
    random_state: Any = 0
    classes: Any = None

    takes_weights = True

    def learn(self, training: Training) -> Job[None]:
        n_rounds = check_whole("n_estimators", self.n_estimators, 1)
        rate = check_number("learning_rate", self.learning_rate, 0, 100, above=True)
        assert training.classes is not None
        n_classes, counts = len(training.classes), training.counts
        key = chance.key(seed_of(self.random_state), "members")
        template, weights = self._template(), _first_weights(training)
        if isinstance(template, DecisionTree):
            check_memory(n_rounds, 1, len(counts), n_classes, template.limits(int(counts.sum())))
        for number in range(n_rounds):
            member = replace(template)
            if hasattr(member, "random_state"):
                member.set_params(random_state=int(chance.branch(key, number)[0] >> np.uint64(32)))
            learning = member.learn(training.reweighted(counts, weights))
            yield from scale_progress(learning, number / n_rounds, number / n_rounds)
            is_wrong = _vote(member, training.X) != training.y
            error = float(np.average(is_wrong, weights=counts * weights))
            if error and error >= (1 - 1 / n_classes) * (1 - TOLERANCE):
                if not number:
                    raise InputError(
                        "The first estimator is no better than guessing, so AdaBoost cannot "
                        "start. Try deeper trees: estimator=DecisionTreeClassifier(max_depth=2)."
                    )
                break
            if not number:
                self._start(training, template, n_rounds)
            say = rate * math.log((1 - error) / error * (n_classes - 1)) if error else 1.0
            self.estimators_.append(member)
            self.estimator_weights_[number], self.estimator_errors_[number] = say, error
            if not error:
                break
            weights = _next_weights(weights, counts, is_wrong, say)
            yield (number + 1) / n_rounds
        yield 1.0

    def prepare(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        member = replace(self._template())
        member.classes = self.classes
        return member.prepare(X, y, sample_weight)

    def _template(self) -> Classifier:
        """Return the model that every round copies."""
        model = DecisionTreeClassifier(max_depth=1) if self.estimator is None else self.estimator
        if not (isinstance(model, Classifier) and model.takes_weights):
            raise InputError(
                "estimator must be a Tree Lab classifier that takes sample_weight, such as "
                f"treelab.DecisionTreeClassifier(max_depth=2), not {model!r}."
            )
        return model

    def _start(self, training: Training, template: Classifier, n_rounds: int) -> None:
        self._adopt(training.schema, training.classes)
        self.estimator_, self.n_classes_ = template, len(self.classes_)
        self.estimators_: list[Classifier] = []
        # As in scikit-learn, a round that never comes has no say and an error of 1.
        self.estimator_weights_, self.estimator_errors_ = np.zeros(n_rounds), np.ones(n_rounds)

    def staged_sample_weights(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[Floats]:
        """Yield each row's share of the weight in each round, given what `fit` was given."""
        return self.row_weights(self.prepare(X, y, sample_weight))

    def row_weights(self, training: Training) -> Iterator[Floats]:
        """Do the work of `staged_sample_weights` on prepared rows, by replaying the rounds."""
        weights, counts = _first_weights(training), training.counts
        other_data = InputError("The weights need the very data that AdaBoost was fitted on.")
        if training.schema.levels != self.schema_.levels:
            raise other_data
        for number, member in enumerate(self.estimators_):
            is_wrong = _vote(member, training.X) != training.y
            error = np.average(is_wrong, weights=counts * weights)
            if not math.isclose(error, self.estimator_errors_[number]):
                raise other_data
            yield counts * weights
            weights = _next_weights(weights, counts, is_wrong, self.estimator_weights_[number])

    def _tallies(self, X: Floats) -> Iterator[tuple[Floats, float]]:
        """Yield, after each round, (classes, rows): the say for each class; and all the say."""
        tally, total = np.zeros((self.n_classes_, len(X))), 0.0
        classes = np.arange(self.n_classes_)[:, None]
        # Neither is copied, so that this goes on to any rounds that a growing model adds.
        for member, say in zip(self.estimators_, self.estimator_weights_, strict=False):
            tally += say * (_vote(member, X) == classes)
            total += say
            yield tally, total

    def scores_of(self, tally: Floats, total: float) -> Floats:
        """Return the mean vote, which counts 1 for its class and −1 / (K − 1) for each other."""
        if self.n_classes_ == 2:
            return 2 * (tally[1:] - tally[:1]) / total
        return (self.n_classes_ * tally / total - 1) / max(self.n_classes_ - 1, 1)

    def _probabilities(self, scores: Floats) -> Floats:
        if self.n_classes_ == 2:
            return BinaryLogLoss().outputs(scores)
        return MultinomialLogLoss(self.n_classes_).outputs(scores / max(self.n_classes_ - 1, 1))

    def scores(self, X: Floats) -> Floats:
        """Return (classes, rows) scores for coded rows; of two classes, the second's lead alone."""
        return self.scores_of(*deque(self._tallies(X), maxlen=1)[0])

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """Yield the `scores` after each round, as blocks of one round."""
        return (self.scores_of(*each)[None] for each in self._tallies(X))

    def outputs(self, X: Floats) -> Floats:
        return self._probabilities(self.scores(X))

    def stages(self, X: Floats) -> Iterator[Floats]:
        """Yield the `outputs` after each round, as blocks of one round."""
        return map(self._probabilities, self.staged_scores(X))

    def decision_function(self, X: Any) -> Array:
        """Return the second of two classes' lead in the vote, or else a score for each class."""
        return self._as_decision(self.scores(self.encode(X)))

    def staged_decision_function(self, X: Any) -> Iterator[Array]:
        """Yield the decision function after each round."""
        return (self._as_decision(block[0]) for block in self.staged_scores(self.encode(X)))

    def _as_decision(self, scores: Floats) -> Array:
        return scores[0] if self.n_classes_ == 2 else scores.T

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        """Yield the probabilities after each round."""
        return (block[0] for block in self.stages(self.encode(X)))

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """Yield the predictions after each round."""
        return map(self.decide, self.staged_predict_proba(X))

    def staged_score(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[float]:
        """Yield the accuracy after each round."""
        return (self.score_predictions(each, y, sample_weight) for each in self.staged_predict(X))

    @property
    def feature_importances_(self) -> Floats:
        """The members' importances, averaged by their say."""
        members: list[Any] = self.estimators_
        importances = [member.feature_importances_ for member in members]
        return np.average(importances, axis=0, weights=self.estimator_weights_[: len(members)])


def _vote(member: Classifier, X: Floats) -> Indices:
    """Return the number of the class that a member gives to each coded row."""
    if isinstance(member, DecisionTree):  # deciding once for each leaf is quicker
        return likeliest(member.nodes_.value)[find_leaves(member.nodes_, X)[0]]
    return likeliest(member.outputs(X))


def _first_weights(training: Training) -> Floats:
    weights = np.ones(len(training.y)) if training.weights is None else training.weights
    return _normalised(weights, training.counts)


def _next_weights(weights: Floats, counts: Counts, is_wrong: Flags, say: float) -> Floats:
    # Shrinking the rows that were right, instead of growing the others, cannot overflow.
    return _normalised(np.where(is_wrong, weights, weights * math.exp(-say)), counts)


def _normalised(weights: Floats, counts: Counts) -> Floats:
    """Return the weight of one copy of each row, such that all the copies weigh 1."""
    return np.maximum(weights / (counts * weights).sum(), MIN_WEIGHT)
