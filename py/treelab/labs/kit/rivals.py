"""The simple models that an ensemble has to beat, and the test that judges them all."""

import numpy as np

from treelab.jobs import Job
from treelab.labs.kit.study import Study
from treelab.models.estimator import Estimator, Training
from treelab.models.folds import deal_folds
from treelab.models.pruning import PruningCurve, validate_pruning
from treelab.models.tree import DecisionTree

FOLDS = 5
ROWS_AT_A_TIME = 500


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


def error_on(model: Estimator, test: Training) -> Job[float]:
    """Return a fitted model's mean squared error or error rate on some coded rows."""
    total = 0.0
    for start in range(0, len(test.y), ROWS_AT_A_TIME):
        rows = slice(start, start + ROWS_AT_A_TIME)
        total += model.losses(model.outputs(test.X[rows]), test.y[rows]).sum()
        yield start / len(test.y)
    return float(total / len(test.y))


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
