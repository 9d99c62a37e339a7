"""Working out a lesson's right answers natively."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.links import read_keys
from treelab.lessons.lesson import Lesson, Question, Step
from treelab.lessons.marking import Key, key_of
from treelab.lessons.text import wanted_by
from treelab.teaching.steps import fitted_keys

Keys: TypeAlias = dict[str, Key | str]
"""By the id of each question that has an answer: its key, or why it has none."""


@frozen
class Trial:
    """How a lesson goes for one student."""

    failures: dict[int, str]  # why a step cannot be shown, by its number
    omissions: dict[int | str, str]  # why words are lacking, by a step's number or a question's id
    keys: Keys


class Screens:
    """What some links show. Those that differ only in their view share one experiment."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self._folders = folders  # by a link's `data`, where that file is
        self._results: dict[tuple[object, ...], Any] = {}

    def at(self, keys: Mapping[str, str]) -> Screen:
        """Return what a link shows."""
        lab, settings = read_keys(keys, self._folders.get(keys.get("data", ""), Path()))
        fitted = (lab, *(getattr(settings, key) for key in fitted_keys(lab)))
        if fitted not in self._results:
            self._results[fitted] = lab.screen(settings).result
        return Screen(lab, settings, self._results[fitted])


@frozen
class Solver:
    """A lesson, and the folder of each data file that it names."""

    lesson: Lesson
    folders: Mapping[str, Path]

    def keys(self, seed: int | None, screens: Screens | None = None) -> Keys:
        """Return the keys for a student's seed, or with None for the links as they stand."""
        screens, keys = screens or Screens(self.folders), Keys()
        for step in self.lesson.steps:
            for question in (each for each in step.questions if each.answer is not None):
                try:
                    link = step.keys_for(seed, question)
                    facts = screens.at(link).facts() if question.answer_facts else {}
                    keys[question.id] = key_of(question, facts)
                except InputError as problem:
                    keys[question.id] = str(problem)
        return keys

    def trial(self, seed: int | None) -> Trial:
        """Run every step, as the student with a seed would see it."""
        screens, failures, omissions = Screens(self.folders), {}, dict[int | str, str]()
        for number, step in enumerate(self.lesson.steps, 1):
            try:
                if step.keys.get("data") != "own":
                    (screen := screens.at(step.keys_for(seed))).facts()
                    _check_predictors(screen)
                    omissions |= dict(_omissions(number, step, seed, screens))
            except InputError as problem:
                failures[number] = str(problem)
        return Trial(failures, omissions, self.keys(seed, screens))


def _omissions(
    number: int, step: Step, seed: int | None, screens: Screens
) -> Iterator[tuple[int | str, str]]:
    """A text is read once its questions have set their keys, which may give a fact its value."""
    texts: list[tuple[int | str, str, Question | None]] = [
        (number, step.text, step.questions[-1] if step.questions else None),
        *((question.id, question.ask, question) for question in step.questions),
    ]
    for name, text, question in texts:
        if wanted := wanted_by(text, screens.at(step.keys_for(seed, question)).facts()):
            yield name, f"A sentence is left out, since “{wanted[0]}” has no value there."


def _check_predictors(screen: Screen) -> None:
    """The page falls back on another predictor than one it does not know, so answers would too."""
    if not (scene := getattr(screen.result, "scene", None)):
        return
    for key, declaration in declarations_of(type(screen.settings)).items():
        name = getattr(screen.settings, key)
        if declaration.details.get("is_column") and name and name not in scene.columns:
            advice = suggest(name, scene.columns)
            raise InputError(f"“{key}={name}” names no predictor of its data. {advice}")
