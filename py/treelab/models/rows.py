"""Counting, choosing and comparing the rows of whatever users hold their data in."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from treelab.arrays import Indices
from treelab.data.columns import as_array, as_column, column_labels, is_text, named_columns
from treelab.data.table import Table
from treelab.errors import InputError


def count_rows(data: Any) -> int:
    """Return the rows of a list, an array, a dict of columns, or any library's frame or column."""
    if isinstance(data, Mapping):
        return len(Table(data))
    shape = getattr(data, "shape", None)
    if isinstance(data, str) or shape == () or not (shape or hasattr(data, "__len__")):
        raise InputError(f"Data must be a list, an array or a table of rows, not {data!r}.")
    return int(shape[0]) if shape else len(data)


def take_rows(data: Any, rows: Indices) -> Any:
    """Return some rows, by position, in the same kind of container."""
    if isinstance(data, Mapping):
        return {name: take_rows(column, rows) for name, column in data.items()}
    if isinstance(data, list | tuple | range):
        return [data[row] for row in rows.tolist()]
    if hasattr(data, "take") and not isinstance(data, np.ndarray):  # pandas and Arrow
        return data.take(rows)
    return data[rows]


def comparable_columns(data: Any) -> list[Any]:
    """Return columns that a model of ours can code, and whose rows are equal where the data's are.

    Another library's pipeline may take what ours refuse, such as images or mixed columns.
    """
    if column_labels(data) is None and not hasattr(data, "toarray"):
        cells = as_array(data)
        return [_comparable(column) for column in cells.reshape(len(cells), -1).T]
    return [_comparable(column) for column in named_columns(data).values()]


def _comparable(values: Any) -> Any:
    try:
        column = as_column(values, "")
    except InputError:
        return [repr(cell) for cell in values]
    return values if is_text(column) else np.nan_to_num(column, nan=np.nan)
