"""What can be taken away: the trees of the gallery, and the script that tallies them all."""

from treelab.jobs import Job
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, parts_of
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of
from treelab.labs.stability.experiment import model_of, row_stride
from treelab.labs.stability.spec import Result, Settings
from treelab.models.tree import DecisionTree
from treelab.reference import splitting, tree

TEACHES = (tree.grow_below, splitting.trials, splitting.winner)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the open tree, then the others in the gallery."""
    yield 1.0
    numbers = dict.fromkeys([select(result.opened, settings), *range(len(result.gallery))])
    return [_named(study_of(settings), settings, number) for number in numbers]


def _named(study: Study, settings: Settings, number: int) -> NamedModel:
    def fit() -> Job[DecisionTree]:
        model = model_of(study, settings)
        grown = yield from model.grow(study.training, study.copies_in(number)[None])
        return model.holding(grown, study.training.schema, study.training.classes)

    return NamedModel(
        f"Tree of resample {number}" if number else "Original tree",
        fit,
        lambda: parts_of(study, study.copies_in(number) if number else None),
    )


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study = study_of(settings)
    values = {
        "is_classes": study.is_classes,
        "tree": model_of(study, settings),
        "resamples": result.resamples,
        "seed": settings.seed,
        "row_stride": row_stride(study),
        "opened": select(result.opened, settings),
    }
    return Example(data_lines(study), values)
