"""What can be taken away: the chosen model and the winner, with no test rows until `commit`."""

from dataclasses import replace
from functools import partial
from typing import Any

from treelab.jobs import Job, finish
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.metrics import metric_of
from treelab.labs.kit.model_choice import NAMES, fitted_model
from treelab.labs.kit.models import NamedModel, Part, learned, parts_of
from treelab.labs.kit.study import Study, study_of
from treelab.labs.tune import resampling
from treelab.labs.tune.facts import cell_name
from treelab.labs.tune.grid import as_tuned, grid_of, models_of
from treelab.labs.tune.search import Candidates
from treelab.labs.tune.spec import Result, Settings
from treelab.labs.tune.stopping import trees_by_rule
from treelab.reference import cross_validation

TEACHES = (cross_validation.cross_validate, cross_validation.lowest_error)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the chosen model and then the winner; or the two trees of `show=stopping`."""
    yield 1.0
    study = study_of(settings)

    def parts() -> list[Part]:
        return [part for part in parts_of(study) if part.role != "test" or result.tested]

    if stopping := result.stopping:
        return [
            NamedModel(name, partial(learned, trees.models[stopping.at], study.training), parts)
            for name, trees in trees_by_rule(study, stopping.prices).items()
        ]
    cells = grid_of(settings, study).cells
    return [
        NamedModel(
            f"{NAMES[settings.model]}, {cell_name(result, cell)}",
            partial(fitted_model, replace(as_tuned(settings), **cells[cell]), study),
            parts,
        )
        for cell in dict.fromkeys((result.cell, result.errors.winner))
        if cell is not None
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what the script for the present `show` is given."""
    study = study_of(settings)
    metric = metric_of(settings, study)
    scoring = {
        "scoring": metric.scoring,
        "perfect": metric.perfect_score,
        "folds": result.n_folds,
        "seed": settings.seed,
    }
    if stopping := result.stopping:
        stopped, pruned = (
            trees.models[stopping.at] for trees in trees_by_rule(study, stopping.prices).values()
        )
        trees = {"stopped": stopped, "pruned": pruned}
        return Example(data_lines(study), trees | scoring, "example_stopping.py")

    candidates = Candidates.of(finish(models_of(grid_of(settings, study), settings, study)))
    model = candidates.models[result.cell]
    if parts := result.decomposition:
        width = len(result.across.values)
        row = Candidates.of(candidates.models[result.cell // width * width :][:width])
        lines = [*_sample_lines(study, parts.n_samples), _truth_line(study), *_listed(row)]
        return Example(lines, {"model": model}, "example_bias.py")
    values = {"model": model} | scoring
    if result.repeats:
        lines = [*_sample_lines(study, len(result.repeats.cv)), *_listed(candidates)]
        return Example(lines, values, "example_repeats.py")
    lines = data_lines(study, test=bool(result.tested))
    lines += [] if result.tested else ["X_test = y_test = None  # sealed until you commit"]
    return Example(lines + _listed(candidates), values)


def _listed(candidates: Candidates) -> list[str]:
    lines = [f"    {each!r}," for each in candidates.differences]
    return ["candidates: list[dict[str, float | None]] = [", *lines, "]"]


def _truth_line(study: Study) -> str:
    """Return code that defines the `truth` at the first sample's unseen rows."""
    if study.is_classes:
        probabilities = study.truth(resampling.other_sample(study, 0)[1].X)[:, -1]
        return f"truth = {probabilities.round(9).tolist()}  # the chance of the second class"
    rows = f"n_rows={resampling.UNSEEN_ROWS}, sample={resampling.FIRST_FREE_SAMPLE + 1}"
    return f"truth = load_dataset(**recipe | {{'noise': 0}}, {rows})[response]"


def _sample_lines(study: Study, n_samples: int) -> list[str]:
    """Return code that defines `samples` as `other_sample` makes them, and the `response`."""
    ending = f"response = {study.dataset.response!r}"
    if not study.simulation:
        split = f"table.split({resampling.UNSEEN_SHARE}, seed={study.seed} + k)"
        return [*data_lines(study)[:-1], f"samples = [{split} for k in range({n_samples})]", ending]
    recipe: dict[str, Any] = {"name": study.name, "noise": study.noise, "seed": study.seed}
    first = resampling.FIRST_FREE_SAMPLE
    return [
        f"recipe = {recipe!r}",
        "samples = [",
        f"    (load_dataset(**recipe, n_rows={len(study.table)}, sample=k),",
        f"     load_dataset(**recipe, n_rows={resampling.UNSEEN_ROWS}, sample=k + 1))",
        f"    for k in range({first}, {first + 2 * n_samples}, 2)",
        "]",
        ending,
    ]
