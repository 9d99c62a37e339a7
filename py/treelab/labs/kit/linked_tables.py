"""The table that a link means by a file. Links give columns and sheets by place, never by name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from treelab.data.datasets import DATASETS, simulation_of
from treelab.data.readers.kinds import KINDS
from treelab.errors import InputError
from treelab.labs.kit import own
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.settings import DataSettings

Settings = TypeVar("Settings", bound=DataSettings)

_KIND_BY_SPELLING = {re.sub(r"\W+", "-", kind): kind for kind in KINDS}


def linked_choices(path: str, read: str, columns: str) -> dict[str, Any]:
    """Return the choices for `own.register` that the keys `read` and `columns` make of a file."""
    if simulation_of(path):
        raise InputError("Simulated data keep their own response and predictors.")
    options = _options(path, dict(re.findall(r"(\w+)-([^,]+)", read)))
    table = own.table_at(path, options)
    sheets = [] if path in DATASETS else own.read(path, options)[1].sheets
    choices = {"options": options, "names": table.columns, "sheets": sheets}
    if not columns:
        return choices
    response, spans = columns.split("_")
    places: set[int] = set()
    for span in spans.split("."):
        first, _, last = span.partition("-")
        start, end = (_index(table.columns, place, "column") for place in (first, last or first))
        places.update(range(start, end + 1))
    return choices | {
        "response": table.columns[_index(table.columns, response[:-1], "column")],
        "classes": response.endswith("c"),
        "predictors": [table.columns[place] for place in sorted(places)],
    }


def _options(path: str, items: dict[str, str]) -> dict[str, Any]:
    """Return the options of `read_table` for items such as header-1, separator-59 and 3-text."""
    options: dict[str, Any] = {}
    if "header" in items:
        options["header"] = items["header"] == "1"
    if "encoding" in items:
        options["encoding"] = items["encoding"]
    if separator := items.get("separator"):
        options["separator"] = separator if separator == "none" else chr(int(separator))
    if "sheet" in items:
        sheets = _sheets(path)
        options["sheet"] = sheets[_index(sheets, items["sheet"], "sheet")]
    if kinds := {place: kind for place, kind in items.items() if place.isdigit()}:
        names = own.read(path, options)[0].columns
        options["kinds"] = {
            names[_index(names, place, "column")]: _KIND_BY_SPELLING[kind]
            for place, kind in kinds.items()
        }
    return options


def _sheets(path: str) -> Sequence[str]:
    """Return a file's sheets, even if the first of them is refused."""
    from treelab.data.readers.grid import Refusal

    try:
        return own.read(path, {})[1].sheets
    except Refusal as refusal:
        if refusal.source is None:
            raise
        return refusal.source.sheets


def _index(items: Sequence[str], place: str, what: str) -> int:
    if not (place.isdigit() and 1 <= int(place) <= len(items)):
        raise InputError(f"The file has no {what} {place[:20]}.")
    return int(place) - 1


def with_file(settings: Settings, folder: Path) -> Settings:
    """Return settings whose table has been read and prepared, as the page would have done it."""
    path = settings.file if settings.data == "own" else settings.data
    if settings.data not in DATASETS:
        found = (folder / path).resolve()
        if not (found.is_relative_to(folder.resolve()) and found.is_file()):
            raise InputError(f"The link needs the file “{path}”, which is not in {folder}.")
        path = str(found)
    choices: dict[str, Any] = {"log": settings.log, "above": settings.above}
    if settings.data != "own" and settings.data not in DATASETS:
        classes = None if settings.task == "auto" else settings.task == "classes"
        choices |= {"response": settings.target, "classes": classes}
    read = settings.read if settings.data == "own" else ""
    own.register(token := "linked", path, choices | linked_choices(path, read, settings.columns))

    def by_name(found: re.Match[str]) -> str:
        predictors = own.own_table(token).table.columns[:-1]
        return predictors[int(found[1]) - 1] if 0 < int(found[1]) <= len(predictors) else found[0]

    declarations = declarations_of(type(settings))
    keys = [key for key, each in declarations.items() if each.details.get("is_column")]
    named: dict[str, Any] = {
        key: re.sub(r"^#(\d+)", by_name, getattr(settings, key)) for key in keys
    }
    return replace(settings, table=token, **named)
