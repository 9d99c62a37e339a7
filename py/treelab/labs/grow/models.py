"""The model that the growing lab shows."""

from treelab.jobs import Job
from treelab.labs.grow import grown, model_of
from treelab.labs.grow.moves import Moves
from treelab.labs.kit.edits import edited_study
from treelab.labs.kit.models import NamedModel, at_hand, counted, parts_of
from treelab.labs.kit.protocol import Settings


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the tree after the splits made so far, by hand or greedily."""
    study = edited_study(settings)
    if not len(study.table):
        return []
    training, model = study.training, model_of(study, settings)
    moves = Moves(settings, training.schema)
    growth = yield from grown(study, model, moves.cuts)
    n_splits = moves.splits_to_show(settings["splits"], growth)
    model.holding(growth.stage(n_splits)[0], training.schema, training.classes)
    name = f"Tree after {counted(n_splits, 'split', 'splits')}"
    return [NamedModel(name, lambda: at_hand(model), lambda: parts_of(study))]
