"""The models that the forest lab shows."""

from functools import partial

import numpy as np

from treelab.jobs import Job
from treelab.labs.forest import fitted
from treelab.labs.forest.experiments import forest_of, validate_tree
from treelab.labs.kit.models import NamedModel, at_hand, counted, learned, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import Study, study_of
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return any open tree, the trees averaged so far, and the single trees set beside them."""
    study, size, depth = study_of(settings), settings["size"], settings["depth"]
    forest = yield from fitted(forest_of(study, size, settings["m"], depth), study)
    n_trees, parts = min(settings["trees"], size), partial(parts_of, study)

    def average() -> Job[RandomForest]:
        if n_trees == size:
            return at_hand(forest)
        return learned(forest_of(study, n_trees, settings["m"], depth), study.training)

    kind = "Bagging" if forest.max_features is None else f"Forest, m = {forest.max_features_}"
    opened = [_member(study, forest, min(settings["tree"], size))] * (settings["look"] == "tree")
    return [
        *opened,
        NamedModel(f"{kind}, {counted(n_trees, 'tree', 'trees')}", average, parts),
        NamedModel("One tree, unpruned", partial(_single, study, depth, is_pruned=False), parts),
        NamedModel("One tree, pruned", partial(_single, study, depth, is_pruned=True), parts),
    ]


def _member(study: Study, forest: RandomForest, number: int) -> NamedModel:
    """Return one tree, counted from 1, with its bag."""
    return NamedModel(
        f"Tree {number}",
        lambda: at_hand(forest.estimator(number - 1)),
        lambda: parts_of(study, forest.bag_counts(np.array([number - 1]))[0]),
    )


def _single(study: Study, depth: int | None, is_pruned: bool) -> Job[DecisionTree]:
    curve = yield from validate_tree(study, depth)
    return curve.estimator(curve.best_index if is_pruned else 0)
