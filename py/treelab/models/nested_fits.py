"""Candidates that one fit serves: an ensemble holds every shorter one, and a tree its subtrees."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.engine.predict import find_leaves
from treelab.engine.prune import collapse_alphas
from treelab.models.tree import DecisionTree

LENGTHS = ("n_estimators", "max_iter")
CHOOSE_A_LENGTH = ("cv", "n_iter_no_change", "early_stopping")
"""With one of these settings, an ensemble need not be the start of a longer one."""


@dataclass(frozen=True)
class Family:
    """Candidates that differ only in one setting. Fitting the first is enough for them all."""

    members: list[int]
    values: list[Any] = field(default_factory=list)  # of that setting, if there are several


def families_of(estimator: Any, candidates: list[dict[str, Any]]) -> list[Family]:
    """Return some candidate settings for one of our models, grouped by the fit that they need."""
    groups: dict[Any, list[tuple[Any, int]]] = {}
    settings = estimator.get_params(deep=False)
    for number, params in enumerate(candidates):
        key = _nesting_key(estimator, settings | params)
        if key in params:
            # A grid's candidates share their very values, which need not be hashable.
            others = frozenset((name, id(value)) for name, value in params.items() if name != key)
            groups.setdefault(others, []).append((params[key], number))
        else:
            groups[number] = [(None, number)]
    is_tree = isinstance(estimator, DecisionTree)
    ordered = [sorted(group, reverse=not is_tree) for group in groups.values()]
    return [Family([n for _, n in group], [value for value, _ in group]) for group in ordered]


def _nesting_key(estimator: Any, settings: dict[str, Any]) -> str:
    """Return the setting whose values one fit can serve, if there is one and its value is valid."""
    if isinstance(estimator, DecisionTree):
        alpha = settings["ccp_alpha"]
        is_valid = (
            isinstance(alpha, Real) and not isinstance(alpha, bool) and 0 <= float(alpha) < np.inf
        )
        return "ccp_alpha" if is_valid else ""
    choosers = [settings.get(name) for name in CHOOSE_A_LENGTH]
    if hasattr(estimator, "stages") and all(each is None or each is False for each in choosers):
        for key in LENGTHS:
            length = settings.get(key)
            if isinstance(length, Integral) and not isinstance(length, bool) and int(length) > 0:
                return key
    return ""


def outputs_along(
    model: Any, family: Family, X: Floats, margins: bool
) -> Iterator[tuple[int, Floats]]:
    """Yield each member with its (rows, outputs) for coded rows, or with its raw scores."""
    if len(family.members) == 1:
        yield family.members[0], model.scores(X).T if margins else model.outputs(X)
    elif isinstance(model, DecisionTree):
        yield from zip(family.members, _pruned_outputs(model, X, family.values), strict=True)
    else:
        blocks = (b.swapaxes(1, 2) for b in model.staged_scores(X)) if margins else model.stages(X)
        waiting, n_stages = list(zip(family.members, family.values, strict=True)), 0
        for block in blocks:
            while waiting and waiting[-1][1] <= n_stages + len(block):
                member, length = waiting.pop()
                yield member, block[length - n_stages - 1]
            n_stages += len(block)
        yield from ((member, block[-1]) for member, _ in waiting)  # it ended early


def _pruned_outputs(model: DecisionTree, X: Floats, ccp_alphas: list[float]) -> Iterator[Floats]:
    """Yield a tree's outputs at some rising prices. Each row climbs as the split above it goes."""
    tree = model.nodes_
    parents, nodes = tree.parents(), find_leaves(tree, X)[0]
    parent_alphas = collapse_alphas(tree, model.cost(tree))[parents]
    parent_alphas[tree.roots] = np.inf
    for alpha in ccp_alphas:
        price = min(float(alpha) * float(tree.weight[0]) * (1 + TOLERANCE), sys.float_info.max)
        while (climbs := parent_alphas[nodes] <= price).any():
            nodes = np.where(climbs, parents[nodes], nodes)
        yield tree.value[nodes]
