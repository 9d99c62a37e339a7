"""Which settings the answer to a question rests on, so that the page can say when one has moved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from treelab.labs.kit.declarations import Declaration
from treelab.labs.kit.lab import Lab, Screen
from treelab.lessons.lesson import Question, Step
from treelab.teaching.steps import PAGE_KEYS, fitted_keys, settings_in


def plain_depends(lab: Lab, step: Step, question: Question) -> list[str] | None:
    """Return them if that takes no experiment, and otherwise None.

    An answer that is written out is taken to hold whatever is done with the step's own controls.
    """
    if question.depends is not None:
        return question.depends
    if question.answer_facts:
        return None
    if question.answer is None and question.kind in (None, "text"):
        return []
    return [key for key in fitted_keys(lab) if key not in (step.controls or ())]


def measured_depends(screen: Screen, question: Question) -> list[str]:
    """Return all that are fitted, and the view-only ones that are found to change its facts."""

    def facts_at(**changes: Any) -> list[object]:
        facts = replace(screen, settings=replace(screen.settings, **changes)).facts()
        return [facts[name] for name in question.answer_facts]

    def matters(key: str, setting: Declaration) -> bool:
        others = _other_values(setting, getattr(screen.settings, key))
        return setting.kind == "text" or any(facts_at(**{key: each}) != usual for each in others)

    usual, fitted = facts_at(), fitted_keys(screen.lab)
    return [
        key
        for key, setting in settings_in(screen.lab).items()
        if key in fitted or (key not in PAGE_KEYS and matters(key, setting))
    ]


def _other_values(setting: Declaration, value: Any) -> Iterator[Any]:
    details = setting.details
    if setting.kind == "flag":
        yield not value
    elif setting.kind == "choice":
        yield from details["options"]
    elif setting.kind == "number":
        low, high = details["min"], details["max"]
        near = [(value or 0) + way * details["step"] for way in (-10, -1, 1, 10)]
        yield from (each for each in (*near, low, high) if low <= each <= high)
        if "blank" in details:
            yield None
