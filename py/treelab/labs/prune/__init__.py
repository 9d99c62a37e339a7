"""How big should the tree be? The pruning path of a sample, or of a bootstrap resample of it."""

import numpy as np

from treelab.arrays import Counts
from treelab.jobs import Job, scale_progress
from treelab.labs.kit import badge, scripts
from treelab.labs.kit.pictures import partition_picture, tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import SETTLED, Picture, Recent, Settings, Updates
from treelab.labs.kit.study import Study, study_of
from treelab.models.folds import deal_folds
from treelab.models.pruning import PruningCurve, validate_pruning
from treelab.models.split_matching import matching_splits
from treelab.models.tree import DecisionTree
from treelab.reference import pruning

TEACHES = (pruning.pruning_path, pruning.weakest_link, pruning.prune)

_curves: Recent[PruningCurve] = Recent(3)
_checks: Recent[Picture] = Recent(3)


def run(settings: Settings) -> Updates:
    """Yield the picture, and after it the comparison with the reference."""
    study, number = study_of(settings), settings["resample"]
    plane, model = Plane(study, settings), model_of(study, settings)
    key = (study, repr(model), settings["folds"])
    curve = original = yield from scale_progress(
        curve_of(study, settings, 0), 0, 0.5 if number else 1
    )
    if number:
        curve = yield from scale_progress(curve_of(study, settings, number), 0.5, 1)

    counts, tree = copies(study, number), curve.full.tree_
    is_checked = badge.is_quick_to_check(study.training) or settings["check"]
    yield {
        "scene": plane.picture(),
        "tree": tree_picture(tree, plane),
        "path": _path_picture(curve, study),
        "resample": _resample_picture(original, curve, counts, plane) if number else None,
        "parity": {"status": "checking" if is_checked else "offered"},
        "notes": plane.notes + _notes(curve, settings["folds"]),
        **SETTLED,
    }
    if is_checked:
        checking = _checks.get((*key, number), badge.check(curve, study.training, counts))
        yield {"parity": (yield from checking)}


def copies(study: Study, number: int) -> Counts:
    """Return the copies of each row in a numbered resample; number 0 is the data themselves."""
    return (
        study.table.resample(number, study.seed) if number else np.ones(len(study.table), np.int64)
    )


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree that the settings describe."""
    if not study.is_classes:
        return study.tree(min_samples_leaf=settings["min_leaf"], criterion=settings["loss"])
    return study.tree(
        min_samples_leaf=settings["min_leaf"],
        criterion=settings["impurity"],
        prune_by=settings["prune_by"],
    )


def curve_of(study: Study, settings: Settings, number: int) -> Job[PruningCurve]:
    """Return the pruning curve of a numbered resample, which is kept for a while."""
    model, n_folds = model_of(study, settings), settings["folds"]
    key = (study, repr(model), n_folds, number)
    return _curves.get(key, validate(study, model, number, n_folds))


def validate(study: Study, model: DecisionTree, number: int, n_folds: int) -> Job[PruningCurve]:
    """Grow, prune and cross-validate a tree on a numbered resample."""
    counts = copies(study, number)
    folds = deal_folds(study.training, counts, n_folds, study.seed)
    return (yield from validate_pruning(model, study.training, counts, folds))


def _choices(curve: PruningCurve) -> Picture:
    return {
        "leaves": curve.n_leaves,
        "leafFrom": curve.path.leaf_from,
        "best": curve.best_index,
        "oneSe": curve.one_se_index,
    }


def _path_picture(curve: PruningCurve, study: Study) -> Picture:
    return {
        **_choices(curve),
        "alpha": curve.alphas,
        "ccpAlpha": curve.ccp_alphas,
        "cp": curve.alphas / (curve.path.cost[-1] or 1),
        "train": curve.train_error,
        "cv": curve.cv_error,
        "cvLow": curve.cv_error - curve.cv_se,
        "cvHigh": curve.cv_error + curve.cv_se,
        "se": curve.cv_se,
        "test": curve.error_on(study.test.X, study.test.y) if study.test else None,
        "folds": curve.folds.max() + 1,
    }


def _resample_picture(
    original: PruningCurve, curve: PruningCurve, counts: Counts, plane: Plane
) -> Picture:
    return {
        "counts": counts,
        "leftOut": (counts == 0).sum(),
        "leftOutShare": (counts == 0).mean(),
        "expectedShare": (1 - 1 / len(counts)) ** len(counts),
        "twin": matching_splits(original.full.tree_, curve.full.tree_, plane.study.training.X),
        "original": {
            **_choices(original),
            "cuts": partition_picture(original.full.tree_, plane)["cuts"],
        },
    }


def _notes(curve: PruningCurve, n_folds: int) -> list[str]:
    if not curve.folds.max():
        return ["With only one different row there is nothing to split or to cross-validate."]
    notes = []
    if curve.folds.max() + 1 < n_folds:
        notes.append(f"There are only {curve.folds.max() + 1} different rows, so each is a fold.")
    if len(curve.alphas) == 1:
        notes.append("No allowed split lowers the cost, so the tree is a single leaf.")
    return notes


def script(settings: Settings) -> str:
    """Return code that prints the subtree on screen and its errors."""
    study, number = study_of(settings), settings["resample"]
    model = model_of(study, settings)
    counts = f"table.resample({number}, seed={study.seed})" if number else "None"
    step = {
        "hand": f"(curve.n_leaves <= {settings['leaves']}).argmax()",
        "cv": "curve.best_index",
        "1se": "curve.one_se_index",
    }[settings["choose"]]
    return f"""{scripts.opening(study, model, "cross_validate_pruning")}
curve = cross_validate_pruning(
    {model!r}, X, y,
    cv={settings["folds"]}, random_state={study.seed}, sample_weight={counts},
)
step = {step}
tree = curve.estimator(step)

print("leaves:", curve.n_leaves[step])
print("alpha:", curve.alphas[step])
print("CV error:", curve.cv_error[step])
tree
"""
