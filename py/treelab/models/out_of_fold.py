"""Predicting each row by a model that was fitted without its fold."""

from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.checks import check_choice
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.cloning import clone, is_classifier
from treelab.models.estimator import Estimator, likeliest, seed_of
from treelab.models.fold_data import CodedRows
from treelab.models.folds import deal_folds, splits_of
from treelab.models.training import Training


def cross_val_predict(
    estimator: Estimator,
    X: Any,
    y: Any,
    *,
    groups: Any = None,
    cv: Any = 5,
    method: str = "predict",
    random_state: Any = 0,
) -> Array:
    """Return what each row is told by a model fitted to the other folds.

    `cv` must test each row once. With "predict_proba" there is a column for each sorted class.
    """
    if not isinstance(estimator, Estimator):
        raise InputError(f"estimator must be one of Tree Lab's models, not {estimator!r}.")
    check_choice("method", method, ["predict", "predict_proba"][: 1 + is_classifier(estimator)])
    training = estimator.prepare(X, y)
    folds = deal_folds(training, training.counts, cv, seed_of(random_state), groups)
    outputs = finish(out_of_fold(estimator, training, folds))
    if training.classes is None:
        return training.schema.response.restore(outputs[:, 0])
    return outputs if method == "predict_proba" else training.classes[likeliest(outputs)]


def out_of_fold(model: Estimator, training: Training, folds: Indices) -> Job[Floats]:
    """Return (rows, outputs). A class that a fold's training rows lack has probability 0."""
    classes, splits = training.classes, splits_of(folds)
    outputs = np.zeros((len(folds), 1 if classes is None else len(classes)))
    for number, (train, test) in enumerate(splits):
        learning, testing = CodedRows(training, None).divide(train, test)
        fitted, span = clone(model), (number / len(splits), (number + 1) / len(splits))
        yield from scale_progress(learning.fit(fitted), *span)
        columns = [0] if classes is None else np.unique(training.y[train])
        outputs[test[:, None], columns] = fitted.outputs(testing.training.X)
        yield span[1]
    return outputs
