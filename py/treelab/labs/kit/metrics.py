"""The ways of scoring predictions that a student can pick. Each is an error: lower is better."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from treelab.arrays import Array, Floats
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice
from treelab.labs.kit.intervals import Interval, auc_interval, error_interval, gain_interval
from treelab.labs.kit.study import Study
from treelab.models.estimator import likeliest
from treelab.models.training import Training

LABELS: dict[Any, str] = {
    "error": "Squared error, or error rate",
    "absolute": "Absolute error",
    "balanced": "Balanced error",
    "log_loss": "Log loss",
    "auc": "1 − AUC",
}


@frozen
class MetricSettings:
    """What `metric_of` reads."""

    metric: Literal["error", "absolute", "balanced", "log_loss", "auc"] = choice(
        "Score by", "error", LABELS, reset_by=("data",)
    )


@frozen
class Metric:
    """An error, as a loss for each row. Their mean is the error, and their spread its precision."""

    key: str
    name: str
    scoring: str  # scikit-learn's name for the score, which falls as the error rises
    losses: Callable[[Floats, Array], Floats]  # of (rows, outputs) against a coded response

    @property
    def perfect_score(self) -> int:
        """The score of no error. The error is this less the score."""
        return 0 if self.scoring.startswith("neg_") else 1

    @property
    def is_share(self) -> bool:
        """Whether it is written as a percentage."""
        return self.perfect_score == 1

    def error(self, outputs: Floats, y: Array) -> float:
        """Return the error of (rows, outputs) predictions."""
        return max(float(self.losses(outputs, y).mean()), 0.0)

    def interval(self, outputs: Floats, test: Training, copies: float = 1) -> Interval:
        """Return the error on some test rows, with its 95% interval."""
        losses = self.losses(outputs, test.y)
        if self.key == "auc" and len(sizes := np.unique_counts(test.y).counts) == 2:
            area = auc_interval(1 - float(losses.mean()), sizes[1], sizes[0], copies)
            return Interval(1 - area.value, 1 - area.high, 1 - area.low)
        return error_interval(losses, self.losses is _wrong, copies)

    def gain(self, outputs: Floats, rival: Floats, test: Training, copies: float = 1) -> Interval:
        """Return how much lower the error is than that of a rival's outputs for the same rows."""
        losses, to_beat = (self.losses(each, test.y) for each in (outputs, rival))
        return gain_interval(losses, to_beat, self.losses is _wrong, copies)


def _squared(outputs: Floats, y: Array) -> Floats:
    return np.square(outputs[:, 0] - y)


def _absolute(outputs: Floats, y: Array) -> Floats:
    return np.abs(outputs[:, 0] - y)


def _wrong(outputs: Floats, y: Array) -> Floats:
    return np.where(likeliest(outputs) == y, 0.0, 1.0)


def _log_loss(outputs: Floats, y: Array) -> Floats:
    least = np.finfo(np.float64).eps
    return -np.log(outputs[np.arange(len(y)), y].clip(least, 1 - least))


def _balanced(outputs: Floats, y: Array) -> Floats:
    return _by_class_alike(_wrong(outputs, y), y)


def _misranked(outputs: Floats, y: Array) -> Floats:
    """Return losses whose mean is 1 − AUC, for each class against the rest (DeLong's method)."""
    present = np.bincount(y).nonzero()[0]
    if len(present) < 2:
        raise InputError(
            "AUC ranks one class against another, but some rows to be scored are all of one class. "
            "Score by another metric, or use more rows."
        )
    each_class = []
    for number in present[1:] if len(present) == 2 else present:
        is_own, probabilities = y == number, outputs[:, number]
        own, others = probabilities[is_own], probabilities[~is_own]
        misranked = np.empty(len(y))
        misranked[is_own] = 1 - _share_below(others, own)
        misranked[~is_own] = _share_below(own, others)
        # Either side alone gives the whole area, so a row counts twice what it would in their mean.
        halves = _by_class_alike(misranked, is_own.astype(np.intp))
        each_class.append(2 * halves - halves.mean())
    losses: Floats = np.mean(each_class, axis=0)
    return losses


def _share_below(values: Floats, points: Floats) -> Floats:
    """Return the share of some values that are below each point. A tie counts as half."""
    ordered = np.sort(values)
    return (ordered.searchsorted(points) + ordered.searchsorted(points, "right")) / 2 / len(values)


def _by_class_alike(losses: Floats, y: Array) -> Floats:
    """Return the mean of the classes' mean losses, plus the part that each row has in it."""
    sizes = np.bincount(y)
    means = np.bincount(y, losses) / np.maximum(sizes, 1)
    weights = len(y) / np.count_nonzero(sizes) / sizes[y]
    balanced: Floats = means[sizes > 0].mean() + weights * (losses - means[y])
    return balanced


FOR_NUMBERS = (
    Metric("error", "Mean squared error", "neg_mean_squared_error", _squared),
    Metric("absolute", "Mean absolute error", "neg_mean_absolute_error", _absolute),
)
FOR_CLASSES = (
    Metric("error", "Error rate", "accuracy", _wrong),
    Metric("balanced", "Balanced error", "balanced_accuracy", _balanced),
    Metric("log_loss", "Log loss", "neg_log_loss", _log_loss),
    Metric("auc", "1 − AUC", "roc_auc_ovr", _misranked),
)


def metric_of(settings: MetricSettings, study: Study) -> Metric:
    """Return the chosen metric, or the usual one if that does not suit the response."""
    suited = FOR_CLASSES if study.is_classes else FOR_NUMBERS
    return next((metric for metric in suited if metric.key == settings.metric), suited[0])


def metric_notes(settings: MetricSettings, study: Study) -> list[str]:
    """Return a sentence if a link asks for a metric that does not suit the response."""
    if (metric := metric_of(settings, study)).key == settings.metric:
        return []
    kind = "numbers" if study.is_classes else "classes"
    return [f"The metric “{settings.metric}” is for {kind}, so this is the {metric.name.lower()}."]
