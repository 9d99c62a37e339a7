"""Turning what users pass for data into plain columns of floats or of text."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from numbers import Complex, Number, Real
from typing import Any

import numpy as np

from treelab.arrays import Array
from treelab.data.days import Days, holds_dates, in_days
from treelab.errors import InputError

_NUMERAL = re.compile(r"\s*([-+]?((?!0\d)\d+\.?\d*|\.\d+)(e[-+]?\d+)?|-?inf|nan)?\s*")


def is_text(column: Array) -> bool:
    """Return whether a column made by `as_column` is categorical."""
    return column.dtype.kind == "O"


def is_missing(value: Any) -> bool:
    """Return whether one cell is None, NaN, or one of pandas's or numpy's own blanks."""
    is_blank = value is None or type(value).__name__ in ("NAType", "MaskedConstant")
    return is_blank or bool(value != value)


def present(column: Array) -> Array:
    """Return which cells of a column are not missing."""
    return np.not_equal(column, np.array(None)) if is_text(column) else ~np.isnan(column)


def as_label(cell: Any) -> str:
    """Return a level's name. A whole number has the same name whether it is an int or a float."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def as_column(values: Any, name: str) -> Array:
    """Return floats with NaN, or text with None. Dates and durations become days."""
    return in_days(typed_column(values, name))


def _unwrapped(values: Any) -> Any:
    """Return the Arrow column inside a pandas one that has one, or else the column itself."""
    if not hasattr(getattr(values, "dtype", None), "pyarrow_dtype"):
        return values
    return getattr(values, "array", values).__arrow_array__()


def _type_of(values: Any) -> Any:
    """Return a column's type, by numpy's name for that or by Arrow's."""
    values = _unwrapped(values)
    return getattr(values, "dtype", getattr(values, "type", None))


def as_array(values: Any) -> Array:
    """Return any library's column or matrix as numpy's, with its blanks still blank."""
    values = _unwrapped(values)
    if isinstance(values, Days) and holds_dates(values):
        return values
    if isinstance(values, np.ndarray) and np.any(mask := getattr(values, "mask", False)):
        blank = {"M": "NaT", "m": "NaT", "f": np.nan}.get(values.dtype.kind)
        return np.where(mask, np.array(blank, values.dtype if blank else object), values)
    if hasattr(_type_of(values), "index_type"):
        # Asked for an array, Arrow would fill in the nulls of a category.
        return np.array(values.to_pylist(), object)
    if getattr(_type_of(values), "kind", "") == "M":
        return np.asarray(values, "datetime64[ms]")  # in UTC, if pandas knows a zone
    return np.asarray(values, dtype=None if hasattr(values, "__array__") else object)


def typed_column(values: Any, name: str) -> Array:
    """Return floats with NaN, text with None, or numpy's dates or durations with NaT."""
    if type(values) is np.ndarray and values.dtype == np.float64 and values.ndim == 1:
        return values  # as in each selection from a table, which may have thousands of columns
    column = as_array(values)
    if column.ndim != 1:
        raise InputError(f"Column {name!r} must be a flat list, but has shape {column.shape}.")
    is_category = _is_category(values)
    if column.dtype.kind in "mM":
        return column
    if column.dtype.kind in "biuf" and not is_category:
        return column.astype(np.float64, copy=False)

    cells = values.tolist() if is_category and hasattr(values, "tolist") else column.tolist()
    types = set(map(type, cells)) - {type(None)}
    if column.dtype.kind == "O" and types == {str} and any(cells):
        return column
    if types <= {int, float} and not is_category:
        return np.array(cells, np.float64)  # None becomes NaN
    cells = [None if is_missing(cell) else cell for cell in cells]
    first_of_type = {type(cell): cell for cell in reversed(cells) if cell is not None}
    examples = {_kind_of(cell): cell for cell in first_of_type.values()}
    if examples and (is_category or examples.keys() == {"text"}):
        return np.array([None if cell is None else as_label(cell) for cell in cells], object)
    if "other" in examples or len(examples) > 1:
        raise InputError(f"Column {name!r} {_why_refused(examples)}.")
    if "dates" in examples:
        return np.array([_in_utc(cell) for cell in cells], "datetime64[ms]")
    if "durations" in examples:
        return np.array(cells, "timedelta64[us]")
    return np.array([np.nan if cell is None else float(cell) for cell in cells])


