"""Work out the formula, or fit the same forests to one fresh data set after another."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.stack import Stack, bagged_per_batch, predictions
from treelab.labs.kit.task import Task
from treelab.labs.variance.design import Design, design_of
from treelab.labs.variance.estimates import MIN_SETS
from treelab.labs.variance.pictures import describe, describe_formula
from treelab.labs.variance.spec import Result, Settings

MAX_SETS_TOGETHER = 20

CELLS_IN_A_FIRST_LOOK = 5000
"""Trees to average × cells of a data set: about as much as can be grown for the first picture."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the formula at once, or a measurement that sharpens as data sets are added."""
    if settings.show == "formula":
        return describe_formula(settings.rho)
    chosen = design_of(settings)
    p = chosen.study.training.X.shape[1]
    others = () if chosen.is_along else (p, max(p // 3, 1), 1)  # bagging, the usual m, the least
    done: dict[Design, list[Floats]] = {replace(chosen, m=m): [] for m in (chosen.m, *others)}
    described, n_quick = (0, 0), max(CELLS_IN_A_FIRST_LOOK // chosen.study.training.X.size, 1)

    def so_far() -> Job[Result] | None:
        nonlocal described
        counts = [len(sets) for sets in done.values() if len(sets) >= MIN_SETS]
        if not counts:
            is_wanted = n_quick < chosen.n_trees and not task.result
            return first_look(chosen, n_quick, settings) if is_wanted else None
        if described == (len(counts), min(counts)):
            return None
        described = len(counts), min(counts)
        return describe(done, min(counts), settings)

    # The first picture gains one m at a time. After that they advance together.
    batches = batches_of(chosen, settings.sets)
    turns = [(design, batch) for design in done for batch in batches if batch.start < MIN_SETS]
    turns += [(design, batch) for batch in batches if batch.start >= MIN_SETS for design in done]
    task.follow(so_far)
    for design, batch in task.each(turns):
        fitting = predict(design, batch)
        done[design].extend((yield from task.run("Fitting to fresh data sets", fitting)))
    described = len(done), settings.sets
    return (yield from describe(done, settings.sets, settings))


def batches_of(design: Design, n_sets: int) -> list[range]:
    """Return the data sets to fit together: few at first, and the same for every m."""
    room = bagged_per_batch(*design.study.training.X.shape) // (design.n_trees + design.n_spare)
    most, ends = min(max(room, 1), MAX_SETS_TOGETHER), [0]
    while ends[-1] < n_sets:
        size = min(max(ends[-1], MIN_SETS), most)
        ends.append(min(ends[-1] + size, n_sets))
    return [range(start, end) for start, end in pairwise(ends)]


def first_look(chosen: Design, n_trees: int, settings: Settings) -> Job[Result]:
    """Return what smaller forests show on the first data sets, while the chosen ones grow."""
    few, found = replace(chosen, n_trees=n_trees), list[Floats]()
    for batch in batches_of(few, MIN_SETS):
        found.extend((yield from predict(few, batch)))
    return (yield from describe({few: found, chosen: []}, MIN_SETS, settings))


@cached(keep=4 * 500)  # every m of the table, on as many data sets as can be asked for
def predict(design: Design, numbers: range) -> Job[Floats]:
    """Return (sets, models, points) predictions: each average, then the other trees."""
    # What is fitted has no bearing on the data, so every m shares them.
    stack = yield from data_sets(replace(design, m=1), numbers)
    forests, sizes = [design.forest(number) for number in numbers], design.sizes
    by_tree = yield from stack.tree_predictions(forests, design.points)  # (sets, trees, points)
    averages = by_tree.cumsum(axis=1)[:, sizes - 1] / sizes[:, None]
    others = by_tree[:, design.n_trees :]
    if design.is_along:
        single = yield from stack.grow_one_each(design.depth)
        others = (yield from predictions(single, design.points))[:, None]
    return np.concatenate((averages, others), axis=1)


@cached(keep=1)
def data_sets(design: Design, numbers: range) -> Job[Stack]:
    """Return some numbered data sets, ready to be fitted together."""
    sets = []
    for number in numbers:
        sets.append(design.draw(number))
        yield 0.0
    return Stack(sets)
