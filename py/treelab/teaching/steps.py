"""A lesson's step in its lab: the names that it may use, and the form that the page takes."""

from dataclasses import fields
from functools import cache
from types import NoneType
from typing import Any, get_args, get_type_hints

from treelab.labs.kit.declarations import Declaration, declarations_of
from treelab.labs.kit.facts import DataFacts
from treelab.labs.kit.lab import Lab
from treelab.labs.kit.links import values_of
from treelab.labs.kit.settings import DataSettings
from treelab.lessons.lesson import Kind, Question, Step
from treelab.lessons.reading import lesson_of

PAGE_KEYS = ("step", "all", "hide", "theme")
"""Settings of the page, on which no fact rests."""

TABLE_KEYS = ("target", "task", "file", "read", "columns", "log", "above")
"""These count as view-only because the page reads the table, yet they change what is fitted."""

UNTAUGHT_PANELS = {"claims": ("claim", "exhibit", "first", "list", "measured", "pending", "second")}
"""The panels that a lab's own lesson never names."""


def settings_in(lab: Lab) -> dict[str, Declaration]:
    """Return the keys of a lab's links."""
    return declarations_of(lab.module("spec").Settings)


def fitted_keys(lab: Lab) -> list[str]:
    """Return the keys whose change makes a lab run its experiment again."""
    return [
        key
        for key, setting in settings_in(lab).items()
        if key in TABLE_KEYS or not setting.details.get("view_only")
    ]


@cache
def fact_types(lab: Lab) -> dict[str, Any]:
    """Return the type of each of a lab's facts."""
    spec = lab.module("spec")
    groups = [DataFacts, spec.Facts] if issubclass(spec.Settings, DataSettings) else [spec.Facts]
    hints = {name: hint for group in groups for name, hint in get_type_hints(group).items()}
    return {each.name: hints[each.name] for group in groups for each in fields(group)}


def panels_in(lab: Lab) -> list[str]:
    """Return the names of a lab's panels."""
    steps = lesson_of(lab.name).steps
    shown = [name for step in steps for name in step.show]
    revealed = [name for step in steps for each in step.questions for name in each.reveal]
    return sorted({*shown, *revealed, *UNTAUGHT_PANELS.get(lab.name, ())})


def kind_of(lab: Lab, question: Question) -> Kind:
    """Return what a student types, if a question has no choices."""
    if question.choices or question.answer is None:
        return question.kind or "text"
    if not isinstance(question.answer, str):
        return "number"
    hint = fact_types(lab)[question.answer]
    return "number" if set(get_args(hint) or [hint]) <= {int, float, NoneType} else "word"


def page_step(
    lab: Lab, step: Step, values: dict[str, Any], texts: dict[str, str]
) -> dict[str, Any]:
    """Return a `Step`, as `app/labs/kit/lab.js` describes it."""
    questions = [
        {"id": q.id, "choices": q.choices, "sets": values_of(lab, q.sets), "reveal": q.reveal}
        for q in step.questions
    ]
    return {
        "set": values,
        "action": step.action,
        "texts": texts,
        "show": step.show,
        "controls": step.controls,
        "questions": questions,
    }
