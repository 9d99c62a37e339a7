"""Reading a table from a file, as people really save them."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from treelab.checks import check_choice
from treelab.data.readers.arff import arff_body, is_arff
from treelab.data.readers.formats import OLD_OFFICE, ZIP, read_to_limit, unpacked
from treelab.data.readers.grid import AMBIGUOUS, Grid, Source
from treelab.data.readers.kinds import KINDS, read_columns
from treelab.data.readers.layout import find_table
from treelab.data.readers.text import read_text, text_grid
from treelab.data.table import Table, suggest
from treelab.errors import InputError


def read_table(
    path_or_bytes: str | os.PathLike[str] | bytes | Any,
    *,
    kinds: Mapping[str, str] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Return the table in delimited text, a workbook or an ARFF file, or in a zip or gzip of one.

    Its `notes` say what was decided on the way, and an ambiguous guess also gives a warning.
    Every option corrects a guess. `kinds` maps a column's name to one of "number", "number with
    decimal comma", "date, day first", "date, month first", "text", or "verbatim": text in which
    no label is merged with another or read as missing.
    """
    table, _ = read_file(
        path_or_bytes,
        kinds=kinds,
        header=header,
        separator=separator,
        encoding=encoding,
        sheet=sheet,
    )
    for note in table.notes:
        if note.startswith(AMBIGUOUS):
            warnings.warn(note, stacklevel=2)
    return table


def read_file(
    path_or_bytes: Any,
    *,
    kinds: Mapping[str, str] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    active_first: bool = False,
) -> tuple[Table, Source]:
    """Read as `read_table` does, with no warnings. `active_first` tries the active sheet first."""
    if not isinstance(header, bool | None):  # to pandas, 0 says that there is one
        raise InputError(f"header must be True, False or None, not {header!r}.")
    if not isinstance(kinds, Mapping | None):
        raise InputError(f"kinds must be a dict such as {{'code': 'text'}}, not {kinds!r}.")
    data, notes = unpacked(_bytes_of(path_or_bytes))
    if data.startswith((ZIP, OLD_OFFICE)):
        from treelab.data.readers.workbook import workbook_grid

        grid = workbook_grid(data, sheet, active_first)
        body = find_table(grid, header)
    else:
        text, encoding_notes = read_text(data, encoding)
        notes += encoding_notes
        if is_arff(text):
            grid, body = Grid(), arff_body(text)
        else:
            grid = text_grid(text, separator)
            body = find_table(grid, header)
    for name, kind in (kinds or {}).items():
        check_choice(f"kinds[{name!r}]", kind, KINDS)
        if name not in body.names:
            raise InputError(f"kinds names no column: {name!r}. {suggest(name, body.names)}")

    parsed = read_columns(body, {**body.kinds, **(kinds or {})}, grid.decimal_hint)
    notes += [*grid.notes, *body.notes]
    notes += [note for column in parsed.values() for note in column.notes]
    table = Table(
        {name: column.values for name, column in parsed.items()},
        dates=[name for name, column in parsed.items() if column.is_date],
        notes=sorted(notes, key=lambda note: not note.startswith(AMBIGUOUS)),
    )
    return table, grid.source


def _bytes_of(source: Any) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"read_table takes a path or bytes, not a {type(source).__name__}.")
    try:
        with open(source, "rb") as file:
            return read_to_limit(file)
    except OSError as problem:
        raise InputError(f"Cannot read {str(source)[:200]!r}: {problem.strerror}.") from None
