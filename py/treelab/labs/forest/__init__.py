"""What does averaging buy? Bagging and random forests, tree by tree."""

from collections.abc import Generator

import numpy as np

from treelab.jobs import Job, finish, scale_progress
from treelab.labs.forest import pictures
from treelab.labs.forest.experiments import (
    Errors,
    SingleTree,
    errors_of,
    forest_of,
    measure_forest,
    measure_tree,
    values_of_m,
)
from treelab.labs.kit import scripts
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Recent, Settings, Updates
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.unsent import meanwhile
from treelab.models.forest import RandomForest
from treelab.reference import forest as reference

TEACHES = (
    reference.bagging,
    reference.random_forest,
    reference.predict_forest,
    reference.out_of_bag,
)

QUICK_CELLS = 1500
"""On a numeric table up to this size, a hundred trees are grown in time for the first picture."""

_forests: Recent[RandomForest] = Recent(1)
_errors: Recent[Errors] = Recent(40)
_trees: Recent[SingleTree] = Recent(6)


def run(settings: Settings) -> Updates:
    """Yield the forest as it grows, then one tree to compare, then the error at other m."""
    study = study_of(settings)
    plane, size, depth = Plane(study, settings), settings["size"], settings["depth"]
    end = 0.15 if settings["look"] == "predictors" else 0.9
    forest = forest_of(study, size, settings["m"], depth)
    forest = yield from _grown(forest, plane, settings, end)

    key = (study, size, forest.max_features_, depth)
    errors = yield from scale_progress(_errors.get(key, errors_of(study, forest)), end, end)
    unsent = yield from scale_progress(_picture(forest, errors, plane, settings), end, end)
    measuring = _trees.get((study, depth), measure_tree(study, depth))
    unsent["single"] = vars(
        (yield from meanwhile(unsent, scale_progress(measuring, end, end + 0.1)))
    )
    if settings["look"] == "predictors":
        yield from _sweep(study, settings, {forest.max_features_: errors}, unsent, end + 0.1)
    yield unsent


def _grown(
    forest: RandomForest, plane: Plane, settings: Settings, end: float
) -> Generator[Picture | float, None, RandomForest]:
    """Return a fitted forest. While it grows, yield its picture each time that it has trebled."""
    study, n_shown = plane.study, 0
    for done in fitted(forest, study):
        yield done * end
        if 3 * n_shown < forest.n_estimators_ < forest.n_estimators:
            n_shown, at = forest.n_estimators_, done * end
            errors = yield from scale_progress(errors_of(study, forest), at, at)
            yield (yield from scale_progress(_picture(forest, errors, plane, settings), at, at))
    return finish(fitted(forest, study))  # it is kept by now


def fitted(forest: RandomForest, study: Study) -> Job[RandomForest]:
    """Return a forest like this one, fitted. The latest is kept."""
    return _forests.get((study, repr(forest)), _learned(forest, study))


def _learned(forest: RandomForest, study: Study) -> Job[RandomForest]:
    training = study.training
    is_quick = training.X.size <= QUICK_CELLS and not training.predictors.has_categories
    yield from forest.learn(training, max_per_batch=100 if is_quick else 25)
    return forest


def _picture(
    forest: RandomForest, errors: Errors, plane: Plane, settings: Settings
) -> Job[Picture]:
    opened = min(settings["tree"], forest.n_estimators_) - 1
    is_open = settings["look"] == "tree"
    return {
        **(yield from pictures.surfaces_picture(forest, plane)),
        "scene": plane.picture(),
        "m": forest.max_features_,
        "errors": pictures.errors_picture(forest, errors),
        "point": pictures.point_picture(forest, plane),
        "roots": pictures.roots_picture(forest),
        "opened": pictures.opened_picture(forest, plane, opened) if is_open else None,
        "notes": plane.notes + _notes(forest, plane.study, settings),
    }


def _sweep(
    study: Study, settings: Settings, tried: dict[int, Errors], unsent: Picture, start: float
) -> Updates:
    """Add the errors at each m to the picture, as they come."""
    size, depth, p = settings["size"], settings["depth"], study.training.X.shape[1]
    others = [m for m in values_of_m(p) if m not in tried]
    shares = np.linspace(start, 1, len(others) + 1).tolist()
    unsent["sweep"] = pictures.sweep_picture(tried, p)
    for number, m in enumerate(others):
        measuring = _errors.get((study, size, m, depth), measure_forest(study, size, m, depth))
        tried[m] = yield from meanwhile(
            unsent, scale_progress(measuring, *shares[number : number + 2])
        )
        unsent["sweep"] = pictures.sweep_picture(tried, p)


def _notes(forest: RandomForest, study: Study, settings: Settings) -> list[str]:
    notes, (n_rows, p) = [], study.training.X.shape
    if (settings["m"] or 0) > p:
        notes.append(
            f"m = {settings['m']} is more than the number of predictors, {p}, so every split "
            "may use them all. That is bagging."
        )
    if settings["size"] == 1:
        notes.append("With one tree there is nothing to average.")
    if settings["look"] == "tree" and settings["tree"] > settings["size"]:
        notes.append(f"There is no tree {settings['tree']}; showing the last.")
    if forest.n_estimators_ == settings["size"] and (unscored := n_rows - forest.n_oob_rows_):
        notes.append(
            f"A row that is in every bag has no out-of-bag prediction, so that error leaves out "
            f"{unscored} of {n_rows}."
        )
    if not study.test:
        notes.append("No rows are held out, so there is no test error; one tree is judged by CV.")
    return notes


def script(settings: Settings) -> str:
    """Return code that prints the errors at the number of trees on screen."""
    study, n_trees = study_of(settings), min(settings["trees"], settings["size"])
    model = forest_of(study, n_trees, settings["m"], settings["depth"])
    loss = "predicted != y_test" if study.is_classes else "(predicted - y_test) ** 2"
    lines = [
        scripts.opening(study, model, test=True),
        f"forest = {model!r}",
        "forest.fit(X, y)\n",
        'print("out-of-bag error:", forest.oob_errors_[-1])',
    ]
    if study.test:
        lines += ["predicted = forest.predict(X_test)", f'print("test error:", ({loss}).mean())']
    if settings["look"] == "tree":
        number = min(settings["tree"], settings["size"]) - 1
        grown = "forest"
        if number >= n_trees:  # it is not among those averaged
            grown = f"{forest_of(study, number + 1, settings['m'], settings['depth'])!r}.fit(X, y)"
        lines.append(f"\n{grown}.estimator({number})  # tree {number + 1}")
    return "\n".join(lines) + "\n"
