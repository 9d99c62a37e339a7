"""The numbers of the lab's three views."""

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.variance import estimates, spec
from treelab.labs.variance.design import Design
from treelab.labs.variance.estimates import NOTHING, around, jackknife, never_negative
from treelab.labs.variance.spec import MAX_TREES, Result, Settings

FITS_DRAWN = 15
PAIRS_DRAWN = 1200


def describe_formula(rho: float) -> Result:
    """Return the formula for every number of trees, at this ρ and at a quarter of it."""
    sizes = np.arange(1, MAX_TREES + 1)
    variance, lower = (each + (1 - each) / sizes for each in (rho, rho / 4))
    formula = spec.Formula(variance, rho / 4, lower)
    return Result(sizes, ByNumber.counting("trees", MAX_TREES), [], formula=formula)


def describe(done: dict[Design, list[Floats]], n_sets: int, settings: Settings) -> Job[Result]:
    """Return what the first few data sets show. The first design is the chosen one."""
    design = next(iter(done))
    sizes, notes, is_whole = design.sizes, [], n_sets == settings.sets
    if (settings.m or 0) > design.m:
        notes.append(f"m cannot exceed the number of predictors, so it is {design.m}: bagging.")
    size = ByNumber("trees", sizes.astype(float), np.arange(len(sizes)))
    if design.is_along:
        spread = _spread(design, np.array(done[design][:n_sets]))
        if is_whole and np.isnan(spread.ratios[0].value).any():
            notes.append(
                "Where one tree hardly ever varies there is no ratio, so the curve is left out."
            )
        return Result(sizes, size, notes, n_sets, design.noise_variance, spread=spread)

    by_m, curve_trees = [], np.geomspace(1, max(settings.grown, 2), 50).round(6)
    for each in sorted(done, key=lambda each: -each.m):
        if len(done[each]) >= n_sets:
            by_m.append(measure(each, np.array(done[each][:n_sets]), curve_trees))
            yield len(by_m) / len(done)
    chosen = [each.m for each in by_m].index(design.m)
    if is_whole and by_m[chosen].sigma2.value < NOTHING:
        notes.append("Every tree predicts the same, so there is no variance and ρ has no meaning.")
    elif is_whole and not 0 <= by_m[chosen].rho.value <= 1 + 1e-9:
        notes.append(
            "The estimate of ρ is outside 0 to 1 by chance. More data sets will steady it."
        )
    spare = np.array(done[design][:n_sets])[:, len(sizes) :, : PAIRS_DRAWN // n_sets]
    measurement = spec.Measurement(
        by_m=by_m,
        chosen=chosen,
        has_every_m=len(by_m) == len(done),
        n_points=len(design.points),
        n_spare=design.n_spare,
        curve_trees=curve_trees,
        pairs=[(spare[:, tree] - spare.mean(axis=(0, 1))).ravel() for tree in (0, 1)],
    )
    return Result(sizes, size, notes, n_sets, design.noise_variance, measurement=measurement)


def measure(design: Design, predictions: Floats, curve_trees: Floats) -> spec.Measured:
    """Return σ², ρ and their curve from the spare trees, and the averages' variance and bias²."""
    averages, spare = np.split(predictions, [len(design.sizes)], axis=1)  # (sets, models, points)
    floor, own = estimates.decompose(spare)
    variances = estimates.variance_over_sets(averages)
    biases = estimates.squared_bias(averages, design.truth(design.points))
    variance, bias2 = jackknife(variances), never_negative(jackknife(biases))
    return spec.Measured(
        m=design.m,
        sigma2=jackknife(floor + own),
        rho=estimates.correlation(floor, own),
        floor=jackknife(floor),
        curve=jackknife(floor[:, None] + own[:, None] / curve_trees),
        expected=jackknife(floor[:, None] + own[:, None] / design.sizes),
        variance=variance,
        bias2=bias2,
        error=around(variance.value + bias2.value, jackknife(variances + biases).se),
    )


def _spread(design: Design, predictions: Floats) -> spec.Spread:
    """Return, along one predictor, the spread of each average against that of one ordinary tree."""
    study, truth = design.study, design.truth(design.points)
    variances = estimates.variance_over_sets(predictions[..., None])  # (replicates, models, points)
    varies = (variances[:, -1] > NOTHING).all(axis=0)
    ratios = np.sqrt(variances[:, :-1].clip(0) / np.where(varies, variances[:, -1:], np.nan))
    bias2 = never_negative(jackknife(estimates.squared_bias(predictions, truth))).value
    *averages, single = (
        spec.Fits(list(fits[:FITS_DRAWN]), fits.mean(axis=0), variance.mean(), bias)
        for fits, variance, bias in zip(
            predictions.swapaxes(0, 1), variances[0], bias2, strict=True
        )
    )
    title = study.label(study.training.schema.names[design.column])
    # A ratio of spreads must stay positive, so it takes the jackknife's error but no correction.
    intervals = [around(ratio[0], jackknife(ratio).se) for ratio in ratios.swapaxes(0, 1)]
    return spec.Spread(title, design.points[:, design.column], truth, single, averages, intervals)
