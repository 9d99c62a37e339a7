"""What can be said of the points, of their best cut and of the cut on screen."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Array, Floats
from treelab.engine.inputs import TOLERANCE
from treelab.labs.kit.facts import error_fact
from treelab.labs.kit.selectors import select_if_any
from treelab.labs.kit.study import study_of
from treelab.labs.split.spec import Comparison, Cuts, Facts, Result, Settings
from treelab.lessons.numbers import Written, date, fixed, percent, significant


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    root, cuts = result.root, result.cuts
    cut = select_if_any(cuts.chosen, settings) if cuts else None
    points, test = result.scene.points, study_of(settings).test
    known = Facts(
        predictor=result.scene.x.name,
        n_numeric=len(result.offered),
        criterion=result.criterion,
        obstacle=None if cuts and cuts.helps else "points" if result.offered else "categories",
        root_prediction=_prediction(result, root.value[0]) if root else None,
        root_score=_score(result, root.rounded_score[0]) if root else None,
        train_error=_error(result, cut, points.x, points.value),
        test_error=_error(result, cut, test.X[:, result.scene.x.column], test.y) if test else None,
    )
    if not (root and cuts):
        return known
    known = replace(
        known,
        n_cuts=cuts.tried,
        best_threshold=_threshold(result, cuts, cuts.best),
        best_score=_score(result, cuts.rounded_score[cuts.best]),
        best_gain_share=percent(cuts.gain_share[cuts.best], 1),
        second_threshold=None if cuts.second is None else _threshold(result, cuts, cuts.second),
        lead=cuts.lead,
    )
    if cuts.helps and cuts.second is not None:
        known = replace(known, winner="left" if cuts.best < cuts.second else "right")
    if cut is None:
        return known
    asked = settings.cut if settings.choose == "hand" else None
    return replace(
        known,
        threshold=_threshold(result, cuts, cut),
        left_prediction=_prediction(result, cuts.left.value[cut]),
        left_mean_is=_left_mean_against_median(result, cuts.threshold[cut]),
        right_prediction=_prediction(result, cuts.right.value[cut]),
        left_score=_score(result, cuts.left.rounded_score[cut]),
        right_score=_score(result, cuts.right.rounded_score[cut]),
        score=_score(result, cuts.rounded_score[cut]),
        gain=_score(result, cuts.rounded_gain[cut]),
        is_best=cuts.gain_share[cuts.best] - cuts.gain_share[cut] <= TOLERANCE,
        is_outside=asked is not None and not cuts.low[0] < asked <= cuts.high[-1],
    )


def _error(result: Result, cut: int | None, x: Floats, y: Array) -> Written | None:
    """Return the mean loss of the tree on screen, over the rows whose x is not blank."""
    root, cuts = result.root, result.cuts
    if not root:
        return None
    predicted = root.value[0]
    if cuts and cut is not None:
        predicted = np.where(x < cuts.threshold[cut], cuts.left.value[cut], cuts.right.value[cut])
    misses = np.abs(y - predicted)[~np.isnan(x)]
    losses = {"squared_error": misses**2, "absolute_error": misses, "gini": misses > 0}
    return error_fact(float(losses[result.criterion].mean()), is_rate=result.criterion == "gini")


def _left_mean_against_median(result: Result, threshold: float) -> Comparison | None:
    if result.scene.response.classes:
        return None
    y = result.scene.points.value[result.scene.points.x < threshold]
    excess = y.mean() - np.median(y)
    if abs(excess) <= TOLERANCE * np.abs(y).max():
        return "same"
    return "above" if excess > 0 else "below"


def _prediction(result: Result, value: float) -> Written | str:
    response = result.scene.response
    return response.text(value) if response.classes else Written(value, response.text(value))


def _score(result: Result, value: float) -> Written:
    return significant(value, 5) if abs(result.decimals) > 6 else fixed(value, result.decimals)


def _threshold(result: Result, cuts: Cuts, cut: int) -> Written:
    value = cuts.threshold[cut]
    if result.scene.x.is_date:
        return date(value)
    digits = fixed(value, int(cuts.decimals[cut])).text
    return Written(value, digits.replace(",", "").rstrip("0").rstrip("."))
