"""Deciding whether each column holds numbers, dates or labels, and reading it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from unicodedata import normalize

import numpy as np

from treelab.arrays import Array
from treelab.data.readers.dates import read_date
from treelab.data.readers.grid import AMBIGUOUS, on_lines
from treelab.data.readers.layout import Body
from treelab.data.readers.missing import BLANKS, NO_LABEL, is_error, is_no_number
from treelab.data.readers.numbers import CURRENCIES, read_number
from treelab.data.readers.shape import is_value

POINT, COMMA = "number", "number with decimal comma"
DAY_FIRST, MONTH_FIRST = "date, day first", "date, month first"
READERS: dict[str, Callable[[str], float | None]] = {
    POINT: partial(read_number, decimal="."),
    COMMA: partial(read_number, decimal=","),
    DAY_FIRST: partial(read_date, day_first=True),
    MONTH_FIRST: partial(read_date, day_first=False),
}
KINDS = (*READERS, "text", "verbatim")

_FLAGGED = re.compile(r"([-\d.,]*\d|:)(?: [bcdeprsu]{1,3}| ?\*+)")
"""A number with a footnote's star, or a statistical office's flag such as p for provisional."""

FIRST_DOUBTFUL_YEAR = 2030
"""Excel takes the two digits of this year, and of later ones, for a century earlier."""

Values = dict[str, float]
"""What one reader makes of each different cell that it can read."""


@dataclass
class ParsedColumn:
    """A column's values, and what to tell the user about them."""

    values: Array
    is_date: bool = False
    notes: list[str] = field(default_factory=list)


def read_columns(
    body: Body, kinds: Mapping[str, str], decimal: str | None
) -> dict[str, ParsedColumn]:
    """Read every column. One that could be read two ways follows the others in the file."""
    columns = dict(zip(body.names, body.columns, strict=True))
    options = {name: _options(Counter(cells), kinds.get(name)) for name, cells in columns.items()}
    settled = Counter(
        kind
        for each in options.values()
        if len(each) == 1
        for kind in each
        if _is_plain(kind, each)
    )
    parsed = {}
    for name, cells in columns.items():
        if options[name]:
            kind, doubts = _choose(name, cells, options[name], settled, decimal)
            values = options[name][kind]
            column = _numbers(name, cells, values, body.lines)
            column.is_date = kind.startswith("date")
            doubts += (_doubtful_century if column.is_date else _mixed_units)(name, values)
        else:
            column = _labels(name, cells, kinds.get(name) == "verbatim")
            doubts = [] if name in kinds else _mostly_numbers(name, cells, body.lines)
        column.notes += doubts
        parsed[name] = column
    return parsed


def _is_plain(kind: str, options: dict[str, Values]) -> bool:
    """Return whether a column's only reading rests on more than one cell, which could be a slip."""
    mark = {POINT: ".", COMMA: ","}.get(kind, "")
    return sum(mark in cell for cell in options[kind]) >= min(2, len(options[kind]))


def _options(tally: Counter[str], asked: str | None) -> dict[str, Values]:
    """Return the best readings as numbers or dates: none for text, and two if both fit."""
    flagged = {cell: match[1] for cell in tally if (match := _FLAGGED.fullmatch(cell))}
    # Letters on every number are its units, and may differ from row to row.
    if not flagged or not any(map(is_value, tally)):
        return _plain_options(tally, asked)
    bare = Counter(flagged.get(cell, cell) for cell in tally.elements())
    return {
        kind: values
        | {cell: values[number] for cell, number in flagged.items() if number in values}
        for kind, values in _plain_options(bare, asked).items()
    }


