"""Filling a lesson's text in with facts: `{fact}`, and ICU's `plural` and `select`.

What comes out is Markdown. TeX between dollar signs, and anything after a backslash, is left alone.
A sentence that rests on a fact that is None is left out, unless it has a case `missing`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.lessons.numbers import written

_VERBATIM = r"\\.|\$[^$]+\$(?!\d)"
"""An escaped sign, or TeX. The signs in “$5 or $10” are no TeX."""

_PLAIN = re.compile(rf"(?:{_VERBATIM}|[^{{}}\\])+", re.DOTALL)
_QUOTE = re.compile(r"\{\s*(\w+)\s*\}")
_BRANCHING = re.compile(r"\{\s*(\w+)\s*,\s*(plural|select)\s*,")
_CASE = re.compile(r"\s*(=?[\w-]+)\s*\{")
_END = re.compile(r"\s*\}")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_SENTENCE = re.compile(rf"(?:{_VERBATIM}|.)+?(?:[.?!][*”)]*(?=\s)|\Z)", re.DOTALL)
_MISSING = "\0"
_NUMBER_SIGN = re.compile(rf"({_VERBATIM})|#", re.DOTALL)


@frozen
class Quote:
    """A fact's value."""

    fact: str


@frozen
class Branch:
    """Words that are chosen by a fact."""

    fact: str
    is_plural: bool
    cases: dict[str, "Message"]


Message: TypeAlias = tuple[str | Quote | Branch, ...]


def fill(text: str, facts: Mapping[str, object]) -> str:
    """Return some text with its facts filled in. A fact's own text never counts as markup."""
    sentences = _SENTENCE.findall(_filled(parse(text), facts))
    return "".join(sentence for sentence in sentences if _MISSING not in sentence).strip()


def all_parts(message: Message) -> Iterator[str | Quote | Branch]:
    """Yield every part of a message, whichever branches are chosen."""
    for part in message:
        yield part
        for case in part.cases.values() if isinstance(part, Branch) else ():
            yield from all_parts(case)


def facts_in(text: str) -> list[str]:
    """Return the facts that some text quotes or chooses by, each once."""
    parts = all_parts(parse(text))
    return list(dict.fromkeys(part.fact for part in parts if not isinstance(part, str)))


def terms_in(text: str) -> list[str]:
    """Return the glossary's terms that some text marks, as the page looks them up."""
    marked = re.findall(r"\[\[([^\[\]]+)\]\]", _markup_of(text))
    return [" ".join(term.lower().split()) for term in marked]


def links_in(text: str) -> list[str]:
    """Return the links into labs that some text has, but for those that a fact completes."""
    return re.findall(r"\]\((#[^\s(){}]+)\)", _markup_of(text))


def wanted_by(text: str, facts: Mapping[str, object]) -> list[str]:
    """Return the facts without a value, if `fill` leaves a sentence out for want of any."""
    is_cut = _MISSING in _filled(parse(text), facts)
    return [fact for fact in facts_in(text) if is_cut and facts[fact] is None]


def _markup_of(text: str) -> str:
    return re.sub(rf"{_VERBATIM}|`[^`]+`", "", text)


def _filled(message: Message, facts: Mapping[str, object]) -> str:
    return "".join(part if isinstance(part, str) else _words(part, facts) for part in message)


def _words(part: Quote | Branch, facts: Mapping[str, object]) -> str:
    value = facts[part.fact]
    if isinstance(part, Quote):
        text = " ".join(written(value).split())
        return _MISSING if value is None else _PUNCTUATION.sub(r"\\\g<0>", text)
    if value is None and "missing" not in part.cases:
        is_sentence = _filled(part.cases["other"], facts).rstrip().endswith((".", "?", "!"))
        return f"{_MISSING}." if is_sentence else _MISSING
    if value is None or not part.is_plural:
        keys = [
            "missing" if value is None else value if isinstance(value, str) else str(value).lower()
        ]
    else:
        keys = [f"={value}", "one" if value == 1 else "other"]
    return _filled(part.cases[next((key for key in keys if key in part.cases), "other")], facts)


@lru_cache(maxsize=64)
def parse(text: str) -> Message:
    """Return the parts of some text, or raise an error that shows where it goes wrong."""
    message, end = _parse_from(text, 0, None)
    if end < len(text):
        raise _fault("A brace is out of place", text, end)
    return message


def _parse_from(text: str, at: int, counted: str | None) -> tuple[Message, int]:
    """Read as far as a closing brace. Within a plural, # quotes the fact that is `counted`."""
    parts: list[str | Quote | Branch] = []
    while True:
        if found := _PLAIN.match(text, at):
            parts += _with_count(found[0], counted) if counted else [found[0]]
            at = found.end()
        elif found := _QUOTE.match(text, at):
            parts.append(Quote(found[1]))
            at = found.end()
        elif found := _BRANCHING.match(text, at):
            fact, is_plural = found[1], found[2] == "plural"
            cases, at = _parse_cases(text, found.end(), fact if is_plural else counted)
            parts.append(Branch(fact, is_plural, cases))
        else:
            return tuple(parts), at


def _parse_cases(text: str, at: int, counted: str | None) -> tuple[dict[str, Message], int]:
    cases, start = {}, at
    while found := _CASE.match(text, at):
        cases[found[1]], at = _parse_from(text, found.end(), counted)
        if not text.startswith("}", at):
            raise _fault("A case is not closed", text, found.start())
        at += 1
    if not (end := _END.match(text, at)):
        raise _fault("A case or a closing brace is wanted", text, at)
    if "other" not in cases:
        raise _fault("The case “other” is lacking", text, start)
    return cases, end.end()


def _with_count(words: str, counted: str) -> Iterator[str | Quote]:
    at = 0
    for found in _NUMBER_SIGN.finditer(words):
        if not found[1]:
            yield from (words[at : found.start()], Quote(counted))
            at = found.end()
    yield words[at:]


def _fault(what: str, text: str, at: int) -> InputError:
    return InputError(f"{what} at “{' '.join(text[at : at + 40].split()) or 'the end'}”.")
