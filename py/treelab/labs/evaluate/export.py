"""What can be taken away: the model on screen, and the script that scores it."""

from dataclasses import replace
from functools import partial

import numpy as np

from treelab.arrays import Array, Floats
from treelab.jobs import Job
from treelab.labs.evaluate.predictions import (
    other_site,
    patients_at,
    probabilities_of,
    tested_study,
)
from treelab.labs.evaluate.spec import THRESHOLDS, Classes, Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.model_choice import fitted_model, model_for_script, model_name, named_model
from treelab.labs.kit.models import NamedModel, numbered
from treelab.labs.kit.selectors import select
from treelab.reference import cross_validation, forest, tree

TEACHES = (tree.predict, forest.out_of_bag, cross_validation.cross_validate)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the chosen model, with the rows that it is tested on."""
    study = tested_study(settings)
    name = model_name(settings, (yield from fitted_model(settings, study)))
    named = named_model(settings, study, name)
    if classes := result.classes:
        threshold = THRESHOLDS[select(classes.shown, settings)]
        named = replace(named, more_columns=partial(_flags, classes, threshold))
    if site := other_site(settings):
        parts = partial(numbered, training=study.table, test=patients_at(site, study))
        return [replace(named, parts=parts)]
    return [named]


def _flags(classes: Classes, threshold: float, outputs: Floats) -> dict[str, Array]:
    """Return the column that the confusion matrix counts."""
    is_flagged = probabilities_of(outputs, classes.positive) > threshold
    heading = f"{classes.names[0]} above {threshold:g}"
    return {heading: np.where(is_flagged, "flagged", "not flagged").astype(object)}


def example(settings: Settings, result: Result) -> Example:
    """Return what the script is given."""
    study, classes = tested_study(settings), result.classes
    lines, model = data_lines(study, test=True), model_for_script(settings, study)
    if not classes:
        return Example(lines, {"model": model}, "example_numbers.py")
    if site := other_site(settings):
        lines[1] = lines[1].replace(repr(study.name), repr(site))
    values = {
        "model": model,
        "seed": study.seed,
        "has_two_classes": classes.matrix is None,
        "positive": classes.names[0],
        "miss": settings.miss,
        "alarm": settings.alarm,
        "by_cost": settings.choose == "cost",
        "threshold": THRESHOLDS[select(classes.shown, replace(settings, choose="hand"))],
    }
    return Example(lines, values)
