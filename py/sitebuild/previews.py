"""Answers computed at build time, which the page shows until Python has started."""

import base64
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.links import read_link, values_of
from treelab.lessons.reading import lesson_of
from treelab.lessons.text import fill
from treelab.packets import pack

WORDLESS = ("all", "hide", "theme", "income", "debt")
"""Keys that change no fact and no word."""


def _every_view_of_start(screen: Screen) -> Iterator[Any]:
    """Yield each step's settings, before and after its answer, wherever its line is dragged."""
    for number, step in enumerate(lesson_of("start").steps, 1):
        arrival = read_link(f"lab=start&step={number}")[1]
        for question in (None, *step.questions):
            sets, revealed = (question.sets, question.reveal) if question else ({}, [])
            settings: Any = replace(arrival, **values_of(screen.lab, sets))
            yield settings
            if settings.line is not None:
                yield from (replace(settings, line=at) for at in screen.result.stump.starts)
            if "scores" in (*step.show, *revealed):
                yield from (replace(settings, leaves=int(n)) for n in screen.result.size.starts)


PREVIEWS: dict[str, Callable[[Screen], Iterator[Any]]] = {
    "start": _every_view_of_start,
    "prune": lambda screen: iter([screen.settings]),
}
"""The labs that an address opens without naming them, and the views of each that have words."""


def preview_of(name: str) -> dict[str, str]:
    """Return a lab's first result and its views, each as what differs from the view before it."""
    lab, settings = read_link(f"lab={name}")
    screen, lesson = lab.screen(settings), lesson_of(name)
    keys = [key for key in declarations_of(type(settings)) if key not in WORDLESS]
    views: list[dict[str, Any]] = []
    before: dict[str, dict[str, Any]] = {"values": {}, "facts": {}, "words": {}}
    for viewed in PREVIEWS[name](screen):
        facts = replace(screen, settings=viewed).facts()
        texts = lesson.texts(lesson.steps[viewed.step - 1])
        view = {
            "values": {key: getattr(viewed, key) for key in keys},
            "facts": facts,
            "words": {part: fill(text, facts) for part, text in texts.items()},
        }
        views.append({part: _changes(before[part], view[part]) for part in view})
        before = view
    text, buffer = pack({"result": screen.result, "views": views})
    return {"json": text, "buffer": base64.b64encode(buffer).decode()}


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if key not in before or before[key] != value}
