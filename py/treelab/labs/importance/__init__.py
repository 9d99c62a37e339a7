"""Which predictors matter? Two kinds of importance, and partial dependence."""

from dataclasses import dataclass, replace

from treelab.arrays import Floats
from treelab.jobs import Job, scale_progress
from treelab.labs.importance import pictures
from treelab.labs.importance.code import script
from treelab.labs.importance.experiments import (
    NOISE_VALUES,
    Doubts,
    Extras,
    grow_forest,
    grow_small_tree,
    question_tree,
    scored_rows,
    shuffle,
    strongest,
    training_with,
)
from treelab.labs.kit.pictures import nodes_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Recent, Settings, Updates
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.unsent import meanwhile
from treelab.models.estimator import Training
from treelab.models.forest import RandomForest
from treelab.models.inspection import Importances
from treelab.models.tree import DecisionTree
from treelab.reference import forest as reference

__all__ = ["TEACHES", "run", "script"]

TEACHES = (reference.random_forest, reference.out_of_bag)


@dataclass(frozen=True, eq=False)
class Fit:
    """A forest and a small tree on a study's rows, with some added columns."""

    study: Study
    extras: Extras
    training: Training
    forest: RandomForest
    impurity: Floats
    tree: DecisionTree


PREVIEW_TREES = 10
PREVIEW_CELLS = 4000
"""A table with more cells than this is shown with a few trees while the rest are grown."""

_fits: Recent[Fit] = Recent(4)
_falls: Recent[Importances | None] = Recent(8)
_doubts: Recent[Doubts] = Recent(4)


def run(settings: Settings) -> Updates:
    """Yield impurity importance and partial dependence, and then what takes longer."""
    study, size = study_of(settings), settings["size"]
    unsent: Picture = {}
    if study.training.X.size > PREVIEW_CELLS and size > PREVIEW_TREES:
        fit, before = yield from scale_progress(both_fits(study, settings, PREVIEW_TREES), 0, 0.05)
        unsent = yield from scale_progress(_picture(fit, before, settings), 0.05, 0.05)
    fit, before = yield from meanwhile(
        unsent, scale_progress(both_fits(study, settings, size), 0.05, 0.4)
    )
    unsent = yield from scale_progress(_picture(fit, before, settings), 0.4, 0.45)

    is_on_test, earlier = settings["scored"] == "test" and bool(study.test), None
    if before:
        earlier = yield from meanwhile(
            unsent, scale_progress(_shuffled(before, is_on_test), 0.45, 0.6)
        )
    falls = yield from meanwhile(unsent, scale_progress(_shuffled(fit, is_on_test), 0.6, 0.8))
    unsent["bars"] = _bars(fit, before, _selected(fit, settings), falls, earlier)
    unsent |= {"isOnTest": is_on_test, "notes": _notes(fit, settings, falls)}

    questioning = question_tree(study, fit.training, fit.tree, size)
    questioning = _doubts.get((study, fit.extras, size), questioning)
    doubts = yield from meanwhile(unsent, scale_progress(questioning, 0.8, 1))
    yield {**unsent, "doubts": pictures.doubts_picture(doubts)}


def both_fits(study: Study, settings: Settings, n_trees: int) -> Job[tuple[Fit, Fit | None]]:
    """Return the fit that the settings describe and, if it has a copy, the fit without that."""
    extras = Extras(NOISE_VALUES[settings["decoy"]])
    if not settings["copy"]:
        return (yield from _fitted(study, extras, n_trees)), None
    before = yield from scale_progress(_fitted(study, extras, n_trees), 0, 0.5)
    extras = replace(extras, copied=strongest(study, before.forest))
    return (yield from scale_progress(_fitted(study, extras, n_trees), 0.5, 1)), before


def _selected(fit: Fit, settings: Settings) -> int:
    names, wanted = fit.training.schema.names, settings["predictor"]
    return names.index(wanted) if wanted in names else int(fit.impurity.argmax())


def _picture(fit: Fit, before: Fit | None, settings: Settings) -> Job[Picture]:
    column = _selected(fit, settings)
    dependence = yield from pictures.dependence_picture(fit.study, fit.training, fit.forest, column)
    return {
        "scene": Plane(fit.study, {}).picture(),
        "tree": nodes_picture(fit.tree.tree_, fit.training.schema),
        "nTrees": fit.forest.n_estimators_,
        "dependence": dependence,
        "bars": _bars(fit, before, column),
    }


def _fitted(study: Study, extras: Extras, n_trees: int) -> Job[Fit]:
    def fit() -> Job[Fit]:
        training = training_with(study, extras)
        forest = yield from grow_forest(study, training, n_trees)
        tree = yield from scale_progress(grow_small_tree(study, training), 1, 1)
        return Fit(study, extras, training, forest, forest.feature_importances_, tree)

    return _fits.get((study, extras, n_trees), fit())


def _shuffled(fit: Fit, is_on_test: bool) -> Job[Importances | None]:
    test = scored_rows(fit.study) if is_on_test else None
    key = (fit.study, fit.extras, fit.forest.n_estimators, is_on_test)
    return _falls.get(key, shuffle(fit.study, fit.extras, fit.forest, test))


def _bars(
    fit: Fit,
    before: Fit | None,
    selected: int,
    falls: Importances | None = None,
    earlier: Importances | None = None,
) -> Picture:
    """Return both measures for the predictors on show, and which of those the lesson speaks of."""
    names, extras = fit.training.schema.names, fit.extras
    roles = {
        "selected": selected,
        "root": int(fit.tree.tree_.column[0]),
        "noise": fit.study.training.X.shape[1] if extras.noise_values else -1,
        "original": -1 if extras.copied is None else names.index(extras.copied),
        "copy": -1 if extras.copied is None else len(names) - 1,
    }
    kept = [column for column in roles.values() if column >= 0]
    columns = pictures.columns_to_show(fit.impurity, falls, kept)
    return {
        "names": [names[column] for column in columns],
        "total": len(names),
        "impurity": pictures.measure_picture(
            fit.impurity, before.impurity if before else None, columns
        ),
        "falls": pictures.falls_picture(falls, earlier, columns) if falls else None,
        **{role: columns.index(column) if column >= 0 else None for role, column in roles.items()},
    }


def _notes(fit: Fit, settings: Settings, falls: Importances | None) -> list[str]:
    notes, n_rows = [], len(fit.training.y)
    if settings["predictor"] not in ("", *fit.training.schema.names):
        notes.append("“predictor” names no predictor of these data; showing the strongest.")
    if not fit.impurity.any():
        notes.append("No tree found a split that helps, so no predictor has any importance.")
    if settings["scored"] == "test" and fit.study.test:
        return notes
    if settings["scored"] == "test":
        notes.append("No rows are held out, so the shuffles are scored out of bag.")
    if not falls:
        notes.append("Every row is in every bag, so there is none to score the shuffles on.")
    elif unscored := n_rows - fit.forest.n_oob_rows_:
        notes.append(f"Rows that are in every bag cannot be scored: {unscored} of {n_rows}.")
    return notes
