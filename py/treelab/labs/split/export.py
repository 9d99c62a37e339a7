"""What can be taken away: the tree with the cut on screen, and the script that scores it."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.kit.edits import edited_study
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.selectors import select_if_any
from treelab.labs.split.spec import Result, Settings
from treelab.models.steering import HandCut, fit_with_cuts
from treelab.reference import impurity, splitting

TEACHES = (
    splitting.best_split,
    splitting.cuts,
    splitting.trials,
    splitting.winner,
    impurity.squared_error,
    impurity.absolute_error,
    impurity.gini,
)

CENTRES = {"squared_error": "mean", "absolute_error": "median", "gini": "commonest class"}


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the tree with the cut on screen, or with none, on the one predictor shown."""
    yield 0.0
    if not result.root:
        return []
    study, predictor = edited_study(settings), result.scene.x.name
    everyone, *others = parts_of(study)
    is_blank = np.isnan(result.scene.points.x)
    drawn = everyone.only((~is_blank).nonzero()[0])
    if is_blank.any():
        others.append(replace(everyone.only(is_blank.nonzero()[0]), role="left out"))

    threshold = _threshold(settings, result)
    cuts = [] if threshold is None else [HandCut("", predictor, threshold)]
    X, y = drawn.table[[predictor]], drawn.table[study.dataset.response]
    tree = fit_with_cuts(study.tree(criterion=result.criterion, max_depth=1), X, y, cuts, len(cuts))
    chosen = "the best cut" if settings.choose == "best" else "your cut"
    name = f"Tree with {chosen if cuts else 'no cut'}"
    return [NamedModel(name, lambda: at_hand(tree), lambda: [drawn, *others])]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study, axis = edited_study(settings), result.scene.x
    lines = data_lines(study)
    if np.isnan(result.scene.points.x).any():
        column = f"X[{axis.name!r}]"
        known = f"np.not_equal({column}, None)" if axis.levels else f"~np.isnan({column})"
        lines += [f"known = {known}", "X, y = X[known], y[known]"]
    values = {
        "model": study.tree(criterion=result.criterion, max_depth=1),
        "centre": CENTRES[result.criterion],
        "predictor": axis.name,
        "threshold": _threshold(settings, result),
        "is_best": bool(settings.choose == "best" and result.cuts and result.cuts.helps),
    }
    return Example(lines, values)


def _threshold(settings: Settings, result: Result) -> float | None:
    cuts = result.cuts
    cut = select_if_any(cuts.chosen, settings) if cuts else None
    return None if cuts is None or cut is None else float(cuts.threshold[cut])
