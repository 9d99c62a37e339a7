"""A lesson file as TOML: its text, its tables, and the lines on which they stand."""

import codecs
import math
import re
import tomllib
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.frozen import frozen

MAX_BYTES = 1_000_000

KINDS: dict[str, Callable[[Any], bool]] = {
    "text in quotes": lambda value: isinstance(value, str),
    "true or false": lambda value: isinstance(value, bool),
    "a number, 0 or more": lambda value: is_number(value) and value >= 0,
    "text in quotes, or a number": lambda value: isinstance(value, str) or is_number(value),
    'a list, such as ["a", "b"]': lambda value: (
        isinstance(value, list) and all(isinstance(each, str) or is_number(each) for each in value)
    ),
    "a table in double brackets": lambda value: (
        isinstance(value, list) and all(isinstance(each, dict) for each in value)
    ),
    "a table of texts": lambda value: (
        isinstance(value, dict) and all(isinstance(each, str) for each in value.values())
    ),
}
TEXT, FLAG, AMOUNT, TEXT_OR_NUMBER, LIST, TABLES, TEXTS = KINDS

_HEADER = re.compile(
    r"^[ \t]*\[\[[ \t]*(step(?:\.question)?)[ \t]*\]\][ \t]*(?:#.*)?$", re.MULTILINE
)
_SWALLOWED_TEX = re.compile(r"[\b\f]|\r(?!\n)|\t(?=heta|imes|ext|au\b|ilde|frac|o\b)")
"""What TOML makes of the single backslash in \\beta, \\frac, \\rho or \\theta."""
_BACKSLASH_ADVICE = "Write each backslash twice, or put the text between ''' and '''."


def is_number(value: object) -> bool:
    """Return whether a value of TOML's is a finite number."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and not isinstance(value, bool) and abs(value) < 2**63


def decoded(contents: bytes) -> str:
    """Return the text of a lesson's file, as any editor saves Unicode."""
    _check_size(len(contents))
    is_utf_16 = contents.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        # Not "utf-8-sig", for which the browser's Python would fetch 2 MB.
        text = contents.decode("utf-16" if is_utf_16 else "utf-8")
    except UnicodeDecodeError as problem:
        line = contents.count(b"\n", 0, problem.start) + 1
        raise InputError(f"The lesson is not UTF-8 text (line {line}). Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _check_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise InputError("The lesson is larger than the limit of 1 MB.")


class Source:
    """A file's text, parsed."""

    def __init__(self, toml: str) -> None:
        _check_size(len(toml))
        self.text = toml
        self._breaks = [found.start() for found in re.finditer("\n", toml)]
        self._headers: dict[str, list[int]] = {"step": [], "step.question": []}
        for found in _HEADER.finditer(toml):
            self._headers[found[1]].append(found.start())
        try:
            self.top = Table(tomllib.loads(toml), "The lesson", self, 0)
        except (ValueError, RecursionError) as problem:
            raise InputError(self._not_toml(str(problem))) from None

    def _not_toml(self, problem: str) -> str:
        problem = problem.replace("at end of document", f"at line {len(self._breaks) + 1}, the end")
        found = re.search(r"line (\d+)", problem)
        line = self.text.split("\n")[int(found[1]) - 1] if found else ""
        advice = ""
        if "character '\\n'" in problem or "Unterminated" in problem:
            advice = "Close the quotes. Text of several lines goes between three of them."
        elif "\\" in problem or "escape" in problem or "hex" in problem:
            advice = _BACKSLASH_ADVICE
        elif re.search(r"=[\s\[]*[“”‘’„]", line):
            advice = 'Use straight quotes, as in "this".'
        elif not line.partition("=")[0].isascii():
            advice = "Put a name in quotes if it has letters beyond a to z."
        return f"The lesson is not valid TOML: {problem}. {advice}".strip()

    def line_at(self, position: int) -> int:
        """Return the line that holds a character, from 1."""
        return bisect(self._breaks, position - 1) + 1

    def starts(self, header: str) -> Iterator[int]:
        """Yield where each table of some name starts. Inline tables have no header, and get 0."""
        yield from self._headers[header]
        while True:
            yield 0


@frozen
class Table:
    """The lesson's own keys, or those of a step or a question."""

    contents: dict[str, Any]
    name: str
    source: Source
    start: int

    @property
    def line(self) -> int:
        """That of its header."""
        return self.source.line_at(self.start)

    def fault(self, what: str, key: str = "") -> InputError:
        """Return an error that names the table, and the line of one of its keys."""
        pattern = re.compile(rf"^[ \t]*\[*(step\.)?{re.escape(key)}[ \t]*[=\]]", re.MULTILINE)
        found = pattern.search(self.source.text, self.start) if key else None
        line = self.source.line_at(found.start()) if found else self.line
        return InputError(f"{self.name}{'' if what[0] == ':' else ' '}{what} (line {line})")

    def check(self, needed: Mapping[str, str], optional: Mapping[str, str]) -> None:
        """Raise an error unless it has just these keys, each with a value of its kind."""
        kinds = {**needed, **optional}
        for key, value in self.contents.items():
            if key not in kinds:
                raise self.fault(f"has “{key}”, which is unknown there. {suggest(key, kinds)}", key)
            if not KINDS[kinds[key]](value):
                raise self.fault(f": “{key}” must be {kinds[key]}.", key)
            if _SWALLOWED_TEX.search("".join(_texts_in(value))):
                raise self.fault(f": “{key}” has TeX that TOML misreads. {_BACKSLASH_ADVICE}", key)
        if lacking := [key for key in needed if key not in self.contents]:
            raise self.fault(f"lacks “{lacking[0]}”.")


def _texts_in(value: object) -> list[str]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    ]
