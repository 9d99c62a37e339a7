"""Reading a lesson file. `docs/lessons.md` gives the format."""

import pkgutil
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from treelab.errors import InputError
from treelab.lessons.text import parse

VERSION = 1


@dataclass(frozen=True)
class Question:
    """A prediction to make, among some choices."""

    id: str
    ask: str
    choices: list[str]
    answer: str  # once its facts are filled in, one of the choices
    explanation: str
    sets: dict[str, str]  # keys that take effect with the student's answer
    reveal: list[str]  # panels that arrive with it


@dataclass(frozen=True)
class Step:
    """One screen of a lesson."""

    keys: dict[str, str]  # of its link: every setting that its words rely on
    text: str
    show: list[str]  # panels, the one to touch first; all of them if there are none
    controls: list[str] | None  # keys of those in sight, and perhaps "actions"
    questions: list[Question]

    @property
    def action(self) -> str:
        """The bold words that it opens with, which say what to do."""
        found = re.match(r"\s*\*\*([^*{}]+)\*\*", self.text)
        return " ".join(re.sub(r"\[\[|\]\]", "", found[1]).split()) if found else ""


@dataclass(frozen=True)
class Lesson:
    """A title and some steps."""

    title: str
    score: str  # short sentences that stay in sight at every step
    steps: list[Step]

    def texts(self, step: Step) -> dict[str, str]:
        """Return, by name, all that is filled in with facts at a step."""
        return {"step": step.text, "score": self.score} | {
            f"{question.id} {part}": getattr(question, part)
            for question in step.questions
            for part in ("ask", "answer", "explanation")
        }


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
    _check("The lesson", contents, {"version": int, "title": str}, {"score": str, "step": list})
    if contents["version"] != VERSION:
        raise InputError(f"The lesson has version {contents['version']}; this reads {VERSION}.")
    steps = [_step(number, step) for number, step in enumerate(contents.get("step", ()), 1)]
    lesson = Lesson(contents["title"], contents.get("score", ""), steps)
    for number, step in enumerate(steps, 1):
        for text in lesson.texts(step).values():
            try:
                parse(text)
            except InputError as problem:
                raise InputError(f"Step {number}: {problem}") from None
    ids = [question.id for step in steps for question in step.questions]
    if repeated := [each for each in ids if ids.count(each) > 1]:
        raise InputError(f"Two questions have the id “{repeated[0]}”.")
    return lesson


def _step(number: int, table: Any) -> Step:
    where, lists = f"Step {number}", dict.fromkeys(("show", "controls", "question"), list)
    _check(where, table, {"link": str, "text": str}, lists)
    questions = [_question(f"{where}'s question", each) for each in table.get("question", ())]
    keys, show = keys_of(table["link"]), table.get("show", [])
    return Step(keys, table["text"], show, table.get("controls"), questions)


def _question(where: str, table: Any) -> Question:
    needed: dict[str, type] = {"id": str, "ask": str, "choices": list, "answer": str}
    _check(where, table, needed, {"explanation": str, "sets": str, "reveal": list})
    return Question(
        **{key: table[key] for key in needed},
        explanation=table.get("explanation", ""),
        sets=keys_of(table.get("sets", "")),
        reveal=table.get("reveal", []),
    )


def _check(where: str, table: Any, needed: dict[str, type], optional: Mapping[str, type]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table.")
    if lacking := [key for key in needed if key not in table]:
        raise InputError(f"{where} lacks “{lacking[0]}”.")
    kinds = {**needed, **optional}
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
