"""Checking the weights of rows and of classes."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from treelab.arrays import Array, Counts, Floats
from treelab.checks import check_number
from treelab.data.columns import as_label
from treelab.errors import InputError
from treelab.models.responses import flat_values

MAX_COPIES = 10_000_000
"""Whole numbers that sum to more than this, as a census's do, are weights and not copies."""

MAX_WEIGHT = 1e30
"""Beyond this, or below its inverse, a weighted sum of squares can leave the range of floats."""


def check_weights(sample_weight: Any, n_rows: int) -> Floats:
    """Return a weight for each row, of which some are above zero. One number serves every row."""
    if sample_weight is None:
        return np.ones(n_rows)
    if isinstance(sample_weight, Real):
        sample_weight = np.full(n_rows, sample_weight)
    values = flat_values(sample_weight, "sample_weight")
    if values.dtype.kind not in "biuf":
        raise InputError("sample_weight must hold a number for each row.")
    weights = values.astype(np.float64)
    if weights.shape != (n_rows,):
        raise InputError(f"sample_weight must have shape ({n_rows},), not {weights.shape}.")
    if (weights < 0).any():
        raise InputError(f"sample_weight is negative in row {(weights < 0).argmax()}.")
    if not weights.any():
        raise InputError("sample_weight is all zero. At least one weight must be above zero.")
    if not 1 / MAX_WEIGHT <= weights.max() <= MAX_WEIGHT:
        raise InputError("sample_weight is too large or too small. Rescale it to be nearer 1.")
    return weights


def counts_and_weights(sample_weight: Any, n_rows: int) -> tuple[Counts, Floats | None]:
    """Return the copies of each row, and the weight of each copy unless all are 1."""
    weights = check_weights(sample_weight, n_rows)
    if (weights % 1 == 0).all() and weights.sum() <= MAX_COPIES:
        return weights.astype(np.int64), None
    return (weights > 0).astype(np.int64), weights


def class_weights(class_weight: Any, classes: Array, y: Array, counts: Counts) -> Floats:
    """Return the weight of each class, given each row's class number and its copies."""
    if isinstance(class_weight, str) and class_weight == "balanced":
        sizes = np.bincount(y, counts, len(classes))
        return sizes.sum() / (np.count_nonzero(sizes) * np.maximum(sizes, 1))
    if not isinstance(class_weight, Mapping):
        raise InputError(
            "class_weight must be None, 'balanced' or a dict from class to weight, "
            f"not {class_weight!r}."
        )
    labels = classes.tolist()
    numbers = {key: number for number, each in enumerate(labels) for key in (each, as_label(each))}
    weights = np.ones(len(classes))
    for label, weight in class_weight.items():
        number = numbers.get(label, numbers.get(as_label(label)))
        if number is None:
            raise InputError(f"class_weight names {label!r}, but the classes are {labels}.")
        weights[number] = check_number(f"class_weight[{label!r}]", weight, 0, MAX_WEIGHT)
    if weights[y[counts > 0]].max() < 1 / MAX_WEIGHT:
        raise InputError("class_weight is zero for every row. At least one must be above zero.")
    return weights
