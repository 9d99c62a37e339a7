"""Importances and partial dependence as the page draws them."""

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.importance.experiments import Doubts, ranks
from treelab.labs.kit.plane import domain_of
from treelab.labs.kit.protocol import Picture
from treelab.labs.kit.study import Study
from treelab.models.estimator import Training
from treelab.models.forest import RandomForest
from treelab.models.inspection import Importances, sweep_columns

MAX_BARS = 24
MAX_CURVES = 6
RESOLUTION = 20

MAX_MOVED_ROWS = 2000
"""Partial dependence predicts about this many rows, over all the values of its grid."""


def columns_to_show(impurity: Floats, falls: Importances | None, kept: list[int]) -> list[int]:
    """Return the predictors that are kept or that lead on either measure, by falling impurity."""
    places = ranks(impurity)
    best = np.minimum(places, ranks(falls.importances_mean)) if falls else places.copy()
    best[kept] = 0
    chosen = best.argsort(kind="stable")[:MAX_BARS]
    return sorted(chosen.tolist(), key=lambda column: places[column])


def measure_picture(values: Floats, before: Floats | None, columns: list[int]) -> Picture:
    """Return one measure of some predictors, with its value before a copy was added."""
    return {
        "value": values[columns],
        "rank": ranks(values)[columns],
        "before": None if before is None else np.append(before, np.nan)[columns],
    }


def falls_picture(falls: Importances, before: Importances | None, columns: list[int]) -> Picture:
    """Return permutation importances, each with one standard deviation either side."""
    mean, spread = falls.importances_mean, falls.importances_std
    return {
        **measure_picture(mean, before.importances_mean if before else None, columns),
        "spread": spread[columns],
        "low": (mean - spread)[columns],
        "high": (mean + spread)[columns],
    }


def dependence_stride(n_rows: int, n_levels: int) -> int:
    """Return the step between the rows that partial dependence averages over."""
    return -(-n_rows * max(n_levels, RESOLUTION) // MAX_MOVED_ROWS)


def dependence_picture(
    study: Study, training: Training, forest: RandomForest, column: int
) -> Job[Picture | None]:
    """Return the mean prediction as one predictor moves; None if it has no values to move over."""
    schema = training.schema
    name, levels = schema.names[column], schema.levels[column]
    X = training.X[:: dependence_stride(len(training.X), len(levels))]
    if np.isnan(X[:, column]).all():
        return None
    (grid,), average = yield from sweep_columns(forest, X, [column], RESOLUTION)
    x = np.arange(float(len(levels))) if levels else grid
    axis = {"title": study.label(name), "levels": levels, "is_date": name in schema.dates}
    classes = [] if training.classes is None else training.classes[-len(average) :].tolist()
    return {
        "axis": {**axis, "domain": (-0.5, len(levels) - 0.5) if levels else domain_of(x)},
        "x": x,
        "average": average[:MAX_CURVES],
        "classes": classes[:MAX_CURVES],
        "span": training.y.mean() + training.y.std() * np.array([-0.5, 0.5]),
        "truth": (yield from _true_dependence(study, X, column, x)) if study.simulation else None,
    }


def _true_dependence(study: Study, X: Floats, column: int, grid: Floats) -> Job[Floats]:
    moved, means = X.copy(), []
    for value in grid:
        moved[:, column] = value
        means.append(study.truth(moved[:, : study.training.X.shape[1]])[:, -1].mean())
        yield 1
    return np.array(means)


def doubts_picture(doubts: Doubts) -> Picture:
    """Return what is known of a small tree's root and of the predictors that it ignores."""
    return {
        "rootShare": doubts.root_share,
        "unused": len(doubts.unused),
        "unusedError": doubts.unused_error,
        "guessError": doubts.guess_error,
    }
