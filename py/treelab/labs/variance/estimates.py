"""Variance, correlation and bias over independent data sets, each with a standard error.

A *replicated* statistic is an array whose first entry uses all the data sets, and whose other
entries each leave one out. Arithmetic keeps that form, and `jackknife` finishes it.
"""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Floats

MIN_SETS = 3
"""A variance needs two data sets, and the jackknife leaves one out."""

NOTHING = 1e-20
"""A variance below this is rounding error."""


@dataclass(frozen=True)
class Estimate:
    """One estimate, or an array of them."""

    value: Floats
    se: Floats


@dataclass(frozen=True)
class Parts:
    """One tree's variance σ², as a floor that trees share and a part that averaging divides."""

    floor: Floats  # ρσ², replicated
    own: Floats  # (1 − ρ)σ², replicated

    @property
    def sigma2(self) -> Estimate:
        """The variance of one tree."""
        return jackknife(self.floor + self.own)

    @property
    def rho(self) -> Estimate:
        """The correlation of two trees on the same data set; 0 if nothing varies."""
        total = self.floor + self.own
        return jackknife(self.floor / np.where(total > NOTHING, total, np.inf))

    def curve(self, n_trees: Floats) -> Estimate:
        """Return the variance that the formula gives to averages of these sizes."""
        return jackknife(self.floor[:, None] + self.own[:, None] / n_trees)


def variance_of_average(rho: float, n_trees: Floats) -> Floats:
    """Return the variance of an average, as a share of one tree's."""
    return rho + (1 - rho) / n_trees


def decompose(said: Floats) -> Parts:
    """Return the parts of the variance of (sets, trees, points) predictions, pooled over points."""
    own = mean_over_sets(said.var(axis=1, ddof=1).mean(axis=-1))
    # The mean of a few trees still holds some of their own variance, which is no part of the floor.
    floor = variance_over_sets(said.mean(axis=1)) - own / said.shape[1]
    return Parts(floor, own)


def squared_bias(said: Floats, truth: Floats) -> Floats:
    """Return the replicated bias² of (sets, ..., points) predictions: error less variance."""
    return mean_over_sets(np.square(said - truth).mean(axis=-1)) - variance_over_sets(said)


def mean_over_sets(values: Floats) -> Floats:
    """Return the replicated mean of (sets, ...) values."""
    n, total = len(values), values.sum(axis=0, keepdims=True)
    return np.concatenate((total / n, (total - values) / (n - 1)))


def variance_over_sets(said: Floats) -> Floats:
    """Return the replicated variance of (sets, ..., points) predictions, pooled over points."""
    n, squares = len(said), np.square(said - said.mean(axis=0)).mean(axis=-1)
    total = squares.sum(axis=0, keepdims=True)
    return np.concatenate((total / (n - 1), (total - squares * n / (n - 1)) / (n - 2)))


def jackknife(replicated: Floats) -> Estimate:
    """Return a statistic freed of its bias of order 1 / sets, with its standard error."""
    whole, without = replicated[0], replicated[1:]
    others = len(without) - 1
    value = whole + others * (whole - without.mean(axis=0))
    return Estimate(value, np.sqrt(others * without.var(axis=0)))
