"""What can be taken away: the models on screen, and the script that scores the round."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.boost.experiment import class_number, fit_rivals
from treelab.labs.boost.params import Boosted, BoostingParams, params_of, pinned_params
from treelab.labs.boost.runs import run_of
from treelab.labs.boost.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of
from treelab.lessons.numbers import counted
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.estimator import Estimator
from treelab.reference import adaboost, boosting, histogram_boosting

TEACHES = (
    boosting.boost,
    boosting.boost_two_classes,
    boosting.newton_step,
    adaboost.adaboost,
    adaboost.predict_adaboost,
    histogram_boosting.binned,
    histogram_boosting.newton_tree,
)

NAMES = {"gradient": "Boosting", "adaboost": "AdaBoost", "histogram": "Histogram boosting"}


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return boosting up to the round on screen, that round's tree, any rivals, and the pins."""
    study, shown = study_of(settings), _round(settings, result)
    present, kind = params_of(settings, study), NAMES[result.method]
    parts, number = partial(parts_of, study), class_number(study, settings)

    def after(name: str, params: BoostingParams, n_rounds: int) -> NamedModel:
        name = f"{name} after {counted(n_rounds, 'round')}"
        return NamedModel(name, partial(_stopped, study, params, n_rounds), parts)

    model = yield from _stopped(study, present, shown)
    tree: Estimator
    if isinstance(model, AdaBoostClassifier):
        name, tree = f"Tree {shown}, of weighted rows", model.estimators_[-1]
    else:
        whose = f" for {result.tree_for}" if len(model.init_score_) > 1 else ""
        name, tree = f"Tree {shown}{whose}, of residuals", model.estimator(shown - 1, number)
    found = [after(kind, present, shown), NamedModel(name, partial(at_hand, tree), parts)]
    if result.versus_exact:
        found.append(after("Exact boosting", present.exact(), result.versus_exact.round))
    if result.rivals:
        if shown != result.curves.best:
            found.append(after(kind, present, result.curves.best))
        rivals = yield from fit_rivals(study)
        for name, rival in zip(("Pruned tree", result.rivals.line_name), rivals, strict=True):
            found.append(NamedModel(name, partial(at_hand, rival), parts))
    for pin, params in zip(result.pins, pinned_params(settings, study).values(), strict=True):
        if pin.curve:  # at the orange line, or where the curve ends short of it
            found.append(after(f"Pinned {pin.label},", params, min(shown, int(pin.curve.x[-1]))))
    return found


def _round(settings: Settings, result: Result) -> int:
    return int(result.curves.x[select(result.shown, settings)])


def _stopped(study: Study, params: BoostingParams, n_rounds: int) -> Job[Boosted]:
    return run_of(study, params).model_after(n_rounds)


def example(settings: Settings, result: Result) -> Example:
    """Return the script for what is on screen, and what it is given."""
    study = study_of(settings)
    params, followed = params_of(settings, study), {"class_number": class_number(study, settings)}
    up_to_shown = replace(params, rounds=_round(settings, result), folds=None)
    shown, lines = {"model": up_to_shown.model(study)}, data_lines(study, test=True)
    if result.effects:
        return Example(data_lines(study), shown | followed, "example_stumps.py")
    if result.method == "adaboost":
        return Example(lines, shown, "example_adaboost.py")
    if result.method == "histogram":
        exact = {"exact": up_to_shown.exact().model(study)}
        return Example(lines, shown | exact | followed, "example_histogram.py")
    if not result.curves.compared.is_whole:
        params = replace(params, rounds=int(result.curves.x[-1]))
    round_asked = settings.round and _round(settings, result)
    return Example(lines, {"model": params.model(study), "round_asked": round_asked, **followed})
