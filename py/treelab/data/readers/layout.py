"""Finding the table among a file's rows, past the titles and notes around it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile

from treelab.data.readers.grid import Grid, Refusal, check_size, on_lines
from treelab.data.readers.shape import Shape, n_filled
from treelab.errors import InputError

MAX_SUBHEADERS = 3
NO_HEADER = "No header was found, so the columns are numbered."


@dataclass
class Body:
    """The table's names and its columns of trimmed cells, with each row's line in the file."""

    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    notes: list[str]
    kinds: dict[str, str] = field(default_factory=dict)  # those that the file declares


def find_table(grid: Grid, has_header: bool | None) -> Body:
    """Return the rows of data, under distinct names."""
    if not grid.rows:
        raise InputError("The file is empty.")
    opening = grid.rows[0]
    if opening[0] == "#" and len(opening) > len(grid.rows[-1]):  # as numpy marks a header
        del opening[0]
    opening[0] = opening[0].removeprefix("# ")
    shape, notes = Shape(grid), []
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
        notes.append(NO_HEADER)
    if not kept:
        raise Refusal("The file has a header or a title, but no rows of data.", grid.source)

    # R gives its column of row names no name, so its header is one cell short.
    if len(names) == shape.width - 1 and all(row[-1].strip() for row in shape.full[-3:]):
        names.insert(0, "")
    width = max(len(names), shape.width)
    check_size(len(kept), width, len(kept) * min(width, max(n_filled(names), shape.filled)))
    if long := [n for n in kept if len(grid.rows[n]) > width and n_filled(grid.rows[n][width:])]:
        if long == kept or len(long) > max(1, len(kept) // 20):
            where = on_lines([grid.lines[n] for n in long])
            raise Refusal(
                f"There are more than {width} cells on {where}. "
                "Is a separator unquoted, or is it another one?",
                grid.source,
            )
        notes.append(f"Left out {on_lines([grid.lines[n] for n in long])}, with too many cells.")
        kept = sorted(set(kept) - set(long))
    rows = [grid.rows[number] for number in kept]
    if short := [
        grid.lines[n]
        for n in kept
        if len(grid.rows[n]) < min(n_filled(names) or width, shape.width)
    ]:
        notes.append(f"Too few cells on {on_lines(short)}; the last columns there are missing.")
    padded = (row if len(row) >= width else row + [""] * (width - len(row)) for row in rows)
    columns = [list(map(str.strip, column)) for column in zip(*padded, strict=False)][:width]
    return named_body(
        names + [""] * (width - len(names)), columns, [grid.lines[n] for n in kept], notes
    )


def _data_rows(
    grid: Grid, shape: Shape, start: int, names: list[str]
) -> tuple[list[int], list[int]]:
    """Return the numbers of the rows of data, and the lines of the other rows among them."""
    header = [name.casefold() for name in names if name]
    lead = next((column for column, name in enumerate(names) if name), 0)
    first_is_numeric = shape.numeric[:1] == [lead]
    below_header = grid.rows[start : start + MAX_SUBHEADERS] if names else []
    first_data = start + len(list(takewhile(shape.is_subheader, below_header)))
    kept, skipped, is_at_end = [], [], True  # of the file, or of a part before a repeated header
    for number in reversed(range(start, len(grid.rows))):
        row = grid.rows[number]
        cell = row[lead].strip().casefold() if lead < len(row) else ""
        if header[:1] == [cell] and header == [
            " ".join(c.split()).casefold() for c in row if c.strip()
        ]:
            is_data, is_at_end = False, True
        elif number < first_data:
            is_data = False
        elif is_at_end:
            is_data = not (shape.is_summary(row) or shape.is_remark(row))
            is_at_end = not is_data
        elif len(row) - row.count("") == 1 and shape.filled > 1 and number > start:
            is_data = not ((first_is_numeric or len(row) == 1) and shape.is_remark(row))
        else:
            is_data = True
        if is_data:
            kept.append(number)
        else:
            skipped.append(grid.lines[number])
    return kept[::-1], skipped[::-1]


def named_body(
    names: list[str], columns: list[list[str]], lines: list[int], notes: list[str]
) -> Body:
    """Return the columns under distinct names, without empty ones and row names."""
    pairs = [
        (name, cells) for name, cells in zip(names, columns, strict=True) if name or any(cells)
    ]
    if any(names) and not pairs[0][0] and len(set(pairs[0][1])) == len(lines):
        notes.append("The first column has no name, and was dropped as row names.")
        del pairs[0]
    taken, distinct = {name for name, _ in pairs}, dict[str, list[str]]()
    suffixes = defaultdict[str, Iterator[int]](lambda: count(2))
    for place, (name, cells) in enumerate(pairs, 1):
        if not name or name in distinct:
            numbers = suffixes[name] if name else count(place)
            stems = (f"{name}_{n}" if name else f"column{n}" for n in numbers)
            fresh = next(stem for stem in stems if stem not in taken)
            if name:
                notes.append(f"Column {place} is also named {name!r}, and became {fresh!r}.")
            taken.add(fresh)
            name = fresh
        distinct[name] = cells
    return Body(list(distinct), list(distinct.values()), lines, notes)
