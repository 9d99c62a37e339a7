"""Metrics for predicted probabilities, and for scores that only rank the rows."""

from itertools import combinations
from typing import Any

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.checks import check_choice, check_number, check_whole
from treelab.data.columns import as_array
from treelab.errors import InputError
from treelab.models.metrics.inputs import (
    as_labels,
    as_scores,
    check_lengths,
    check_positive,
    listed_labels,
    number_together,
    warn_undefined,
)
from treelab.models.weights import check_weights

SUM_TOLERANCE = 1e-3
"""A row's probabilities may miss a sum of 1 by this much, as rounded ones do."""


def roc_curve(
    y_true: Any,
    y_score: Any,
    *,
    pos_label: Any = None,
    sample_weight: Any = None,
    drop_intermediate: bool = True,
) -> tuple[Floats, Floats, Floats]:
    """Return the false and true positive rates of `y_score >= threshold`, and the thresholds.

    They fall from infinity. `drop_intermediate` leaves out those midway along a straight line.
    """
    is_positive, scores, _ = _one_against_rest(y_true, y_score, "y_score", pos_label)
    curve = _positives_by_threshold(is_positive, scores, check_weights(sample_weight, len(scores)))
    if check_choice("drop_intermediate", drop_intermediate, (True, False)) and curve.shape[1] > 3:
        is_corner = np.diff(curve[:2, 1:], 2).any(axis=0)
        curve = curve[:, np.concatenate(([True, True], is_corner, [True]))]
    false, true, thresholds = curve
    if not (false[-1] and true[-1]):
        lacking, rate = ("positive", "true") if false[-1] else ("negative", "false")
        warn_undefined(f"y_true has no {lacking} rows, so the {rate} positive rate is NaN.")
    return false / (false[-1] or np.nan), true / (true[-1] or np.nan), thresholds


def _positives_by_threshold(is_positive: Flags, scores: Floats, weights: Floats) -> Floats:
    """Return (3, thresholds): the false positives, the true ones, and each threshold."""
    rows = weights.nonzero()[0]
    rows = rows[(-scores[rows]).argsort(kind="stable")]
    scores, weights, is_positive = scores[rows], weights[rows], is_positive[rows]
    last_of_ties = np.append(scores[1:] != scores[:-1], True).nonzero()[0]
    curve = np.array([(weights * ~is_positive).cumsum(), (weights * is_positive).cumsum(), scores])
    return np.column_stack(([0, 0, np.inf], curve[:, last_of_ties]))


def roc_auc_score(
    y_true: Any,
    y_score: Any,
    *,
    average: str | None = "macro",
    sample_weight: Any = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: Any = None,
) -> Any:
    """Return the chance that a row of the second class outscores one of the first; ties are half.

    `max_fpr` keeps to that start of the ROC curve, rescaled so that guessing still scores 0.5.
    More classes need a probability each, and `multi_class`: "ovr" sets each class against the rest,
    and "ovo" against each other one.
    """
    check_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    check_choice("average", average, ("macro", "weighted", "micro", None))
    limit = 1.0 if max_fpr is None else check_number("max_fpr", max_fpr, 0, 1, above=True)
    y, scores, n_classes = _numbered(y_true, y_score, "y_score", labels)
    weights = check_weights(sample_weight, len(y))
    if n_classes <= 2 and scores.shape[1] <= 2:
        return _area(y == 1, _only_column(scores, "y_score"), weights, limit)
    _check_probabilities(scores, "y_score", n_classes)
    if multi_class == "raise" or limit < 1:
        raise InputError("More than two classes need multi_class='ovr' or 'ovo', and no max_fpr.")
    if multi_class == "ovo":
        if sample_weight is not None:
            raise InputError("multi_class='ovo' cannot use sample_weight.")
        return _pairwise_area(y, scores, check_choice("average", average, ("macro", "weighted")))
    is_own = y[:, None] == np.arange(n_classes)
    if average == "micro":
        return _area(is_own.ravel(), scores.ravel(), weights.repeat(n_classes))
    areas = np.array([_area(*each, weights) for each in zip(is_own.T, scores.T, strict=True)])
    if average == "weighted":
        sizes = np.bincount(y, weights, n_classes)
        return float(np.average(areas[sizes > 0], weights=sizes[sizes > 0]))
    return areas if average is None else float(areas.mean())


def _area(is_positive: Flags, scores: Floats, weights: Floats, limit: float = 1.0) -> float:
    """Return the area under the ROC curve, up to a false positive rate."""
    false, true, _ = _positives_by_threshold(is_positive, scores, weights)
    if not (false[-1] and true[-1]):
        warn_undefined("The area under the ROC curve needs rows of both classes, so it is NaN.")
        return np.nan
    if limit == 1:
        return float(np.trapezoid(true, false) / (false[-1] * true[-1]))
    false, true = false / false[-1], true / true[-1]
    stop = false.searchsorted(limit, "right")
    last = np.interp(limit, false[stop - 1 : stop + 1], true[stop - 1 : stop + 1])
    area = np.trapezoid(np.append(true[:stop], last), np.append(false[:stop], limit))
    guessing = limit**2 / 2
    return float((1 + (area - guessing) / (limit - guessing)) / 2)  # McClish's scale


