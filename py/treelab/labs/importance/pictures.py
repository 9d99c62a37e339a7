"""Importances and partial dependence as the page draws them."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.jobs import Job
from treelab.labs.importance.fits import Fit
from treelab.labs.importance.spec import Dependence, Measure, Result, Settings
from treelab.labs.kit.distributions import distributions_of
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane, domain_of
from treelab.labs.kit.scene import Axis
from treelab.models.inspection import Importances, sweep_columns

MAX_BARS = 24
MAX_CURVES = 6
RESOLUTION = 20

MAX_MOVED_ROWS = 2000
"""Partial dependence predicts about this many rows, over all the values of its grid."""


def describe(fit: Fit, settings: Settings) -> Job[Result]:
    """Return all that needs no shuffling."""
    study, names, wanted = fit.study, fit.training.schema.names, settings.predictor
    impurity, is_on_test = fit.forest.feature_importances_, settings.scored == "test"
    selected = names.index(wanted) if wanted in names else int(impurity.argmax())
    original = None if fit.extras.copied is None else names.index(fit.extras.copied)
    before = fit.before.forest.feature_importances_[original].item() if fit.before else None
    notes = []
    if wanted not in ("", *names):
        notes.append("“predictor” names no predictor of these data; showing the strongest.")
    if not impurity.any():
        notes.append("No tree found a split that helps, so no predictor has any importance.")
    if is_on_test and not (study.simulation or study.held_out):
        notes.append("No rows are held out, so the shuffles are scored out of bag.")
        is_on_test = False
    result = Result(
        scene=Plane(study).scene(),
        tree=replace(
            tree_picture(fit.tree.nodes_, fit.training.schema),
            distributions=distributions_of(fit.tree.nodes_, fit.training, None),
        ),
        n_trees=fit.forest.n_estimators_,
        train_error=fit.train_error,
        oob_error=float(fit.forest.oob_errors_[-1]),
        names=names,
        bars=[],
        selected=selected,
        noise=study.training.X.shape[1] if fit.extras.noise_values else None,
        original=original,
        copy=len(names) - 1 if fit.before else None,
        impurity=Measure(impurity, None, before),
        dependence=(yield from dependence_of(fit, selected)),
        is_on_test=is_on_test,
        notes=notes,
    )
    return _with_bars(result)


def with_permutation(
    result: Result, fit: Fit, falls: Importances | None, earlier: Importances | None = None
) -> Result:
    """Return a result with its permutation importances; the `earlier` ones are without the copy."""
    notes, n_rows = [*result.notes], len(fit.training.y)
    if not falls:
        notes.append("Every row is in every bag, so there is none to score the shuffles on.")
        return replace(result, notes=notes)
    if not result.is_on_test and (unscored := n_rows - fit.forest.n_oob_rows_):
        notes.append(f"Rows that are in every bag cannot be scored: {unscored} of {n_rows}.")
    before = earlier.importances_mean[result.original].item() if earlier else None
    measure = Measure(falls.importances_mean, falls.importances_std, before)
    return _with_bars(replace(result, permutation=measure, notes=notes))


def in_order(measure: Measure) -> Indices:
    """Return the predictors, the most important first. Rounding error breaks no tie."""
    return (-measure.value.round(12)).argsort(kind="stable")


def _with_bars(result: Result) -> Result:
    """Draw the predictors that have a role or that lead on either measure, by falling impurity."""
    places = in_order(result.impurity).argsort()
    best = np.minimum(places, in_order(result.permutation or result.impurity).argsort())
    roles = (result.selected, result.tree.column[0], result.noise, result.original, result.copy)
    best[[column for column in roles if column is not None and column >= 0]] = -1
    chosen = best.argsort(kind="stable")[:MAX_BARS]
    return replace(result, bars=chosen[places[chosen].argsort()].tolist())


def dependence_of(fit: Fit, column: int) -> Job[Dependence | None]:
    """Return the mean prediction as one predictor moves; None if it has no values to move over."""
    study, training, schema = fit.study, fit.training, fit.training.schema
    name, levels = schema.names[column], schema.levels[column]
    stride = -(-len(training.X) * max(len(levels), RESOLUTION) // MAX_MOVED_ROWS)
    X = training.X[::stride].copy()
    if np.isnan(X[:, column]).all():
        return None
    (grid,), average = yield from sweep_columns(fit.forest, X, [column], RESOLUTION)
    x: Floats = np.arange(float(len(levels))) if levels else grid
    truth = []
    for value in x if study.simulation else ():
        X[:, column] = value
        truth.append(study.truth(X[:, : study.training.X.shape[1]])[:, -1].mean())
        yield len(truth) / len(x)
    domain = (-0.5, len(levels) - 0.5) if levels else domain_of(x)
    classes = [] if training.classes is None else training.classes[-len(average) :].tolist()
    return Dependence(
        axis=Axis(column, name, study.label(name), levels, domain, name in schema.dates),
        x=x,
        average=list(average[:MAX_CURVES]),
        classes=classes[:MAX_CURVES],
        span=training.y.mean() + training.y.std() * np.array([-0.5, 0.5]),
        truth=np.array(truth) if truth else None,
    )
