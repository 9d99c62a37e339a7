"""The model that the pruning lab shows."""

from treelab.jobs import Job
from treelab.labs.kit.models import NamedModel, at_hand, counted, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of
from treelab.labs.prune import copies, curve_of


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the chosen subtree, of the data or of a resample."""
    study, number = study_of(settings), settings["resample"]
    curve = yield from curve_of(study, settings, number)
    by_hand = int((curve.n_leaves <= settings["leaves"]).argmax())
    step = {"hand": by_hand, "cv": curve.best_index, "1se": curve.one_se_index}[settings["choose"]]
    name = f"Subtree with {counted(curve.n_leaves[step], 'leaf', 'leaves')}"
    return [
        NamedModel(
            f"{name}, resample {number}" if number else name,
            lambda: at_hand(curve.estimator(step)),
            lambda: parts_of(study, copies(study, number) if number else None),
        )
    ]
