"""Candidates that one fit serves: an ensemble holds every shorter one, and a tree its subtrees."""

from collections.abc import Iterator
from dataclasses import field
from numbers import Integral, Real
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.engine.predict import find_leaves
from treelab.engine.prune import collapse_alphas
from treelab.frozen import frozen
from treelab.models.tree import DecisionTree

ROWS_AT_A_TIME = 2000
"""So many rows are predicted between two pauses."""

Outputs = Iterator[tuple[int, Floats] | None]
"""Each member of a family with its (rows, outputs); and None wherever the work can pause."""


@frozen
class Family:
    """Candidates that differ in one setting, from the largest model down. It alone is fitted."""

    members: list[int]
    key: str = ""  # the setting
    values: list[float] = field(default_factory=list)


def families_of(estimator: Any, candidates: list[dict[str, Any]]) -> list[Family]:
    """Return some candidate settings for one of our models, grouped by the fit that they need."""
    groups: dict[tuple[str, Any], dict[int, float]] = {}
    settings = estimator.get_params(deep=False)
    for number, params in enumerate(candidates):
        keys = [key for key in _nesting_keys(estimator, settings | params) if key in params]
        if not keys:
            groups["", number] = {number: 0}
            continue
        key, value = keys[0], params[keys[0]]
        # A grid's candidates share their very values, which need not be hashable.
        others = frozenset((name, id(each)) for name, each in params.items() if name != key)
        groups.setdefault((key, others), {})[number] = np.inf if value is None else float(value)
    families = []
    for (key, _), values in groups.items():
        members = sorted(values, key=values.__getitem__, reverse=key != "ccp_alpha")
        families.append(Family(members, key, [values[member] for member in members]))
    return families


def _nesting_keys(estimator: Any, settings: dict[str, Any]) -> Iterator[str]:
    """Yield the settings that have a valid value, which a larger model's fit could serve."""
    if isinstance(estimator, DecisionTree):
        alpha, depth = settings["ccp_alpha"], settings["max_depth"]
        if not _is_at_least(alpha, 0, Real):
            return
        yield "ccp_alpha"
        # Pruning and a budget of leaves both look at what lies deeper.
        is_plain = alpha == 0 and settings.get("prune_by", "impurity") == "impurity"
        is_valid = depth is None or _is_at_least(depth, 1, Integral)
        if is_valid and is_plain and settings["max_leaf_nodes"] is None:
            yield "max_depth"
    elif hasattr(estimator, "stages") and settings.get("cv") is None:  # `cv` picks its own length
        for key in ("n_estimators", "max_iter"):
            if _is_at_least(settings.get(key), 1, Integral):
                yield key


def _is_at_least(value: Any, least: int, kind: Any) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and least <= value < np.inf


def outputs_along(model: Any, family: Family, X: Floats, margins: bool) -> Outputs:
    """Yield every member's outputs for coded rows; with `margins`, its scores in their place."""
    if len(family.members) == 1:
        parts = []
        for start in range(0, len(X), ROWS_AT_A_TIME):
            rows = X[start : start + ROWS_AT_A_TIME]
            parts.append(model.scores(rows).T if margins else model.outputs(rows))
            yield None
        yield family.members[0], np.concatenate(parts)
    elif isinstance(model, DecisionTree):
        yield from _subtree_outputs(model, family, X)
    else:
        yield from _staged_outputs(model, family, X, margins)


def _staged_outputs(model: Any, family: Family, X: Floats, margins: bool) -> Outputs:
    waiting, n_stages = list(zip(family.members, family.values, strict=True)), 0
    for block in model.staged_scores(X) if margins else model.stages(X):
        stages = block.swapaxes(1, 2) if margins else block
        while waiting and waiting[-1][1] <= n_stages + len(stages):
            member, length = waiting.pop()
            yield member, stages[int(length) - n_stages - 1]
        n_stages += len(stages)
        yield None
    yield from ((member, stages[-1]) for member, _ in waiting)  # it stopped early, as would these


def _subtree_outputs(model: DecisionTree, family: Family, X: Floats) -> Outputs:
    """As the tree is cut back, each row climbs from its leaf to the node that becomes one."""
    tree = model.nodes_
    parents, nodes = tree.parents(), find_leaves(tree, X)[0]
    if family.key == "ccp_alpha":
        alphas = collapse_alphas(tree, model.cost(tree))[parents]
        gone = (alphas <= each * tree.weight[0] * (1 + TOLERANCE) for each in family.values)
    else:
        depths = tree.depths()
        gone = (depths > each for each in family.values)
    for member, is_gone in zip(family.members, gone, strict=True):
        is_gone[tree.roots] = False
        while (climbs := is_gone[nodes]).any():
            nodes = np.where(climbs, parents[nodes], nodes)
        yield member, tree.value[nodes]
