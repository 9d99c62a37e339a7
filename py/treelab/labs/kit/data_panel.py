"""What the Data panel shows of a table: each column's meaning and distribution, and its rows."""

import tomllib
from collections import Counter
from typing import Any

import numpy as np

from treelab.arrays import Indices
from treelab.data import roles
from treelab.data.columns import is_text, present
from treelab.data.copies import ranks_of
from treelab.data.datasets import DATASETS, bundled_file, file_of
from treelab.data.days import ResponseUnit
from treelab.data.table import Kind, Table
from treelab.data.table_text import shortened
from treelab.frozen import frozen
from treelab.labs.kit.own import table_at

N_BARS = 20


@frozen
class ColumnSummary:
    """One column, in a line."""

    name: str
    meaning: str
    kind: Kind
    is_classes: bool  # whether, as a response, it would be taken for classes
    missing: int
    bars: list[int]  # a histogram, or the rows of the commonest levels
    spread: str  # its range and median, or its commonest levels
    median: float | None


@frozen
class TableSummary:
    """A table's size and columns."""

    rows: int
    response: str  # the usual one
    columns: list[ColumnSummary]


def summarise(path: str, options: dict[str, Any]) -> TableSummary:
    """Describe the table at a path."""
    table = table_at(path, options)
    response = table.response or roles.likely_response(table)
    return TableSummary(len(table), response, column_summaries(table, path))


def column_summaries(table: Table, path: str) -> list[ColumnSummary]:
    """Describe each column of a table that came from a path."""
    meanings = {}
    if path in DATASETS:
        written = tomllib.loads(bundled_file("meanings.toml").decode())
        meanings = written.get(file_of(path), DATASETS[path].labels)
    return [_summary(table, name, meanings.get(name, "")) for name in table.columns]


def _summary(table: Table, name: str, meaning: str) -> ColumnSummary:
    values = table[name][present(table[name])]
    bars, spread, median = [], "", None
    if is_text(values):
        levels = Counter(values.tolist()).most_common()
        bars = [size for _, size in levels[:N_BARS]]
        shares = [f"{shortened(level, 24)} {size / len(values):.0%}" for level, size in levels[:3]]
        spread = ", ".join(shares) + (f" and {len(levels) - 3:,} more" if len(levels) > 3 else "")
    elif len(values):
        low, median, high = float(values.min()), float(np.median(values)), float(values.max())
        # Whole numbers get whole bins, or some bars would hold two values and others one.
        is_whole = not (values % 1).any()
        width = np.ceil((high - low + 1) / N_BARS) if is_whole else (high - low) / N_BARS or 1
        bins = np.minimum((np.asarray(values) - low) / width, N_BARS - 1).astype(np.intp)
        bars = np.bincount(bins).tolist()
        write = ResponseUnit.of(values).text if name in table.dates else _briefly
        spread = f"{write(low)} to {write(high)}, median {write(median)}"
        median = float(f"{median:.12g}")  # it is offered as a cut, and goes into links
    kind = table.kind_of(name)
    is_classes, missing = roles.looks_like_classes(values), len(table) - len(values)
    return ColumnSummary(name, meaning, kind, is_classes, missing, bars, spread, median)


def _briefly(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def written_rows(
    table: Table, start: int, stop: int, n_columns: int, by: int | None, is_falling: bool
) -> list[list[str]]:
    """Return some rows, each after its number, in the order of a column. Blanks come last."""
    order = np.arange(len(table))
    if by is not None:
        column = table[table.columns[by]]
        keys = ranks_of(column) if is_text(column) else np.asarray(column)
        order = np.where(present(column), -keys if is_falling else keys, np.inf).argsort(
            kind="stable"
        )
    rows = order[start:stop]
    columns = [_written(table, name, rows) for name in table.columns[:n_columns]]
    return [[f"{row + 1:,}", *cells] for row, *cells in zip(rows, *columns, strict=True)]


def _written(table: Table, name: str, rows: Indices) -> list[str]:
    values = table[name][rows]
    if is_text(values):
        return [label or "" for label in values]
    unit = ResponseUnit.of(values[present(values)])
    write = unit.text if unit.is_date else "{:.10g}".format
    return [write(value) if value == value else "" for value in values.tolist()]
