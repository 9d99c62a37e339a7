"""The models that the impurity lab shows."""

from functools import partial

from treelab.jobs import Job
from treelab.labs.impurity import MEASURES, grown
from treelab.labs.kit.models import NamedModel, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of

NAMES = {"misclassification": "Error rate tree", "gini": "Gini tree", "entropy": "Entropy tree"}


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the tree grown under each measure. The two splits of a node are not models."""
    yield 0.0
    if settings["show"] == "splits":
        return []
    study, depth = study_of(settings), settings["depth"]
    return [
        NamedModel(NAMES[measure], partial(grown, study, measure, depth), partial(parts_of, study))
        for measure in MEASURES
    ]
