"""Importances and partial dependence as the page draws them."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Indices
from treelab.jobs import Job
from treelab.labs.importance.dependence import dependence_of, surface_of
from treelab.labs.importance.fits import Fit, extended
from treelab.labs.importance.spec import Measure, Result, Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.distributions import distributions_of
from treelab.labs.kit.intervals import Interval, copies_per_row, error_interval
from treelab.labs.kit.model_choice import USUAL_TREES, effort_notes, model_name, n_trees
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.rivals import losses_on
from treelab.models.boosting import GradientBoosting
from treelab.models.forest import RandomForest
from treelab.models.inspection import Importances

MAX_BARS = 24


def describe(fit: Fit, settings: Settings) -> Job[Result]:
    """Return all that needs no shuffling."""
    study, model, names = fit.study, fit.model, fit.training.schema.names
    impurity = Measure(model.feature_importances_, None, None)
    wanted = [names.index(name) for name in (settings.predictor, settings.second) if name in names]
    selected = wanted[0] if settings.predictor in names else int(impurity.value.argmax())
    second = next((c for c in (*wanted, *in_order(impurity).tolist()) if c != selected), None)
    original = None if fit.extras.copied is None else names.index(fit.extras.copied)
    if fit.before:
        impurity = replace(impurity, before=fit.before.model.feature_importances_[original].item())
    is_bagged = isinstance(model, RandomForest)
    has_test_rows = bool(study.simulation or study.held_out)
    result = Result(
        scene=Plane(study).scene(),
        tree=replace(
            tree_picture(fit.tree.nodes_, fit.training.schema),
            distributions=distributions_of(fit.tree.nodes_, fit.training, None),
        ),
        model=model_name(settings, model),
        n_trees=model.n_estimators_ if isinstance(model, RandomForest | GradientBoosting) else 1,
        train_error=fit.train_error,
        oob_error=float(model.oob_errors_[-1]) if isinstance(model, RandomForest) else np.nan,
        test_error=None if is_bagged else (yield from _test_error(fit)),
        names=names,
        bars=[],
        selected=selected,
        noise=study.training.X.shape[1] if fit.extras.noise_values else None,
        original=original,
        copy=len(names) - 1 if fit.before else None,
        impurity=impurity,
        dependence=(yield from dependence_of(fit, selected)),
        is_on_test=has_test_rows and (settings.scored == "test" or not is_bagged),
        notes=_notes(fit, settings),
    )
    if settings.pair and second is not None:
        result = replace(result, surface=(yield from surface_of(fit, selected, second)))
    return _with_bars(result)


@cached(keep=2)
def _test_error(fit: Fit) -> Job[Interval | None]:
    if not (test := extended(fit.study, fit.extras).test):
        return None
    losses = yield from losses_on(fit.model, test)
    return error_interval(losses, fit.study.is_classes, copies_per_row(test))


def _notes(fit: Fit, settings: Settings) -> list[str]:
    study, names = fit.study, fit.training.schema.names
    notes = effort_notes(settings, study)
    usual = n_trees(replace(settings, size=None), study)
    if settings.model != "tree" and usual < USUAL_TREES == settings.size:
        notes.append(
            f"This table is large, so {USUAL_TREES} trees are slow. Set Trees to “usual” for "
            f"{usual}, or choose histogram boosting."
        )
    for key, name in (("predictor", settings.predictor), ("second", settings.second)):
        if name not in ("", *names):
            notes.append(f"“{key}” names no predictor of these data; showing the strongest.")
    if not fit.model.feature_importances_.any():
        notes.append("No tree found a split that helps, so no predictor has any importance.")
    if study.simulation or study.held_out:
        return notes
    if not isinstance(fit.model, RandomForest):
        notes.append("This model has seen every row. Hold some out, to score the shuffles on.")
    elif settings.scored == "test":
        notes.append("No rows are held out, so the shuffles are scored out of bag.")
    return notes


def with_permutation(
    result: Result,
    settings: Settings,
    fit: Fit,
    falls: Importances | None,
    earlier: Importances | None = None,
) -> Result:
    """Return a result with its permutation importances; the `earlier` ones are without the copy."""
    notes, n_rows = [*result.notes], len(fit.training.y)
    if isinstance(fit.model, RandomForest) and not result.is_on_test:
        if not falls:
            notes.append("Every row is in every bag, so there is none to score the shuffles on.")
        elif unscored := n_rows - fit.model.n_oob_rows_:
            notes.append(f"Rows that are in every bag cannot be scored: {unscored} of {n_rows}.")
    if not falls:
        return replace(result, notes=notes)
    if fit.study.is_classes and settings.metric == "auc" and not result.scoring:
        notes.append("AUC needs every class among the scored rows, so accuracy is shown.")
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
