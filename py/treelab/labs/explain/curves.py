"""Each row's own dependence curve, with the case's among them."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.explain.cases import unseen_rows
from treelab.labs.explain.spec import Curves
from treelab.labs.kit.cache import cached
from treelab.labs.kit.dependence import interaction_share, places_of, true_curves
from treelab.labs.kit.plane import axis_over
from treelab.labs.kit.study import Study
from treelab.models.growing import TreeModel
from treelab.models.inspection import sweep_rows

MAX_CURVES, RESOLUTION = 40, 24


def curve_rows(study: Study) -> slice:
    """Return which of the `unseen_rows` get a curve."""
    return slice(None, None, -(-len(unseen_rows(study).X) // MAX_CURVES))


def curves_of(
    study: Study, model: TreeModel, column: int, output: int, x: Floats
) -> Job[Curves | None]:
    """Return one output of a model as a predictor moves, for some rows and for a coded case."""
    if not (curves := (yield from _of_rows(study, model, column, output))):
        return None
    seen, own = study.training.X[:, column], x[column]
    is_within = (seen <= own).any() and (seen >= own).any()
    grid = np.union1d(curves.x, [own]) if is_within else curves.x
    moved = np.tile(x, (len(grid), 1))
    moved[:, column] = grid
    return replace(
        curves,
        axis=axis_over(study, study.training.schema, column, grid),
        case_x=grid,
        case_y=(yield from model.output_slices(moved))[:, output],
        own=int(grid.searchsorted(own)) if is_within else None,
    )


@cached(keep=4)
def _of_rows(study: Study, model: TreeModel, column: int, output: int) -> Job[Curves | None]:
    training, X = study.training, unseen_rows(study).X[curve_rows(study)]
    if np.isnan(X[:, column]).all():
        return None
    (grid,), _, individual = yield from sweep_rows(model, X, [column], RESOLUTION)
    x, rows = places_of(grid), individual[min(output, len(individual) - 1)]  # (rows, grid)
    truth = None
    if study.simulation:
        truth = (yield from true_curves(study, X, column, x))[..., output]
    response, classes = study.label(study.dataset.response), training.classes
    around_mean = training.y.mean() + training.y.std() * np.array([-0.5, 0.5])
    return Curves(
        axis=axis_over(study, training.schema, column, x),
        title=f"Predicted {response}" if classes is None else f"Probability of {classes[output]}",
        is_probability=classes is not None,
        x=x,
        rows=list(rows),
        average=rows.mean(axis=0),
        span=around_mean if classes is None else np.array([0, 3 * np.mean(training.y == output)]),
        interaction=interaction_share((rows - rows.mean(axis=1, keepdims=True)).round(12)),
        truth=None if truth is None else truth.mean(axis=0),
        has_true_effect=None if truth is None else bool(np.ptp(truth, axis=1).any()),
        case_x=x,
        case_y=rows[0],
        own=None,
    )
