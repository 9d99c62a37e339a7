"""The start of a table, or of one of pandas's frames, as the Python panel shows it."""

import sys
from typing import Any, Literal

from treelab.data.columns import is_missing, is_text
from treelab.data.table import Table
from treelab.data.table_text import cell_text, cells_of
from treelab.frozen import frozen

MAX_ROWS = 100
MAX_COLUMNS = 40


@frozen
class TableHead:
    """The first rows and columns of a table, in words."""

    names: list[str]
    is_text: list[bool]
    labels: list[str]  # of the rows
    rows: list[list[str]]
    shape: tuple[int, int]  # of the whole
    kind: Literal["table"] = "table"


def table_head(value: object) -> TableHead | None:
    """Return the start of a value, if it is a table."""
    if isinstance(value, Table):
        names, head = value.columns[:MAX_COLUMNS], value.head(MAX_ROWS)
        rows = [list(row) for row in zip(*(cells_of(head, name) for name in names), strict=True)]
        labels = [str(number) for number in range(len(head))]
        return TableHead(names, [is_text(head[name]) for name in names], labels, rows, value.shape)
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        return _frame_head(value)
    return None


def _frame_head(frame: Any) -> TableHead:
    head = frame.iloc[:MAX_ROWS, :MAX_COLUMNS]
    return TableHead(
        names=[str(name) for name in head.columns],
        is_text=[dtype.kind not in "iuf" for dtype in head.dtypes],
        labels=[str(label) for label in head.index],
        rows=[[_frame_cell(cell) for cell in row] for row in head.itertuples(index=False)],
        shape=frame.shape,
    )


def _frame_cell(cell: object) -> str:
    is_blank = not hasattr(cell, "__len__") and is_missing(cell)
    return cell_text(None if is_blank else cell)
