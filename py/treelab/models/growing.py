"""The settings that all tree models share, and how they become the engine's inputs."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.checks import check_choice, check_number, check_whole
from treelab.engine.absolute_error import AbsoluteError
from treelab.engine.class_impurity import ClassImpurity, Entropy, Gini, Misclassification
from treelab.engine.criterion import Criterion
from treelab.engine.inputs import Limits
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.models.estimator import Estimator, Training

NUMERIC_CRITERIA: dict[str, Criterion] = {
    "squared_error": SquaredError(),
    "absolute_error": AbsoluteError(),
}
CLASS_CRITERIA: dict[str, type[ClassImpurity]] = {
    "gini": Gini,
    "entropy": Entropy,
    "misclassification": Misclassification,
}

MEMORY_FOR_TREES = 1.2e9 if sys.platform == "emscripten" else math.inf
"""Bytes that stored trees may take. A browser's whole Python has 2 to 4 GB at the very most."""


def criterion_named(name: str, training: Training) -> Criterion:
    """Return the engine's criterion of this name, which must suit the response."""
    if training.classes is None:
        return NUMERIC_CRITERIA[check_choice("criterion", name, NUMERIC_CRITERIA)]
    return CLASS_CRITERIA[check_choice("criterion", name, CLASS_CRITERIA)](len(training.classes))


@dataclass(kw_only=True, eq=False, repr=False)
class TreeModel(Estimator):
    """A model made of trees. A size given as a fraction is a share of the training rows."""

    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    random_state: Any = 0

    def limits(self, n_rows: int) -> Limits:
        """Return the checked stopping rules for a training set of this size."""

        def optional(name: str, least: int) -> int | None:
            value = getattr(self, name)
            return None if value is None else check_whole(name, value, least)

        def size(name: str, least: int) -> int:
            value = getattr(self, name)
            if isinstance(value, float) and 0 < value < 1:
                return max(least, math.ceil(value * n_rows))
            return min(check_whole(name, value, least), n_rows + 1)

        return Limits(
            optional("max_depth", 1),
            size("min_samples_split", 2),
            size("min_samples_leaf", 1),
            optional("max_leaf_nodes", 2),
            check_number("min_impurity_decrease", self.min_impurity_decrease, 0),
        )

    def _importances(self, batches: Iterable[Trees]) -> Floats:
        """Return each predictor's share of all the impurity that these trees remove."""
        totals = np.zeros(self.n_features_in_)
        for trees in batches:
            totals += importance_totals(trees, len(totals))
        return totals / (totals.sum() or 1)


def importance_totals(trees: Trees, n_columns: int) -> Floats:
    """Return the impurity, summed over rows, that the splits on each predictor remove."""
    splits = trees.is_split
    return np.bincount(trees.column[splits], trees.gains()[splits], n_columns).astype(np.float64)


def columns_to_draw(max_features: Any, n_columns: int) -> int:
    """Return how many predictors each split may choose from."""
    if max_features is None:
        return n_columns
    if isinstance(max_features, str):
        rules = {
            "third": n_columns // 3,
            "sqrt": math.isqrt(n_columns),
            "log2": n_columns.bit_length() - 1,
        }
        return max(1, rules[check_choice("max_features", max_features, rules)])
    if isinstance(max_features, float):
        return max(1, int(check_number("max_features", max_features, 0, 1, above=True) * n_columns))
    return check_whole("max_features", max_features, 1, n_columns)


def check_memory(
    n_estimators: int, trees_each: int, n_rows: float, outputs: int, limits: Limits
) -> None:
    """Refuse a model whose trees, each on this many different rows, might not fit in memory."""
    max_leaves = min(
        n_rows / limits.min_samples_leaf,
        limits.max_leaf_nodes or math.inf,
        2.0 ** min(limits.max_depth or 64, 64),
    )
    bytes_each = trees_each * 2 * max(max_leaves, 1) * (51 + 8 * outputs)
    if n_estimators * bytes_each > MEMORY_FOR_TREES:
        raise InputError(
            f"n_estimators={n_estimators} could need {n_estimators * bytes_each / 1e9:.1f} GB of "
            f"memory, more than a browser can give. At most {int(MEMORY_FOR_TREES / bytes_each)} "
            "would fit; or make the trees smaller with min_samples_leaf or max_depth."
        )
