"""Grow a forest, shuffle each predictor, and then check whether one small tree is a ranking."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.forest.pictures import root_columns
from treelab.labs.importance.fits import Fit, fit_of
from treelab.labs.importance.pictures import describe, with_permutation
from treelab.labs.importance.spec import Result, Settings, TreeCheck
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.inspection import Importances, shuffle_columns

SHUFFLES = 10
MAX_SCORED = 500

PREVIEW_TREES = 10
PREVIEW_CELLS = 4000
"""A table with more cells, or with categories, is shown with a few trees while the rest grow."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return both importances, partial dependence and the small tree, the quickest first."""
    study = study_of(settings)

    def preview() -> Job[Result]:
        return (yield from describe((yield from fit_of(study, settings, PREVIEW_TREES)), settings))

    is_slow = study.training.X.size > PREVIEW_CELLS or study.training.predictors.has_categories
    if is_slow and settings.size > PREVIEW_TREES:
        task.follow(lambda: None if task.result else preview())
    fit = yield from task.run("Growing the forest", fit_of(study, settings, settings.size))
    task.follow(lambda: None)
    result = yield from task.run("Moving one predictor", describe(fit, settings))

    task.show(result)
    fits, falls = [fit, fit.before] if fit.before else [fit], []
    for each in task.each(fits):
        falls.append((yield from task.run("Shuffling", shuffle(each, result.is_on_test))))
    result = with_permutation(result, fit, *falls)

    task.show(result)
    return replace(result, check=(yield from task.run("Checking the small tree", check_tree(fit))))


def scored_rows(study: Study) -> slice:
    """Return which test rows are shuffled: the first of fresh ones, or else evenly spaced ones."""
    if study.held_out:
        return slice(None, None, -(-len(study.held_out) // MAX_SCORED))
    return slice(MAX_SCORED)


@cached(keep=4)
def shuffle(fit: Fit, is_on_test: bool) -> Job[Importances | None]:
    """Return permutation importances on test rows, or else out of bag; None if no row is."""
    study, forest, table = fit.study, fit.forest, fit.study.table
    if is_on_test:
        table = (study.held_out or study.sample(1, study.n_test_rows))[scored_rows(study)]
    elif not forest.n_oob_rows_:
        return None
    table = fit.extras.added_to(study, table, sample=int(is_on_test))
    X, y = forest.encode(table.drop(study.dataset.response)), table[study.dataset.response]
    return (yield from shuffle_columns(forest, X, y, SHUFFLES, study.seed, oob=not is_on_test))


@cached(keep=4)
def check_tree(fit: Fit) -> Job[TreeCheck]:
    """Measure how firm the small tree's root is, and what the predictors that it ignores can do."""
    training, tree = fit.training, fit.tree.nodes_
    stumps = replace(fit.forest, max_features=None, max_depth=1, oob_score=False)
    yield from stumps.learn(training)
    root_share = float(np.mean(root_columns(stumps) == tree.column[0]))

    schema, error = training.schema, np.nan
    if unused := sorted(set(range(len(schema.names))) - set(tree.column.tolist())):
        names, levels = zip(*((schema.names[c], schema.levels[c]) for c in unused), strict=True)
        schema = replace(schema, names=names, levels=levels)
        rest = replace(training, schema=schema, X=training.X[:, unused])
        error = (yield from learned(replace(fit.forest), rest)).oob_errors_[-1]
    baseline_error = fit.tree.losses(tree.value[:1], training.y).mean()
    return TreeCheck(root_share, len(unused), error, baseline_error)
