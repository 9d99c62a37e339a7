"""Metrics for predicted classes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.checks import check_choice
from treelab.errors import InputError
from treelab.models.metrics.inputs import (
    as_labels,
    check_lengths,
    check_positive,
    listed_labels,
    number_together,
    warn_undefined,
)
from treelab.models.weights import check_weights


class Outcomes(NamedTuple):
    """The true and the predicted class of some rows, as numbers."""

    classes: list[Any]  # in order
    listed: Indices  # the classes asked for, in the order asked
    true: Indices  # (rows,)
    predicted: Indices  # (rows,)
    weights: Floats  # (rows,)

    def tallies(self) -> Floats:
        """Return (3, classes): the weight rightly called each class, called it, and truly in it."""
        right = self.weights * (self.true == self.predicted)
        sums = ((self.true, right), (self.predicted, self.weights), (self.true, self.weights))
        return np.array([np.bincount(by, each, len(self.classes)) for by, each in sums])


def _outcomes(y_true: Any, y_pred: Any, sample_weight: Any, labels: Any = None) -> Outcomes:
    columns = {"y_true": as_labels(y_true, "y_true"), "y_pred": as_labels(y_pred, "y_pred")}
    check_lengths(columns["y_true"], columns["y_pred"], "y_pred")
    if labels is not None:
        columns["labels"] = listed_labels(labels)
    classes, (true, predicted, *listed) = number_together(**columns)
    asked = listed[0] if listed else np.arange(len(classes))
    return Outcomes(classes, asked, true, predicted, check_weights(sample_weight, len(true)))


def accuracy_score(
    y_true: Any, y_pred: Any, *, normalize: bool = True, sample_weight: Any = None
) -> float:
    """Return the share of rows predicted right; or their number, if not `normalize`."""
    rows = _outcomes(y_true, y_pred, sample_weight)
    if check_choice("normalize", normalize, (True, False)):
        return accuracy(rows.true == rows.predicted, rows.weights)
    return float(rows.weights[rows.true == rows.predicted].sum())


def accuracy(is_right: Flags, weights: Floats) -> float:
    """Return the accuracy of checked rows."""
    return float(np.average(is_right, weights=weights))


def balanced_accuracy_score(
    y_true: Any, y_pred: Any, *, sample_weight: Any = None, adjusted: bool = False
) -> float:
    """Return the mean recall of the true classes. If `adjusted`, guessing scores 0."""
    right, _, actual = _outcomes(y_true, y_pred, sample_weight).tallies()
    recalls = right[actual > 0] / actual[actual > 0]
    if not check_choice("adjusted", adjusted, (True, False)):
        return float(recalls.mean())
    if len(recalls) == 1:
        warn_undefined("With one class, guessing is always right, so the adjusted score is NaN.")
        return np.nan
    guessing = 1 / len(recalls)
    return float((recalls.mean() - guessing) / (1 - guessing))


def confusion_matrix(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    sample_weight: Any = None,
    normalize: str | None = None,
) -> Array:
    """Return the rows of each true class (down) that were given each predicted class (across).

    The classes are sorted, or those of `labels`. `normalize` gives shares of each "true" class,
    each "pred" class, or "all".
    """
    axes = {"true": 1, "pred": 0, "all": None}
    check_choice("normalize", normalize, (None, *axes))
    rows = _outcomes(y_true, y_pred, sample_weight, labels)
    size = len(rows.listed)
    places = np.full(len(rows.classes), size, np.intp)  # unlisted classes go in a spare line
    places[rows.listed] = np.arange(size)
    if (places[rows.true] == size).all():
        raise InputError("None of the labels occurs in y_true.")
    cells = places[rows.true] * (size + 1) + places[rows.predicted]
    matrix = np.bincount(cells, rows.weights, (size + 1) ** 2).reshape(size + 1, -1)[:size, :size]
    if normalize:
        totals = matrix.sum(axis=axes[normalize], keepdims=True)
        return matrix / np.where(totals > 0, totals, 1)
    is_whole = sample_weight is None or np.asarray(sample_weight).dtype.kind in "biu"
    return matrix.astype(np.int64 if is_whole else np.float64)


Fraction = Callable[[Floats, Floats, Floats], tuple[Floats, Floats]]
"""From the three `Outcomes.tallies` to the numerator and the denominator of a metric."""


def _class_metric(
    name: str, meaning: str, undefined_if: str, fraction: Fraction
) -> Callable[..., Any]:
    """Return precision, recall or F1, which differ only in their fraction."""

    def metric(
        y_true: Any,
        y_pred: Any,
        *,
        labels: Any = None,
        pos_label: Any = 1,
        average: str | None = "binary",
        sample_weight: Any = None,
        zero_division: Any = "warn",
    ) -> Any:
        if zero_division == zero_division:  # NaN is a choice too
            check_choice("zero_division", zero_division, ("warn", 0, 1, np.nan))
        rows = _outcomes(y_true, y_pred, sample_weight, labels)
        tallies = _tallies_to_average(rows, average, pos_label, labels)
        above, below = fraction(*tallies)
        if zero_division == "warn" and not below.all():
            warn_undefined(f"{name} is 0 for a class that {undefined_if}. See zero_division.")
        scores = np.full(len(below), 0.0 if zero_division == "warn" else float(zero_division))
        np.divide(above, below, out=scores, where=below > 0)
        if average is None:
            return scores
        is_known = ~np.isnan(scores)
        sizes = tallies[2, is_known]
        weights = sizes if average == "weighted" and sizes.any() else None
        return float(np.average(scores[is_known], weights=weights)) if len(sizes) else np.nan

    metric.__name__ = metric.__qualname__ = name
    metric.__doc__ = f"""Return {meaning}.

    `average` is "binary" for the class `pos_label` alone, None for each class of `labels`, "macro"
    or "weighted" for their mean, or "micro" to pool their rows. 0 / 0 is `zero_division`.
    """
    return metric


def _tallies_to_average(rows: Outcomes, average: str | None, pos_label: Any, labels: Any) -> Floats:
    """Return the tallies of the classes that an average is over."""
    check_choice("average", average, ("binary", "micro", "macro", "weighted", None))
    if average != "binary":
        if pos_label not in (1, None):
            raise InputError(f"pos_label needs average='binary'. Or use labels=[{pos_label!r}].")
        tallies = rows.tallies()[:, rows.listed]
        return tallies.sum(axis=1, keepdims=True) if average == "micro" else tallies
    if len(rows.classes) > 2:
        raise InputError(
            f"average='binary' needs two classes, but there are {len(rows.classes)}. "
            "Choose 'macro', 'weighted', 'micro' or None."
        )
    check_positive(pos_label, rows.classes)
    if pos_label not in rows.classes:
        return np.zeros((3, 1))
    positive = rows.classes.index(pos_label)
    if labels is not None and positive not in rows.listed:
        raise InputError(f"average='binary' scores pos_label={pos_label!r}, which labels lacks.")
    return rows.tallies()[:, [positive]]


precision_score = _class_metric(
    "precision_score",
    "the share of the rows called positive that are positive",
    "is never predicted",
    lambda right, called, actual: (right, called),
)
recall_score = _class_metric(
    "recall_score",
    "the share of the positive rows that are called positive",
    "never occurs",
    lambda right, called, actual: (right, actual),
)
f1_score = _class_metric(
    "f1_score",
    "the harmonic mean of precision and recall",
    "neither occurs nor is predicted",
    lambda right, called, actual: (2 * right, called + actual),
)
