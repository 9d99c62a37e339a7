"""What can be said of the points, of their best cut and of the cut on screen."""

from dataclasses import replace

from treelab.engine.inputs import TOLERANCE
from treelab.labs.kit.selectors import select_if_any
from treelab.labs.split.spec import Cuts, Facts, Result, Settings
from treelab.lessons.numbers import Written, date, fixed, percent, significant


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    root, cuts = result.root, result.cuts
    known = Facts(
        predictor=result.scene.x.name,
        n_numeric=len(result.offered),
        criterion=result.criterion,
        obstacle=None if cuts and cuts.helps else "points" if result.offered else "categories",
        root_prediction=_prediction(result, root.value[0]) if root else None,
        root_score=_score(result, root.rounded_score[0]) if root else None,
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
    if (cut := select_if_any(cuts.chosen, settings)) is None:
        return known
    asked = settings.cut if settings.choose == "hand" else None
    return replace(
        known,
        threshold=_threshold(result, cuts, cut),
        left_prediction=_prediction(result, cuts.left.value[cut]),
        right_prediction=_prediction(result, cuts.right.value[cut]),
        left_score=_score(result, cuts.left.rounded_score[cut]),
        right_score=_score(result, cuts.right.rounded_score[cut]),
        score=_score(result, cuts.rounded_score[cut]),
        gain=_score(result, cuts.rounded_gain[cut]),
        is_best=cuts.gain_share[cuts.best] - cuts.gain_share[cut] <= TOLERANCE,
        is_outside=asked is not None and not cuts.low[0] < asked <= cuts.high[-1],
    )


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
