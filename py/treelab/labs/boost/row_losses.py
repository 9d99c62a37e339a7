"""Each row's loss after each round, and from those the cross-validated loss."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from treelab.arrays import Array, Floats
from treelab.jobs import Job, scale_progress
from treelab.labs.boost.params import Boosted, BoostingParams
from treelab.labs.kit.rivals import folds_of
from treelab.labs.kit.study import Study
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.boosting import DivergedError
from treelab.models.estimator import likeliest


def row_losses(model: Boosted, y: Array, X: Floats) -> Iterator[Floats]:
    """Yield blocks of (rounds, rows): squared errors or log losses; for AdaBoost, 1 if wrong."""
    if isinstance(model, AdaBoostClassifier):
        return (1.0 * (likeliest(block) != y) for block in model.stages(X))
    return (model.plan_.loss.of(y, scores) for scores in model.staged_scores(X))


def cross_validate(study: Study, params: BoostingParams) -> Job[tuple[Floats, Floats]]:
    """Return the CV loss after each round, and its standard error, by boosting every fold."""
    assert params.folds
    folds = folds_of(study.training, params.folds, study.seed)
    totals = np.zeros((params.rounds, 2))  # of the rows' losses, and of their squares
    for number, (training, held_out) in enumerate(folds):
        model, start, end = params.model(study), number / len(folds), (number + 1) / len(folds)
        with suppress(DivergedError):  # the rounds before it are kept
            yield from scale_progress(model.learn(training), start, end)
        blocks = []
        for losses in row_losses(model, held_out.y, held_out.X):
            blocks.append(np.column_stack([losses.sum(axis=1), np.square(losses).sum(axis=1)]))
            yield end
        sums = np.concatenate(blocks)
        totals += sums.take(np.arange(params.rounds), axis=0, mode="clip")  # if it ended early
    n = len(study.training.y)
    mean, mean_square = totals.T / n
    return mean, np.sqrt(np.maximum(mean_square - np.square(mean), 0) / n)
