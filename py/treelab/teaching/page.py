"""What the page asks of an instructor's lesson. `app/shell/lesson/own/file.js` has the types."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from treelab.errors import InputError
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.links import values_at
from treelab.lessons.lesson import Lesson, Question, Step
from treelab.lessons.marking import is_a_number, key_of
from treelab.lessons.numbers import written
from treelab.lessons.reading import lesson_of, read_lesson, text_of
from treelab.lessons.source import is_number
from treelab.lessons.students import normal_id, seed_of
from treelab.lessons.text import facts_in, fill, parse
from treelab.teaching.checksums import checksums_of
from treelab.teaching.depends import measured_depends, plain_depends
from treelab.teaching.faults import slips_of
from treelab.teaching.steps import kind_of, page_step


@lru_cache(maxsize=4)
def _lesson(path: str) -> Lesson:
    """Return the lesson in a file. The page writes each version of it to a new path."""
    return read_lesson(text_of(Path(path)))


def _question(path: str, name: str) -> Question:
    return next(each for each in _lesson(path).questions if each.id == name)


def compiled(path: str) -> dict[str, Any]:
    """Return a `LessonFile`, which holds no answer."""
    lesson = _lesson(path)
    slips = slips_of(lesson)
    return {
        "title": lesson.title,
        "isPersonal": lesson.is_personal,
        "isMarked": lesson.is_marked,
        "holdsAnswers": lesson.holds_answers,
        "glossary": [[term.lower(), term, meaning] for term, meaning in lesson.glossary.items()],
        "slips": [str(slip) for slip in slips],
        "steps": [_compiled_step(lesson, step) for step in lesson.steps],
    }


def _compiled_step(lesson: Lesson, step: Step) -> dict[str, Any]:
    lab, values = values_at(step.keys)
    score = lesson_of(lab.name).score if lesson.score is None else lesson.score
    texts = {"step": step.text, "score": score or ""}
    texts |= {f"{question.id} ask": question.ask for question in step.questions}
    hide = values.pop("hide", "")
    settings = {key: value for key, value in values.items() if key not in ("all", "theme")}
    compiled = page_step(lab, step, {"step": 1} | settings, texts)
    for plain, question in zip(compiled["questions"], step.questions, strict=True):
        plain |= {
            "kind": kind_of(lab, question),
            "summary": "".join(
                each if isinstance(each, str) else "…" for each in parse(question.ask)
            ),
            "points": 0 if question.answer is None else question.points,
            "hasFeedback": not lesson.is_marked
            and (question.answer is not None or bool(question.explanation)),
            "needsFacts": bool(question.answer_facts or facts_in(question.explanation)),
            "depends": plain_depends(lab, step, question),
        }
    return compiled | {"lab": lab.name, "hide": hide}


def checksums(path: str, files: dict[str, str]) -> dict[str, dict[str, str]]:
    """Return those of its questions, given the path of each data file as the student has it."""
    paths = {name: Path(file) for name, file in files.items()}
    return {"checksums": checksums_of(_lesson(path), paths)}


def identity(student: str) -> dict[str, Any]:
    """Return a student's ID as marking compares it, and their seed."""
    return {"id": normal_id(student), "seed": seed_of(student)}


def check_typed(given: str) -> dict[str, bool]:
    """Return whether an answer can be read as a number."""
    return {"isNumber": is_a_number(given)}


def written_facts(screen: Screen) -> dict[str, list[tuple[str, str, bool]]]:
    """Return each fact that has a value: its name, its text, and whether it is a number."""
    facts = {name: value for name, value in screen.facts().items() if value is not None}
    return {"facts": [(name, written(each), is_number(each)) for name, each in facts.items()]}


def depends(screen: Screen, path: str, name: str) -> dict[str, list[str]]:
    """Return the settings that a question rests on, given what its step's link shows."""
    return {"depends": measured_depends(screen, _question(path, name))}


def verdict(screen: Screen | None, path: str, name: str, given: str) -> dict[str, Any]:
    """Return a `Verdict` on an answer, given what its step's link shows if that is needed."""
    question, facts = _question(path, name), screen.facts() if screen else {}
    told = {"explanation": fill(question.explanation, facts), "isRight": None, "right": ""}
    if question.answer is None:
        return told
    try:
        key = key_of(question, facts)
    except InputError:
        return told | {"explanation": "With these data the question has no answer."}
    return told | {"isRight": key.accepts(given), "right": key.shown}
