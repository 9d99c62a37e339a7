"""What can be taken away: the forest and the small tree, and the script that measures them."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.importance.experiment import scored_rows
from treelab.labs.importance.fits import NOISE_VALUES, SMALL_DEPTH, fit_of
from treelab.labs.importance.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, Part, at_hand, counted, parts_of
from treelab.labs.kit.study import study_of
from treelab.reference import forest as reference

TEACHES = (reference.random_forest, reference.out_of_bag)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the forest and the small tree, with any added columns among their predictors."""
    fit = yield from fit_of(study := study_of(settings), settings, result.n_trees)

    def parts() -> list[Part]:
        return [
            replace(part, table=fit.extras.added_to(study, part.table, sample))
            for sample, part in enumerate(parts_of(study))
        ]

    name = f"Forest, {counted(result.n_trees, 'tree', 'trees')}"
    return [
        NamedModel(name, partial(at_hand, fit.forest), parts),
        NamedModel("One small tree", partial(at_hand, fit.tree), parts),
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study, names, original = study_of(settings), result.names, result.original
    values = {
        "forest": study.forest(n_estimators=result.n_trees),
        "tree": study.tree(max_depth=SMALL_DEPTH),
        "seed": settings.seed,
        "test_rows": scored_rows(study) if result.is_on_test else None,
        "noise": "" if result.noise is None else names[result.noise],
        "noise_values": NOISE_VALUES[settings.decoy],
        "original": "" if original is None else names[original],
        "copy": "" if original is None else names[-1],
    }
    return Example(data_lines(study, test=True), values)
