"""Reading a table from a file, as people really save them."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from treelab.checks import check_choice
from treelab.data.reading.grid import MOST_BYTES, check_bytes
from treelab.data.reading.kinds import KINDS, read_columns
from treelab.data.reading.layout import find_table
from treelab.data.reading.text import text_grid
from treelab.data.table import Table, suggest

AMBIGUOUS = "Ambiguous: "


def read_table(
    path_or_bytes: str | os.PathLike[str] | bytes | Any,
    *,
    kinds: Mapping[str, str] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Return the table in a CSV, TSV or .xlsx file. Its `notes` say what was decided on the way.

    Every option corrects a guess. `kinds` maps a column's name to one of "number", "number with
    decimal comma", "date, day first", "date, month first", "text", or "verbatim": text in which
    no label is merged with another or read as missing. An ambiguous reading also gives a warning.
    """
    data = _bytes_of(path_or_bytes)
    check_bytes(data)
    if data.startswith(b"PK\x03\x04"):
        from treelab.data.reading.workbook import workbook_grid

        grid = workbook_grid(data, sheet)
    else:
        grid = text_grid(data, separator, encoding)
    body = find_table(grid, header)
    for name, kind in (kinds or {}).items():
        check_choice(f"kinds[{name!r}]", kind, KINDS)
        if name not in body.names:
            raise ValueError(f"kinds names no column: {name!r}. {suggest(name, body.names)}")

    readings = read_columns(body, kinds or {}, grid.decimal_hint)
    doubts = [AMBIGUOUS + reading.doubt for reading in readings.values() if reading.doubt]
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    remarks = [note for reading in readings.values() for note in reading.notes]
    return Table(
        {name: reading.values for name, reading in readings.items()},
        dates=[name for name, reading in readings.items() if reading.is_date],
        notes=[*doubts, *grid.notes, *body.notes, *remarks],
    )


def _bytes_of(source: Any) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"read_table takes a path or bytes, not a {type(source).__name__}.")
    try:
        with open(source, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as problem:
        raise ValueError(f"Cannot read {str(source)[:200]!r}: {problem.strerror}.") from None
