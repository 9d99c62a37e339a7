"""Where should the first cut go? Every cut of one predictor, with the two leaves that it makes."""

import numpy as np

from treelab.arrays import Floats
from treelab.labs.kit.edits import EditedPlane, EditedStudy, edited_study
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.labs.split.code import script
from treelab.labs.split.cuts import criterion_name, every_cut
from treelab.labs.split.profile import Profile, numeric_columns, sorted_points
from treelab.reference import impurity, splitting

__all__ = ["TEACHES", "run", "script"]

TEACHES = (
    splitting.best_split,
    splitting.cuts,
    impurity.squared_error,
    impurity.absolute_error,
    impurity.gini,
)


def run(settings: Settings) -> Updates:
    """Yield the points and all their cuts, so that moving the cut needs no refit."""
    study = edited_study(settings)
    plane = EditedPlane(study, settings, Profile)
    x, y = sorted_points(plane)
    contest = yield from every_cut(x, y, plane, criterion_name(study, settings))
    yield {
        "scene": _scene(study, plane),
        "offered": numeric_columns(study),
        **contest,
        "notes": plane.notes + _notes(x, y, plane, contest["cuts"]),
    }


def _scene(study: EditedStudy, plane: Plane) -> Picture:
    """Return the scene. Each point keeps its height within a band when another is deleted."""
    scene: Picture = {**plane.picture(), "heldRow": None}
    if study.is_classes:
        scatter = plane.y.positions(np.zeros(len(study.original.table)))
        scene["points"]["y"] = study.training.y + scatter[study.sources]
    return scene


def _notes(x: Floats, y: Floats, plane: Plane, cuts: Picture | None) -> list[str]:
    notes = []
    if n_blank := len(plane.study.table) - len(x):
        notes.append(f"Rows with a blank {plane.x.name} are left out here: {n_blank}.")
    if not len(x):
        notes.append("There are no points, so there is nothing to predict. Add some, or undo.")
    elif len(x) == 1:
        notes.append("One point cannot be split. Add another.")
    elif plane.x.levels:
        notes.append("These data have no numeric predictor to cut. The next lab splits categories.")
    elif not cuts:
        notes.append(f"Every point has the same {plane.x.name}, so no cut can separate them.")
    elif np.ptp(y) == 0:
        alike = "of the same class" if plane.y.levels else "at the same height"
        notes.append(f"Every point is {alike}, so the score is 0 without any cut.")
    elif not cuts["helps"]:
        notes.append("No cut lowers the score, so a tree would not split these points.")
    if cuts and cuts["tried"] > len(cuts["score"]):
        notes.append(f"All {cuts['tried']:,} cuts were scored; {len(cuts['score']):,} are shown.")
    return notes
