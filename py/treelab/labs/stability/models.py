"""The models that the stability lab shows."""

from treelab.jobs import Job
from treelab.labs.kit.models import NamedModel, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import Study, study_of
from treelab.labs.stability import model_of, opened_resample
from treelab.labs.stability.experiment import grow_resamples
from treelab.labs.stability.pictures import GALLERY
from treelab.models.tree import DecisionTree


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the open tree, then the original and the others in the gallery."""
    yield 0.0
    study, in_gallery = study_of(settings), range(min(settings["resamples"], GALLERY) + 1)
    numbers = dict.fromkeys([opened_resample(settings), *in_gallery])
    return [_tree_of(study, settings, number) for number in numbers]


def _tree_of(study: Study, settings: Settings, number: int) -> NamedModel:
    def fit() -> Job[DecisionTree]:
        model = model_of(study, settings)
        (tree,) = yield from grow_resamples(study, model, number, number)
        return model.holding(tree, study.training.schema, study.training.classes)

    return NamedModel(
        f"Tree of resample {number}" if number else "Original tree",
        fit,
        lambda: parts_of(study, study.table.resample(number, study.seed) if number else None),
    )
