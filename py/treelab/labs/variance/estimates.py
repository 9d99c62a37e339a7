"""Variance, correlation and bias over independent data sets, each with a standard error.

A *replicated* statistic is an array whose first entry uses all the data sets, and whose other
entries each leave one out. Arithmetic keeps that form, and `jackknife` finishes it.
"""

import numpy as np

from treelab.arrays import Floats
from treelab.labs.variance.spec import Estimates

MIN_SETS = 3
"""A variance needs two data sets, and the jackknife leaves one out."""

NOTHING = 1e-20
"""A variance below this is rounding error."""


def decompose(predictions: Floats) -> tuple[Floats, Floats]:
    """Return the replicated floor ρσ² and rest of σ² of (sets, trees, points) predictions."""
    own = mean_over_sets(predictions.var(axis=1, ddof=1).mean(axis=-1))
    # The mean of a few trees still holds some of their own variance, which is no part of the floor.
    return variance_over_sets(predictions.mean(axis=1)) - own / predictions.shape[1], own


def correlation(floor: Floats, own: Floats) -> Estimates:
    """Return ρ, the share of one tree's variance that is floor; 0 if nothing varies."""
    return jackknife(floor / np.where(floor + own > NOTHING, floor + own, np.inf))


def squared_bias(predictions: Floats, truth: Floats) -> Floats:
    """Return the replicated bias² of (sets, ..., points) predictions: error less variance."""
    error = mean_over_sets(np.square(predictions - truth).mean(axis=-1))
    return error - variance_over_sets(predictions)


def mean_over_sets(values: Floats) -> Floats:
    """Return the replicated mean of (sets, ...) values."""
    n, total = len(values), values.sum(axis=0, keepdims=True)
    return np.concatenate((total / n, (total - values) / (n - 1)))


def variance_over_sets(predictions: Floats) -> Floats:
    """Return the replicated variance of (sets, ..., points) predictions, pooled over points."""
    n, squares = len(predictions), np.square(predictions - predictions.mean(axis=0)).mean(axis=-1)
    total = squares.sum(axis=0, keepdims=True)
    return np.concatenate((total / (n - 1), (total - squares * n / (n - 1)) / (n - 2)))


def jackknife(replicated: Floats) -> Estimates:
    """Return a statistic freed of its bias of order 1 / sets, with its standard error."""
    replicated = replicated.reshape(len(replicated), -1)
    whole, without = replicated[0], replicated[1:]
    others = len(without) - 1
    value = whole + others * (whole - without.mean(axis=0))
    return around(value, np.sqrt(others * without.var(axis=0)))


def around(value: Floats, se: Floats) -> Estimates:
    """Return some estimates with their intervals."""
    return Estimates(value, se, value - 2 * se, value + 2 * se)


def never_negative(square: Estimates) -> Estimates:
    """Return estimates of a square, with any that chance has put below 0 raised to it."""
    value = square.value.clip(0)
    return Estimates(value, square.se, square.low.clip(0), value + 2 * square.se)
