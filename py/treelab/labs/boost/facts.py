"""What can be said of the round on screen, of the whole curves, and of the rivals."""

from functools import partial

import numpy as np

from treelab.labs.boost.spec import ComparedCurve, Curves, Facts, Pin, Result, Settings, Trend
from treelab.labs.kit.facts import Gain, error_fact, gain_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    curves, rivals, place = result.curves, result.rivals, select(result.shown, settings)
    present = Pin("", "the present curve", settings.rate, curves.compared)
    label, lowest, slow_gain = _compare([present, *result.pins])
    as_error = partial(error_fact, is_rate=result.scene.response.classes is not None)
    boosting, tree, line = (rivals.boosting, rivals.tree, rivals.line) if rivals else [None] * 3
    better = min(rivals.tree, rivals.line) if rivals else None
    expects_rivals = settings.rivals and curves.test is not None
    return Facts(
        loss_name=result.loss_name,
        round=curves.x[place],
        train_loss=curves.train[place],
        cv_loss=None if curves.cv is None else curves.cv[place],
        test_loss=None if curves.test is None else curves.test[place],
        guessing_loss=_guessing_loss(study_of(settings)),
        cv_se=None if curves.cv_se is None else curves.cv_se[place],
        best_round=curves.best,
        best_cv_loss=None if curves.cv is None else curves.cv.min(),
        last_round=curves.x[-1],
        trend=_trend(curves),
        compared_by=result.compared_by,
        lowest_curve=label,
        lowest_loss=lowest.lowest if lowest else None,
        lowest_round=lowest.lowest_at if lowest else None,
        slow_gain=slow_gain,
        rivals="shown" if rivals else "waiting" if expects_rivals else "off",
        boosting_error=as_error(boosting),
        tree_error=as_error(tree),
        linear_error=as_error(line),
        rival_error=as_error(better),
        trees=rivals.trees if rivals else None,
        leaves=rivals.leaves if rivals else None,
        gain_over_tree=gain_of(boosting, tree),
        gain_over_linear=gain_of(boosting, line),
        gain_over_rivals=gain_of(boosting, better),
    )


def _guessing_loss(study: Study) -> float | None:
    """Return the log loss of the training rows' shares, on the test rows if there are any."""
    training = study.training
    if training.classes is None:
        return None
    shares = np.bincount(training.y, minlength=len(training.classes)) / len(training.y)
    given = shares[(study.test or training).y]
    return float(-np.log(given).mean()) if given.all() else None


def _trend(curves: Curves) -> Trend | None:
    """Return what the rounds after the best one did, once all are done."""
    if curves.cv is None or not curves.compared.is_whole:
        return None
    if curves.has_diverged:
        return "diverges"
    if curves.best == curves.x[-1]:
        return "falling"
    best = curves.x.searchsorted(curves.best)
    if gain_of(curves.cv[-1], curves.cv[best]) != "loss":
        return "level"
    return "overfits" if curves.train[-1] < curves.train[best] else "unsteady"


def _compare(pins: list[Pin]) -> tuple[str | None, ComparedCurve | None, Gain | None]:
    """Return the lowest curve with its label, and the gain of the smallest λ over the largest."""
    whole = [(pin, pin.curve) for pin in pins if pin.curve and pin.curve.is_whole]
    if len(whole) < len(pins):
        return None, None, None
    winner, lowest = min(whole, key=lambda pair: pair[1].lowest)
    rates = sorted({pin.rate for pin in pins})
    lows = [min(curve.lowest for pin, curve in whole if pin.rate == rate) for rate in rates]
    return winner.label, lowest, gain_of(lows[0], lows[-1]) if len(rates) > 1 else None
