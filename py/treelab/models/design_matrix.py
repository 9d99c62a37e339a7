"""Predictors for a linear model: dummies for levels, means for blanks, all standardised.

The dummies are never written out. A row holds only the position of each of its levels, so a
category costs the same however many levels it has.
"""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Floats, Indices, unit_of
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.models.training import Training

MAX_LEVELS = 100
"""A category's rarer levels beyond this many get no dummy, to bound the number of weights."""

CELLS_PER_SLICE = 2**19
PRODUCTS_PER_BLOCK = 2**24
"""Each of these is about 10 ms of work in the browser."""

LOOKUP_COST = 16
"""Looking up a level's weight, or standardising a number, costs about this many products."""

LOSS_COST = 64
"""Turning one score into a loss and a residual costs about this many products."""


@frozen
class Design:
    """How coded rows become columns: the numeric predictors, and then each category's dummies."""

    n_levels: Indices  # (predictors,): 0 for a numeric one
    mean: Floats  # (columns,)
    scale: Floats  # (columns,): infinite for a constant, which makes it 0
    dummy_of_level: Indices  # (all levels + 1,): from 1; 0 for a rare level, and last, for a blank

    def blocks(self, X: Floats, n_scores: int = 1) -> Iterator["Block"]:
        """Yield the rows in blocks, each quick to multiply by this many sets of weights."""
        is_numeric, n_levels = self.n_levels == 0, self.n_levels[self.n_levels > 0]
        n_numeric, first_level = int(is_numeric.sum()), n_levels.cumsum() - n_levels
        per_score = n_numeric + LOOKUP_COST * len(n_levels) + LOSS_COST
        step = max(PRODUCTS_PER_BLOCK // (per_score * max(n_scores, LOOKUP_COST)), 1)
        mean, scale = self.mean[:n_numeric], self.scale[:n_numeric]
        for start in range(0, len(X), step):
            rows = slice(start, start + step)
            numbers = (X[rows, is_numeric] / 2 - mean / 2) / (scale / 2)  # halves cannot overflow
            numbers[np.isnan(numbers)] = 0
            codes = X[rows, ~is_numeric]
            levels = np.where(codes < n_levels, first_level + codes, -1)  # −1 if blank or unseen
            yield Block(self, rows, numbers, self.dummy_of_level[levels.astype(np.intp).T])

    def scores(self, X: Floats, weights: Floats) -> Floats:
        """Return the (scores, rows) that (scores, columns) weights give to coded rows."""
        return np.hstack([block.scores(weights) for block in self.blocks(X, len(weights))])


@frozen
class Block:
    """Some rows of the design matrix Z."""

    design: Design
    rows: slice
    numbers: Floats  # (rows, numeric predictors), standardised
    dummies: Indices  # (categories, rows): the dummy that is 1, from 1; 0 if none is

    def scores(self, weights: Floats) -> Floats:
        """Return weights @ Z.T, which is (scores, rows)."""
        n_numeric = self.numbers.shape[1]
        scores = weights[:, :n_numeric] @ self.numbers.T
        if len(self.dummies):
            effects = weights[:, n_numeric:] / self.design.scale[n_numeric:]
            scores -= effects @ self.design.mean[n_numeric:, None]
            effects = np.column_stack((np.zeros(len(effects)), effects))
            scores += effects.take(self.dummies, axis=1).sum(axis=1)
        return scores

    def sums(self, residuals: Floats) -> Floats:
        """Return residuals @ Z, which is (scores, columns)."""
        sums = residuals @ self.numbers
        if not len(self.dummies):
            return sums
        mean, scale = self.design.mean[sums.shape[1] :], self.design.scale[sums.shape[1] :]
        repeated = np.tile(residuals, len(self.dummies))
        by_dummy = [np.bincount(self.dummies.ravel(), each, len(mean) + 1)[1:] for each in repeated]
        centred = np.array(by_dummy) - residuals.sum(axis=1, keepdims=True) * mean
        return np.hstack((sums, centred / scale))


def learn_design(training: Training) -> Job[Design]:
    """Return the design that standardises the training rows."""
    X, n_levels = training.X, training.schema.n_levels
    numeric, categories = (n_levels == 0).nonzero()[0], n_levels.nonzero()[0]
    moments = [(np.zeros(0), np.zeros(0))]
    step = max(CELLS_PER_SLICE // len(X), 1)
    for start in range(0, len(numeric), step):
        moments.append(_mean_and_spread(X[:, numeric[start : start + step]]))
        yield 0.0

    first_level = (n_levels.cumsum() - n_levels)[categories]
    dummy_of_level, n_dummies = np.zeros(n_levels.sum() + 1, np.intp), 0
    for column, first in zip(categories, first_level, strict=True):
        codes = X[:, column]
        tallies = np.bincount(codes[codes < n_levels[column]].astype(np.intp))
        kept = (-tallies).argsort(kind="stable")[: min(np.count_nonzero(tallies), MAX_LEVELS)]
        dummy_of_level[first + kept] = n_dummies + 1 + np.arange(len(kept))
        n_dummies += len(kept)
        shares = tallies[kept] / len(X)
        moments.append((shares, np.sqrt(shares * (1 - shares))))
        yield 0.0

    mean, spread = np.hstack(moments)
    scale = np.where(spread > 1e-14 * np.abs(mean), spread, np.inf)
    return Design(n_levels, mean, scale, dummy_of_level)


def _mean_and_spread(columns: Floats) -> tuple[Floats, Floats]:
    n_present = np.maximum((~np.isnan(columns)).sum(axis=0), 1)
    scaled = columns / (unit := unit_of(columns))
    mean = np.nansum(scaled, axis=0) / n_present
    return unit * mean, unit * np.sqrt(np.nansum((scaled - mean) ** 2, axis=0) / n_present)
