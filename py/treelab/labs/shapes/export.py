"""What can be taken away: the three fits that are drawn, and the script that compares them."""

from functools import partial

from treelab.jobs import Job
from treelab.labs.kit.examples import Example
from treelab.labs.kit.models import NamedModel, as_table, at_hand, numbered
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import study_of
from treelab.labs.shapes.fitting import RotatedStudy
from treelab.labs.shapes.spec import Result, Settings
from treelab.reference import forest, tree

TEACHES = (tree.predict, forest.bagging, forest.predict_forest)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the three fits to the training set that is drawn."""
    data = RotatedStudy(study := study_of(settings), settings.angle)
    training = data.training_set(result.shown)
    parts = partial(numbered, training=as_table(study, training), test=as_table(study, data.test))
    fits = yield from data.fit(result.shown, settings.trees)
    return [
        NamedModel(f"{name}, training set {result.shown}", partial(at_hand, model), parts)
        for name, model in zip(("Pruned tree", "Linear regression", "Bagging"), fits, strict=True)
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    values = {key: getattr(settings, key) for key in ("data", "noise", "seed")}
    values["angle"] = settings.angle if result.can_turn else 0
    slanted = result.slanted
    values["tilt"] = slanted.cuts[select(slanted.chosen, settings)].tilt if slanted else None
    n_sets = sum(n == k for k, n in enumerate(result.sets, 1))  # after Stop, `shown` may lie beyond
    counts = {"rows": len(result.scene.points.x), "sets": n_sets, "shown": result.shown}
    bagging = study_of(settings).forest(n_estimators=settings.trees, max_features=None)
    return Example([], values | counts | {"bagging": bagging})
