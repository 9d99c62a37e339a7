"""What can be taken away: the models on screen, and the script that scores the forest."""

from functools import partial

from treelab.jobs import Job
from treelab.labs.forest.experiment import forest_of, grow
from treelab.labs.forest.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.rivals import pruning_curve
from treelab.labs.kit.selectors import select
from treelab.labs.kit.study import Study, study_of
from treelab.lessons.numbers import counted
from treelab.models.tree import DecisionTree
from treelab.reference import forest as reference

TEACHES = (
    reference.bagging,
    reference.random_forest,
    reference.predict_forest,
    reference.out_of_bag,
)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return any open tree, the trees averaged so far, the single trees, and the pinned forests."""
    study, n_trees, depth = study_of(settings), select(result.last, settings) + 1, settings.depth
    parts = partial(parts_of, study)

    def averaged(m: int, prefix: str = "") -> NamedModel:
        forest = forest_of(study, n_trees, m, depth)
        kind = "Bagging" if forest.max_features is None else f"Forest, m = {m}"
        name = f"{prefix}{kind}, {counted(n_trees, 'tree')}"
        return NamedModel(name, partial(grow, study, forest), parts)

    found = [averaged(result.m)]
    if result.single:
        found.append(NamedModel("One tree, unpruned", partial(_single, study, depth, False), parts))
        found.append(NamedModel("One tree, pruned", partial(_single, study, depth, True), parts))
    found += [averaged(m, "Pinned: ") for m in _pinned_m(result)]
    if not (opened := result.opened):
        return found
    grown = yield from grow(study, forest_of(study, len(result.alone), settings.m, depth))
    member = partial(at_hand, grown.estimator(opened.number))
    return [NamedModel(f"Tree {opened.number + 1}", member, partial(parts, opened.counts)), *found]


def _pinned_m(result: Result) -> list[int]:
    return list(dict.fromkeys(pin.m for pin in result.pins if pin.errors is not None))


def _single(study: Study, depth: int | None, is_pruned: bool) -> Job[DecisionTree]:
    curve = yield from pruning_curve(study, study.tree(max_depth=depth))
    return curve.estimator(curve.best_index if is_pruned else 0)


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study, n_trees = study_of(settings), select(result.last, settings) + 1
    values = {
        "is_classes": study.is_classes,
        "forest": forest_of(study, n_trees, settings.m, settings.depth),
        "opened": result.opened.number + 1 if result.opened else 0,
        "values_of_m": [result.m, *_pinned_m(result)],
    }
    return Example(data_lines(study, test=True), values)
