"""The kinds of setting. One declaration gives a link's key, a control and a row of the manual.

A lab's settings are a frozen dataclass, and each function here makes one of its fields. A field
with a plain default is no key of links. `app/labs/kit/settings.js` reads links by the same rules.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, fields
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from treelab.data.datasets import DATASETS
from treelab.frozen import frozen

MAX_TEXT_LENGTH = 20_000

Value = TypeVar("Value")

_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_FLAGS = {"1": True, "true": True, "0": False, "false": False}


class Options(TypedDict, total=False):
    """What any kind of setting may say of itself."""

    about: str  # for the manual and the control's tooltip
    view_only: bool  # it picks from a result, so changing it refits nothing
    reset_by: tuple[str, ...]  # keys whose change puts it back to its default
    is_column: bool  # it names a predictor, so a link gives it by place for an own table
    is_transient: bool  # Back and a reload do not bring it back
    made: str  # what it holds of the student's work, such as "cuts"; a step never just drops that
    is_kept: bool  # the student's work stays even at a step that brings its own


@frozen
class Declaration:
    """The values that one setting can take, and how a link spells them."""

    kind: Literal["number", "choice", "flag", "text", "dataset"]
    label: str
    initial: Any
    range: str  # in words, to follow "must be"
    details: Mapping[str, Any]  # the `Options`, and whatever its kind needs

    def parse(self, text: str) -> Any:
        """Return the value that a link's text stands for. Raise LookupError if there is none."""
        details = self.details
        if self.kind == "flag":
            return _FLAGS[text]
        if self.kind == "number" and text == "none" and "blank" in details:
            return None
        if self.kind == "number" and _NUMBER.fullmatch(text):
            value, is_whole = float(text), details["step"] >= 1
            if details["min"] <= value <= details["max"] and (value.is_integer() or not is_whole):
                return int(value) if is_whole else value
        if self.kind == "choice" and text in details["options"]:
            return text
        if self.kind == "text":
            fits = len(text) <= MAX_TEXT_LENGTH and _matches(details["pattern"], text)
            if fits or not text:
                return text
        if self.kind == "dataset":
            is_table = text == "own" or _matches(r"\.\w+$", text)
            if is_table or text in details["options"]:
                return text
        raise LookupError(text)


def _matches(pattern: str, text: str) -> bool:
    """Search as JavaScript does, where a final $ allows no newline after it."""
    return bool(re.search(re.sub(r"\$$", r"\\Z", pattern), text, re.ASCII))


def declarations_of(settings: type) -> dict[str, Declaration]:
    """Return the keys of a class of settings."""
    return {each.name: each.metadata["declared"] for each in fields(settings) if each.metadata}


def _declare(declaration: Declaration) -> Any:
    return field(default=declaration.initial, metadata={"declared": declaration})


def number(
    label: str,
    initial: Value,
    low: float,
    high: float,
    *,
    step: float = 1,
    blank: str = "",
    **options: Unpack[Options],
) -> Value:
    """Declare a number, whole unless its step is below 1. `blank` allows None, and names it."""
    kind = "a number" if step < 1 else "a whole number"
    words = f"{kind} from {low:.10g} to {high:.10g}{', or none' if blank else ''}"
    details = {"min": low, "max": high, "step": step, **({"blank": blank} if blank else {})}
    return _declare(Declaration("number", label, initial, words, {**details, **options}))


def choice(
    label: str, initial: Value, labels: Mapping[Value, str], **options: Unpack[Options]
) -> Value:
    """Declare one of some values, each with its label."""
    words = f"one of {', '.join(map(str, labels))}"
    return _declare(Declaration("choice", label, initial, words, {"options": labels, **options}))


def flag(label: str, initial: bool = False, **options: Unpack[Options]) -> bool:
    """Declare a switch."""
    return _declare(Declaration("flag", label, initial, "1 or 0", options))


def text(label: str, pattern: str, spelling: str, **options: Unpack[Options]) -> str:
    """Declare text, empty by default. Its `pattern` must mean the same in JavaScript."""
    return _declare(Declaration("text", label, "", spelling, {"pattern": pattern, **options}))


def predictor(label: str, **options: Unpack[Options]) -> str:
    """Declare the name of a predictor."""
    usual: Options = {"is_column": True, "reset_by": ("data",)}
    return text(label, ".", "a predictor's name", **(usual | options))


def dataset(initial: str, *, only: Literal["classes"] | Sequence[str] = ()) -> str:
    """Declare the data: any table, or `only` those with classes, or `only` some bundled ones."""
    words = "a bundled data set, own, or the path of a file on the site"
    details = {"options": list(DATASETS), "tables": "any"}
    if only == "classes":
        words, details["tables"] = f"{words}, with classes to predict", "classes"
    elif only:
        words, details = f"one of {', '.join(only)}", {"options": list(only), "tables": "none"}
    return _declare(Declaration("dataset", "Data set", initial, words, details))
