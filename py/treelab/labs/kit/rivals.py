"""The simple models that an ensemble has to beat, and the test that judges them all."""

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.study import Study
from treelab.models.estimator import Estimator
from treelab.models.folds import deal_folds, splits_of
from treelab.models.pruning import PruningCurve, validate_pruning
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

FOLDS = 5
ROWS_AT_A_TIME = 500

Fold = tuple[Training, Training]
"""The rows to learn from, and those to score."""


def folds_of(training: Training, n_folds: int, seed: int) -> list[Fold]:
    """Return the folds that `GridSearchCV` deals. They share one ranking of the predictors."""
    folds = []
    for _, held in splits_of(deal_folds(training, training.counts, n_folds, seed)):
        counts = training.counts.copy()
        counts[held] = 0
        scored = Training(training.schema, training.X[held], training.y[held], training.classes)
        folds.append((training.reweighted(counts, None), scored))
    return folds


def tree_to_prune(study: Study) -> DecisionTree:
    """Return an unfitted tree, which for classes is pruned by its error rate."""
    return study.tree(prune_by="misclassification") if study.is_classes else study.tree()


def pruning_curve(
    study: Study, model: DecisionTree, n_folds: int = FOLDS, resample: int = 0
) -> Job[PruningCurve]:
    """Grow, prune and cross-validate a tree on the training rows, or on a numbered resample."""
    counts = study.copies_in(resample)
    folds = deal_folds(study.training, counts, n_folds, study.seed)
    return validate_pruning(model, study.training, counts, folds)


def pruned_tree(study: Study) -> Job[DecisionTree]:
    """Return the subtree with the lowest cross-validated error."""
    return (yield from pruning_curve(study, tree_to_prune(study))).best_estimator


def linear_name(study: Study) -> str:
    """Return the name of the straight-line model that suits the response."""
    return "Logistic regression" if study.is_classes else "Linear regression"


def outputs_on(model: Estimator, X: Floats) -> Job[Floats]:
    """Return (rows, outputs) of a fitted model for some coded rows, a slice at a time."""
    slices = []
    for start in range(0, len(X), ROWS_AT_A_TIME):
        predicting, done = model.output_slices(X[start : start + ROWS_AT_A_TIME]), start / len(X)
        slices.append((yield from scale_progress(predicting, done, done)))
        yield done
    return np.concatenate(slices)


def losses_on(model: Estimator, test: Training) -> Job[Floats]:
    """Return a fitted model's squared error, or 1 for a wrong class, on each of some coded rows."""
    return model.losses((yield from outputs_on(model, test.X)), test.y)


def error_on(model: Estimator, test: Training) -> Job[float]:
    """Return a fitted model's mean squared error or error rate on some coded rows."""
    return float((yield from losses_on(model, test)).mean())


def guessing_losses(study: Study, test: Training) -> Floats:
    """Return `losses_on` for always guessing the training rows' mean, or their commonest class."""
    y = study.training.y
    if study.is_classes:
        return np.where(test.y == np.bincount(y).argmax(), 0.0, 1.0)
    return np.square(test.y - y.mean())


def class_notes(study: Study, n_folds: int) -> list[str]:
    """Return a sentence on the rarest class, if it is too rare to be in every fold."""
    classes = study.training.classes
    if classes is None:
        return []
    tallies = np.bincount(study.training.y, minlength=len(classes))
    if tallies.min() >= n_folds:
        return []
    few = f"only {tallies.min()}" if tallies.min() else "none"
    return [
        f"The class “{classes[tallies.argmin()]}” has {few} of the training rows, "
        "so some folds lack it and cross-validation says little about it."
    ]
