"""Reading a lesson file. `docs/lessons.md` gives the format."""

import pkgutil
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args
from urllib.parse import parse_qsl

from treelab.errors import InputError
from treelab.lessons.lesson import Kind, Lesson, Question, Step
from treelab.lessons.source import (
    AMOUNT,
    FLAG,
    LIST,
    MAX_BYTES,
    TABLES,
    TEXT,
    TEXT_OR_NUMBER,
    TEXTS,
    Source,
    Table,
    decoded,
)
from treelab.lessons.text import parse

VERSION = 1
MAX_STEPS = 200
MAX_QUESTIONS = 2000
COLUMNS_OF_MARKS = ("student", "total")

_OF_LESSON = {
    **dict.fromkeys(("personal", "marked", "published"), FLAG),
    "score": TEXT,
    "glossary": TEXTS,
    "step": TABLES,
}
_OF_STEP = {"show": LIST, "controls": LIST, "question": TABLES}
_OF_QUESTION = {
    "answer": TEXT_OR_NUMBER,
    **dict.fromkeys(("tolerance", "points"), AMOUNT),
    **dict.fromkeys(("explanation", "sets", "kind"), TEXT),
    **dict.fromkeys(("choices", "reveal", "depends"), LIST),
}


def keys_of(link: str) -> dict[str, str]:
    """Return the keys of a whole address, or of just what follows its #."""
    before, mark, after = link.strip().partition("#")
    is_address = "://" in before.partition("=")[0] or (mark and not re.match(r"\w+=", before))
    return dict(parse_qsl(after if is_address else link.strip(), keep_blank_values=True))


def text_of(file: Path) -> str:
    """Return the text of a lesson's file."""
    with file.open("rb") as opened:
        return decoded(opened.read(MAX_BYTES + 1))


def read_lesson(toml: str) -> Lesson:
    """Return the lesson in a file's text, or raise an error that says where it goes wrong."""
    source = Source(toml)
    top, contents = source.top, source.top.contents
    if contents.get("version", VERSION) != VERSION:
        raise top.fault(f"has version {contents['version']!r}; this reads {VERSION}.", "version")
    top.check({"version": AMOUNT, "title": TEXT}, _OF_LESSON)
    _check_texts(top, "score")
    if len(tables := contents.get("step", ())) > MAX_STEPS:
        raise InputError(f"The lesson has {len(tables):,} steps; the limit is {MAX_STEPS}.")
    step_starts, question_starts = source.starts("step"), source.starts("step.question")
    steps = [
        _step(Table(table, f"Step {number}", source, next(step_starts)), question_starts)
        for number, table in enumerate(tables, 1)
    ]
    lesson = Lesson(
        title=contents["title"],
        score=contents.get("score"),
        steps=steps,
        glossary=contents.get("glossary", {}),
        is_personal=contents.get("personal", False),
        is_marked=contents.get("marked", False),
        is_published=contents.get("published", False),
    )
    _check_questions(lesson)
    return lesson


def _step(table: Table, question_starts: Iterator[int]) -> Step:
    table.check({"link": TEXT, "text": TEXT}, _OF_STEP)
    _check_texts(table, "text")
    given = table.contents
    questions = [
        _question(Table(each, f"{table.name}'s question", table.source, next(question_starts)))
        for each in given.get("question", ())
    ]
    show, controls = _names(table, "show") or [], _names(table, "controls")
    return Step(keys_of(given["link"]), given["text"], show, controls, questions, table.line)


def _question(table: Table) -> Question:
    table.check({"id": TEXT, "ask": TEXT}, _OF_QUESTION)
    _check_texts(table, "ask", "explanation")
    given, choices = table.contents, _names(table, "choices") or []
    if not re.fullmatch(r"\w[\w.-]{0,59}", given["id"]) or given["id"] in COLUMNS_OF_MARKS:
        wanted = "one word of letters, digits, _ and -, other than “student” and “total”"
        raise table.fault(f": “id” must be {wanted}.", "id")
    if "choices" in given and (len(choices) < 2 or len(set(choices) - {""}) < len(choices)):
        raise table.fault(": “choices” must be two or more, all different.", "choices")
    if given.get("kind", "text") not in get_args(Kind):
        raise table.fault(f": “kind” must be one of {', '.join(get_args(Kind))}.", "kind")
    return Question(
        id=given["id"],
        ask=given["ask"],
        choices=choices,
        answer=_chosen_answer(table, choices) if choices else _typed_answer(table),
        explanation=given.get("explanation", ""),
        tolerance=given.get("tolerance"),
        points=given.get("points", 1),
        sets=keys_of(given.get("sets", "")),
        reveal=_names(table, "reveal") or [],
        kind=given.get("kind"),
        depends=_names(table, "depends"),
        line=table.line,
    )


def _chosen_answer(table: Table, choices: list[str]) -> str | None:
    """Return one of the choices, or text that facts turn into one."""
    if "answer" not in table.contents:
        return None
    answer = str(table.contents["answer"]).strip()
    alike = [choice for choice in choices if choice.casefold() == answer.casefold()]
    if alike:
        return answer if answer in alike else alike[0]
    if re.fullmatch(r"[a-z][a-z\d_]*", answer):
        return f"{{{answer}}}"
    if "{" not in answer:
        raise table.fault(f": the answer “{answer}” is none of its choices.", "answer")
    _check_texts(table, "answer")
    return answer


def _typed_answer(table: Table) -> str | float | None:
    """Return a fact's name, or a number."""
    answer = table.contents.get("answer")
    if not isinstance(answer, str):
        return answer
    if found := re.fullmatch(r"\s*\{?([^\W\d]\w*)\}?\s*", answer):
        return found[1]
    wanted = "a fact's name or a number without quotes, unless there are “choices”"
    raise table.fault(f": “answer” must be {wanted}.", "answer")


def _names(table: Table, key: str) -> list[str] | None:
    return [str(each).strip() for each in table.contents[key]] if key in table.contents else None


def _check_texts(table: Table, *keys: str) -> None:
    for key in keys:
        try:
            parse(table.contents.get(key, ""))
        except InputError as problem:
            raise table.fault(f": {problem}", key) from None
        except RecursionError:
            raise table.fault(": its braces are nested too deeply.", key) from None


def _check_questions(lesson: Lesson) -> None:
    if (n_questions := len(lesson.questions)) > MAX_QUESTIONS:
        raise InputError(
            f"The lesson has {n_questions:,} questions; the limit is {MAX_QUESTIONS:,}."
        )
    seen = set()
    for question in lesson.questions:
        if question.id in seen:
            raise InputError(f"Two questions have the id “{question.id}”. (line {question.line})")
        seen.add(question.id)
        if lesson.is_marked and (question.sets or question.reveal):
            raise InputError(
                f"The question “{question.id}” has “sets” or “reveal”, which show how a prediction "
                f"came out. A marked lesson gives no feedback. (line {question.line})"
            )


def built_in(name: str) -> str:
    """Return the text of a file that lies beside this one."""
    return (pkgutil.get_data("treelab.lessons", f"{name}.toml") or b"").decode()


@cache
def lesson_of(lab: str) -> Lesson:
    """Return a lab's own lesson."""
    return read_lesson(built_in(lab))


@cache
def glossary() -> dict[str, dict[str, Any]]:
    """Return each term's `meaning`, and the other `forms` that stand for it in `[[…]]`."""
    return tomllib.loads(built_in("glossary"))["term"]
