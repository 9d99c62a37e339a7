"""Grow a forest, then single trees to compare it with, then forests at other m."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.forest.pictures import describe, pins_of, sweep_of
from treelab.labs.forest.spec import Errors, Result, Settings, SingleTree
from treelab.labs.kit.cache import cached
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.rivals import pruning_curve
from treelab.labs.kit.stages import n_grown
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.forest import RandomForest

CELLS_IN_THE_FIRST_BATCH = 10_000
"""Trees times the table's cells: about as much as can be grown in time for the first picture."""

MAX_TREES_IN_THE_FIRST_BATCH = 10

QUICK_CELLS = 1500
"""On a numeric table up to this size, a hundred trees are grown between pictures."""

LARGE_CELLS = 20_000
"""On a table beyond this size, only five are."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the forest, which is shown as it grows."""
    study = study_of(settings)
    plane = Plane(study, settings)
    forest = forest_of(study, settings.size, settings.m, settings.depth)

    def so_far() -> Job[Result | None]:
        n_shown = len(task.result.alone) if task.result else 0
        if not n_shown < n_grown(forest) < settings.size:
            return None
        return (yield from describe(forest, (yield from errors_of(study, forest)), plane, settings))

    task.follow(so_far)
    forest = yield from task.run("Growing the forest", grow(study, forest))
    errors = yield from task.run("Testing the forest", measure_forest(study, forest))
    result = yield from task.run("Drawing the forest", describe(forest, errors, plane, settings))

    task.show(result)
    single = yield from task.run("Pruning one tree", measure_tree(study, settings.depth))
    result = replace(result, single=single)

    n_predictors, tried = forest.n_features_in_, {forest.max_features_: errors}
    swept = values_of_m(n_predictors) if settings.look == "predictors" else []

    def with_other_m(is_whole: bool) -> Result:
        sweep = sweep_of(tried, is_whole) if swept else None
        return replace(result, sweep=sweep, pins=pins_of(settings, n_predictors, tried))

    wanted = dict.fromkeys([*(pin.m for pin in result.pins), *swept])
    for m in task.each([m for m in wanted if m not in tried]):
        task.show(with_other_m(is_whole=False))
        other = forest_of(study, settings.size, m, settings.depth)
        tried[m] = yield from task.run("Trying each m", measure_forest(study, other))
    return with_other_m(is_whole=True)


def forest_of(
    study: Study, n_trees: int = 100, m: int | None = None, depth: int | None = None
) -> RandomForest:
    """Return an unfitted forest. With no m, or one of at least p, it is bagging."""
    is_bagging = m is None or m >= study.training.X.shape[1]
    max_features = None if is_bagging else m
    return study.forest(
        n_estimators=n_trees, max_features=max_features, max_depth=depth, oob_score=True
    )


@cached(keep=1)
def grow(study: Study, forest: RandomForest) -> Job[RandomForest]:
    """Fit a forest in batches that are small enough to be watched."""
    training = study.training
    is_quick = training.X.size <= QUICK_CELLS and not training.predictors.has_categories
    is_large = training.X.size > LARGE_CELLS
    n_first = min(max(CELLS_IN_THE_FIRST_BATCH // training.X.size, 1), MAX_TREES_IN_THE_FIRST_BATCH)
    yield from forest.learn(training, n_first, 100 if is_quick else 5 if is_large else 25)
    return forest


@cached(keep=40)
def measure_forest(study: Study, forest: RandomForest) -> Job[Errors]:
    """Return a forest's errors, growing it first if need be."""
    if not hasattr(forest, "batches_"):
        yield from forest.learn(study.training)
    return (yield from errors_of(study, forest))


def errors_of(study: Study, forest: RandomForest) -> Job[Errors]:
    """Return the errors of the trees grown so far, and how much the out-of-bag error rests on."""
    test: list[float] = []
    for stages in forest.stages(study.test.X) if study.test else ():
        assert study.test
        test.extend(forest.losses(stages, study.test.y).mean(axis=1))
        yield len(test) / forest.n_estimators_
    oob_trees, mean, unscored = np.zeros((1, forest.n_rows_)), [], []
    for _, counts in forest.bagged_batches():
        oob_trees = oob_trees[-1] + (counts == 0).cumsum(axis=0)  # (trees, rows)
        mean.append(oob_trees.mean(axis=1))
        unscored.append((oob_trees == 0).sum(axis=1))
    return Errors(
        trees=np.arange(1, forest.n_estimators_ + 1),
        oob=forest.oob_errors_,
        test=np.array(test) if study.test else None,
        oob_trees=np.concatenate(mean),
        unscored=np.concatenate(unscored),
    )


@cached(keep=6)
def measure_tree(study: Study, depth: int | None) -> Job[SingleTree]:
    """Return the error of one tree as grown, and as pruned by cross-validation."""
    curve = yield from pruning_curve(study, study.tree(max_depth=depth))
    errors = curve.error_on_coded(study.test.X, study.test.y) if study.test else curve.cv_error
    return SingleTree(errors[0], errors[curve.best_index])


def values_of_m(n_predictors: int) -> list[int]:
    """Return the m to try: all of them if they are few, or else seven spread by equal ratios."""
    if n_predictors <= 10:
        return list(range(1, n_predictors + 1))
    return sorted({round(n_predictors ** (step / 6)) for step in range(7)})
