"""What the boosting lab's settings stand for."""

import re
from collections.abc import Iterator
from dataclasses import replace

from treelab.labs.boost.course import Recipe
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.stages import stops
from treelab.labs.kit.study import Study


def recipe_of(settings: Settings) -> Recipe:
    """Return the recipe that the settings describe."""
    return Recipe(
        settings["rate"],
        settings["size"],
        settings["size_by"] == "splits",
        settings["subsample"] / 100,
        settings["rounds"],
        settings["folds"],
    )


def pins_of(text: str, recipe: Recipe, study: Study) -> Iterator[tuple[str, Recipe]]:
    """Yield each pin's name and recipe.

    "0.1d2" has a rate of 0.1 and depth 2; "1s3x50" a rate of 1, three splits and half the rows.
    """
    for pin in re.finditer(r"([\d.]+)([ds])(\d)(?:x(\d+))?", text):
        pinned = replace(
            recipe,
            rate=float(pin[1]),
            size=int(pin[3]),
            by_splits=pin[2] == "s",
            subsample=int(pin[4] or 100) / 100,
        )
        needs_folds = pinned == recipe or not study.test
        yield pin[0], pinned if needs_folds else replace(pinned, folds=None)


def round_asked(settings: Settings, n_grown: int) -> int:
    """Return the last round with a picture, up to the key `round` and among those grown."""
    rounds = stops(settings["rounds"])
    return int(rounds[rounds <= min(settings["round"], n_grown)][-1])


def class_number(study: Study, settings: Settings) -> int:
    """Return which of a round's trees to show. Up to two classes, there is only one."""
    classes = study.training.classes
    return 0 if classes is None or len(classes) < 3 else min(settings["tree_for"], len(classes)) - 1
