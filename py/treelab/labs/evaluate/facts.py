"""What can be said of the model at the threshold on screen."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from treelab.arrays import Floats
from treelab.labs.evaluate.predictions import tested_study
from treelab.labs.evaluate.spec import (
    THRESHOLDS,
    Calibration,
    Classes,
    Costs,
    Facts,
    Result,
    Settings,
    Shift,
    Third,
)
from treelab.labs.kit.intervals import (
    Interval,
    Verdict,
    gain_interval,
    interval_fact,
    mean_interval,
)
from treelab.labs.kit.selectors import select
from treelab.lessons.numbers import Written, fixed, percent, significant

ENOUGH_ROWS = 20
"""A bin of the calibration plot is quoted only if it has so many rows, or is the fullest."""


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    study, classes, numbers = tested_study(settings), result.classes, result.numbers
    if classes:
        at = select(classes.shown, settings)
        error, guessing = _complement(classes.test.accuracy[at]), 1 - classes.guessing.value
        train_error = classes.train_error[at]
    else:
        assert numbers
        error, guessing, train_error = numbers.error, numbers.guessing_error, numbers.train_error
    write = partial(percent, decimals=1) if classes else significant
    shared = Facts(
        n_rows=len(study.table),
        has_test_rows=True,
        n_test_rows=len(study.held_out) if study.held_out else study.n_test_rows,
        model=result.name,
        leaves=result.leaves,
        questions=result.leaves and result.leaves - 1,
        train_error=write(train_error),
        test_error=write(error.value),
        error_interval=interval_fact(error, study.is_classes),
        guessing_error=write(guessing),
        against_guessing=result.gain.against(),
    )
    return _with_classes(shared, settings, result, classes) if classes else shared


def _with_classes(shared: Facts, settings: Settings, result: Result, classes: Classes) -> Facts:
    at, test, costs = select(classes.shown, settings), classes.test, classes.costs
    labels, area = result.scene.response.classes or [], classes.roc.area if classes.roc else None
    counts = {name: int(each[at]) for name, each in vars(test.outcomes).items()}
    ranking = area.against(0.5) if area else None

    def by_outcome(**values: float) -> Floats:
        """Return a value for each test row, by its outcome; 0 unless it is given."""
        return np.repeat([values.get(name, 0.0) for name in counts], list(counts.values()))

    def gain_over(flags_all: bool, miss: float, alarm: float) -> Verdict:
        """Return the model's cost against that of flagging every row, or none."""
        rival = (
            by_outcome(false_alarms=alarm, cleared=alarm)
            if flags_all
            else by_outcome(caught=miss, missed=miss)
        )
        losses = by_outcome(missed=miss, false_alarms=alarm)
        verdict = gain_interval(losses, rival, miss == alarm == 1, result.copies).against()
        # Among a thousand thresholds, one may do better by luck. No threshold moves the AUC.
        return "unclear" if verdict == "better" and ranking != "better" else verdict

    if not classes.matrix:
        flags_all = classes.commonest == classes.positive
        shared = replace(shared, against_guessing=gain_over(flags_all, 1, 1))
    spent = 100 * by_outcome(missed=settings.miss, false_alarms=settings.alarm)
    cost, recall = mean_interval(spent, result.copies), test.recall[at]
    mean, observed = _top_bin(classes.calibrations[0])
    home = classes.home.recall[at] if classes.home else None
    return replace(
        shared,
        caught=counts["caught"],
        missed=counts["missed"],
        false_alarms=counts["false_alarms"],
        cleared=counts["cleared"],
        n_classes=len(labels),
        accuracy=percent(test.accuracy.value[at], 1),
        guessing_accuracy=percent(classes.guessing.value, 1),
        commonest=labels[classes.commonest],
        positive=classes.names[0],
        threshold=_threshold(at),
        prevalence=_share(test.prevalence),
        precision=_share(test.precision.value[at]),
        precision_interval=interval_fact(test.precision[at], True),
        recall=_share(recall.value),
        recall_interval=interval_fact(recall, True),
        recall_third=_third(recall.value),
        auc=fixed(area.value, 2) if area else None,
        auc_interval=f"{fixed(area.low, 2).text} to {fixed(area.high, 2).text}" if area else None,
        ranking=ranking,
        cost=significant(costs.test[at]),
        cost_interval=interval_fact(replace(cost, low=max(cost.low, 0)), False),
        unaided_cost=significant(costs.unaided),
        against_unaided=gain_over(costs.flags_all, settings.miss, settings.alarm),
        cheapest=None if costs.cheapest is None else _threshold(costs.cheapest),
        cheapest_shift=_shift(costs) if settings.miss > settings.alarm else None,
        top_said=percent(mean),
        top_observed=percent(observed.value),
        top_verdict="high" if mean > observed.high else "low" if mean < observed.low else "fits",
        shares_against_votes=classes.shares_gain.against() if classes.shares_gain else None,
        home_recall=_share(home.value) if home else None,
        against_home=recall.against_interval(home) if home else None,
    )


def _complement(share: Interval) -> Interval:
    return Interval(1 - share.value, 1 - share.high, 1 - share.low)


def _share(value: float) -> Written | None:
    return None if math.isnan(value) else percent(value)


def _third(share: float) -> Third | None:
    if math.isnan(share):
        return None
    return "low" if share < 1 / 3 else "middle" if share < 2 / 3 else "high"


def _shift(costs: Costs) -> Shift | None:
    now, before = costs.cheapest, costs.cheapest_if_equal
    if now is None or before is None:
        return None
    return "down" if now < before else "up" if now > before else "same"


def _threshold(number: int) -> Written:
    return percent(THRESHOLDS[number], 1 if number % 10 else 0)


def _top_bin(calibration: Calibration) -> tuple[float, Interval]:
    """Return the mean chance, and the share of the class, in the highest bin with enough rows."""
    sizes = calibration.sizes
    top = (sizes >= min(ENOUGH_ROWS, sizes.max())).nonzero()[0][-1]
    return calibration.predicted[top], calibration.observed[top]
