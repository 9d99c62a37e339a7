"""The model that a student picks, which follows them from lab to lab."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from treelab.frozen import frozen
from treelab.jobs import Job, finish
from treelab.labs.kit.cache import cached
from treelab.labs.kit.declarations import choice, flag, number
from treelab.labs.kit.models import NamedModel, learned, parts_of
from treelab.labs.kit.rivals import pruning_curve, tree_to_prune
from treelab.labs.kit.settings import DataSettings, held_out
from treelab.labs.kit.study import Study
from treelab.lessons.numbers import counted
from treelab.models.boosting import GradientBoosting
from treelab.models.forest import RandomForest
from treelab.models.growing import TreeModel, columns_to_draw
from treelab.models.pruning import PruningCurve
from treelab.models.tree import DecisionTree

NAMES: dict[Any, str] = {
    "tree": "One tree",
    "bagging": "Bagging",
    "forest": "Random forest",
    "boosting": "Boosting",
    "histogram": "Histogram boosting",
}

USUAL_TREES, FEWEST_TREES = 100, 20

USUAL_EFFORT = 1_000_000
"""Trees × rows. On larger tables an ensemble has fewer trees than usual, unless it is told."""


def _own(label: str, low: int, high: int, blank: str, about: str) -> int | None:
    """Declare a number whose blank, and whose meaning, depend on the kind of model."""
    return number(label, None, low, high, blank=blank, about=about, reset_by=("model",))


@frozen
class ModelSettings(DataSettings):
    """What `unfitted_model` and `fitted_model` read."""

    holdout: int = held_out(25)
    model: Literal["tree", "bagging", "forest", "boosting", "histogram"] = choice(
        "Model", "forest", NAMES
    )
    size: int | None = _own("Trees", 1, 5000, "usual", "Usually 100, or fewer on a large table")
    depth: int | None = _own("Depth", 1, 20, "usual", "Usually unlimited; 3 for boosting")
    leaf: int | None = _own("Smallest leaf", 1, 500, "usual", "Usually 1 row; 20 with histograms")
    m: int | None = number(
        "Predictors tried, m",
        None,
        1,
        1000,
        blank="usual",
        about="At each split of a forest: usually a third, or for classes the square root",
        reset_by=("model", "data"),
    )
    rate: float = number("Learning rate λ", 0.1, 0.0001, 1, step=0.0001, reset_by=("model",))
    prune: bool = flag(
        "Prune by CV", True, about="Cut one tree back to its lowest CV error", reset_by=("model",)
    )
    leaves: int | None = _own("Leaves", 1, 500, "any", "Prune one tree to at most so many instead")
    criterion: Literal["gini", "entropy"] = choice(
        "Impurity", "gini", {"gini": "Gini", "entropy": "Entropy"}, about="Not for boosting"
    )
    balanced: bool = flag("Balance the classes", about="Weight each class as much as any other")
    voting: Literal["soft", "hard"] = choice(
        "Trees give",
        "soft",
        {"soft": "their shares", "hard": "one vote each"},
        about="How a forest's trees make its probabilities",
        reset_by=("model",),
    )


def n_trees(settings: ModelSettings, study: Study) -> int:
    """Return the size of the chosen ensemble."""
    if settings.size or settings.model == "histogram":
        return settings.size or USUAL_TREES
    return max(min(USUAL_TREES, USUAL_EFFORT // len(study.table)), FEWEST_TREES)


def unfitted_model(settings: ModelSettings, study: Study) -> TreeModel:
    """Return the chosen model. One tree is as it grows, before any pruning."""
    given = {"max_depth": settings.depth, "min_samples_leaf": settings.leaf}
    shared: dict[str, Any] = {name: value for name, value in given.items() if value}
    if study.is_classes and settings.balanced:
        shared["class_weight"] = "balanced"
    size, rate = n_trees(settings, study), settings.rate
    if settings.model == "boosting":
        return study.boosting(n_estimators=size, learning_rate=rate, **shared)
    if settings.model == "histogram":
        return study.histogram_boosting(max_iter=size, learning_rate=rate, **shared)
    if study.is_classes:
        shared["criterion"] = settings.criterion
    if settings.model == "tree":
        return replace(tree_to_prune(study) if is_pruned(settings) else study.tree(), **shared)
    if study.is_classes:
        shared["voting"] = settings.voting
    if settings.model == "bagging":
        shared["max_features"] = None
    elif settings.m:
        shared["max_features"] = min(settings.m, study.training.X.shape[1])
    return study.forest(n_estimators=size, **shared)


def values_in_use(settings: ModelSettings, study: Study) -> dict[str, int | str]:
    """Return what the settings that can be left at "usual" come to, for this model and table."""
    model = unfitted_model(settings, study)
    return {
        "size": n_trees(settings, study),
        "depth": model.max_depth or "unlimited",
        "leaf": int(model.min_samples_leaf),
        "m": columns_to_draw(model.get_params()["max_features"], study.training.X.shape[1]),
    }


def is_pruned(settings: ModelSettings) -> bool:
    """Return whether the chosen model is a tree that is cut back after growing."""
    return settings.model == "tree" and (settings.prune or settings.leaves is not None)


def fitted_model(
    settings: ModelSettings, study: Study, watched: TreeModel | None = None
) -> Job[TreeModel]:
    """Return the chosen model, fitted to the training rows. Its `repr` would fit the same again.

    To draw an ensemble as it grows, pass its `unfitted_model` as `watched`.
    """
    model = watched or unfitted_model(settings, study)
    if not (isinstance(model, DecisionTree) and is_pruned(settings)):
        return (yield from _fitted(study, model))
    return subtree_of((yield from _curve(study, model)), settings.leaves)


def subtree_of(curve: PruningCurve, max_leaves: int | None) -> DecisionTree:
    """Return the largest subtree within so many leaves, or else that with the lowest CV error."""
    if max_leaves is None:
        return curve.best_estimator
    return curve.estimator(int((curve.n_leaves <= max_leaves).argmax()))


def model_for_script(settings: ModelSettings, study: Study) -> TreeModel:
    """Return the chosen model for an `Example`'s values. A pruned tree has its `ccp_alpha`."""
    if is_pruned(settings):
        return finish(fitted_model(settings, study))
    return unfitted_model(settings, study)


