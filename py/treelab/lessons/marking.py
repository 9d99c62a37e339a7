"""The right answer to a question, and whether a student's is it, on the page and in `grade`."""

import math
import re
import unicodedata
from collections.abc import Mapping

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.lessons.lesson import Question
from treelab.lessons.numbers import written
from treelab.lessons.text import fill

ROUNDING = 1e-9
"""A difference of this share of the answer is no difference."""

MAX_NUMBER_LENGTH = 100

_TYPED = re.compile(r"[=≈~]?([+-]?)([\d.,]*\d[.,]?)(e[+-]?\d{1,3})?(%|percent)?[^\W\d]*\.?")
_FRACTION = re.compile(r"(-?\d+)/([1-9]\d*)")
_SHOWN = re.compile(r"−?[\d,]+(?:\.(\d+))?(?:e([+−-]\d+))?(%?)")
_SPELLINGS = [  # each with the sign that groups its digits, and its decimal sign
    (re.compile(r"\d*\.?\d*"), ",", "."),
    (re.compile(r"\d*,\d*"), ".", ","),
    (re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"), ",", "."),
    (re.compile(r"[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})"), ".", ","),
]


@frozen
class Key:
    """A question's right answer for one student."""

    value: float | str
    shown: str  # as the page writes it
    tolerance: float = 0
    may_count_percent: bool = False  # whether 25 may be an instructor's way to write 25%

    def accepts(self, given: str) -> bool:
        """Return whether a student's answer is right."""
        if isinstance(self.value, str):
            return _plain(given) == _plain(self.value)
        slack = self.tolerance + ROUNDING * max(abs(self.value), self.tolerance)
        numbers, has_percent = _typed(given)
        shares = [number / 100 for number in numbers]
        if has_percent and not self.may_count_percent:
            numbers = shares
        elif has_percent or self.shown.endswith("%"):  # in copying 23.4%, the sign is optional
            numbers += shares
        return any(abs(number - self.value) <= slack for number in numbers)


def is_a_number(given: str) -> bool:
    """Return whether marking can read an answer as a number."""
    return bool(_typed(given)[0])


def key_of(question: Question, facts: Mapping[str, object]) -> Key:
    """Return the key to a question that has an answer, or raise an error that says why not."""
    answer = question.answer
    assert answer is not None
    if question.choices:
        return _choice_key(question, str(answer), facts)
    value = facts[answer] if isinstance(answer, str) else answer
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        raise InputError(f"“{answer}” has no value at this step's link.")
    shown = written(value)
    digits = _SHOWN.fullmatch(shown)
    if isinstance(value, bool) or not isinstance(value, int | float) or not digits:
        return Key(shown, shown)
    is_exact = isinstance(value, int) or shown == "0"
    tolerance = question.tolerance
    if tolerance is None:
        tolerance = 0 if is_exact else _half_a_unit(digits)
    if isinstance(answer, str):
        value = 0 if shown == "0" and abs(value) < ROUNDING else value
        return Key(float(value), shown, tolerance)
    return Key(value, f"{value:.10g}", tolerance, may_count_percent=1 < value <= 100)


def _choice_key(question: Question, answer: str, facts: Mapping[str, object]) -> Key:
    if answer in question.choices:
        return Key(answer, answer)
    filled = _unescaped(fill(answer, facts))
    for choice in question.choices:
        if _plain(_unescaped(choice)) == _plain(filled):
            return Key(choice, choice)
    if not filled:
        raise InputError(f"“{question.answer_facts[0]}” has no value at this step's link.")
    raise InputError(f"Its answer comes out as “{filled}”, which is none of its choices.")


def _half_a_unit(digits: re.Match[str]) -> float:
    """Return how far a number may be from another that is written with the same digits."""
    decimals, exponent, percent = digits.groups("")
    power = int(exponent.replace("−", "-") or 0) - len(decimals) - 2 * len(percent)
    return 10.0**power / 2


def _typed(given: str) -> tuple[list[float], bool]:
    """Return the numbers that some text may mean (1,200 is two), and whether it says percent."""
    text = re.sub(r"[\s'’]", "", _plain(given[: 10 * MAX_NUMBER_LENGTH]))
    if len(text) > MAX_NUMBER_LENGTH:
        return [], False
    if found := _FRACTION.fullmatch(text):
        return [int(found[1]) / int(found[2])], False
    if not (found := _TYPED.fullmatch(text)):
        return [], False
    sign, digits, exponent, percent = found.groups("")
    spellings = {digits, digits.rstrip(".,")}  # a sentence may end there
    return [
        float(sign + each.replace(grouping, "").replace(point, ".") + exponent)
        for each in spellings
        for pattern, grouping, point in _SPELLINGS
        if pattern.fullmatch(each)
    ], bool(percent)


def _plain(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub("[−–]", "-", folded).split())


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(\W)", r"\1", markdown)
