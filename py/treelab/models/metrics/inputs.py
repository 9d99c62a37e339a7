"""Checking what a metric is given, and numbering its labels."""

import warnings
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.data.columns import as_array, as_column, is_text
from treelab.errors import InputError
from treelab.models.responses import flat_values, number_classes


class UndefinedMetricWarning(UserWarning):
    """These rows do not define the metric, so it is NaN or a conventional value."""


def warn_undefined(message: str) -> None:
    """Say why a metric has no proper value."""
    warnings.warn(message, UndefinedMetricWarning, stacklevel=3)


def check_lengths(y_true: Array, other: Array, name: str) -> None:
    """Refuse a truth and a prediction that are empty, or not of the same rows."""
    if len(y_true) != len(other):
        raise InputError(f"y_true has {len(y_true)} rows, but {name} has {len(other)}.")
    if not len(y_true):
        raise InputError(f"y_true and {name} have no rows.")


def as_numbers(values: Any, name: str) -> Floats:
    """Return one finite number for each row. Dates and durations become days."""
    column = as_column(flat_values(values, name), name)
    if is_text(column):
        raise InputError(f"{name} must hold numbers, but holds text such as {column[0]!r}.")
    return column


def as_scores(values: Any, name: str) -> Floats:
    """Return (rows, columns) finite numbers. A flat list is one column."""
    matrix = as_array(values)
    if matrix.ndim != 2 or not matrix.shape[1]:
        return as_numbers(values, name)[:, None]
    return np.column_stack([as_numbers(column, name) for column in matrix.T])


def as_labels(values: Any, name: str) -> Array:
    """Return one class for each row."""
    labels = flat_values(values, name)
    if labels.dtype.kind == "c" or (labels.dtype.kind == "f" and (labels % 1 != 0).any()):
        raise InputError(
            f"{name} must hold classes, but is continuous, with values such as "
            f"{labels[np.argmax(labels.real % 1 != 0)]:g}."
        )
    return labels


def number_together(**labels: Array) -> tuple[list[Any], list[Indices]]:
    """Return the classes in any of some named columns, in order, and each column as numbers."""
    example_of_kind = {
        column.dtype.kind in "OUST": f"{name} holds labels such as {column[:1].tolist()[0]!r}"
        for name, column in labels.items()
    }
    if len(example_of_kind) > 1:
        raise InputError(
            f"Text and numbers do not match: {', but '.join(example_of_kind.values())}."
        )
    classes, numbers = number_classes(np.concatenate(list(labels.values())))
    ends = np.cumsum([len(column) for column in labels.values()])
    return classes.tolist(), np.split(numbers, ends[:-1])


def listed_labels(labels: Any) -> Array:
    """Return the `labels` argument: one or more classes, all different."""
    listed = as_labels(labels, "labels")
    if not len(listed) or len(set(listed.tolist())) < len(listed):
        raise InputError(f"labels must list different classes, not {listed.tolist()}.")
    return listed


def check_positive(pos_label: Any, classes: list[Any]) -> None:
    """Refuse a positive class that is none of several. Rows of one class may all be negative."""
    if pos_label not in classes and len(classes) > 1:
        raise InputError(
            f"pos_label={pos_label!r} is not among the classes {classes}. Name the positive one."
        )
