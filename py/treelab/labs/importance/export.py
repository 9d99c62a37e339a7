"""What can be taken away: the model and the small tree, and the script that measures them."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job, finish
from treelab.labs.importance.experiment import scored_rows
from treelab.labs.importance.fits import NOISE_VALUES, SMALL_DEPTH, Fit, fit_of
from treelab.labs.importance.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.first_look import first_look
from treelab.labs.kit.models import NamedModel, Part, at_hand, parts_of
from treelab.labs.kit.study import study_of
from treelab.models.forest import RandomForest
from treelab.reference import forest as reference

TEACHES = (reference.random_forest, reference.out_of_bag)


def fit_on_screen(settings: Settings, result: Result) -> Job[Fit]:
    """Return the fit that a result describes, which after Stop may be the first look."""
    study = study_of(settings)
    return fit_of(study, (result.is_first_look and first_look(settings, study)) or settings)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the model and the small tree, with any added columns among their predictors."""
    study, fit = study_of(settings), (yield from fit_on_screen(settings, result))

    def parts() -> list[Part]:
        return [
            replace(part, table=fit.extras.added_to(study, part.table, sample))
            for sample, part in enumerate(parts_of(study))
        ]

    return [
        NamedModel(result.model, partial(at_hand, fit.model), parts),
        NamedModel("One small tree", partial(at_hand, fit.tree), parts),
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study, names, original = study_of(settings), result.names, result.original
    model = finish(fit_on_screen(settings, result)).model
    values = {
        "model": replace(model, oob_score=False) if isinstance(model, RandomForest) else model,
        "tree": study.tree(max_depth=SMALL_DEPTH),
        "seed": settings.seed,
        "test_rows": scored_rows(study) if result.is_on_test else None,
        "scoring": result.scoring,
        "pair": [surface.across.name, surface.up.name] if (surface := result.surface) else None,
        "noise": "" if result.noise is None else names[result.noise],
        "noise_values": NOISE_VALUES[settings.decoy],
        "original": "" if original is None else names[original],
        "copy": "" if original is None else names[-1],
    }
    return Example(data_lines(study, test=True), values)
