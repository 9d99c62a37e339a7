"""A quick stand-in for the chosen model, to draw while that is being fitted."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from treelab.jobs import Job
from treelab.labs.kit.model_choice import ModelSettings, n_trees
from treelab.labs.kit.study import Study
from treelab.labs.kit.task import Result, Task, Value

Settings = TypeVar("Settings", bound=ModelSettings)

MAX_TREES, MAX_DEPTH = 5, 4

MAX_EFFORT = 200_000
"""Trees × cells of the table. On a large one the stand-in has fewer trees still."""

FEW_CELLS = 5000
"""One tree on a table this small is quick enough to wait for."""


def first_look(settings: Settings, study: Study) -> Settings | None:
    """Return the settings of the model's first trees, or only their tops, if that is quicker."""
    n_cells = study.training.X.size
    top = min(settings.depth or MAX_DEPTH, MAX_DEPTH)
    if settings.model == "tree":
        is_quick = n_cells <= FEW_CELLS
        return None if is_quick else replace(settings, depth=top, prune=False, leaves=None)
    size = min(max(MAX_EFFORT // n_cells, 1), MAX_TREES)
    depth = top if settings.model in ("bagging", "forest") else settings.depth
    return replace(settings, size=size, depth=depth) if size < n_trees(settings, study) else None


def fitting(
    task: Task[Result], fit: Job[Value], look: Callable[[], Job[Result]] | None
) -> Job[Value]:
    """Do a job that fits models. Unless they are at hand, show any first look meanwhile."""
    task.follow(lambda: look() if look and not task.result else None)
    fitted = yield from task.run("Fitting the model", fit)
    task.follow(lambda: None)
    return fitted
