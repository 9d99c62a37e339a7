"""How does a tree grow? One split at a time, greedily or by hand."""

import numpy as np

from treelab.jobs import Job, finish, scale_progress
from treelab.labs.grow.contest import contest_picture
from treelab.labs.grow.moves import Moves
from treelab.labs.grow.stage import Stage
from treelab.labs.kit import edits
from treelab.labs.kit.edits import EditedPlane, edited_study
from treelab.labs.kit.protocol import SETTLED, Picture, Recent, Settings, Updates
from treelab.labs.kit.study import Study
from treelab.models.steering import Growth, HandCut, grow_with_cuts, steering_of
from treelab.models.tree import DecisionTree
from treelab.reference import splitting, tree

TEACHES = (tree.grow_best_first, tree.divide, splitting.best_split)

MAX_SPLITS = 100

_growths: Recent[Growth] = Recent(4)


def run(settings: Settings) -> Updates:
    """Yield the tree after some splits. Stepping and selecting reuse the tree that was grown."""
    study = edited_study(settings)
    plane = EditedPlane(study, settings)
    if not len(study.table):
        notes = [*plane.notes, "There are no points, so there is no tree. Add some, or undo."]
        yield {"scene": plane.picture(), "stage": None, "notes": notes, **SETTLED}
        return

    model, moves = model_of(study, settings), Moves(settings, study.training.schema)
    greedy = yield from scale_progress(grown(study, model, ()), 0, 0.4)
    growth = yield from scale_progress(grown(study, model, moves.cuts), 0.4, 0.8)
    stage = Stage(growth, moves.splits_to_show(settings["splits"], growth), plane)
    picture = yield from scale_progress(stage.picture(), 0.8, 1)
    node = stage.node_at(settings["node"])
    is_followed = bool(settings["row"]) and settings["row"] <= len(study.table)
    yield {
        "scene": plane.picture(),
        "stage": {
            **picture,
            "canGrow": len(growth.order) > stage.n_splits,
            "failedCuts": moves.failed(growth),
            "contest": contest_picture(stage, node, settings["predictor"]),
            "race": _race(stage, greedy),
            "followed": stage.follow(plane.row) if is_followed else None,
        },
        "notes": plane.notes + moves.notes(growth) + stage.notes(MAX_SPLITS),
        **SETTLED,
    }


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree with the stopping rules that the settings describe."""
    model = study.tree(
        max_depth=settings["depth"],
        min_samples_split=settings["min_split"],
        min_samples_leaf=settings["min_leaf"],
    )
    if settings["min_gain"]:
        n = len(study.table)
        root = steering_of(model, study.training, MAX_SPLITS).summarise([np.arange(n)])
        least = settings["min_gain"] / 100 * root.impurity[0] / n
        model.set_params(min_impurity_decrease=float(f"{least:.6g}"))
    return model


def grown(study: Study, model: DecisionTree, cuts: tuple[HandCut, ...]) -> Job[Growth]:
    """Return the whole growth around some cuts, which is kept for a while."""
    work = grow_with_cuts(model, study.training, cuts, MAX_SPLITS)
    return _growths.get((study, repr(model), cuts), work)


def _race(stage: Stage, greedy: Growth) -> Picture:
    """Return the impurity left after each split, in the tree on show and in the greedy one."""
    n_splits = stage.n_splits
    mine, theirs = stage.growth.impurities()[: n_splits + 1], greedy.impurities()
    level = min(n_splits, len(theirs) - 1)
    lead = theirs[level] - mine[-1]
    return {
        "mine": mine,
        "greedy": theirs[: max(n_splits + 4, 10)],
        "greedyLeaves": level + 1,
        "lead": lead if abs(lead) > 1e-9 * theirs[0] else 0.0,
        "explained": 1 - mine[-1] / mine[0] if mine[0] else 0.0,
    }


def script(settings: Settings) -> str:
    """Return code that grows the tree on screen, and prints its size and what impurity is left."""
    study = edited_study(settings)
    if not len(study.table):
        return 'print("rows:", 0)  # add some points to grow a tree\n'
    model, moves = model_of(study, settings), Moves(settings, study.training.schema)
    growth = finish(grown(study, model, moves.cuts))
    n_splits = moves.splits_to_show(settings["splits"], growth)
    opening = edits.opening(study, model)
    if cuts := [cut for cut in moves.cuts if cut.path in growth.by_hand]:
        opening = edits.opening(study, model, "HandCut", "fit_with_cuts")
        listed = "".join(f"    {cut!r},\n" for cut in cuts)
        fitting = f"cuts = [\n{listed}]\ntree = fit_with_cuts({model!r}, X, y, cuts, {n_splits=})"
    else:
        no_split = {"min_samples_split": len(study.table) + 1}
        model.set_params(**({"max_leaf_nodes": n_splits + 1} if n_splits else no_split))
        fitting = f"tree = {model!r}.fit(X, y)"
    left = (
        '"Gini total:", (1 - (tree.predict_proba(X) ** 2).sum(axis=1)).sum()'
        if study.is_classes
        else '"RSS:", ((y - tree.predict(X)) ** 2).sum()'
    )
    return f"""{opening}
{fitting}

print("leaves:", tree.get_n_leaves())
print({left})
tree
"""
