"""A table in words: its cells, its first rows as aligned text, and a summary of each column."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from treelab.data.columns import is_text, present
from treelab.data.days import ResponseUnit

if TYPE_CHECKING:
    from treelab.data.table import Table

MAX_CELL_CHARACTERS = 60
MAX_PRINTED_ROWS = 30
MAX_PRINTED_COLUMNS = 20

_STATISTICS = ("mean", "std", "min", "25%", "50%", "75%", "max")


def cell_text(cell: object) -> str:
    """Return one cell, with a number to six digits. A missing one is blank."""
    if isinstance(cell, float | np.floating):
        is_whole = float(cell).is_integer() and abs(float(cell)) < 1e15
        return "" if np.isnan(cell) else f"{cell:.0f}" if is_whole else f"{cell:.6g}"
    return shortened(" ".join(str("" if cell is None else cell).splitlines()), MAX_CELL_CHARACTERS)


def shortened(text: str, length: int) -> str:
    """Return some text within a length. An ellipsis stands for whatever is cut off."""
    return text if len(text) <= length else f"{text[: length - 1]}…"


def cells_of(table: "Table", name: str) -> list[str]:
    """Return a column's cells, with dates as dates."""
    values = table[name]
    if name not in table.dates:
        return [cell_text(cell) for cell in values.tolist()]
    unit = ResponseUnit("days", has_times=bool((values[present(values)] % 1).any()))
    return ["" if np.isnan(day) else unit.text(day) for day in values.tolist()]


def table_text(table: "Table") -> str:
    """Return the first rows in aligned columns, and the size of the whole."""
    head, columns = table.head(MAX_PRINTED_ROWS), []
    for name in table.columns[:MAX_PRINTED_COLUMNS]:
        cells = [cell_text(name), *cells_of(head, name)]
        width, pad = max(map(len, cells)), str.ljust if is_text(head[name]) else str.rjust
        columns.append([pad(cell, width) for cell in cells])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    return "\n".join([*lines, "[{} rows × {} columns]".format(*table.shape)])


def summary_of(table: "Table") -> dict[str, list[Any]]:
    """Return the columns of `Table.describe`."""
    rows = [_summary(table, name) for name in table.columns]
    headings = ("column", "count", "missing", *_STATISTICS, "unique", "top", "freq")
    used = [heading for heading in headings if any(heading in row for row in rows)]
    return {heading: [row.get(heading) for row in rows] for heading in used}


def _summary(table: "Table", name: str) -> dict[str, Any]:
    values = np.asarray(table[name][present(table[name])])
    row: dict[str, Any] = {"column": name, "count": len(values)}
    row["missing"] = len(table) - len(values)
    if not len(values):
        return row
    if is_text(values):
        counts = Counter(values.tolist())
        top, frequency = counts.most_common(1)[0]
        return row | {"unique": len(counts), "top": top, "freq": frequency}
    with np.errstate(invalid="ignore"):  # an infinite value leaves no spread
        spread = values.std(ddof=1) if len(values) > 1 else np.nan
        quartiles = np.percentile(values, (25, 50, 75))
        statistics = (values.mean(), spread, values.min(), *quartiles, values.max())
    return row | dict(zip(_STATISTICS, statistics, strict=True))
