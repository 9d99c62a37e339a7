"""A file's cells as text, before any are interpreted; and the limits on their number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from treelab.errors import InputError
from treelab.frozen import frozen

MAX_FILE_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 5_000
MAX_TABLE_CELLS = 5_000_000

SPARE_ROWS = 100
"""A header, titles and notes do not count as rows, but cannot be told apart until all is read."""

AMBIGUOUS = "Ambiguous: "
"""Opens a note on a guess that nothing in the file settles."""

INVISIBLE = "\0\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
"""Padding, spaces without width and marks of direction, which exports and web pages leave."""


@frozen
class Source:
    """The separator or the sheet that gave some cells, and the visible sheets to choose from."""

    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass
class Grid:
    """The rows that are not blank, each with its line number in the file."""

    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    decimal_hint: str | None = None  # the decimal mark, if the kind of file all but settles it
    source: Source = field(default_factory=Source)

    def fill(self, numbered_rows: Iterable[tuple[int, list[str]]]) -> "Grid":
        """Take in rows, stopping as soon as there are too many."""
        n_cells = 0
        for line, row in numbered_rows:
            if "".join(row).strip():
                if len(row) > MAX_COLUMNS:  # perhaps only padded to a spreadsheet's edge
                    row = "\0".join(row).rstrip("\0").split("\0")
                self.rows.append(row)
                self.lines.append(line)
                n_cells += len(row) - row.count("")
                if len(row) > MAX_COLUMNS or len(self.rows) % 256 == 0:
                    check_size(
                        len(self.rows) - SPARE_ROWS, len(row), n_cells - SPARE_ROWS * len(row)
                    )
        return self


class Refusal(InputError):
    """A file that cannot be taken, with the reason. It has a source if another might do."""

    def __init__(self, reason: str, source: Source | None = None) -> None:
        super().__init__(reason)
        self.source = source


def visible(text: str) -> str:
    """Return text without the marks that would make equal-looking cells differ."""
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    return text


def check_size(n_rows: float, n_columns: int, n_cells: float) -> None:
    """Refuse a table that is past a limit, naming it."""
    sizes = (
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (n_cells, MAX_TABLE_CELLS, "cells"),
    )
    for size, most, what in sizes:
        if size > most:
            raise Refusal(f"The table has more than the limit of {most:,} {what}.")


def on_lines(lines: Sequence[int]) -> str:
    """Return "line 4", or "lines 4, 9, 12 and 30 more"."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"
