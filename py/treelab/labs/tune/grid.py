"""Which settings are tried: the cells of the search, and the model in each."""

from dataclasses import replace
from typing import Any

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.prune import collapse_alphas, pruning_path
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.model_choice import n_trees, unfitted_model
from treelab.labs.kit.models import learned
from treelab.labs.kit.rivals import FOLDS
from treelab.labs.kit.study import Study
from treelab.labs.tune.spec import NO_LIMIT, TITLES, Settings, Varied
from treelab.models.growing import TreeModel, columns_to_draw
from treelab.models.tree import DecisionTree

_FOR_TREES: dict[str, tuple[float | None, ...]] = {
    "depth": (1, 2, 3, 4, 5, 6, 8, 10, None),
    "leaf": (1, 2, 5, 10, 20, 50, 100, 200, 500),
}
_FOR_BAGGING = _FOR_TREES | {"size": (1, 2, 5, 10, 20, 50, 100, 200)}
_FOR_BOOSTING = _FOR_TREES | {
    "depth": (1, 2, 3, 4, 6),
    "rate": (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1),
    "size": (1, 2, 5, 10, 20, 50, 100, 200, 500),
}
VALUES = {
    "tree": _FOR_TREES | {"leaves": (1, 2, 3, 4, 6, 8, 12, 20, 30, 50, None)},
    "bagging": _FOR_BAGGING,
    "forest": _FOR_BAGGING | {"m": (1, 2, 3, 4, 6, 8, 12, 20, 50, 100, 300)},
    "boosting": _FOR_BOOSTING,
    "histogram": _FOR_BOOSTING,
}
"""For each kind of model, the settings that it has and the values to try. None is no limit."""

LARGE_FOR_ENSEMBLES, LARGE_FOR_A_TREE = 20_000, 200_000
"""Rows × predictors above which the search makes a smaller effort."""

FOLDS_IF_LARGE = 3


@frozen
class Grid:
    """The cells, numbered along `across` with a row for each value of `up`."""

    across: Varied
    up: Varied | None
    cell: int  # the one that the model picker's keys describe
    n_folds: int
    notes: list[str]

    @property
    def cells(self) -> list[dict[str, Any]]:
        """The picker's keys for each cell."""
        rows = [{self.up.key: value} for value in self.up.values] if self.up else [{}]
        return [{self.across.key: value} | row for row in rows for value in self.across.values]


def as_tuned(settings: Settings) -> Settings:
    """Return the settings of the model on screen. Nothing in it is left to a search of its own."""
    return replace(settings, prune=False)


def grid_of(settings: Settings, study: Study) -> Grid:
    """Return the grid that the settings ask for, or the nearest that suits the model."""
    offered, is_tree = VALUES[settings.model], settings.model == "tree"
    is_large = study.training.X.size > (LARGE_FOR_A_TREE if is_tree else LARGE_FOR_ENSEMBLES)
    keys: list[str] = [settings.vary if settings.vary in offered else "depth"]
    keys += [settings.also] if settings.also in offered and settings.also not in keys else []
    axes = [_varied(key, settings, study, is_large and not is_tree) for key in keys]
    places = [axis.values.index(_value_in_use(axis.key, settings, study)) for axis in axes]
    cell = places[0] + len(axes[0].values) * sum(places[1:])

    asked = dict.fromkeys((settings.vary, settings.also))
    notes = [
        f"This model has no setting “{TITLES[key]}” to vary."
        for key in asked
        if key != "none" and key not in offered
    ]
    if is_tree and settings.prune and settings.leaves is None:
        notes.append("Here a tree is not pruned for you. Vary its leaves to prune it by CV.")
    if is_large:
        fewer = "" if is_tree else ", and tries fewer values"
        notes.append(f"This table is large, so the search has {FOLDS_IF_LARGE} folds{fewer}.")
    up = axes[1] if len(axes) > 1 else None
    return Grid(axes[0], up, cell, FOLDS_IF_LARGE if is_large else FOLDS, notes)


def _varied(key: str, settings: Settings, study: Study, is_coarse: bool) -> Varied:
    """Return the values to try. The usual one, and the one in use, are always among them."""
    n_rows, n_predictors = study.training.X.shape
    unset: dict[str, Any] = {key: getattr(Settings, key)}
    usual = _value_in_use(key, replace(settings, **unset), study)
    most = {"leaf": n_rows / 4, "m": n_predictors, "size": usual if is_coarse else None}.get(key)
    values = [each for each in VALUES[settings.model][key] if not most or (each or 0) <= most]
    values = values[:: 2 if is_coarse else 1] + [n_predictors] * (key == "m")
    values = sorted({*values, usual, _value_in_use(key, settings, study)}, key=_blank_last)
    return Varied(key, TITLES[key], values, [f"{each:g}" if each else NO_LIMIT for each in values])


def _blank_last(value: float | None) -> float:
    return value or np.inf


def _value_in_use(key: str, settings: Settings, study: Study) -> float | None:
    """Return what one of the picker's keys comes to, with the usual value in place of a blank."""
    model = unfitted_model(settings, study)
    return {
        "depth": model.max_depth,
        "leaves": settings.leaves,
        "leaf": model.min_samples_leaf,
        "m": columns_to_draw(vars(model)["max_features"], study.training.X.shape[1]),
        "rate": settings.rate,
        "size": n_trees(settings, study),
    }[key]


def models_of(grid: Grid, settings: Settings, study: Study) -> Job[list[TreeModel]]:
    """Return each cell's unfitted model. A number of leaves becomes the α that prunes to it."""
    models = []
    for cell in grid.cells:
        values = replace(as_tuned(settings), **cell)
        model = unfitted_model(values, study)
        if isinstance(model, DecisionTree) and values.leaves:
            n_leaves, alphas = yield from _pruning_prices(study, model)
            model = replace(model, ccp_alpha=float(alphas[(n_leaves <= values.leaves).argmax()]))
        models.append(model)
    return models


@cached(keep=12)
def _pruning_prices(study: Study, model: DecisionTree) -> Job[tuple[Indices, Floats]]:
    """Return each subtree's leaves, and a `ccp_alpha` in the middle of those that give it."""
    tree = (yield from learned(replace(model), study.training)).nodes_
    cost = model.cost(tree)
    path = pruning_path(tree, cost, collapse_alphas(tree, cost))
    roots = np.sqrt(path.alphas / tree.weight[0])
    above_any_gain = 10 * cost[0] / tree.weight[0]
    return path.n_leaves, np.append(roots[:-1] * roots[1:], above_any_gain)
