"""Turning what users pass for data into plain columns of floats or of text."""

from collections import Counter
from collections.abc import Mapping
from numbers import Complex, Number, Real
from typing import Any

import numpy as np

from treelab.arrays import Array


def is_text(column: Array) -> bool:
    """Return whether a column made by `as_column` is categorical."""
    return column.dtype.kind == "O"


def is_missing(value: Any) -> bool:
    """Return whether one cell is None, NaN, or one of pandas's own blanks."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def as_label(cell: Any) -> str:
    """Return a level's name. A whole number has the same name whether it is an int or a float."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def as_column(values: Any, name: str) -> Array:
    """Return floats with NaN, or text with None. Dates become days since 1970."""
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", "") == "M":
        days: Array = np.asarray(values, "datetime64[ms]") - np.datetime64(0, "ms")
        return days / np.timedelta64(1, "D")
    column = np.asarray(values, dtype=object if dtype is None else None)
    if column.ndim != 1:
        raise ValueError(f"Column {name!r} must be a flat list, but has shape {column.shape}.")
    is_category = getattr(dtype, "name", "") == "category"
    if column.dtype.kind in "biuf" and not is_category:
        return column.astype(np.float64, copy=False)

    cells = values.tolist() if is_category else column.tolist()
    if column.dtype.kind == "O" and set(map(type, cells)) <= {str, type(None)} and any(cells):
        return column
    cells = [None if is_missing(cell) else cell for cell in cells]
    if is_category or all(isinstance(cell, str | None) for cell in cells):
        if any(cell is not None for cell in cells):
            return np.array(
                [None if cell is None else as_label(cell) for cell in cells], dtype=object
            )
    elif odd := [cell for cell in cells if cell is not None and not _is_number(cell)]:
        what = "mixes numbers with text" if isinstance(odd[0], str) else "holds other things"
        raise ValueError(
            f"Column {name!r} must be all real numbers or all text, but {what} such as {odd[0]!r}."
        )
    return np.array([np.nan if cell is None else float(cell) for cell in cells])


def _is_number(cell: Any) -> bool:
    is_complex = isinstance(cell, Complex) and not isinstance(cell, Real)
    return isinstance(cell, Number | np.bool_) and not is_complex


def has_names(X: Any) -> bool:
    """Return whether the columns of X carry names of their own."""
    names = X if isinstance(X, Mapping) else getattr(X, "columns", [0])
    return any(isinstance(name, str) for name in names)


def named_columns(X: Any) -> dict[str, Any]:
    """Return the columns of a frame, a dict, an array or a list of rows; unnamed are x0, x1, …"""
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix, which is not supported. Pass X.toarray().")
    if isinstance(X, Mapping):
        return {str(name): values for name, values in X.items()}
    if hasattr(X, "columns") and has_names(X):
        if repeated := [name for name, n in Counter(map(str, X.columns)).items() if n > 1]:
            raise ValueError(f"X has more than one column named {repeated[0]!r}.")
        return {str(name): X[name] for name in X.columns}
    if hasattr(X, "columns"):  # a frame with numbered columns, each still of its own kind
        return {f"x{number}": values for number, (_, values) in enumerate(X.items())}
    matrix = np.asarray(X, dtype=None if hasattr(X, "__array__") else object)
    if matrix.shape == (0,):
        raise ValueError("X has no rows.")
    if matrix.ndim == 1 and isinstance(matrix[0], list | tuple | np.ndarray):
        raise ValueError("The rows of X are not all of the same length.")
    if matrix.ndim != 2:
        raise ValueError(
            f"X must be 2-dimensional (rows by columns), but has shape {matrix.shape}. Reshape "
            "your data: X.reshape(-1, 1) for one predictor, or X.reshape(1, -1) for one row."
        )
    return {f"x{number}": column for number, column in enumerate(matrix.T)}
