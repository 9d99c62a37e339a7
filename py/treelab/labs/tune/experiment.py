"""Cross-validate every cell, picture the chosen one, and open the test rows only on commit."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from treelab.jobs import Job, finish
from treelab.labs.kit import rivals
from treelab.labs.kit.first_look import FEW_CELLS
from treelab.labs.kit.intervals import copies_per_row
from treelab.labs.kit.metrics import Metric, metric_notes, metric_of
from treelab.labs.kit.model_choice import effort_notes, fitted_model, model_name
from treelab.labs.kit.models import learned
from treelab.labs.kit.pictures import drawable, picture_slices, shades
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.labs.tune import resampling
from treelab.labs.tune.grid import Grid, as_tuned, grid_of, models_of
from treelab.labs.tune.search import Candidates, Search, search_of
from treelab.labs.tune.spec import Errors, Fit, Result, Settings, Stopping, Tested
from treelab.labs.tune.stopping import prices_with, trees_by_rule
from treelab.models.estimator import Estimator
from treelab.models.tree import DecisionTree

SURFACE_SIZE = 48


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the search, with whatever `show` adds to it."""
    study = study_of(settings)
    grid = grid_of(settings, study)
    plane = Plane(study, settings)
    metric = metric_of(settings, study)
    search = search_of(study, metric, grid.n_folds)
    is_open = settings.commit and bool(study.simulation or study.held_out)

    unknown = np.full(len(grid.cells), np.nan)
    result = Result(
        scene=plane.scene(),
        across=grid.across,
        up=grid.up,
        cell=grid.cell,
        errors=Errors(unknown, unknown, unknown, None, None),
        n_folds=len(search.folds),
        guessing=_guessing(search, is_open),
        notes=plane.notes + grid.notes + _notes(settings, study, grid),
    )
    if settings.show == "stopping":
        return (yield from _stop_or_prune(settings, task, search, plane, result))
    candidates = Candidates.of((yield from task.run("Pruning", models_of(grid, settings, study))))

    def so_far() -> Result:
        return replace(result, errors=search.errors(candidates, is_open))

    # One small tree is done at once. Any other new search shows its empty cells meanwhile.
    is_quick = settings.model == "tree" and study.training.X.size <= FEW_CELLS
    if not is_quick and so_far().errors.winner is None:
        task.show(so_far())
    model = yield from task.run("Fitting your choice", fitted_model(as_tuned(settings), study))
    result = replace(result, fit=(yield from _pictured(model_name(settings, model), model, plane)))
    if is_open:
        result = replace(result, tested=(yield from _tested(model, study, metric)))

    families = sorted(candidates.families, key=lambda family: grid.cell not in family.members)
    for family in task.each(families):
        yield from task.run("Cross-validating", search.validate(candidates, family))
        task.follow(so_far)
    result = so_far()
    if is_open:
        assert result.errors.winner is not None
        best = replace(as_tuned(settings), **grid.cells[result.errors.winner])
        model = yield from task.run("Testing the winner", fitted_model(best, study))
        result = replace(result, winner_tested=(yield from _tested(model, study, metric)))
        for family in task.each(families):
            yield from task.run("Testing every cell", search.test(candidates, family))
        result = so_far()

    if settings.show == "repeats":
        return (yield from _repeat(settings, task, search, candidates, result))
    if settings.show == "bias" and study.simulation:
        return (yield from _decompose(settings, task, study, candidates, result))
    return result


def _repeat(
    settings: Settings, task: Task[Result], search: Search, candidates: Candidates, result: Result
) -> Job[Result]:
    searches = []
    task.follow(lambda: result)
    for number in task.each(range(settings.samples)):
        again = resampling.search_again(
            search.study, candidates, search.metric, result.n_folds, number
        )
        searches.append((yield from task.run("Searching again", again)))
        result = replace(result, repeats=resampling.repeats_of(searches, result.cell))
    return result


def _decompose(
    settings: Settings, task: Task[Result], study: Study, candidates: Candidates, result: Result
) -> Job[Result]:
    width = len(result.across.values)
    first = result.cell - result.cell % width
    row, misses = Candidates.of(candidates.models[first : first + width]), []
    task.follow(lambda: result)
    for number in task.each(range(settings.samples)):
        fitting = resampling.misses(study, row, number)
        misses.append((yield from task.run("Fitting fresh samples", fitting)))
        if number:
            result = replace(result, decomposition=resampling.decompose(misses))
    return result


def _stop_or_prune(
    settings: Settings, task: Task[Result], search: Search, plane: Plane, result: Result
) -> Job[Result]:
    prices, fits = prices_with(settings.price), list[Fit]()
    at, rules = prices.values.index(settings.price), trees_by_rule(search.study, prices)

    def so_far() -> Result:
        stopped, pruned = map(search.errors, rules.values())
        return replace(result, stopping=Stopping(prices, at, stopped, pruned, fits))

    for name, trees in rules.items():
        tree = learned(replace(trees.models[at]), search.study.training)
        fits.append((yield from _pictured(name, (yield from task.run("Growing", tree)), plane)))
    task.follow(so_far)
    for trees in task.each(list(rules.values())):
        for family in task.each(trees.families):
            yield from task.run("Cross-validating", search.validate(trees, family))
    return so_far()


def _pictured(name: str, model: Estimator, plane: Plane) -> Job[Fit]:
    if isinstance(model, DecisionTree):
        tree = yield from picture_slices(drawable(model.nodes_), plane)
        return Fit(name, tree, None, model.get_n_leaves())
    return Fit(name, None, shades((yield from rivals.outputs_on(model, plane.grid(SURFACE_SIZE)))))


@lru_cache(maxsize=4)
def _guessing(search: Search, is_open: bool) -> float:
    """Return the baseline's error: by cross-validation, until the test rows are open."""
    baseline = Candidates.of([search.study.baseline()])
    finish((search.test if is_open else search.validate)(baseline, baseline.families[0]))
    errors = search.errors(baseline, is_open)
    return float((errors.cv if errors.test is None else errors.test)[0])


def _tested(model: Estimator, study: Study, metric: Metric) -> Job[Tested]:
    assert study.test
    test, baseline = study.test, (yield from learned(study.baseline(), study.training))
    outputs, copies = (yield from rivals.outputs_on(model, test.X)), copies_per_row(test)
    gain = metric.gain(outputs, baseline.outputs(test.X), test, copies)
    return Tested(metric.interval(outputs, test, copies), gain.against())


def _notes(settings: Settings, study: Study, grid: Grid) -> list[str]:
    notes = metric_notes(settings, study) + rivals.class_notes(study, grid.n_folds)
    return notes + effort_notes(settings, study)
