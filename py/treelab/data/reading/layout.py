"""Finding the table among a file's rows: its header, and the titles and notes around it."""

from collections import Counter
from dataclasses import dataclass
from itertools import count, pairwise

from treelab.data.reading.dates import read_date
from treelab.data.reading.grid import Grid, check_size, on_lines
from treelab.data.reading.numbers import is_number

NO_LABEL = frozenset(
    [
        "",
        "na",
        "n/a",
        "n.a.",
        "#n/a",
        "<na>",
        "nan",
        "null",
        "?",
        "-",
        "--",
        "—",
        "–",
        ".",
        "..",
        "\\n",
    ]
)
"""Spellings of missing in any column."""

BLANKS = NO_LABEL | {"none", "missing", "unknown", "nil", "nd", "nat"}
"""Among numbers and dates, these cannot be real labels either."""

_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")


@dataclass
class Body:
    """The table's names and its columns of trimmed cells, with each row's line in the file."""

    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    notes: list[str]


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _is_value(cell: str) -> bool:
    cell = cell.strip()
    return is_number(cell) or any(read_date(cell, order) is not None for order in (True, False))


def _is_word(cell: str) -> bool:
    return cell.strip().lower() not in BLANKS and not _is_value(cell)


class _Shape:
    """What the rows of data look like, judged from the first few dozen of the file."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.sample = rows[:70]
        sizes = sorted(size for size in map(_filled, self.sample) if size > 1) or [1]
        self.filled = sizes[len(sizes) // 2]
        self.full = [row for row in self.sample if self.is_full(row)]
        self.width = Counter(map(len, reversed(self.full))).most_common(1)[0][0]
        self.numeric = []
        for column in range(min(self.width, 60)):
            cells = [row[column] for row in self.full[1:] or self.full if column < len(row)]
            if sum(map(_is_value, cells)) >= max(sum(map(_is_word, cells)), 1):
                self.numeric.append(column)

    def is_full(self, row: list[str]) -> bool:
        return _filled(row) >= min(self.filled, max(2, self.filled / 2))

    def numbers(self, row: list[str]) -> list[str]:
        """Return a row's cells in the columns where numbers or dates belong."""
        return [row[column] for column in self.numeric if column < len(row)]

    def recurs(self, row: list[str], column: int) -> bool:
        """Return whether one of a row's cells turns up in another, different row."""
        return any(
            other[column : column + 1] == [row[column]] for other in self.full if other != row
        )

    def header(self) -> int | None:
        """Return the number of the row that names the columns, if any does."""
        rows = {number: row for number, row in enumerate(self.sample[:40]) if self.is_full(row)}
        if not self.numeric:
            widest = max(rows, key=lambda number: min(_filled(rows[number]), self.filled))
            row = rows[widest]
            return (
                None if 2 * sum(self.recurs(row, c) for c in range(len(row))) > len(row) else widest
            )
        best, merit, n_data = None, (0, 0), 0
        for number, row in rows.items():
            words = sum(map(_is_word, self.numbers(row)))
            is_units = all(cell.strip()[:1] in "([" for cell in self.numbers(row))
            is_named = 2 * words >= len(self.numeric) or (words > 0 and not n_data and best is None)
            if is_named and not is_units and (words, _filled(row)) >= merit:
                best, merit = number, (words, _filled(row))
            elif not words and _filled(row) >= self.filled:
                n_data += 1
                if best is not None or n_data > 2:
                    break
        first = next(iter(rows), 0)
        return first if best is None and self._counts_up(self.sample[first]) else best

    def _counts_up(self, row: list[str]) -> bool:
        """Return whether a row is years or column numbers, which name columns though numeric."""
        cells = [cell.strip() for cell in self.numbers(row)]
        if len(cells) < 2 or not all(cell.isascii() and cell.isdigit() for cell in cells):
            return False
        steps = {int(after) - int(before) for before, after in pairwise(cells)}
        return (steps == {1} and cells[0] == "0" and len(cells) > 3) or (
            len(steps) == 1 and steps <= {1, 5, 10} and 1900 <= int(cells[0]) <= 2100
        )

    def is_units(self, row: list[str]) -> bool:
        """Return whether a row has words, and no values, where numbers belong."""
        cells = self.numbers(row)
        words = [cell.strip() for cell in cells if _is_word(cell)]
        is_clear = len(words) > 1 or any(len(word) < 5 or word[0] in "([" for word in words)
        return is_clear and not any(map(_is_value, cells)) and len(cells) > 1

    def is_remark(self, row: list[str]) -> bool:
        """Return whether a row is words in place of data, as a title or a footnote is."""
        if row[0].lstrip().startswith("#") and _is_word(row[0]) and not self.is_full(row):
            return True
        if _filled(row) > 1 and any(map(_is_value, self.numbers(row))) and self.is_full(row):
            return False
        is_sparse = not self.is_full(row) or len(row) < self.width
        first = next(column for column, cell in enumerate(row) if cell.strip())
        others = (other for other in self.sample if other is not row and len(other) >= self.width)
        is_label = first not in self.numeric and any(o[first:][:1] == [row[first]] for o in others)
        return is_sparse and _is_word(row[first]) and not is_label


