"""The model that the first lab shows."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.kit.edits import EditedPlane, edited_study
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.split.code import cut_on_screen
from treelab.labs.split.cuts import criterion_name, every_cut
from treelab.labs.split.profile import Profile, sorted_points
from treelab.models.steering import fit_with_cuts


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the tree with the cut on screen, or with none, on the one predictor shown."""
    study = edited_study(settings)
    plane, loss = EditedPlane(study, settings, Profile), criterion_name(study, settings)
    contest = yield from every_cut(*sorted_points(plane), plane, loss)
    if not contest["whole"]:
        return []

    everyone, *others = parts_of(study)
    is_blank = np.isnan(study.training.X[:, plane.x.column])
    drawn = everyone.only((~is_blank).nonzero()[0])
    if is_blank.any():
        others.append(replace(everyone.only(is_blank.nonzero()[0]), role="left out"))

    cut = cut_on_screen(contest["cuts"], plane.x.name, settings)
    cuts = [cut] if cut else []
    X, y = drawn.table[[plane.x.name]], drawn.table[study.dataset.response]
    tree = fit_with_cuts(study.tree(criterion=loss, max_depth=1), X, y, cuts, len(cuts))
    chosen = "the best cut" if settings["choose"] == "best" else "your cut"
    name = f"Tree with {chosen if cut else 'no cut'}"
    return [NamedModel(name, lambda: at_hand(tree), lambda: [drawn, *others])]
