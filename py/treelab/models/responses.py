"""Checking a response."""

from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, widened
from treelab.data.columns import (
    as_array,
    as_column,
    column_labels,
    is_missing,
    is_text,
    typed_column,
)
from treelab.data.days import ResponseUnit
from treelab.errors import InputError

MAX_RESPONSE = 1e70
"""Beyond this, or closer together than its inverse, the variance of squared errors overflows."""


def flat_response(y: Any, n_rows: int) -> Array:
    """Return one value for each row of X, none of them missing."""
    values = flat_values(y, "y")
    if len(values) != n_rows:
        raise InputError(f"X has {n_rows} rows, but y has {len(values)}.")
    return values


def flat_values(given: Any, name: str) -> Array:
    """Return any library's column, or frame of one column, with nothing missing or infinite."""
    if given is None:
        raise InputError(f"{name} is None: {name} should be a 1d array with a value for each row.")
    if hasattr(given, "toarray"):
        raise InputError(f"{name} is a sparse matrix, which is not supported. Use .toarray().")
    labels = column_labels(given) or []
    values = as_array(given[labels[0]] if len(labels) == 1 else given)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        hint = " Several outputs are not supported: take one at a time." * (values.ndim == 2)
        raise InputError(
            f"{name} must hold one value for each row, but has shape {values.shape}.{hint}"
        )
    if is_text(values) and set(map(type, values.tolist())) == {str}:
        return values
    missing = [is_missing(cell) for cell in values] if is_text(values) else values != values
    if np.any(missing):
        raise InputError(
            f"{name} is missing (NaN or None) in {np.sum(missing)} of {len(values)} rows, "
            f"first in row {np.argmax(missing)}. Leave those rows out."
        )
    if is_text(values) and not is_text(as_column(values, name)):
        values = np.array(values.tolist())
    if values.dtype.kind == "f" and np.isinf(values).any():
        raise InputError(f"{name} is infinite in row {np.isinf(values).argmax()}.")
    return values


def numeric_response(y: Any, n_rows: int) -> Floats:
    """Return a response for regression."""
    values = as_column(flat_response(y, n_rows), "y")
    if is_text(values):
        raise InputError(
            f"y holds text such as {values[0]!r}. Use a classifier to predict classes."
        )
    if np.abs(values).max() > MAX_RESPONSE or 0 < np.ptp(values) < 1 / MAX_RESPONSE:
        raise InputError(
            f"y is too large or too small to square. Rescale it to within {MAX_RESPONSE:g}."
        )
    return values


def response_unit(y: Any, n_rows: int) -> ResponseUnit:
    """Return whether a response for regression is numbers, dates or durations."""
    return ResponseUnit.of(typed_column(flat_response(y, n_rows), "y"))


def class_response(y: Any, n_rows: int, listed: Any = None) -> tuple[Array, Array]:
    """Return y's classes in order, or those `listed`, and the number of each row's class."""
    values = flat_response(y, n_rows)
    if values.dtype.kind == "c" or (values.dtype.kind == "f" and (values % 1 != 0).any()):
        raise InputError("Unknown label type: y is continuous. Use a regressor to predict numbers.")
    found, numbers = number_classes(values)
    if listed is None:
        return found, numbers
    if np.ndim(listed) != 1:
        raise InputError(f"classes must be a list of labels, not {listed!r}.")
    classes, _ = class_response(listed, len(listed))
    if lacking := set(found.tolist()) - set(classes.tolist()):
        raise InputError(f"y holds {min(lacking)!r}, which is not among classes={listed!r}.")
    return classes, classes.searchsorted(found)[numbers]


def number_classes(values: Array) -> tuple[Array, Array]:
    """Return the different labels in order, and the number of each row's label."""
    if is_text(values):
        codes = {label: code for code, label in enumerate(sorted(set(values)))}
        return np.array(list(codes), dtype=object), np.array([codes[v] for v in values], np.intp)
    classes, numbers = np.unique(np.asarray(values), return_inverse=True)
    return widened(classes), numbers.astype(np.intp)
