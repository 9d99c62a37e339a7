"""What can be said of the round on screen, of the whole curves, and of the rivals."""

from functools import partial

import numpy as np

from treelab.labs.boost.spec import (
    AdaBoostFrame,
    ComparedCurve,
    Curves,
    Facts,
    Pin,
    Result,
    Settings,
    Trend,
)
from treelab.labs.kit.facts import Gain, data_facts, error_fact, gain_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of
from treelab.lessons.numbers import percent, significant


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    curves, rivals, place = result.curves, result.rivals, select(result.shown, settings)
    present = Pin("", "the present curve", settings.rate, curves.compared)
    label, lowest, slow_gain = _compare([present, *result.pins])
    as_error = partial(error_fact, is_rate=result.scene.response.classes is not None)
    boosting, tree, line = (rivals.boosting, rivals.tree, rivals.line) if rivals else [None] * 3
    better = min(rivals.tree, rivals.line) if rivals else None
    expects_rivals = settings.rivals and curves.test is not None
    frame, effects, versus = result.frames[place], result.effects, result.versus_exact
    vote, study = frame if isinstance(frame, AdaBoostFrame) else None, study_of(settings)
    as_loss = partial(percent, decimals=1) if vote else significant
    smallest_leaf = frame.tree.weight[frame.tree.column < 0].min()
    has_plain_penalty = result.method == "histogram" and not study.is_classes
    step_kept = smallest_leaf / (smallest_leaf + settings.penalty)
    return Facts(
        method=result.method,
        loss_name=result.loss_name,
        round=curves.x[place],
        train_loss=as_loss(curves.train[place]),
        cv_loss=None if curves.cv is None else as_loss(curves.cv[place]),
        test_loss=None if curves.test is None else as_loss(curves.test[place]),
        guessing_loss=data_facts(study).guessing_error if vote else _guessing_loss(study),
        cv_se=None if curves.cv_se is None else as_loss(curves.cv_se[place]),
        best_round=curves.best,
        best_cv_loss=None if curves.cv is None else as_loss(curves.cv.min()),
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
        predictors_used=effects.n_used[place] if effects else None,
        strongest_predictor=effects.curves[0].axis.name if effects and effects.curves else None,
        heaviest_tenth=percent(vote.heaviest_tenth) if vote else None,
        weighted_error=percent(vote.error, 1) if vote else None,
        say=vote.say if vote else None,
        smallest_leaf=smallest_leaf,
        step_kept=percent(step_kept) if has_plain_penalty else None,
        binned_cuts=versus.histogram.cuts if versus else None,
        exact_cuts=versus.exact.cuts if versus else None,
        exact_loss=versus.exact.loss if versus else None,
        gain_over_exact=gain_of(versus.histogram.loss, versus.exact.loss) if versus else None,
        time_share=percent(versus.time_share) if versus else None,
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