def _pairwise_area(y: Indices, scores: Floats, average: str) -> float:
    """Return Hand and Till's mean, over pairs of classes, of the area on their rows alone."""
    areas, sizes = [], []
    for pair in combinations(np.bincount(y).nonzero()[0], 2):
        rows = np.isin(y, pair).nonzero()[0]
        areas.append(
            sum(_area(y[rows] == k, scores[rows, k], np.ones(len(rows))) for k in pair) / 2
        )
        sizes.append(len(rows))
    if not areas:
        warn_undefined("y_true has no two classes to compare, so the area is NaN.")
        return np.nan
    return float(np.average(areas, weights=sizes if average == "weighted" else None))


def calibration_curve(
    y_true: Any, y_prob: Any, *, pos_label: Any = None, n_bins: int = 5, strategy: str = "uniform"
) -> tuple[Floats, Floats]:
    """Return the share of positive rows, and the mean probability, in each bin that has rows.

    The bins are of equal width ("uniform") or of about equally many rows ("quantile").
    """
    is_positive, probabilities, n_classes = _one_against_rest(y_true, y_prob, "y_prob", pos_label)
    if n_classes > 2:
        raise InputError(f"calibration_curve needs two classes, but y_true has {n_classes}.")
    _check_range(probabilities, "y_prob")
    edges = np.linspace(0, 1, check_whole("n_bins", n_bins, 1) + 1)
    if check_choice("strategy", strategy, ("uniform", "quantile")) == "quantile":
        edges = np.percentile(probabilities, 100 * edges)
    bins = edges[1:-1].searchsorted(probabilities)
    sizes, positives, totals = (np.bincount(bins, w) for w in (None, is_positive, probabilities))
    return positives[sizes > 0] / sizes[sizes > 0], totals[sizes > 0] / sizes[sizes > 0]


def log_loss(
    y_true: Any,
    y_proba: Any,
    *,
    normalize: bool = True,
    sample_weight: Any = None,
    labels: Any = None,
) -> float:
    """Return the mean of −log(the probability given to the true class); or the sum.

    `y_proba` has a column for each class in sorted order, or just that of the second of two.
    """
    y, probabilities, n_classes = _numbered(y_true, y_proba, "y_proba", labels)
    if probabilities.shape[1] == 1:
        probabilities = np.hstack((1 - probabilities, probabilities))
    _check_probabilities(probabilities, "y_proba", n_classes)
    least = float(np.finfo(np.float32 if as_array(y_proba).dtype == np.float32 else float).eps)
    losses = -np.log(probabilities[np.arange(len(y)), y].clip(least, 1 - least))
    weights = check_weights(sample_weight, len(y))
    is_mean = check_choice("normalize", normalize, (True, False))
    return float((weights * losses).sum() / (weights.sum() if is_mean else 1))


def _one_against_rest(
    y_true: Any, y_score: Any, name: str, pos_label: Any
) -> tuple[Flags, Floats, int]:
    """Return which rows are positive, their scores, and the number of classes."""
    y, scores = as_labels(y_true, "y_true"), _only_column(as_scores(y_score, name), name)
    check_lengths(y, scores, name)
    classes, (numbers,) = number_together(y_true=y)
    if pos_label is None:
        if not (set(classes) <= {0, 1} or set(classes) <= {-1, 1}):
            raise InputError(f"The classes are {classes}, so pos_label must name the positive one.")
        pos_label = 1
    check_positive(pos_label, classes)
    return np.array([label == pos_label for label in classes])[numbers], scores, len(classes)


def _numbered(y_true: Any, y_score: Any, name: str, labels: Any) -> tuple[Indices, Floats, int]:
    """Return each row's class number, its (rows, columns) scores, and the number of classes."""
    y, scores = as_labels(y_true, "y_true"), as_scores(y_score, name)
    check_lengths(y, scores, name)
    if labels is None:
        classes, (numbers,) = number_together(y_true=y)
        return numbers, scores, len(classes)
    listed = listed_labels(labels)
    classes, (numbers, _) = number_together(y_true=y, labels=listed)
    if classes != listed.tolist():
        raise InputError(
            f"labels must hold every class of y_true and be sorted, as the columns of {name} are: "
            f"{classes}."
        )
    return numbers, scores, len(classes)


def _only_column(scores: Floats, name: str) -> Floats:
    if scores.shape[1] > 1:
        raise InputError(
            f"{name} must hold one score for each row, but has {scores.shape[1]} columns. "
            "Pass the positive class's, such as predict_proba(X)[:, 1]."
        )
    return scores[:, 0]


def _check_range(probabilities: Floats, name: str) -> None:
    outside = probabilities[(probabilities < 0) | (probabilities > 1)]
    if len(outside):
        raise InputError(f"{name} must hold probabilities from 0 to 1, not {outside[0]}.")


def _check_probabilities(probabilities: Floats, name: str, n_classes: int) -> None:
    _check_range(probabilities, name)
    if probabilities.shape[1] != n_classes:
        raise InputError(
            f"{name} is for {max(probabilities.shape[1], 2)} classes, but there are {n_classes}. "
            "Give it a column for each, and list in labels any that y_true lacks."
        )
    totals = probabilities.sum(axis=1)
    if (is_off := np.abs(totals - 1) > SUM_TOLERANCE).any():
        row = is_off.argmax()
        raise InputError(f"The probabilities in row {row} of {name} sum to {totals[row]:g}, not 1.")
