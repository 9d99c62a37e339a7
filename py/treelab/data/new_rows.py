"""Reading a file of new rows, so that its columns are those that a model was fitted on."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from treelab.arrays import Array, Floats
from treelab.data.columns import is_text, present
from treelab.data.levels import POOLED
from treelab.data.readers import read_file
from treelab.data.readers.layout import NO_HEADER
from treelab.data.readers.missing import NO_LABEL, is_no_number
from treelab.data.readers.shape import is_value
from treelab.data.schema import Schema
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.frozen import frozen

MAX_NAMED = 5

_ADVICE_ON_KINDS = re.compile(r" (If that is [^.]*, set|Set) its kind.*")


@frozen
class NewRows:
    """A file as it is to be given back, and its predictors as the model takes them."""

    file: Table
    X: Floats
    notes: list[str]


def read_new_rows(
    path: str, schema: Schema, orders: Sequence[Sequence[str]], kinds: Mapping[str, str]
) -> NewRows:
    """Return a file's rows. Columns go by name, or without a header by the one of `orders` as long.

    `kinds` are any corrections that the training file was read with.
    """
    guessed, header = read_file(path)[0], None
    if not _by_name(schema.names, guessed.columns) or NO_HEADER in guessed.notes:
        headed = read_file(path, header=True)[0] if len(guessed) > 1 else guessed
        if NO_HEADER not in headed.notes and _by_name(schema.names, headed.columns):
            guessed, header = headed, True  # a few rows of labels give no sign of a header
    if NO_HEADER in guessed.notes:
        sources, notes = _by_place(schema.names, guessed.columns, orders)
    else:
        sources, notes = _by_name(schema.names, guessed.columns), []
        _check_none_lacking(schema.names, sources, guessed.columns)

    wanted: dict[str, str | None] = dict.fromkeys(guessed.columns, "verbatim")
    for name, levels in zip(schema.names, schema.levels, strict=True):
        is_verbatim = any(level.lower() in NO_LABEL for level in levels)
        wanted[sources[name]] = (
            ("verbatim" if is_verbatim else "text") if levels else kinds.get(name)
        )
    file = read_file(path, header=header, kinds={c: kind for c, kind in wanted.items() if kind})[0]

    columns = {
        name: file[sources[name]] if levels else _numeric(file, sources[name], name in schema.dates)
        for name, levels in zip(schema.names, schema.levels, strict=True)
    }
    X = schema.encode(Table(columns))
    notes += [_ADVICE_ON_KINDS.sub("", note) for note in file.notes if note != NO_HEADER]
    if extra := _unused(file.columns, sources):
        notes.append(f"The model does not use {_listed(extra)}, which the download keeps.")
    return NewRows(file, X, notes + _novelties(schema, columns, X))


def _by_name(names: Sequence[str], columns: list[str]) -> dict[str, str]:
    """Return the file's column for each predictor that has one, whatever its case and spacing."""

    def loosely(name: str) -> str:
        return re.sub(r"[\s_.-]", "", name.casefold())

    in_file, spare = set(columns), dict[str, list[str]]()
    for column in sorted(in_file - set(names)):
        spare.setdefault(loosely(column), []).append(column)
    sources: dict[str, str] = {}
    for name in names:
        found = [name] if name in in_file else spare.pop(loosely(name), [])
        if len(found) > 1:
            raise InputError(f"{_listed(found)} could each be “{name}”. Rename or remove one.")
        if found:
            sources[name] = found[0]
    return sources


def _check_none_lacking(names: Sequence[str], sources: dict[str, str], columns: list[str]) -> None:
    if lacking := [name for name in names if name not in sources]:
        spare = _unused(columns, sources)
        raise InputError(
            f"The file lacks {_listed(lacking)}, which the model needs. "
            + (f"It has {_listed(spare)} besides. " if spare else "")
            + "A column whose values are not known can be left blank, under its name."
        )


def _unused(columns: list[str], sources: dict[str, str]) -> list[str]:
    used = set(sources.values())
    return [column for column in columns if column not in used]


def _by_place(
    names: Sequence[str], columns: list[str], orders: Sequence[Sequence[str]]
) -> tuple[dict[str, str], list[str]]:
    order = next((order for order in orders if len(order) == len(columns)), None)
    if order is None:
        raise InputError(
            f"The file has no header, and {len(columns)} columns for the model's {len(names)}. "
            f"Add a first line that names them: {_listed(names)}."
        )
    sources = {name: columns[order.index(name)] for name in names}
    return sources, [f"The file has no header, so its columns were taken as {_listed(order)}."]


def _numeric(file: Table, source: str, is_date: bool) -> Array:
    """Return a column, unless it holds another kind of thing than the training rows' did."""
    values = np.asarray(file[source])
    if not present(values).any():
        return values
    wanted = "dates" if is_date else "numbers"
    if is_text(values):
        cells = [
            (row, cell) for row, cell in enumerate(values, 1) if cell and not is_no_number(cell)
        ]
        if not cells:
            return np.full(len(values), np.nan)
        row, cell = next(((row, cell) for row, cell in cells if not is_value(cell)), cells[0])
        raise InputError(
            f"“{source}” must hold {wanted}, written alike, but row {row} has “{cell[:40]}”."
        )
    if (source in file.dates) != is_date:
        raise InputError(f"“{source}” must hold {wanted}, as it did in training.")
    return values


def _novelties(schema: Schema, columns: dict[str, Array], X: Floats) -> list[str]:
    """Return a sentence on each predictor with blanks or levels that training did not have."""
    notes, fate = [], "Splits send those rows the way that most went."
    for column, (name, levels) in enumerate(zip(schema.names, schema.levels, strict=True)):
        values, is_new = columns[name], X[:, column] == schema.new_level_code(column)
        if levels and (new := set(values[is_new].tolist()) - {POOLED}):
            then = f"They count as {POOLED}." if POOLED in levels else fate
            notes.append(f"“{name}” has levels new to the model: {_listed(sorted(new))}. {then}")
        if name not in schema.with_missing and (n_blank := int((~present(values)).sum())):
            notes.append(f"“{name}” is blank in {n_blank:,} of the rows, unlike training. {fate}")
    return notes


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED + 1 else ""
    return ", ".join(f"“{name[:40]}”" for name in (names[:MAX_NAMED] if more else names)) + more
