"""Experiments on ensembles. Each takes the settings of the lab that it links to."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.boost.course import Recipe, boost
from treelab.labs.claims import sketches
from treelab.labs.claims.sketches import Finding
from treelab.labs.forest.experiments import measure_forest
from treelab.labs.kit.protocol import Picture, Settings
from treelab.labs.kit.study import study_of
from treelab.labs.variance import design_of
from treelab.labs.variance.pictures import measured_picture
from treelab.labs.variance.repeats import repeat


def by_trees(label: str, color: str, errors: Floats) -> Picture:
    """Return the curve of an error after 1, 2, 3, … trees."""
    return sketches.line(label, color, np.arange(1, len(errors) + 1), errors)


def learn_fast(settings: Settings) -> Job[Finding]:
    """Does boosting reach a lower test error with λ = 1 than with a small λ?"""
    study = study_of(settings)
    recipe = Recipe(settings["rate"], settings["size"], rounds=settings["rounds"])
    slow = (yield from boost(study, recipe)).test
    fast = (yield from boost(study, replace(recipe, rate=1))).test
    assert slow is not None
    assert fast is not None
    numbers = {"Lowest with λ = 1": fast.min(), f"Lowest with λ = {recipe.rate}": slow.min()}
    lines = by_trees("λ = 1", "series-3", fast), by_trees(f"λ = {recipe.rate}", "series-0", slow)
    sketch = sketches.curves("Rounds", "Test error", *lines, log=True)
    return Finding(fast.min() < slow.min(), numbers, sketch)


def keep_bagging(settings: Settings) -> Job[Finding]:
    """Does bagging's test error end well above its lowest?"""
    errors = yield from measure_forest(study_of(settings), settings["size"])
    assert errors.test is not None
    return rise_at_the_end(errors.test)


def keep_boosting(settings: Settings) -> Job[Finding]:
    """Does boosting's test error end well above its lowest?"""
    recipe = Recipe(settings["rate"], settings["size"], rounds=settings["rounds"])
    course = yield from boost(study_of(settings), recipe)
    assert course.test is not None
    return rise_at_the_end(course.test)


def rise_at_the_end(errors: Floats) -> Finding:
    """Return whether a test error ends at least 10% above its lowest."""
    numbers = {"Lowest test error": errors.min(), f"With {len(errors):,} trees": errors[-1]}
    series = sketches.level("Lowest", "muted", errors.min()), by_trees("Test", "test", errors)
    sketch = sketches.curves("Trees", "Test error", *series, log=True, top=2.5 * errors.min())
    return Finding(errors[-1] >= 1.1 * errors.min(), numbers, sketch)


def race_bagging(settings: Settings) -> Job[Finding]:
    """Is a forest's test error below bagging's?"""
    study, m = study_of(settings), settings["m"]
    forest = (yield from measure_forest(study, settings["size"], m)).test
    bagging = (yield from measure_forest(study, settings["size"])).test
    assert forest is not None
    assert bagging is not None
    numbers = {f"Forest, m = {m}": forest[-1], "Bagging": bagging[-1]}
    lines = by_trees("Forest", "series-2", forest), by_trees("Bagging", "series-4", bagging)
    sketch = sketches.curves("Trees", "Test error", *lines, log=True, top=1.8 * bagging[-1])
    return Finding(forest[-1] < bagging[-1], numbers, sketch)


def trust_out_of_bag(settings: Settings) -> Job[Finding]:
    """Is the out-of-bag error within 20% of the test error?"""
    errors = yield from measure_forest(study_of(settings), settings["size"])
    assert errors.test is not None
    numbers = {"Out-of-bag error": errors.oob[-1], "Test error, on fresh rows": errors.test[-1]}
    lines = by_trees("Out of bag", "cv", errors.oob), by_trees("Test", "test", errors.test)
    sketch = sketches.curves("Trees", "Mean squared error", *lines, log=True)
    return Finding(abs(errors.oob[-1] / errors.test[-1] - 1) < 0.2, numbers, sketch)


def average_away_bias(settings: Settings) -> Job[Finding]:
    """Has the average under half the bias² of one of its trees?"""
    measured = measured_picture((yield from repeat(design_of(settings), settings["sets"])))
    sizes, bias2 = measured["sizes"], measured["bias2"]["value"]
    variance = measured["variance"]["value"]
    numbers = {
        "Bias² of one tree": bias2[0],
        "Bias² of the average": bias2[-1],
        "Variance of one tree": variance[0],
        "Variance of the average": variance[-1],
    }
    lines = (
        sketches.line("Variance", "series-0", sizes, variance),
        sketches.line("Bias²", "series-3", sizes, bias2),
    )
    sketch = sketches.curves("Trees averaged", "Variance, or bias²", *lines, log=True)
    return Finding(bias2[-1] < bias2[0] / 2, numbers, sketch)


def find_the_floor(settings: Settings) -> Job[Finding]:
    """Is the variance that the trees share more than two standard errors above zero?"""
    measured = measured_picture((yield from repeat(design_of(settings), settings["sets"])))
    floor, curve, variance = measured["floor"], measured["curve"], measured["variance"]["value"]
    numbers = {
        f"Variance of {settings['grown']} trees": variance[-1],
        "The floor ρσ²": floor["value"],
        "Its standard error": floor["se"],
    }
    series = (
        sketches.level("Floor", "muted", floor["value"]),
        sketches.line("Formula", "series-0", curve["trees"], curve["value"]),
        sketches.dots("ink", measured["sizes"], variance),
    )
    sketch = sketches.curves("Trees averaged", "Variance (dots: measured)", *series, log=True)
    return Finding(floor["low"] > 0, numbers, sketch)