def named_model(settings: ModelSettings, study: Study, name: str) -> NamedModel:
    """Return the chosen model as Export offers it, under a name such as `model_name` gives."""
    return NamedModel(name, partial(fitted_model, settings, study), partial(parts_of, study))


@cached(keep=3)
def _fitted(study: Study, model: TreeModel) -> Job[TreeModel]:
    return learned(model, study.training)


@cached(keep=2)
def _curve(study: Study, model: DecisionTree) -> Job[PruningCurve]:
    return pruning_curve(study, model)


def model_name(settings: ModelSettings, model: TreeModel) -> str:
    """Return a fitted model in words, such as "Random forest of 100 trees"."""
    if isinstance(model, DecisionTree):
        return f"One tree of {counted(model.get_n_leaves(), 'leaf', 'leaves')}"
    assert isinstance(model, RandomForest | GradientBoosting)
    return f"{NAMES[settings.model]} of {counted(model.n_estimators_, 'tree')}"


def effort_notes(settings: ModelSettings, study: Study) -> list[str]:
    """Return a sentence if the table's size has made the ensemble smaller than usual."""
    if settings.model == "tree" or settings.size or n_trees(settings, study) == USUAL_TREES:
        return []
    return [
        f"This table is large, so the model has {n_trees(settings, study)} trees and not "
        f"{USUAL_TREES}. Set Trees for more, or choose histogram boosting, which is quicker."
    ]
