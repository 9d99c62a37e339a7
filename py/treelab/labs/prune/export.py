"""What can be taken away: the subtree on screen, and the script that finds it."""

from treelab.jobs import Job
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import study_of
from treelab.labs.prune.experiment import model_of, validate
from treelab.labs.prune.spec import Result, Settings
from treelab.lessons.numbers import counted
from treelab.reference import pruning

TEACHES = (
    pruning.pruning_path,
    pruning.weakest_link,
    pruning.weakest_below,
    pruning.prune,
    pruning.best_below,
)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the chosen subtree, of the data or of a resample."""
    study = study_of(settings)
    number = settings.resample
    step = select(result.path.chosen, settings)
    curve = yield from validate(study, model_of(study, settings), settings.folds, number)
    name = f"Subtree with {counted(curve.n_leaves[step], 'leaf', 'leaves')}"
    return [
        NamedModel(
            f"{name}, resample {number}" if number else name,
            lambda: at_hand(curve.estimator(step)),
            lambda: parts_of(study, study.copies_in(number) if number else None),
        )
    ]


def example(settings: Settings, _: Result) -> Example:
    """Return what example.py is given."""
    study = study_of(settings)
    values = {
        "model": model_of(study, settings),
        "folds": settings.folds,
        "seed": settings.seed,
        "resample": settings.resample,
        "choose": settings.choose,
        "leaves": settings.leaves,
    }
    return Example(data_lines(study), values)
