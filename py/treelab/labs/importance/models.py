"""The models that the importance lab shows."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.importance import Fit, both_fits
from treelab.labs.kit.models import NamedModel, Part, at_hand, counted, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the forest and the small tree, with any added columns among their predictors."""
    fit, _ = yield from both_fits(study_of(settings), settings, settings["size"])
    name, parts = f"Forest, {counted(settings['size'], 'tree', 'trees')}", partial(_parts, fit)
    return [
        NamedModel(name, partial(at_hand, fit.forest), parts),
        NamedModel("One small tree", partial(at_hand, fit.tree), parts),
    ]


def _parts(fit: Fit) -> list[Part]:
    return [
        replace(part, table=fit.extras.added_to(fit.study, part.table, sample))
        for sample, part in enumerate(parts_of(fit.study))
    ]
