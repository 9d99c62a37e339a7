"""What a file's rows of data look like, by which its header and its remarks are told from them."""

from collections import Counter
from itertools import pairwise

from treelab.data.readers.dates import read_date
from treelab.data.readers.grid import Grid
from treelab.data.readers.missing import is_no_number
from treelab.data.readers.numbers import is_number

_SUMMARIES = {"total", "totals", "grand total", "sum", "count", "mean", "average", "avg", "median"}
_SUMMARIES |= {"sd", "std", "stdev", "st dev", "std dev", "standard deviation", "min", "max"}


def n_filled(row: list[str]) -> int:
    """Return how many of a row's cells are not blank."""
    return sum(1 for cell in row if cell.strip())


def is_value(cell: str) -> bool:
    """Return whether a cell is a number or a date."""
    cell = cell.strip()
    return is_number(cell) or any(read_date(cell, order) is not None for order in (True, False))


def _is_word(cell: str) -> bool:
    return not is_no_number(cell.strip()) and not is_value(cell)


class Shape:
    """What the rows of data look like, judged from the first few dozen of the file."""

    def __init__(self, grid: Grid) -> None:
        self.sample, self._lines = grid.rows[:70], grid.lines[:70]
        sizes = sorted(size for size in map(n_filled, self.sample) if size > 1) or [1]
        self.filled = sizes[len(sizes) // 2]
        self.full = [row for row in self.sample if self.is_full(row)]
        self.width = Counter(map(len, reversed(self.full))).most_common(1)[0][0]
        self.numeric = []
        for column in range(min(self.width, 60)):
            cells = [row[column] for row in self.full[1:] or self.full if column < len(row)]
            if sum(map(is_value, cells)) >= max(sum(map(_is_word, cells)), 1):
                self.numeric.append(column)

    def is_full(self, row: list[str]) -> bool:
        return n_filled(row) >= min(self.filled, max(2, self.filled / 2))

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
        first = next(iter(rows), 0)
        if self._heads_an_index(first):
            return first
        if not self.numeric:
            widest = max(rows, key=lambda number: min(n_filled(rows[number]), self.filled))
            row = rows[widest]
            return (
                None if 2 * sum(self.recurs(row, c) for c in range(len(row))) > len(row) else widest
            )
        best, best_score, n_data = None, (0, 0, False), 0
        for number, row in rows.items():
            words = sum(map(_is_word, self.numbers(row)))
            is_units = all(cell.strip()[:1] in "([" for cell in self.numbers(row))
            is_named = 2 * words >= len(self.numeric) or (words > 0 and not n_data and best is None)
            score = words, n_filled(row), self._leads_on(number)
            if is_named and not is_units and score > best_score:
                best, best_score = number, score
            elif not words and n_filled(row) >= self.filled:
                n_data += 1
                if best is not None or n_data > 2:
                    break
        return first if best is None and self._counts_up(self.sample[first]) else best

    def _leads_on(self, number: int) -> bool:
        """Return whether a row could open a table: a title has a gap below it, or a colon."""
        follows = self._lines[number + 1 : number + 2] == [self._lines[number] + 1]
        return follows and not self.sample[number][0].rstrip().endswith(":")

    def _heads_an_index(self, number: int) -> bool:
        """Return whether a row has a blank above row numbers, as pandas and R write a header."""
        column = [row[0].strip() for row in self.sample[number : number + 5]]
        counts = (["", *map(str, range(start, start + len(column) - 1))] for start in (0, 1))
        return len(column) > 2 and column in counts

    def _counts_up(self, row: list[str]) -> bool:
        """Return whether a row is years or column numbers, which name columns though numeric."""
        cells = [cell.strip() for cell in self.numbers(row)]
        if len(cells) < 2 or not all(cell.isascii() and cell.isdigit() for cell in cells):
            return False
        steps = {int(after) - int(before) for before, after in pairwise(cells)}
        is_odd = len(cells) > 3 or all("." in "".join(other) for other in self.full[1:5])
        return (steps == {1} and cells[0] == "0" and is_odd) or (
            len(steps) == 1 and steps <= {1, 5, 10} and 1900 <= int(cells[0]) <= 2100
        )

    def is_subheader(self, row: list[str]) -> bool:
        """Return whether a row is a rule of dashes, or has only words where numbers belong."""
        if not "".join(row).strip("-–—=_: "):
            return True
        cells = self.numbers(row)
        words = [cell.strip() for cell in cells if _is_word(cell)]
        is_clear = len(words) > 1 or any(len(word) < 5 or word[0] in "([" for word in words)
        return is_clear and not any(map(is_value, cells)) and len(cells) > 1

    def is_summary(self, row: list[str]) -> bool:
        """Return whether a row is labelled as a total or the like, and no row of data is."""
        first = next(column for column, cell in enumerate(row) if cell.strip())
        is_named = row[first].strip().rstrip(":.").casefold() in _SUMMARIES
        return is_named and not self.recurs(row, first)

    def is_remark(self, row: list[str]) -> bool:
        """Return whether a row is words in place of data, as a title or a footnote is."""
        if row[0].lstrip().startswith("#") and _is_word(row[0]) and not self.is_full(row):
            return True
        has_room = len(row) >= self.width and not row[0].rstrip().endswith(":")
        if any(map(is_value, self.numbers(row))) and (has_room or self.is_full(row)):
            return False
        is_sparse = not self.is_full(row) or len(row) < self.width
        first = next(column for column, cell in enumerate(row) if cell.strip())
        others = (other for other in self.sample if other is not row and len(other) >= self.width)
        is_label = first not in self.numeric and any(o[first:][:1] == [row[first]] for o in others)
        return is_sparse and _is_word(row[first]) and not is_label
