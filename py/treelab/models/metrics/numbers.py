"""Metrics for predicted numbers."""

from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.checks import check_choice
from treelab.models.metrics.inputs import as_numbers, check_lengths, warn_undefined
from treelab.models.weights import check_weights


def mean_squared_error(y_true: Any, y_pred: Any, *, sample_weight: Any = None) -> float:
    """Return the mean of the squared errors."""
    y, predicted, weights = _checked(y_true, y_pred, sample_weight)
    return float(np.average(np.square(y - predicted), weights=weights))


def root_mean_squared_error(y_true: Any, y_pred: Any, *, sample_weight: Any = None) -> float:
    """Return the square root of the mean squared error, which is in the response's own unit."""
    return float(np.sqrt(mean_squared_error(y_true, y_pred, sample_weight=sample_weight)))


def mean_absolute_error(y_true: Any, y_pred: Any, *, sample_weight: Any = None) -> float:
    """Return the mean size of the errors."""
    y, predicted, weights = _checked(y_true, y_pred, sample_weight)
    return float(np.average(np.abs(y - predicted), weights=weights))


def r2_score(
    y_true: Any, y_pred: Any, *, sample_weight: Any = None, force_finite: bool = True
) -> float:
    """Return the share of the variance that the predictions explain: 1 at best, 0 for the mean.

    A constant response scores 1 if it is predicted and else 0; without `force_finite`, NaN or −∞.
    """
    check_choice("force_finite", force_finite, (True, False))
    y, predicted, weights = _checked(y_true, y_pred, sample_weight)
    if len(y) < 2:
        warn_undefined("R² is not defined for one row, so it is NaN.")
        return np.nan
    if not force_finite and np.ptp(y[weights > 0]) == 0:
        return np.nan if r_squared(y, predicted, weights) else -np.inf
    return r_squared(y, predicted, weights)


def r_squared(y: Floats, predicted: Floats, weights: Floats) -> float:
    """Return R² for checked rows. Rounding does not spoil the prediction of a constant."""
    y, predicted, weights = (each[weights > 0] for each in (y, predicted, weights))
    if np.ptp(y) == 0:
        return float(np.allclose(predicted, y, rtol=1e-12, atol=0))
    error = (weights * np.square(y - predicted)).sum()
    return float(1 - error / (weights * np.square(y - np.average(y, weights=weights))).sum())


def _checked(y_true: Any, y_pred: Any, sample_weight: Any) -> tuple[Floats, Floats, Floats]:
    y, predicted = as_numbers(y_true, "y_true"), as_numbers(y_pred, "y_pred")
    check_lengths(y, predicted, "y_pred")
    return y, predicted, check_weights(sample_weight, len(y))
