"""What can be said of the average on screen, in each view."""

from dataclasses import replace

import numpy as np

from treelab.labs.kit.facts import ROUNDING, gain_of
from treelab.labs.kit.selectors import select
from treelab.labs.variance import spec
from treelab.labs.variance.design import STEP_AT
from treelab.labs.variance.spec import Change, Estimates, Facts, Result, Settings
from treelab.lessons.numbers import fixed, significant

BLUR_RATIO = 1.3  # a spread ratio above this, beside the ten points' step, is a blur that shows


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    place = select(result.size, settings)
    known = Facts(settings.show, result.sizes[place], result.sets)
    if result.measurement:
        known = _with_measurement(known, result.measurement, place)
    elif result.spread:
        known = _with_spread(known, result.spread, place, settings.data == "ten-points")
    else:
        assert result.formula
        return _with_formula(known, result.formula, place, float(settings.rho))
    assert known.error is not None
    return replace(known, test_error=known.error + result.noise_variance)


def _with_formula(known: Facts, formula: spec.Formula, place: int, rho: float) -> Facts:
    lower = formula.lower[place]
    return replace(
        known,
        sigma2=1.0,
        rho=rho,
        floor=rho,
        formula_variance=formula.variance[place],
        lower_variance=lower,
        rho_gain=gain_of(lower, rho),
    )


def _with_measurement(known: Facts, measurement: spec.Measurement, place: int) -> Facts:
    by_m = measurement.by_m
    chosen, errors = by_m[measurement.chosen], by_m[measurement.chosen].error.value
    if measurement.has_every_m:
        known = replace(
            known,
            best_m=min(by_m, key=lambda each: each.error.value[place]).m,
            rho_change=_change(by_m[0].rho, by_m[-1].rho, 0),
            bias_change=_change(by_m[0].bias2, by_m[-1].bias2, place),
        )
    return replace(
        known,
        sigma2=chosen.sigma2.value[0],
        rho=chosen.rho.value[0],
        floor=chosen.floor.value[0],
        formula_variance=chosen.expected.value[place],
        variance=chosen.variance.value[place],
        is_on_curve=_change(chosen.expected, chosen.variance, place) == "unclear",
        bias2=chosen.bias2.value[place],
        error=errors[place],
        tree_error=errors[0],
        gain_over_tree=gain_of(errors[place], errors[0]),
    )


def _change(before: Estimates, after: Estimates, place: int) -> Change:
    """Return how an estimate changes, which is unclear if the two intervals overlap."""
    if after.high[place] < before.low[place] - ROUNDING:
        return "falls"
    return "rises" if after.low[place] > before.high[place] + ROUNDING else "unclear"


def _with_spread(known: Facts, spread: spec.Spread, place: int, has_step: bool) -> Facts:
    ratios, average = spread.ratios[place].value, spread.averages[place]
    variance, bias2 = average.variance, average.bias2
    known = replace(known, variance=variance, bias2=bias2, error=variance + bias2)
    if np.isnan(ratios).all():
        return known
    mean, peak = float(np.nanmean(ratios)), np.nanargmax(ratios.round(9))
    highest, x, independent = ratios[peak], spread.x[peak], known.trees**-0.5
    is_blur = has_step and known.trees > 1 and abs(x - STEP_AT) < 1 and highest > BLUR_RATIO
    return replace(
        known,
        mean_ratio=significant(mean, 2),
        highest_ratio=significant(highest, 2),
        highest_at=significant(x, 2),
        independent_ratio=fixed(independent, 2),
        independent_gain=gain_of(independent, mean),
        harm="blur" if is_blur else "some" if highest > 1 else "none",
    )