def _plain_options(tally: Counter[str], asked: str | None) -> dict[str, Values]:
    present = {cell: n for cell, n in tally.items() if cell.isdigit() or not is_no_number(cell)}
    if asked:
        return {asked: _read(asked, present, tally.total())} if asked in READERS else {}
    if not present and any(cell.lower() not in NO_LABEL for cell in tally):
        return {}
    n_present = sum(present.values())
    allowed = min(max(1, n_present // 20), n_present // 3)
    for pair in ((POINT, COMMA), (DAY_FIRST, MONTH_FIRST)):
        options = {kind: _read(kind, present, allowed) for kind in pair}
        damage = {k: [n for c, n in present.items() if c not in v] for k, v in options.items()}
        least = min(damage.values(), key=sum)
        # Among a few codes, one that keeps coming back (such as 3+) is a label, not damage.
        if sum(least) <= allowed and not (len(present) <= 12 and max(least, default=0) >= 3):
            return {
                kind: values for kind, values in options.items() if sum(damage[kind]) == sum(least)
            }
    return {}


def _read(kind: str, cells: Mapping[str, int], max_failures: int) -> Values:
    values, failures = {}, 0
    for cell, copies in cells.items():
        if (value := READERS[kind](cell)) is not None:
            values[cell] = value
        elif (failures := failures + copies) > max_failures:
            break
    return values


def _choose(
    name: str,
    cells: Sequence[str],
    options: dict[str, Values],
    settled: Counter[str],
    decimal: str | None,
) -> tuple[str, list[str]]:
    """Return which reading to take, and a note if it is only a guess."""
    first, second = [*options, *options][:2]
    cell = next((c for c, v in options[first].items() if options[second].get(c) != v), None)
    if cell is None:
        return first, []
    is_hinted = first == POINT and decimal and ("," not in cell or "$" in cell)
    if is_hinted and not settled[COMMA]:
        return POINT, []
    if not is_hinted and bool(settled[first]) != bool(settled[second]):
        return first if settled[first] else second, []
    if first == POINT:
        kind = POINT if decimal or "," not in cell or any(sign in cell for sign in "$£") else COMMA
        taken = f"{options[kind][cell]:g}"
    else:
        if "." in cell[:6]:  # nobody writes the month first with points
            return DAY_FIRST, []
        # Dates in a table tend to run in order, so the reading with shorter jumps is likelier.
        days = {k: [options[k][c] for c in cells if c in options[k]] for k in options}
        kind = min(days, key=lambda each: np.abs(np.diff(days[each])).sum())
        taken = str(np.datetime64(int(options[kind][cell]), "D"))
    other = second if kind == first else first
    return kind, [
        f"{AMBIGUOUS}in column {name!r}, {cell!r} was read as {taken}. "
        f"If that is wrong, set its kind to {other!r}."
    ]


def _numbers(name: str, cells: Sequence[str], values: Values, lines: Sequence[int]) -> ParsedColumn:
    column = ParsedColumn(np.array([values.get(cell, np.nan) for cell in cells], np.float64))
    blank = np.isnan(column.values).nonzero()[0].tolist()
    damaged = [row for row in blank if cells[row].lower() not in BLANKS]
    if damaged:
        column.notes.append(
            f"Column {name!r}: {cells[damaged[0]][:40]!r}{' and others' * (len(damaged) > 1)} on "
            f"{on_lines([lines[row] for row in damaged])} could not be read, and became missing."
        )
    if flagged := next(filter(_FLAGGED.fullmatch, values), None):
        column.notes.append(
            f"Column {name!r}: marks after numbers, as in {flagged!r}, were ignored."
        )
    return column


def _doubtful_century(name: str, days: Values) -> list[str]:
    """Return a note if a year of two digits, such as that of a birth, was put far ahead."""
    latest = max(days, key=days.__getitem__, default="")
    year = str(np.datetime64(int(days.get(latest, 0)), "D"))[:4]
    if int(year) < FIRST_DOUBTFUL_YEAR or re.search(r"\d{4}", latest):
        return []
    return [
        f"{AMBIGUOUS}in column {name!r}, {latest!r} was read as in {year}. "
        "If that is wrong, save the file with years of four digits."
    ]


def _mixed_units(name: str, values: Values) -> list[str]:
    """Return a note if some numbers seem to be in other units than the rest."""
    written = "".join(values)
    signs = [sign for sign in f"%{CURRENCIES}" if sign in written]
    unlike = [next(cell for cell in values if sign in cell) for sign in signs]
    if signs == ["%"]:
        unlike += [cell for cell, value in values.items() if "%" not in cell and 0 < abs(value) < 1]
    if len(unlike) < 2:
        return []
    first, second = unlike[:2]
    return [
        f"{AMBIGUOUS}in column {name!r}, {first!r} was read as {values[first]:g} and {second!r} "
        f"as {values[second]:g}. If their units differ, write them alike in the file."
    ]


def _mostly_numbers(name: str, cells: Sequence[str], lines: Sequence[int]) -> list[str]:
    """Return a note if most of a column that was read as text is numbers or dates."""
    tally = {cell: n for cell, n in Counter(cells).items() if not is_no_number(cell)}
    words = {cell for cell in tally if not is_value(cell)}
    if 2 * sum(tally[cell] for cell in words) >= sum(tally.values()):
        return []
    if not words:
        found = "it mixes ways of writing them"
    else:
        rows = [row for row, cell in enumerate(cells) if cell in words]
        found = f"of cells like {cells[rows[0]][:40]!r} on {on_lines([lines[row] for row in rows])}"
    return [
        f"Column {name!r} is mostly numbers or dates, but was read as text because {found}. "
        "Set its kind to read what can be read, and leave the rest missing."
    ]


def _labels(name: str, cells: Sequence[str], is_verbatim: bool) -> ParsedColumn:
    tally, notes = Counter(cells), []
    labels: dict[str, str | None] = {cell: cell or None for cell in tally}
    if not is_verbatim:
        marks = NO_LABEL - ({"", "-"} if "+" in tally else {""})
        blanks = [cell for cell in tally if cell.lower() in marks or is_error(cell)]
        spellings: dict[str, str] = {}  # the commonest of each label
        for cell, _ in tally.most_common():
            # In genetics AA, Aa and aa are three different things.
            is_genotype = len(cell) == 2 and cell[0].lower() == cell[1].lower()
            tidy = " ".join(cell.split())
            key = cell if is_genotype else normalize("NFKC", tidy).casefold()  # é has two encodings
            labels[cell] = spellings.setdefault(key, tidy) or None
        labels |= dict.fromkeys(blanks)
        if blanks:
            n_blank = sum(tally[cell] for cell in blanks)
            notes.append(
                f"Column {name!r}: {n_blank:,} × {' or '.join(map(repr, blanks))} read as missing. "
                "If that is a real label, set its kind to 'verbatim'."
            )
        if merged := [cell for cell, label in labels.items() if label not in (cell, None)]:
            notes.append(
                f"Column {name!r}: labels that differ only in case or spacing were merged, "
                f"such as {merged[0]!r} into {labels[merged[0]]!r}."
            )
    return ParsedColumn(np.array([labels[cell] for cell in cells], object), notes=notes)
