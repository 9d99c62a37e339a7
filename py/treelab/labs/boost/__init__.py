"""Why learn slowly? Boosting round by round, with pinned curves to compare it against."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from treelab.engine.inputs import TOLERANCE
from treelab.jobs import scale_progress
from treelab.labs.boost.code import script
from treelab.labs.boost.course import Course, against_rivals, course_of
from treelab.labs.boost.film import Film
from treelab.labs.boost.settings import class_number, pins_of, recipe_of
from treelab.labs.kit import rivals
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.labs.kit.stages import stops
from treelab.labs.kit.study import Study, study_of
from treelab.reference import boosting

__all__ = ["TEACHES", "run", "script"]

TEACHES = (boosting.boost, boosting.boost_two_classes, boosting.newton_step)


def run(settings: Settings) -> Updates:
    """Yield the curves and frames as they grow, then the rivals, then the pinned curves."""
    study, recipe = study_of(settings), recipe_of(settings)
    course = course_of(study, recipe)
    pins = {name: course_of(study, each) for name, each in pins_of(settings["pins"], recipe, study)}
    waiting = [pin for pin in pins.values() if len(pin) < recipe.rounds and pin is not course]
    shares = np.linspace(2 / (2 + len(waiting)), 1, len(waiting) + 1).tolist()

    yield from _show(course, pins, settings, shares[0])
    if settings["rivals"] and study.test:
        yield {"rivals": (yield from scale_progress(against_rivals(course), shares[0], shares[0]))}
    for pin, start, end in zip(waiting, shares, shares[1:], strict=False):
        for share, has_grown in _growth(pin):
            yield start + (end - start) * share
            if has_grown:
                yield {"pins": _pin_pictures(pins)}


def _growth(course: Course) -> Iterator[tuple[float, bool]]:
    """Advance a course, yielding the share done and whether there are new rounds to draw."""
    n_drawn = 0
    for share in chain(course.advance(), [1.0]):
        yield share, len(course) > n_drawn
        n_drawn = len(course)


def _show(course: Course, pins: dict[str, Course], settings: Settings, end: float) -> Updates:
    study, rounds = course.study, set(stops(course.recipe.rounds).tolist())
    plane, number = Plane(study, settings), class_number(study, settings)
    film = Film(course.model, plane, number)
    first = {"scene": plane.picture(), **film.picture(), "treeFor": _class_name(study, number)}
    for share, has_grown in _growth(course):
        yield (done := end * share)
        if has_grown:
            # Taken first, since another page may advance this course while the frames are made.
            curves = {"curves": _curves(course), "notes": plane.notes + _notes(course, settings)}
            frames = yield from scale_progress(film.frames(rounds, len(course)), done, done)
            yield {**first, **frames, **curves, "pins": _pin_pictures(pins)}
            first = {}
    best = Film(course.model, plane, number).frames({course.best}, course.best)
    frames = yield from scale_progress(best, end, end)
    yield {**frames, "notes": plane.notes + _notes(course, settings)}


def _pin_pictures(pins: dict[str, Course]) -> list[Picture]:
    return [{"name": name, **_unseen(pin)} for name, pin in pins.items() if len(pin)]


def _unseen(course: Course) -> Picture:
    """Return the curve that courses are compared by: test loss, or failing that CV loss."""
    losses = next(each for each in (course.test, course.cv, course.train) if each is not None)
    lowest = int((losses <= losses.min() * (1 + TOLERANCE)).argmax()) + 1
    rounds = np.union1d(stops(len(course)), [lowest])
    return {"x": rounds, "y": losses[rounds - 1], "lowestAt": lowest, "lowest": losses.min()}


def _curves(course: Course) -> Picture:
    rounds = np.union1d(stops(len(course)), [course.best])
    series = {"train": course.train, "test": course.test, "cv": course.cv, "se": course.cv_se}
    if course.cv is not None and course.cv_se is not None:
        series |= {"cvLow": course.cv - course.cv_se, "cvHigh": course.cv + course.cv_se}
    return {
        **{name: None if y is None else y[rounds - 1] for name, y in series.items()},
        "x": rounds,
        "isStop": np.isin(rounds, stops(course.recipe.rounds)),
        "best": course.best,
        "hasDiverged": course.has_diverged,
        "unseen": _unseen(course),
    }


def _class_name(study: Study, number: int) -> str | None:
    classes = study.training.classes
    return None if classes is None else str(classes[1 if len(classes) == 2 else number])


def _notes(course: Course, settings: Settings) -> list[str]:
    notes = rivals.class_notes(course.study, settings["folds"])
    if course.has_diverged:
        ending = f" It overflowed after round {len(course):,}." if course.has_overflowed else ""
        notes.append(
            f"Boosting diverges at λ = {course.recipe.rate:g}: trees overshoot by more than they "
            f"correct, so even training error grows.{ending} Lower the learning rate."
        )
    if course.cv is None:
        notes.append("With only one different row there is nothing to split or to cross-validate.")
    if not course.study.test and (settings["pins"] or settings["rivals"]):
        notes.append("No rows are held out: pins show CV error, and rivals cannot be tested.")
    return notes
