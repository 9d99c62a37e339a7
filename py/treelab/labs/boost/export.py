"""What can be taken away: the models on screen, and the script that scores the round."""

from copy import copy
from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.boost.experiment import class_number, fit_rivals
from treelab.labs.boost.runs import BoostingParams, params_of, pinned_params, run_of
from treelab.labs.boost.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, counted, parts_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of
from treelab.models.boosting import GradientBoosting
from treelab.reference import boosting

TEACHES = (boosting.boost, boosting.boost_two_classes, boosting.newton_step)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return boosting up to the round on screen, that round's tree, any rivals, and the pins."""
    study, present, shown = study_of(settings), params_of(settings), _round(settings, result)
    parts, number = partial(parts_of, study), class_number(study, settings)

    def after(name: str, params: BoostingParams, n_rounds: int) -> NamedModel:
        name = f"{name} after {counted(n_rounds, 'round', 'rounds')}"
        return NamedModel(name, partial(_stopped, study, params, n_rounds), parts)

    model = yield from _stopped(study, present, shown)
    whose = f" for {result.tree_for}" if len(model.init_score_) > 1 else ""
    step = partial(at_hand, model.estimator(shown - 1, number))
    found = [
        after("Boosting", present, shown),
        NamedModel(f"Tree {shown}{whose}, of residuals", step, parts),
    ]
    if result.rivals:
        if shown != result.curves.best:
            found.append(after("Boosting", present, result.curves.best))
        rivals = yield from fit_rivals(study)
        for name, rival in zip(("Pruned tree", result.rivals.line_name), rivals, strict=True):
            found.append(NamedModel(name, partial(at_hand, rival), parts))
    for pin, params in zip(result.pins, pinned_params(settings, study).values(), strict=True):
        if pin.curve:  # at the orange line, or where the curve ends short of it
            found.append(after(f"Pinned {pin.label},", params, min(shown, int(pin.curve.x[-1]))))
    return found


def _round(settings: Settings, result: Result) -> int:
    return int(result.curves.x[select(result.shown, settings)])


def _stopped(study: Study, params: BoostingParams, n_rounds: int) -> Job[GradientBoosting]:
    """Return a model that predicts with its first rounds."""
    run = run_of(study, params)
    yield from run.advance(up_to=n_rounds)
    model = copy(run.model)
    model.n_estimators_ = n_rounds
    return model


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study, params = study_of(settings), params_of(settings)
    if not result.curves.compared.is_whole:
        params = replace(params, rounds=int(result.curves.x[-1]))
    values = {
        "model": params.model(study),
        "round_asked": settings.round and _round(settings, result),
        "class_number": class_number(study, settings),
    }
    return Example(data_lines(study, test=True), values)
