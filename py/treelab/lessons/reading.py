"""Reading a lesson file. `docs/lessons.md` gives the format."""

import pkgutil
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from treelab.errors import InputError
from treelab.lessons.text import parse

VERSION = 1


@dataclass(frozen=True)
class Step:
    """One screen of a lesson."""

    keys: dict[str, str]  # of its link: every setting that its words rely on
    text: str

    @property
    def action(self) -> str:
        """The bold words that it opens with, which say what to do."""
        found = re.match(r"\s*\*\*([^*{}]+)\*\*", self.text)
        return " ".join(found[1].split()) if found else ""


@dataclass(frozen=True)
class Lesson:
    """A title and some steps."""

    title: str
    steps: list[Step]


def keys_of(link: str) -> dict[str, str]:
    """Return the keys of a whole address, or of just what follows its #."""
    is_address = "#" in link.partition("=")[0] or "://" in link.partition("=")[0]
    return dict(parse_qsl(link.partition("#")[2] if is_address else link, keep_blank_values=True))


def read_lesson(toml: str) -> Lesson:
    """Return the lesson in a file's text, or raise an error that says where it goes wrong."""
    try:
        contents = tomllib.loads(toml)
    except tomllib.TOMLDecodeError as problem:
        raise InputError(f"The lesson is not valid TOML: {problem}.") from None
    _check("The lesson", contents, {"version": int, "title": str}, {"step": list})
    if contents["version"] != VERSION:
        raise InputError(f"The lesson has version {contents['version']}; this reads {VERSION}.")
    steps = [_step(number, step) for number, step in enumerate(contents.get("step", ()), 1)]
    return Lesson(contents["title"], steps)


def _step(number: int, table: Any) -> Step:
    _check(f"Step {number}", table, {"link": str, "text": str}, {})
    try:
        parse(table["text"])
    except InputError as problem:
        raise InputError(f"Step {number}: {problem}") from None
    return Step(keys_of(table["link"]), table["text"])


def _check(where: str, table: Any, needed: dict[str, type], optional: dict[str, type]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table.")
    if lacking := [key for key in needed if key not in table]:
        raise InputError(f"{where} lacks “{lacking[0]}”.")
    kinds = needed | optional
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"{where} has “{key}”, which is none of {', '.join(kinds)}.")
        if not isinstance(value, kinds[key]):
            raise InputError(f"{where}: “{key}” must be of type {kinds[key].__name__}.")


def _built_in(name: str) -> str:
    return (pkgutil.get_data("treelab.lessons", f"{name}.toml") or b"").decode()


@cache
def lesson_of(lab: str) -> Lesson:
    """Return a lab's own lesson."""
    return read_lesson(_built_in(lab))


@cache
def glossary() -> dict[str, dict[str, Any]]:
    """Return each term's `meaning`, and the other `forms` that stand for it in `[[…]]`."""
    return tomllib.loads(_built_in("glossary"))["term"]