def _kind_of(cell: Any) -> str:
    if isinstance(cell, str):
        return "text"
    if isinstance(cell, date | np.datetime64):
        return "dates"
    if isinstance(cell, timedelta | np.timedelta64):
        return "durations"
    is_complex = isinstance(cell, Complex) and not isinstance(cell, Real)
    return "numbers" if isinstance(cell, Number | np.bool_) and not is_complex else "other"


def _why_refused(examples: dict[str, Any]) -> str:
    rule = "must be all real numbers, all text, all dates or all durations"
    if "other" in examples:
        return f"{rule}, but holds other things such as {examples['other']!r}"
    first, second, *_ = sorted(examples)
    return f"{rule}, but mixes {first} with {second} such as {examples[second]!r}"


def _in_utc(cell: Any) -> Any:
    has_zone = isinstance(cell, datetime) and cell.tzinfo is not None
    return cell.astimezone(UTC).replace(tzinfo=None) if has_zone else cell


def _is_category(values: Any) -> bool:
    """Return whether a column is one of pandas's or Arrow's categories, which may be numbers."""
    return hasattr(_type_of(values), "ordered")


def level_order(values: Any) -> tuple[str, ...]:
    """Return the levels of an ordered category from lowest to highest; otherwise none."""
    values, dtype = _unwrapped(values), _type_of(values)
    if type(dtype).__name__ == "Enum":  # polars
        return tuple(dtype.categories)
    if not getattr(dtype, "ordered", False):
        return ()
    if hasattr(dtype, "categories"):  # pandas
        return tuple(map(as_label, dtype.categories))
    merged = values.combine_chunks() if hasattr(values, "chunks") else values  # Arrow
    return tuple(map(as_label, merged.dictionary.to_pylist()))


def column_labels(X: Any) -> list[Any] | None:
    """Return what a frame or a dict calls its columns; None for an array or a list of rows."""
    if isinstance(X, Mapping):
        return list(X)
    labels = X.column_names if hasattr(X, "column_names") else getattr(X, "columns", None)
    return None if labels is None else list(labels)


def has_names(X: Any) -> bool:
    """Return whether the columns of X carry names of their own, not just the numbers from 0."""
    labels = column_labels(X) or []
    return isinstance(X, Mapping) or set(labels) != set(range(len(labels)))


def named_columns(X: Any) -> dict[str, Any]:
    """Return the columns of a frame, a dict, an array or a list of rows; unnamed are x0, x1, …"""
    if hasattr(X, "toarray"):
        raise InputError("X is a sparse matrix, which is not supported. Pass X.toarray().")
    if hasattr(type(X), "collect"):
        raise InputError("X is a lazy frame. Pass X.collect().")
    if (labels := column_labels(X)) is not None:
        if repeated := [name for name, n in Counter(map(str, labels)).items() if n > 1]:
            raise InputError(f"X has more than one column named {repeated[0]!r}.")
        prefix = "" if has_names(X) else "x"
        return {f"{prefix}{label}": X[label] for label in labels}
    matrix = as_array(X)
    if matrix.shape == (0,):
        raise InputError("X has no rows.")
    if matrix.ndim == 1 and isinstance(matrix[0], list | tuple | np.ndarray):
        raise InputError("The rows of X are not all of the same length.")
    if matrix.ndim != 2:
        raise InputError(
            f"X must be 2-dimensional (rows by columns), but has shape {matrix.shape}. Reshape "
            "your data: X.reshape(-1, 1) for one predictor, or X.reshape(1, -1) for one row."
        )
    columns = map(numbers_if_numerals, matrix.T) if matrix.dtype.kind in "UT" else matrix.T
    return {f"x{number}": column for number, column in enumerate(columns)}


def numbers_if_numerals(column: Array) -> Array:
    """Return text as numbers if all of it spells numbers. A code such as 007 does not.

    This undoes numpy's writing of a whole matrix as strings when one column is text.
    """
    cells = [cell or "" for cell in column.tolist()]
    if not all(map(_NUMERAL.fullmatch, cells)):
        return column
    return np.array([float(cell.strip() or "nan") for cell in cells])
