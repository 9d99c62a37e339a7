"""Score the points with no cut, and then with each cut of one predictor."""

import math
from dataclasses import replace

import numpy as np

from treelab.arrays import Array, Floats
from treelab.jobs import Job
from treelab.labs.kit.edits import EditedPlane, EditedStudy, edited_study
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.task import Task
from treelab.labs.split.cuts import every_cut, nodes_of, search
from treelab.labs.split.plane import ResponsePlane, numeric_columns
from treelab.labs.split.running import RUNNING
from treelab.labs.split.spec import Criterion, Cuts, Result, Settings


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the points and all their cuts."""
    study = edited_study(settings)
    plane = EditedPlane(study, settings, ResponsePlane)
    criterion: Criterion = "gini" if study.is_classes else settings.loss
    x, y = _sorted_points(plane)
    root, cuts, decimals = None, None, 0
    if len(y):
        sides = []
        for values in task.each([y, y[::-1]]):
            sides.append((yield from task.run("Scoring the cuts", RUNNING[criterion](values))))
        from_left, from_right = sides
        decimals = _decimals(from_left.score[-1])
        root = nodes_of(from_left, np.array([len(y)]), decimals)
        if x[0] < x[-1] and not plane.x.levels:
            splits = search(x, y, criterion, study.training)
            cuts = every_cut(x, splits, from_left, from_right, decimals)
    notes = plane.notes + _notes(y, plane, cuts)
    return Result(
        _scene(study, plane), numeric_columns(study), criterion, decimals, root, cuts, notes
    )


def _sorted_points(plane: Plane) -> tuple[Floats, Array]:
    """Return x and y from left to right, without the rows whose x is blank."""
    training = plane.study.training
    x = training.X[:, plane.x.column]
    order = x.argsort(kind="stable")[: (~np.isnan(x)).sum()]
    return x[order], training.y[order]


def _decimals(largest: float) -> int:
    """Return the decimals that give a score five digits. Up to eleven whole digits are all kept."""
    decimals = 4 - math.floor(math.log10(largest or 10))
    return decimals if decimals < -6 else max(decimals, 0)


def _scene(study: EditedStudy, plane: Plane) -> Scene:
    """Return the scene. Each point keeps its height within a band when another is deleted."""
    scene = replace(plane.scene(), held_row=None)
    if not study.is_classes:
        return scene
    scatter = plane.y.positions(np.zeros(len(study.original.table)))
    return replace(scene, points=replace(scene.points, y=study.training.y + scatter[study.sources]))


def _notes(y: Array, plane: Plane, cuts: Cuts | None) -> list[str]:
    notes = []
    if n_blank := len(plane.study.table) - len(y):
        notes.append(f"Rows with a blank {plane.x.name} are left out here: {n_blank}.")
    if not len(y):
        notes.append("There are no points, so there is nothing to predict. Add some, or undo.")
    elif len(y) == 1:
        notes.append("One point cannot be split. Add another.")
    elif plane.x.levels:
        notes.append("These data have no numeric predictor to cut. The next lab splits categories.")
    elif not cuts:
        notes.append(f"Every point has the same {plane.x.name}, so no cut can separate them.")
    elif np.ptp(y) == 0:
        alike = "of the same class" if plane.y.levels else "at the same height"
        notes.append(f"Every point is {alike}, so the score is 0 without any cut.")
    elif not cuts.helps:
        notes.append("No cut lowers the score, so a tree would not split these points.")
    if cuts and cuts.tried > len(cuts.score):
        notes.append(f"All {cuts.tried:,} cuts were scored; {len(cuts.score):,} are shown.")
    return notes
