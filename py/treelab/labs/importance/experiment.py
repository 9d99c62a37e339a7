"""Fit a model, shuffle each predictor, and then check whether one small tree is a ranking."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.forest.pictures import root_columns
from treelab.labs.importance.fits import Fit, fit_of
from treelab.labs.importance.pictures import describe, with_permutation
from treelab.labs.importance.spec import Result, Settings, TreeCheck
from treelab.labs.kit.cache import cached
from treelab.labs.kit.first_look import first_look, fitting
from treelab.labs.kit.model_choice import FEWEST_TREES
from treelab.labs.kit.models import learned
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.forest import RandomForest, RandomForestClassifier
from treelab.models.inspection import Importances, shuffle_columns
from treelab.models.scoring import SCORERS

SHUFFLES = 10
MAX_SCORED = 500


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return both importances, partial dependence and the small tree, the quickest first."""
    study = study_of(settings)
    quick = first_look(settings, study)

    def look() -> Job[Result]:
        assert quick
        result = yield from describe((yield from fit_of(study, quick)), quick)
        return replace(result, is_first_look=True)

    fit = yield from fitting(task, fit_of(study, settings), look if quick else None)
    result = yield from task.run("Moving one predictor", describe(fit, settings))

    task.show(result)
    fits, falls = [fit, fit.before] if fit.before else [fit], []
    scoring = scoring_for(fit, settings, result.is_on_test)
    for each in task.each(fits):
        falls.append((yield from task.run("Shuffling", shuffle(each, result.is_on_test, scoring))))
    result = with_permutation(replace(result, scoring=scoring), settings, fit, *falls)

    task.show(result)
    return replace(result, check=(yield from task.run("Checking the small tree", check_tree(fit))))


def scored_rows(study: Study) -> slice:
    """Return which test rows are shuffled: the first of fresh ones, or else evenly spaced ones."""
    if study.held_out:
        return slice(None, None, -(-len(study.held_out) // MAX_SCORED))
    return slice(MAX_SCORED)


def scoring_for(fit: Fit, settings: Settings, is_on_test: bool) -> str | None:
    """Return the metric's name; None for the model's own, or if AUC would lack a class to rank."""
    study, model, classes = fit.study, fit.model, fit.training.classes
    if classes is None or settings.metric == "accuracy":
        return None
    if is_on_test and study.test:
        y = study.test.y[scored_rows(study)]
    elif isinstance(model, RandomForestClassifier):
        y = fit.training.y[~np.isnan(model.oob_decision_function_[:, 0])]
    else:
        return None
    if len(np.unique(y)) < max(len(classes), 2):
        return None
    return "roc_auc" if len(classes) == 2 else "roc_auc_ovr"


@cached(keep=4)
def shuffle(fit: Fit, is_on_test: bool, scoring: str | None) -> Job[Importances | None]:
    """Return permutation importances on test rows, or else out of bag; None if no row is either."""
    study, model, table = fit.study, fit.model, fit.study.table
    if is_on_test:
        table = (study.held_out or study.sample(1, study.n_test_rows))[scored_rows(study)]
    elif not (isinstance(model, RandomForest) and model.n_oob_rows_):
        return None
    table = fit.extras.added_to(study, table, sample=int(is_on_test))
    X, y = model.encode(table.drop(study.dataset.response)), table[study.dataset.response]
    yield 0.0
    scorer = SCORERS[scoring] if scoring else None
    return (yield from shuffle_columns(model, X, y, SHUFFLES, study.seed, not is_on_test, scorer))


@cached(keep=4)
def check_tree(fit: Fit) -> Job[TreeCheck]:
    """Measure how firm the small tree's root is, and what the predictors that it ignores can do."""
    training, tree = fit.training, fit.tree.nodes_
    size = fit.model.n_estimators if isinstance(fit.model, RandomForest) else FEWEST_TREES
    stumps = fit.study.forest(n_estimators=size, max_features=None, max_depth=1)
    yield from stumps.learn(training)
    root_share = float(np.mean(root_columns(stumps) == tree.column[0]))

    schema, error = training.schema, np.nan
    if unused := sorted(set(range(len(schema.names))) - set(tree.column.tolist())):
        names, levels = zip(*((schema.names[c], schema.levels[c]) for c in unused), strict=True)
        schema = replace(schema, names=names, levels=levels)
        rest = replace(training, schema=schema, X=training.X[:, unused])
        forest = fit.study.forest(n_estimators=size, oob_score=True)
        error = (yield from learned(forest, rest)).oob_errors_[-1]
    baseline_error = fit.tree.losses(tree.value[:1], training.y).mean()
    return TreeCheck(root_share, len(unused), error, baseline_error)
