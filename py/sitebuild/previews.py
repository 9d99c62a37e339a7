"""Answers computed at build time, which the page shows until Python has started."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.links import read_link, values_of
from treelab.lessons.reading import lesson_of
from treelab.lessons.text import fill
from treelab.packets import pack

WORDLESS = ("all", "hide", "theme", "income", "debt")
"""Keys that change no fact and no word."""

MAX_EXACT_BYTES = 500_000
DROPPED_BITS = 12
"""A larger result keeps each float32 to 1 part in 4,000, which is all that pictures show."""


def _views_of_step(screen: Screen, number: int) -> Iterator[tuple[Any, list[str]]]:
    """Yield a step's settings before and after each answer, with the panels that then show."""
    step = lesson_of(screen.lab.name).steps[number - 1]
    arrival = read_link(f"lab={screen.lab.name}&step={number}")[1]
    yield arrival, list(step.show)
    for question in step.questions:
        sets = values_of(screen.lab, question.sets)
        declarations = declarations_of(type(arrival))
        if all(declarations[key].details.get("view_only") for key in sets):
            yield replace(arrival, **sets), [*step.show, *question.reveal]


def _views(screen: Screen) -> Iterator[Any]:
    """Yield the settings that get words: the first step's, or in `start` all within reach."""
    if not lesson_of(screen.lab.name).steps:
        yield screen.settings
        return
    if screen.lab.name != "start":
        yield from (settings for settings, _ in _views_of_step(screen, 1))
        return
    for number in range(1, len(lesson_of("start").steps) + 1):
        for settings, panels in _views_of_step(screen, number):
            yield settings
            if settings.line is not None:
                yield from (replace(settings, line=at) for at in screen.result.stump.starts)
            if "scores" in panels:
                yield from (replace(settings, leaves=int(n)) for n in screen.result.size.starts)


def preview_of(screen: Screen, is_complete: bool) -> bytes:
    """Return a result and its views, each as what differs from the view before it.

    It is a packet: the length of its JSON in four bytes, the JSON, and the buffer, with the first
    byte of every four, then the second, and so on.
    """
    lesson = lesson_of(screen.lab.name)
    keys = [key for key in declarations_of(type(screen.settings)) if key not in WORDLESS]
    views: list[dict[str, Any]] = []
    before: dict[str, dict[str, Any]] = {"values": {}, "facts": {}, "words": {}}
    for viewed in _views(screen):
        facts = replace(screen, settings=viewed).facts()
        texts = lesson.texts(lesson.steps[viewed.step - 1]) if lesson.steps else {}
        view = {
            "values": {key: getattr(viewed, key) for key in keys},
            "facts": facts,
            "words": {part: fill(text, facts) for part, text in texts.items()},
        }
        views.append({part: _changes(before[part], view[part]) for part in view})
        before = view
    text, buffer = pack({"result": screen.result, "views": views, "isComplete": is_complete})
    buffer = _rounded(text, buffer) if len(buffer) > MAX_EXACT_BYTES else buffer
    planes = np.frombuffer(buffer, np.uint8).reshape(-1, 4).T  # which gzip packs a third smaller
    return struct.pack("<I", len(text)) + text.encode("ascii") + planes.tobytes()


def _rounded(text: str, buffer: bytes) -> bytes:
    words = np.frombuffer(buffer, "<u4").copy()
    for start, length in re.findall(r'"\$array": "f4", "start": (\d+), "length": (\d+)', text):
        floats = words[int(start) // 4 :][: int(length)]
        floats[:] = (floats + (1 << DROPPED_BITS - 1)) >> DROPPED_BITS << DROPPED_BITS
    return words.tobytes()


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if key not in before or before[key] != value}
