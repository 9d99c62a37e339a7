"""The cells of an .xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from typing import Any

from treelab.data.reading.grid import SPARE_ROWS, Grid, Refusal, check_size
from treelab.data.table import suggest

MOST_UNPACKED_BYTES = 250_000_000


def workbook_grid(data: bytes, sheet: str | None) -> Grid:
    """Return the cells of a named sheet, or of the first visible one that holds a table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not wanted
            return _read(data, sheet)
    except (Refusal, MemoryError):
        raise
    except Exception as problem:  # openpyxl passes on whatever its parsers raise
        raise ValueError(f"The file is a damaged workbook, or not one ({problem}).") from None


def _read(data: bytes, wanted: str | None) -> Grid:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise Refusal(
            f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES // 10**6} MB."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise Refusal(
            "The file is a zip archive but not an .xlsx workbook. Save it as .xlsx or CSV."
        )
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and archive.getinfo(name).file_size > 5_000_000:
            _refuse_early(archive.read(name))

    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted is not None and wanted not in book.sheetnames:
        raise Refusal(f"The workbook has no sheet {wanted!r}. {suggest(wanted, names)}")
    best = Grid()
    for name in names if wanted is None else [wanted]:
        book[name].reset_dimensions()  # some programs record them wrongly
        rows = ([_text(cell) for cell in row] for row in book[name].iter_rows())
        grid = Grid(decimal_hint=".").fill(enumerate(rows, 1))
        _fill_merged(grid, archive.read(book[name]._worksheet_path))
        if len(names) > 1:
            grid.notes.append(f"Read the sheet {name!r}, of {', '.join(map(repr, names))}.")
        if sum(len(row) - row.count("") > 1 for row in grid.rows) > 2:
            return grid
        best = max(best, grid, key=lambda each: len(each.rows))
    return best


def _fill_merged(grid: Grid, xml: bytes) -> None:
    """Give each row under a cell that is merged downwards that cell's value."""
    from openpyxl.utils import column_index_from_string

    merges = xml[xml.rfind(b"sheetData") :]
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"', merges):
        column = column_index_from_string(letters.decode()) - 1
        start, end = (bisect_left(grid.lines, line) for line in (int(top), int(bottom) + 1))
        rows = grid.rows[start:end]
        if rows and grid.lines[start] == int(top) and column < len(rows[0]):
            for row in rows[1:]:
                row += [""] * (column + 1 - len(row))
                row[column] = rows[0][column]


def _refuse_early(xml: bytes) -> None:
    """Count the rows and cells that surely hold values, which is far quicker than parsing them."""
    n_rows = xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
    n_cells = xml.count(b"</v>") + xml.count(b"</is>")
    check_size(n_rows - SPARE_ROWS, 0, n_cells * (1 - SPARE_ROWS / max(n_rows, SPARE_ROWS)))


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):  # per cents as they are shown, and as a CSV would have them
        return f"{100 * value:.15g}%" if "%" in cell.number_format else repr(value)
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else str(value)
