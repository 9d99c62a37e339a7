"""A file's cells as text, before any are interpreted; and the limits on their number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

MOST_BYTES = 50_000_000
MOST_ROWS = 200_000
MOST_COLUMNS = 5_000
MOST_CELLS = 5_000_000

SPARE_ROWS = 100
"""A header, titles and notes do not count as rows, but cannot be told apart until all is read."""

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx or CSV",
    b"\x89PNG": "a picture (PNG), not a table",
    b"\xff\xd8\xff": "a picture (JPEG), not a table",
    b"GIF8": "a picture (GIF), not a table",
    b"%PDF": "a PDF. Save the table itself as .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it first",
}


@dataclass
class Grid:
    """The rows that are not blank, each with its line number in the file."""

    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    decimal_hint: str | None = None  # the decimal mark, if the kind of file all but settles it

    def fill(self, numbered_rows: Iterable[tuple[int, list[str]]]) -> "Grid":
        """Take in rows, stopping as soon as there are too many."""
        n_cells = 0
        for line, row in numbered_rows:
            if "".join(row).strip():
                while not row[-1] and len(row) > MOST_COLUMNS:
                    row.pop()
                self.rows.append(row)
                self.lines.append(line)
                n_cells += len(row) - row.count("")
                if len(row) > MOST_COLUMNS or len(self.rows) % 256 == 0:
                    check_size(
                        len(self.rows) - SPARE_ROWS, len(row), n_cells - SPARE_ROWS * len(row)
                    )
        return self


class Refusal(ValueError):
    """A file that cannot be taken, with the reason."""


def check_bytes(data: bytes) -> None:
    """Refuse a file that is empty, too large, or plainly something else."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"The file is larger than the limit of {MOST_BYTES // 10**6} MB.")
    if not data.strip():
        raise Refusal("The file is empty.")
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise Refusal(f"The file is {what}.")


def check_size(n_rows: float, n_columns: int, n_cells: float) -> None:
    """Refuse a table that is past a limit, naming it."""
    sizes = (
        (n_rows, MOST_ROWS, "rows"),
        (n_columns, MOST_COLUMNS, "columns"),
        (n_cells, MOST_CELLS, "cells"),
    )
    for size, most, what in sizes:
        if size > most:
            raise Refusal(f"The table has more than the limit of {most:,} {what}.")


def on_lines(lines: Sequence[int]) -> str:
    """Return "line 4", or "lines 4, 9, 12 and 30 more"."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"
