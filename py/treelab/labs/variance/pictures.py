"""The numbers of the lab's three views."""

import numpy as np

from treelab.arrays import Floats
from treelab.labs.kit.protocol import Picture
from treelab.labs.variance.estimates import (
    NOTHING,
    Estimate,
    decompose,
    jackknife,
    mean_over_sets,
    squared_bias,
    variance_of_average,
    variance_over_sets,
)
from treelab.labs.variance.repeats import Repeats

MAX_TREES = 1000
FITS_DRAWN = 15
PAIRS_DRAWN = 1200


def formula_picture(rho: float) -> Picture:
    """Return the formula for every number of trees, at this ρ and at a quarter of it."""
    n_trees = np.arange(1.0, MAX_TREES + 1)
    variance, lower = variance_of_average(rho, n_trees), variance_of_average(rho / 4, n_trees)
    by_trees, by_rho = variance - rho, variance - lower
    return {
        "trees": n_trees,
        "variance": variance,
        "lowerRho": rho / 4,
        "lower": lower,
        "byTrees": by_trees,
        "byRho": by_rho,
        "times": by_rho / np.where(by_trees > 0, by_trees, np.nan),
    }


def measured_picture(repeats: Repeats) -> Picture:
    """Return σ², ρ and their curve from the spare trees, and the averages' variance and bias²."""
    design, averages = repeats.design, repeats.averages
    parts, truth = decompose(repeats.witnesses), design.source.truth(design.points)
    n_trees = np.geomspace(1, max(design.n_trees, 2), 50).round(6)
    return {
        "m": design.m,
        "sets": len(averages),
        "points": len(truth),
        "spare": design.n_spare,
        "sizes": design.sizes,
        "sigma2": _interval(parts.sigma2),
        "rho": _interval(parts.rho),
        "floor": _interval(jackknife(parts.floor)),
        "curve": {"trees": n_trees, **_interval(parts.curve(n_trees))},
        "expected": _interval(parts.curve(design.sizes.astype(float))),
        "variance": _interval(jackknife(variance_over_sets(averages))),
        "bias2": _interval(jackknife(squared_bias(averages, truth))),
        "error": _interval(jackknife(mean_over_sets(np.square(averages - truth).mean(axis=-1)))),
    }


def pairs_picture(repeats: Repeats) -> Picture:
    """Return how far two trees of each data set are from the usual prediction, point by point."""
    said = repeats.witnesses[..., : PAIRS_DRAWN // len(repeats.witnesses)]
    apart = said[:, :2] - said.mean(axis=(0, 1))
    return {"first": apart[:, 0].ravel(), "second": apart[:, 1].ravel()}


def spread_picture(repeats: Repeats) -> Picture:
    """Return, along one predictor, the spread of an average against that of one ordinary tree."""
    design, source = repeats.design, repeats.design.source
    truth, x = source.truth(design.points), design.points[:, source.column]
    said = np.concatenate((repeats.witnesses, repeats.averages), axis=1)  # the single tree is first
    variances = variance_over_sets(said[..., None])  # (replicates, models, points)
    varies = (variances[:, 0] > NOTHING).all(axis=0)
    ratios = np.sqrt(variances[:, 1:].clip(0) / np.where(varies, variances[:, :1], np.nan))
    bias2 = jackknife(squared_bias(said, truth))
    models = [
        {"fits": fits[:FITS_DRAWN], "mean": fits.mean(axis=0), "bias2": bias}
        for fits, bias in zip(said.transpose(1, 0, 2), bias2.value, strict=True)
    ]
    return {
        "sets": len(said),
        "sizes": design.sizes,
        "title": source.study.label(source.study.training.schema.names[source.column]),
        "response": source.study.label(source.study.dataset.response),
        "x": x,
        "truth": truth,
        "single": models[0],
        "averages": models[1:],
        "ratios": [_ratio_picture(ratio, x) for ratio in ratios.transpose(1, 0, 2)],
        "ideal": 1 / np.sqrt(design.sizes),
        "steady": (~varies).sum(),
    }


def _ratio_picture(replicated: Floats, x: Floats) -> Picture:
    # A ratio of spreads must stay positive, so it takes the jackknife's error but no correction.
    ratio = Estimate(replicated[0], jackknife(replicated).se)
    known = ~np.isnan(ratio.value)
    values = ratio.value[known]
    if not len(values):
        return {**_interval(ratio), "summary": None}
    summary = {
        "mean": values.mean(),
        "median": np.median(values),
        "highest": values.max(),
        "highestAt": x[known][values.round(9).argmax()],
        "gaining": (values < 1).mean(),
    }
    return {**_interval(ratio), "summary": summary}


def _interval(estimate: Estimate) -> Picture:
    value, se = estimate.value, estimate.se
    return {"value": value, "se": se, "low": value - 2 * se, "high": value + 2 * se}
