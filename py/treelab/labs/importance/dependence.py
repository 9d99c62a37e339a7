"""Partial dependence on one predictor, and on two."""

import numpy as np

from treelab.jobs import Job
from treelab.labs.importance.fits import Fit
from treelab.labs.importance.spec import Dependence, Surface
from treelab.labs.kit.dependence import interaction_share, places_of, true_curves
from treelab.labs.kit.plane import axis_over
from treelab.models.inspection import sweep_columns

MAX_CURVES = 6
RESOLUTION, SURFACE_RESOLUTION = 20, 12

MAX_MOVED_ROWS = 2000
"""Partial dependence predicts about this many rows, over all the values of its grid."""

SURFACE_ROWS = 25


def dependence_of(fit: Fit, column: int) -> Job[Dependence | None]:
    """Return the mean prediction as one predictor moves; None if it has no values to move over."""
    study, training, schema = fit.study, fit.training, fit.training.schema
    levels = schema.levels[column]
    stride = -(-len(training.X) * max(len(levels), RESOLUTION) // MAX_MOVED_ROWS)
    X = training.X[::stride]
    if np.isnan(X[:, column]).all():
        return None
    (grid,), average = yield from sweep_columns(fit.model, X, [column], RESOLUTION)
    x = places_of(grid)
    truth = (yield from true_curves(study, X, column, x))[..., -1] if study.simulation else None
    classes = [] if training.classes is None else training.classes[-len(average) :].tolist()
    return Dependence(
        axis=axis_over(study, schema, column, x),
        x=x,
        average=list(average[:MAX_CURVES]),
        classes=classes[:MAX_CURVES],
        span=training.y.mean() + training.y.std() * np.array([-0.5, 0.5]),
        truth=None if truth is None else truth.mean(axis=0),
    )


def surface_rows(fit: Fit) -> slice:
    """Return the training rows that a surface averages over."""
    return slice(None, None, -(-len(fit.training.X) // SURFACE_ROWS))


def surface_of(fit: Fit, across: int, up: int) -> Job[Surface | None]:
    """Return the mean prediction as two predictors move; of several classes, the first's."""
    schema, X = fit.training.schema, fit.training.X[surface_rows(fit)]
    if np.isnan(X[:, [across, up]]).all(axis=0).any():
        return None
    grids, average = yield from sweep_columns(fit.model, X, [across, up], SURFACE_RESOLUTION)
    x, y = map(places_of, grids)
    return Surface(
        across=axis_over(fit.study, schema, across, x),
        up=axis_over(fit.study, schema, up, y),
        x=x,
        y=y,
        value=average[0].T.ravel(),
        interaction=interaction_share(average[0]),
    )
