"""A user's own table as a data set; or a bundled one, with a response and predictors of theirs.

A path here is a file's, or the name of a bundled data set.
"""

import math
import os
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from treelab.data import roles
from treelab.data.columns import is_text
from treelab.data.copies import NOTE_OPENING
from treelab.data.datasets import DATASETS, Dataset, load_dataset
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.lessons.numbers import counted
from treelab.models.tree import DecisionTreeClassifier, DecisionTreeRegressor

if TYPE_CHECKING:  # the reader is imported on first use, to keep start-up short
    from treelab.data.readers.grid import Source

MIN_SPREAD = 1e-5
"""The page takes an error below 10⁻¹³ for rounding, which is a thousandth of this squared."""


@dataclass(frozen=True, eq=False)
class OwnTable:
    """A table that is ready to learn from, and the code that makes it from its file."""

    dataset: Dataset
    table: Table
    code: str
    path: str
    options: dict[str, Any]  # of `read_table`
    file: Table  # as it was read
    response: str  # the file's column, before any transformation
    times: float  # what it was then multiplied by

    @cached_property
    def whole_file(self) -> Table:
        """Every row and column. Unused ones that may be identifiers are spelled as in the file."""
        file = self.file
        if self.path in DATASETS:
            return file
        unused = [
            name for name in file.columns if name not in self.table and name not in file.dates
        ]
        labels = [name for name in unused if is_text(file[name]) or not (file[name] % 1 > 0).any()]
        kinds = self.options.get("kinds", {}) | dict.fromkeys(labels, "verbatim")
        return read(self.path, self.options | {"kinds": kinds})[0] if labels else file


_tables: dict[str, OwnTable] = {}
_last_read: dict[str, tuple[Table, "Source"]] = {}


def own_table(token: str) -> OwnTable:
    """Return a registered table."""
    if token not in _tables:
        raise InputError("That table is no longer loaded. Open its file again.")
    return _tables[token]


def read(path: str, options: dict[str, Any]) -> tuple[Table, "Source"]:
    """Return a file's table and where it was found. The latest is kept."""
    from treelab.data.readers import read_file

    version = (path, os.stat(path).st_mtime_ns)
    if (key := repr((version, options))) not in _last_read:
        _last_read.clear()
        _last_read[key] = _, source = read_file(path, **options)
        if options.get("active_first"):  # the page will ask again, naming the sheet if it must
            named = {"sheet": source.sheet} if len(source.sheets) > 1 else {}
            _last_read[repr((version, named))] = _last_read[key]
    return _last_read[key]


def table_at(path: str, options: dict[str, Any]) -> Table:
    """Return all the rows and columns at a path."""
    return load_dataset(path, **options) if path in DATASETS else read(path, options)[0]


def transform_of(choices: dict[str, Any]) -> dict[str, Any]:
    """Return those of the arguments `log` and `above` that some choices give."""
    log, above = choices.get("log"), choices.get("above")
    return ({"log": True} if log else {}) | ({} if above is None else {"above": above})


def unit_factor(table: Table) -> float:
    """Return the power of 1,000 that makes a response's spread readable, if it is too small."""
    y = table[table.response]
    if is_text(y) or table.response in table.dates or not np.ptp(y):
        return 1
    with np.errstate(over="ignore"):  # a response that large is refused by the models
        spread = y.std()
    return float(f"1e{3 * math.ceil(-math.log10(spread) / 3)}") if 0 < spread < MIN_SPREAD else 1


def scale_notes(table: Table) -> list[str]:
    """Return a sentence on the unit that the labs will give a response, if that is a new one."""
    if (times := unit_factor(table)) == 1:
        return []
    name = f"{table.response}"
    return [
        f"{name!r} varies by only about {table[name].std():.1g}, so the labs "
        f"predict {roles.multiplied(name, times)!r}."
    ]


def register(token: str, path: str, choices: dict[str, Any]) -> None:
    """Keep a file's table under a token. A choice that is left out is guessed."""
    name, options = os.path.basename(path), choices.get("options", {})
    file, transform = table_at(path, options), transform_of(choices)
    column = choices.get("response") or file.response or roles.likely_response(file)
    predictors = choices.get("predictors", file.columns if path in DATASETS else None)
    table = roles.for_predicting(file, column, predictors, choices.get("classes"), **transform)
    notes = [note for note in table.notes[len(file.notes) :] if not note.startswith(NOTE_OPENING)]
    if (times := unit_factor(table)) != 1:
        notes[:0], table = scale_notes(table), roles.rescaled(table, times)
        transform["times"] = times
    response, reader = table.columns[-1], "load_dataset" if path in DATASETS else "read_table"
    how = transform or {"classes": is_text(table[response])}
    code = (
        f"table = {reader}({name!r}{_spelled(options)})\n"
        f"predictors = {table.columns[:-1]!r}\n"
        f"table = for_predicting(table, {column!r}, predictors{_spelled(how)})"
    )
    about = " ".join([f"{len(table):,} rows.", *notes[:1]])
    dataset = replace(
        DATASETS.get(path) or Dataset(name, about, unit="row", credit="It stays in this browser."),
        response=response,
        axes=_strongest_two(table, response),
        notes=() if "predictors" in choices else tuple(notes),  # chosen ones were previewed
    )
    if path in DATASETS:
        dataset = replace(dataset, title=f"{dataset.title}, {_change(DATASETS[path], table)}")
    _tables[token] = OwnTable(dataset, table, code, path, options, file, column, times)


def _change(bundled: Dataset, table: Table) -> str:
    """Return a few words on how a prepared table differs from the bundled one."""
    if table.response == bundled.response:
        return counted(len(table.columns) - 1, "predictor")
    return f"for {table.response}"


def _spelled(arguments: dict[str, Any]) -> str:
    return "".join(f", {key}={value!r}" for key, value in arguments.items())


def _strongest_two(table: Table, response: str) -> tuple[str, ...]:
    """Return the predictors that a small tree on some of the rows leans on most, to draw first."""
    rows = table[:: 1 + table.shape[0] * table.shape[1] // 30_000]
    kind = DecisionTreeClassifier if is_text(rows[response]) else DecisionTreeRegressor
    model = kind(max_depth=4).fit(rows.drop(response), rows[response])
    order = (-model.feature_importances_).argsort(kind="stable")
    return tuple(model.schema_.names[column] for column in order[:2])


def forget(token: str) -> None:
    """Drop a table."""
    _tables.pop(token, None)
    _last_read.clear()
