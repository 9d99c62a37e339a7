"""Scoring each training row of a forest by the trees that never saw it."""

from collections.abc import Callable

import numpy as np

from treelab.arrays import Counts, Flags, Floats
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees
from treelab.models.ensemble import add_up
from treelab.models.estimator import Estimator
from treelab.models.training import Training


class OutOfBag:
    """The running tally of what each row is told by the trees that left it out."""

    def __init__(self, model: Estimator, training: Training, n_outputs: int) -> None:
        self._model, self._training = model, training
        self._total = np.zeros((len(training.y), n_outputs))
        self._voters = np.zeros((len(training.y), 1))
        self.outputs = self._total + np.nan  # (rows, outputs): NaN for a row in every bag so far
        self.errors = np.zeros(0)  # the mean loss after each tree

    def add(self, trees: Trees, votes: Floats, counts: Counts) -> None:
        """Count more trees, given what their nodes vote and (trees, rows) copies in their bags."""
        X, left_out = self._training.X, counts == 0
        pairs = left_out.ravel().nonzero()[0]
        tree, row = np.divmod(pairs, len(X))
        predictions = np.zeros((counts.size, votes.shape[1]))
        predictions[pairs] = votes[Walker(trees, X).leaves(trees.roots[tree], row)]
        totals = add_up(predictions.reshape(*counts.shape, -1), self._total)
        voters = add_up(np.where(left_out, 1.0, 0.0)[..., None], self._voters)
        self._total, self._voters = totals[-1], voters[-1]
        staged = totals / np.where(voters > 0, voters, np.nan)
        self.outputs = staged[-1].copy()
        self.errors = np.append(self.errors, self._mean_losses(staged))

    @property
    def is_scored(self) -> Flags:
        """Which rows have some weight, and a tree that left them out."""
        return ~np.isnan(self.outputs[:, 0]) & (self._training.counts > 0)

    def score(self, metric: Callable[..., float] | None) -> float:
        """Return a metric, or else the model's own score, on those rows; NaN if there are none."""
        training, rows = self._training, self.is_scored
        if not rows.any():
            return np.nan
        y = training.y[rows] if training.classes is None else training.classes[training.y[rows]]
        predicted, weights = self._model.decide(self.outputs[rows]), training.row_weights[rows]
        if metric is None:
            return self._model.score_predictions(predicted, y, weights)
        if (weights == 1).all():
            return metric(y, predicted)
        return metric(y, predicted, sample_weight=weights)

    def _mean_losses(self, staged: Floats) -> Floats:
        is_scored, weights = ~np.isnan(staged[..., 0]), self._training.row_weights
        losses = np.where(is_scored, self._model.losses(staged, self._training.y), 0)
        scored_weight = (is_scored * weights).sum(axis=1)
        return (losses * weights).sum(axis=1) / np.where(scored_weight, scored_weight, np.nan)
