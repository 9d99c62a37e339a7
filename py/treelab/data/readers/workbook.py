"""The cells of an .xlsx, .xls, .xlsb or .ods workbook."""

import datetime
import io
from bisect import bisect_left

from python_calamine import (
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from treelab.data.readers.grid import (
    MAX_ROWS,
    SPARE_ROWS,
    Grid,
    Refusal,
    Source,
    check_size,
    visible,
)
from treelab.data.readers.workbook_parts import Cell, Parts, check_area, open_parts
from treelab.data.table import suggest


def workbook_grid(data: bytes, sheet: str | None, active_first: bool) -> Grid:
    """Return the cells of a named sheet, or of the first visible one that holds a table."""
    try:
        return _read(data, sheet, active_first)
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise Refusal("The workbook has a password. Save a copy without one.") from None
    except BaseException as problem:  # a panic in calamine's Rust is no Exception
        raise Refusal(f"The file is a damaged workbook, or not one ({problem}).") from None


def _read(data: bytes, wanted: str | None, active_first: bool) -> Grid:
    parts = open_parts(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    )
    if wanted is not None and wanted not in book.sheet_names:
        raise Refusal(f"The workbook has no sheet {wanted!r}. {suggest(wanted, names)}")
    active = parts.active_sheet(book.sheet_names) if active_first else None
    best = Grid()
    for name in sorted(names, key=lambda each: each != active) if wanted is None else [wanted]:
        source = Source(sheet=name, sheets=names)
        try:
            grid = _sheet_grid(book, parts, name)
        except Refusal as refusal:
            raise Refusal(f"Sheet {name!r}: {refusal}", source) from None
        grid.source = source
        if sum(len(row) - row.count("") > 1 for row in grid.rows[:1000]) > 2:
            best = grid
            break
        best = max(best, grid, key=lambda each: len(each.rows))
    if not best.rows:
        raise Refusal("The workbook is empty." if wanted is None else f"{wanted!r} is empty.")
    if len(names) > 1:
        listed = ", ".join(map(repr, names))
        best.notes.append(f"Read the sheet {best.source.sheet!r}, of {listed}.")
    return best


def _sheet_grid(book: CalamineWorkbook, parts: Parts, name: str) -> Grid:
    formatting = parts.check_sheet(book.sheet_names.index(name))
    merged = formatting.merged
    sheet = book.get_sheet_by_name(name, load_merged_cells=merged is None)
    grid = Grid(decimal_hint=".")
    if sheet.start is None:
        return grid
    check_area(sheet.height, sheet.width)
    if sheet.height > MAX_ROWS:  # counting is far quicker than taking the rows in
        check_size(sum(map(any, sheet.iter_rows())) - SPARE_ROWS, 0, 0)
    grid.fill(
        (line, list(map(_text, row)))
        for line, row in enumerate(sheet.iter_rows(), 1)
        if row.count("") < len(row)
    )
    _, first_column = sheet.start  # the rows begin there
    _show_per_cents(grid, formatting.per_cents, first_column)
    _fill_merged(grid, sheet.merged_cell_ranges if merged is None else merged, first_column)
    return grid


def _show_per_cents(grid: Grid, cells: list[Cell], first_column: int) -> None:
    """Write per cents as they are shown, and as a CSV would have them."""
    rows = dict(zip(grid.lines, grid.rows, strict=True))
    for number, column in cells:
        row, place = rows.get(number + 1, []), column - first_column
        if 0 <= place < len(row) and row[place]:
            row[place] = f"{100 * float(row[place]):.15g}%"


def _fill_merged(grid: Grid, merged: list[tuple[Cell, Cell]], first_column: int) -> None:
    """Give each row under a cell that is merged downwards that cell's value."""
    for (top, left), (bottom, right) in merged:
        start, end = (bisect_left(grid.lines, line) for line in (top + 1, bottom + 2))
        rows, column = grid.rows[start:end], left - first_column
        if left == right and rows and grid.lines[start] == top + 1 and 0 <= column < len(rows[0]):
            for row in rows[1:]:
                row[column] = rows[0][column]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else visible(value)
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)
