"""Scoring a fitted model by a metric's name, or by a function. Higher is always better."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any, Literal

import numpy as np

from treelab.arrays import Array, Floats
from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.models.estimator import likeliest
from treelab.models.metrics import classes, numbers, probabilities
from treelab.models.metrics.inputs import as_labels, as_numbers, number_together


@dataclass(frozen=True, repr=False)
class Scorer:
    """A named metric as a function of (model, X, y), for our models and scikit-learn's alike.

    Of two classes the positive one is 1, if there is such a class, and otherwise the second.
    """

    name: str
    metric: Callable[..., float]
    needs: Literal["numbers", "classes", "positives", "ranking", "probabilities"]

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        return self.against(estimator, y, sample_weight)(self._outputs(estimator, X))

    def __repr__(self) -> str:
        return f"get_scorer({self.name!r})"

    def uses_margins(self, model: Any) -> bool:
        """Return whether to rank by `decision_function`, as probabilities near 1 round to ties."""
        return self.needs == "ranking" and hasattr(model, "decision_function")

    def against(self, model: Any, y: Any, sample_weight: Any = None) -> Callable[[Floats], float]:
        """Return a function that scores a fitted model's (rows, outputs), as often as needed."""
        labels = getattr(model, "classes_", None)
        if self.needs == "numbers":
            metric = partial(self.metric, as_numbers(y, "y"))
            prediction = partial(_numbers, labels)
        elif labels is None:
            raise InputError(f"scoring={self.name!r} is for classifiers, not for {model!r}.")
        else:
            metric, prediction = self._for_classes(np.asarray(labels), as_labels(y, "y"))
        sign = -1 if self.name.startswith("neg_") else 1
        return lambda outputs: sign * metric(prediction(outputs), sample_weight=sample_weight)

    def _for_classes(self, labels: Array, y: Array) -> tuple[Any, Any]:
        """Return the metric for a response, and the function that makes outputs fit for it."""
        everything, (known, true) = number_together(classes_=labels, y=y)
        metric, n_classes = partial(self.metric, true), len(everything)
        if self.needs in ("positives", "ranking") and n_classes > 2:
            other = f"{self.name}_{'ovr' if self.needs == 'ranking' else 'macro'}"
            raise InputError(
                f"scoring={self.name!r} is for two classes, but there are {n_classes}. "
                f"Try {other!r}."
            )
        if self.needs == "ranking":
            return metric, lambda outputs: outputs[:, -1]
        if self.needs == "probabilities":
            spread = partial(_spread, known, n_classes)
            return partial(metric, labels=np.arange(n_classes)), spread
        if self.needs == "positives":
            metric = partial(metric, pos_label=everything.index(1) if 1 in everything else 1)
        return metric, lambda outputs: known[likeliest(outputs)]

    def _outputs(self, model: Any, X: Any) -> Floats:
        """Return what our models call `outputs`, by the methods that any library's model has."""
        labels = getattr(model, "classes_", None)
        if labels is None:
            return as_numbers(model.predict(X), "The prediction")[:, None]
        if self.uses_margins(model):
            margins = np.asarray(model.decision_function(X))
            return margins.reshape(len(margins), -1)
        if self.needs in ("ranking", "probabilities"):
            return np.asarray(model.predict_proba(X))
        return np.where(np.asarray(model.predict(X))[:, None] == labels, 1.0, 0.0)


def _numbers(labels: Array | None, outputs: Floats) -> Array:
    return outputs[:, 0] if labels is None else labels[likeliest(outputs)]


def _spread(known: Array, n_classes: int, outputs: Floats) -> Floats:
    """Return a probability for every class: 0 for one that the model never saw."""
    spread = np.zeros((len(outputs), n_classes), outputs.dtype)
    spread[:, known] = outputs
    return spread


def _area_of_probabilities(y: Array, shares: Floats, **options: Any) -> float:
    second_or_all = shares[:, 1] if shares.shape[1] == 2 else shares
    return probabilities.roc_auc_score(y, second_or_all, **options)


def _named_scorers() -> list[Scorer]:
    scorers = [
        Scorer("r2", numbers.r2_score, "numbers"),
        Scorer("neg_mean_squared_error", numbers.mean_squared_error, "numbers"),
        Scorer("neg_root_mean_squared_error", numbers.root_mean_squared_error, "numbers"),
        Scorer("neg_mean_absolute_error", numbers.mean_absolute_error, "numbers"),
        Scorer("accuracy", classes.accuracy_score, "classes"),
        Scorer("balanced_accuracy", classes.balanced_accuracy_score, "classes"),
        Scorer("neg_log_loss", probabilities.log_loss, "probabilities"),
        Scorer("roc_auc", probabilities.roc_auc_score, "ranking"),
    ]
    for metric in (classes.precision_score, classes.recall_score, classes.f1_score):
        name = metric.__name__.removesuffix("_score")
        scorers.append(Scorer(name, metric, "positives"))
        for average in ("macro", "micro", "weighted"):
            scorers.append(Scorer(f"{name}_{average}", partial(metric, average=average), "classes"))
    for pairing in ("ovr", "ovo"):
        for ending, average in (("", "macro"), ("_weighted", "weighted")):
            area = partial(_area_of_probabilities, multi_class=pairing, average=average)
            scorers.append(Scorer(f"roc_auc_{pairing}{ending}", area, "probabilities"))
    return scorers


SCORERS = {scorer.name: scorer for scorer in _named_scorers()}


def get_scorer(scoring: Any) -> Callable[..., float]:
    """Return a function of (model, X, y): a named metric, one given, or for None its `score`."""
    if scoring is None:
        return own_score
    if isinstance(scoring, str):
        if scoring not in SCORERS:
            raise InputError(f"There is no scoring {scoring!r}. {suggest(scoring, SCORERS)}")
        return SCORERS[scoring]
    if not callable(scoring) or next(iter(signature(scoring).parameters), "") == "y_true":
        raise InputError(
            "scoring must be a name, such as 'accuracy' or 'r2', or a function of "
            f"(estimator, X, y), not {getattr(scoring, '__name__', scoring)!r}."
        )
    return scoring


def own_score(estimator: Any, X: Any, y: Any, **weights: Any) -> float:
    """Return a model's own `score`."""
    return estimator.score(X, y, **weights)
