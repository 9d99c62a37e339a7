"""Boost, then set that beside exact boosting and its rivals, then boost the pinned curves."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from treelab.jobs import Job
from treelab.labs.boost.effects import effects_of
from treelab.labs.boost.frames import Frames
from treelab.labs.boost.histogram import against_exact, bin_edges
from treelab.labs.boost.notes import notes_on
from treelab.labs.boost.params import params_of, pinned_params
from treelab.labs.boost.runs import BoostingRun, Losses, lowest_round, run_of
from treelab.labs.boost.spec import ComparedCurve, Curves, Pin, Result, Rivals, Settings
from treelab.labs.kit import rivals
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import PlaneSettings
from treelab.labs.kit.stages import stops
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.boosting import GradientBoosting
from treelab.models.estimator import Estimator
from treelab.models.tree import DecisionTree


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the curves and frames, which are shown as they grow."""
    study = study_of(settings)
    present = run_of(study, params_of(settings, study))
    axes = PlaneSettings(x=settings.x, y=settings.y, row=settings.row)
    frames = frames_of(present, axes, class_number(study, settings))

    def so_far() -> Job[Result] | None:
        losses, n_shown = present.losses, task.result.curves.x[-1] if task.result else 0
        is_new = n_shown < len(losses) and not losses.is_whole
        return describe(losses, frames, settings) if is_new else None

    task.follow(so_far)
    losses = yield from task.run("Boosting", present.advance())
    result = yield from task.run("Drawing the rounds", describe(losses, frames, settings))

    if present.awaits_folds:
        task.show(result)
        losses = yield from task.run("Cross-validating", present.add_folds())
        result = yield from task.run("Drawing the rounds", describe(losses, frames, settings))

    if result.method == "histogram":
        task.show(result)
        compared = yield from task.run("Boosting with every cut", against_exact(present))
        result = replace(result, versus_exact=compared)

    if settings.rivals and study.test:
        task.show(result)
        tested = yield from task.run("Testing the rivals", against_rivals(present))
        result = replace(result, rivals=tested)

    pinned = [run_of(study, params) for params in pinned_params(settings, study).values()]

    def pins_so_far() -> Result | None:
        assert task.result
        n_shown = sum(pin.curve.x[-1] for pin in task.result.pins if pin.curve)
        pins = pins_of(study, settings)
        is_new = n_shown < sum(pin.curve.x[-1] for pin in pins if pin.curve)
        return replace(result, pins=pins) if is_new else None

    task.show(result)
    task.follow(pins_so_far)
    for each in task.each(pinned):
        yield from task.run("Boosting the pinned curves", each.advance())
        if each.awaits_folds:
            yield from task.run("Cross-validating the pinned curves", each.add_folds())
    return replace(result, pins=pins_of(study, settings))


@lru_cache(maxsize=2)
def frames_of(run: BoostingRun, axes: PlaneSettings, class_number: int) -> Frames:
    """Return a run's frames, with any that are drawn already, so that a pin redraws none."""
    return Frames(run.model, Plane(run.study, axes), class_number)


def class_number(study: Study, settings: Settings) -> int:
    """Return which of a round's trees to show. Up to two classes, there is only one."""
    classes = study.training.classes
    return 0 if classes is None or len(classes) < 3 else min(settings.tree_for, len(classes)) - 1


@cached(keep=2)
def fit_rivals(study: Study) -> Job[tuple[DecisionTree, Estimator]]:
    """Return one pruned tree and a linear model."""
    tree = yield from rivals.pruned_tree(study)
    return tree, (yield from learned(study.linear(), study.training))


def against_rivals(finished: BoostingRun) -> Job[Rivals]:
    """Return the test errors of boosting at its best round, a pruned tree and a linear model."""
    study = finished.study
    assert study.test
    model = yield from finished.model_after(finished.losses.best)
    tree, line = yield from fit_rivals(study)
    error_of = partial(rivals.error_on, test=study.test)
    return Rivals(
        boosting=(yield from error_of(model)),
        tree=(yield from error_of(tree)),
        line=(yield from error_of(line)),
        trees=finished.losses.best * getattr(model, "n_trees_per_iteration_", 1),
        leaves=tree.get_n_leaves(),
        line_name=rivals.linear_name(study),
    )


def describe(losses: Losses, frames: Frames, settings: Settings) -> Job[Result]:
    """Return the rounds done so far, with whatever is known of the pinned curves."""
    study, curves, usual = frames.plane.study, curves_of(losses), stops(len(losses))
    plane, model, method = frames.plane, frames.model, params_of(settings, study).method
    classes, tree_for, effects = study.training.classes, None, None
    if isinstance(model, GradientBoosting):
        if classes is not None:
            tree_for = str(classes[1 if len(classes) == 2 else frames.class_number])
        if settings.effects and settings.size == 1:
            effects = yield from effects_of(model, plane, frames.class_number, curves.x)
    for_classes = "error rate" if method == "adaboost" else "log loss"
    loss_name = for_classes if study.is_classes else "error"
    # The best round may lie between the usual ones. Only `round=none` selects it then.
    best_place = int(curves.x.searchsorted(losses.best))
    return Result(
        scene=frames.scene,
        method=method,
        rows=frames.rows,
        truth=frames.truth,
        tree_for=tree_for,
        loss_name=loss_name,
        compared_by="test" if study.test else "training" if losses.cv is None else "CV",
        curves=curves,
        frames=(yield from frames.of(curves.x.tolist())),
        shown=ByNumber("round", usual.astype(float), curves.x.searchsorted(usual), best_place),
        pins=pins_of(study, settings),
        notes=plane.notes + notes_on(losses, loss_name, study, settings),
        effects=effects,
        bin_edges=bin_edges(plane, settings.bins) if method == "histogram" else None,
    )


def curves_of(losses: Losses) -> Curves:
    """Return the losses at the rounds worth drawing."""
    rounds = np.union1d(stops(len(losses)), [losses.best])
    series = (losses.test, losses.cv, losses.cv_se)
    test, cv, cv_se = (None if each is None else each[rounds - 1] for each in series)
    train, compared = losses.train[rounds - 1], compared_curve(losses)
    return Curves(rounds, train, test, cv, cv_se, losses.best, losses.has_diverged, compared)


def compared_curve(losses: Losses) -> ComparedCurve:
    """Return the test loss, or failing that the CV loss, with its lowest point."""
    y = next(each for each in (losses.test, losses.cv, losses.train) if each is not None)
    lowest_at = lowest_round(y)
    rounds = np.union1d(stops(len(y)), [lowest_at])
    return ComparedCurve(rounds, y[rounds - 1], y.min(), lowest_at, losses.is_whole)


def pins_of(study: Study, settings: Settings) -> list[Pin]:
    """Return each pin, as far as it has been boosted."""
    pins = []
    for name, params in pinned_params(settings, study).items():
        run = run_of(study, params)
        is_comparable = run.losses and (study.test or not run.awaits_folds)
        curve = compared_curve(run.losses) if is_comparable else None
        pins.append(Pin(name, params.label, params.rate, curve))
    return pins
