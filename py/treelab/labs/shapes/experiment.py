"""A pruned tree, a straight line and bagging, on many training sets from one known truth."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from treelab.engine.inputs import trees_per_batch
from treelab.jobs import Job
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task
from treelab.labs.shapes.fitting import RotatedStudy
from treelab.labs.shapes.pictures import examine
from treelab.labs.shapes.slanted import slanted_cuts
from treelab.labs.shapes.spec import Result, Settings


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the fits to one training set, and the test errors of more and more sets."""
    data = RotatedStudy(study_of(settings), settings.angle)
    shown, n_trees = min(settings.shown, settings.sets), settings.trees
    result, bagging = yield from task.run("Fitting", examine(data, shown, n_trees))
    if settings.slanted and data.can_turn:
        slanted = yield from task.run("Trying slanted cuts", slanted_cuts(data, shown))
        result = replace(result, slanted=slanted)
    task.show(result)

    # Set 1 is fitted alone, since it is usually the one shown. The rest go in batches.
    first, _ = yield from examine(data, 1, n_trees)
    errors = {1: first.shown_errors[1:], shown: result.shown_errors[1:]}
    size = min(max(trees_per_batch(*data.study.training.X.shape) // n_trees, 1), 10)
    ends = sorted({1, *range(size, settings.sets, size), settings.sets})
    for batch in task.each([range(done + 1, end + 1) for done, end in pairwise(ends)]):
        found = yield from task.run("Fitting more training sets", data.refit(batch, bagging))
        errors = dict(zip(batch, found, strict=True)) | errors
        sets = np.array(sorted(errors))
        table = np.column_stack([errors[number] for number in sets])  # (methods, sets)
        result = replace(result, sets=sets, errors=list(table), means=table.mean(axis=1))
        task.show(result)
    return result