def find_table(grid: Grid, has_header: bool | None) -> Body:
    """Return the rows of data, under distinct names."""
    if not grid.rows:
        raise ValueError("The file is empty.")
    shape, notes = _Shape(grid.rows), []
    top = None if has_header is False else shape.header()
    start = next(n for n, row in enumerate(grid.rows) if shape.is_full(row)) if top is None else top
    if top is None and has_header:
        top = start
    while top is None and start and not shape.is_remark(grid.rows[start - 1]):
        start -= 1
    names = [] if top is None else [" ".join(cell.split()) for cell in grid.rows[top]]
    kept, skipped = _data_rows(grid, shape, start + (top is not None), names)
    if skipped := [*grid.lines[:start], *skipped]:
        notes.append(f"Skipped titles, notes, totals or repeated headers on {on_lines(skipped)}.")
    if top is None:
        notes.append("No header was found, so the columns are numbered.")
    if not kept:
        raise ValueError("The file has a header or a title, but no rows of data.")

    # R gives its column of row names no name, so its header is one cell short.
    if len(names) == shape.width - 1 and all(row[-1].strip() for row in shape.full[-3:]):
        names.insert(0, "")
    width = max(len(names), shape.width)
    check_size(len(kept), width, len(kept) * min(width, max(_filled(names), shape.filled)))
    if long := [n for n in kept if len(grid.rows[n]) > width and _filled(grid.rows[n][width:])]:
        if len(long) > max(1, len(kept) // 20):
            where = on_lines([grid.lines[n] for n in long])
            raise ValueError(
                f"There are more than {width} cells on {where}. Is a separator unquoted?"
            )
        notes.append(f"Left out {on_lines([grid.lines[n] for n in long])}, with too many cells.")
        kept = sorted(set(kept) - set(long))
    rows = [grid.rows[number] for number in kept]
    if short := [
        grid.lines[n] for n in kept if len(grid.rows[n]) < min(_filled(names) or width, shape.width)
    ]:
        notes.append(f"Too few cells on {on_lines(short)}; the last columns there are missing.")
    padded = (row if len(row) >= width else row + [""] * (width - len(row)) for row in rows)
    columns = [list(map(str.strip, column)) for column in zip(*padded, strict=False)][:width]
    return _named(
        names + [""] * (width - len(names)), columns, [grid.lines[n] for n in kept], notes
    )


def _data_rows(
    grid: Grid, shape: _Shape, start: int, names: list[str]
) -> tuple[list[int], list[int]]:
    """Return the numbers of the rows of data, and the lines of the other rows among them."""
    header = [name.casefold() for name in names if name]
    lead = next((column for column, name in enumerate(names) if name), 0)
    first_is_numeric = shape.numeric[:1] == [lead]
    kept, skipped, is_at_end = [], [], True  # of the file, or of a part before a repeated header
    for number in reversed(range(start, len(grid.rows))):
        row = grid.rows[number]
        cell = row[lead].strip().casefold() if lead < len(row) else ""
        if header[:1] == [cell] and header == [
            " ".join(c.split()).casefold() for c in row if c.strip()
        ]:
            is_data, is_at_end = False, True
        elif is_at_end:
            is_total = cell.rstrip(":") in _SUMMARIES and not shape.recurs(row, lead)
            is_data = not (is_total or shape.is_remark(row))
            is_at_end = not is_data
        elif len(row) - row.count("") == 1 and shape.filled > 1 and number > start:
            is_data = not ((first_is_numeric or len(row) == 1) and shape.is_remark(row))
        else:
            is_data = not (number == start and names and shape.is_units(row))
        if is_data:
            kept.append(number)
        else:
            skipped.append(grid.lines[number])
    return kept[::-1], skipped[::-1]


def _named(names: list[str], columns: list[list[str]], lines: list[int], notes: list[str]) -> Body:
    pairs = [
        (name, cells) for name, cells in zip(names, columns, strict=True) if name or any(cells)
    ]
    if any(names) and not pairs[0][0] and len(set(pairs[0][1])) == len(lines):
        notes.append("The first column has no name, and was dropped as row names.")
        del pairs[0]
    taken, distinct = {name for name, _ in pairs}, dict[str, list[str]]()
    for place, (name, cells) in enumerate(pairs, 1):
        if not name or name in distinct:
            stems = (f"{name}_{n}" if name else f"column{n}" for n in count(2 if name else place))
            fresh = next(stem for stem in stems if stem not in taken)
            if name:
                notes.append(f"Column {place} is also named {name!r}, and became {fresh!r}.")
            taken.add(name := fresh)
        distinct[name] = cells
    return Body(list(distinct), list(distinct.values()), lines, notes)
