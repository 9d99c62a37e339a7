"""Work out the formula, or fit the same forests to one fresh data set after another."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.task import Task
from treelab.labs.variance.design import Design, design_of
from treelab.labs.variance.estimates import MIN_SETS
from treelab.labs.variance.pictures import describe, describe_formula
from treelab.labs.variance.spec import Result, Settings


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the formula at once, or a measurement that sharpens as data sets are added."""
    if settings.show == "formula":
        return describe_formula(settings.rho)
    chosen = design_of(settings)
    p = chosen.study.training.X.shape[1]
    others = () if chosen.is_along else (p, max(p // 3, 1), 1)  # bagging, the usual m, the least
    done: dict[Design, list[Floats]] = {replace(chosen, m=m): [] for m in (chosen.m, *others)}
    described = (0, 0)

    def so_far() -> Job[Result] | None:
        nonlocal described
        counts = [len(sets) for sets in done.values() if len(sets) >= MIN_SETS]
        if not counts or described == (len(counts), min(counts)):
            return None
        described = len(counts), min(counts)
        return describe(done, min(counts), settings)

    # The first picture gains one m at a time. After that they advance together.
    turns = [design for design in done for _ in range(MIN_SETS)]
    turns += list(done) * (settings.sets - MIN_SETS)
    task.follow(so_far)
    for design in task.each(turns):
        fitting = predict(design, len(done[design]))
        done[design].append((yield from task.run("Fitting to fresh data sets", fitting)))
    described = len(done), settings.sets
    return (yield from describe(done, settings.sets, settings))


@cached(keep=4 * 500)  # every m of the table, on as many data sets as can be asked for
def predict(design: Design, number: int) -> Job[Floats]:
    """Return one data set's (models, points) predictions: each average, then the other trees."""
    training, sizes = design.draw(number), design.sizes
    forest = yield from learned(design.forest(number), training)
    by_tree = np.concatenate(list(forest.tree_outputs(design.points)))[..., 0]  # (trees, points)
    averages = by_tree.cumsum(axis=0)[sizes - 1] / sizes[:, None]
    if not design.is_along:
        return np.vstack((averages, by_tree[design.n_trees :]))
    tree = yield from learned(design.study.tree(max_depth=design.depth), training)
    return np.vstack((averages, tree.outputs(design.points).T))
