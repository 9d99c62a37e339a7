"""The settings that all tree models share, and how they become the engine's inputs."""

import math
import sys
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Counts, Floats, Indices, Keys
from treelab.checks import check_choice, check_number, check_whole, is_fraction
from treelab.engine.absolute_error import AbsoluteError
from treelab.engine.class_impurity import ClassImpurity, Entropy, Gini, Misclassification
from treelab.engine.criterion import Criterion
from treelab.engine.draws import Draws
from treelab.engine.inputs import TOLERANCE, Limits, Samples
from treelab.engine.prune import collapse_alphas
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Stop, Trees
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.models.estimator import Estimator
from treelab.models.training import Training
from treelab.models.weights import class_weights

NUMERIC_CRITERIA: dict[str, Criterion] = {
    "squared_error": SquaredError(),
    "absolute_error": AbsoluteError(),
}
CLASS_CRITERIA: dict[str, type[ClassImpurity]] = {
    "gini": Gini,
    "entropy": Entropy,
    "misclassification": Misclassification,
}
CRITERION_ALIASES = {"friedman_mse": "squared_error", "log_loss": "entropy"}
"""scikit-learn's other names for criteria that grow the same trees."""

MEMORY_FOR_TREES = 1.2e9 if sys.platform == "emscripten" else math.inf
"""Bytes that stored trees may take. A browser's whole Python has 2 to 4 GB at the very most."""


def criterion_named(name: str, training: Training) -> Criterion:
    """Return the engine's criterion of this name, which must suit the response."""
    names = list(NUMERIC_CRITERIA if training.classes is None else CLASS_CRITERIA)
    aliases = [alias for alias, meaning in CRITERION_ALIASES.items() if meaning in names]
    name = CRITERION_ALIASES.get(check_choice("criterion", name, names + aliases), name)
    if training.classes is None:
        return NUMERIC_CRITERIA[name]
    return CLASS_CRITERIA[name](len(training.classes))


@dataclass(kw_only=True, eq=False, repr=False)
class TreeModel(Estimator):
    """A model made of trees. A size given as a fraction is a share of the training rows."""

    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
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
            if not is_fraction(value):
                return min(check_whole(name, value, least), n_rows + 1)
            # As a share of the rows, 1.0 can be a node to split but not a leaf beside another.
            if 0 < value < 1 or (value == 1 and name == "min_samples_split"):
                return max(least, math.ceil(value * n_rows))
            raise InputError(
                f"{name} must be a whole number of at least {least}, or a share of the rows "
                f"between 0 and 1, not {value!r}."
            )

        return Limits(
            optional("max_depth", 1),
            size("min_samples_split", 2),
            size("min_samples_leaf", 1),
            optional("max_leaf_nodes", 2),
            check_number("min_impurity_decrease", self.min_impurity_decrease, 0),
            check_number("min_weight_fraction_leaf", self.min_weight_fraction_leaf, 0, 0.5),
        )

    @property
    def _class_weight(self) -> Any:
        return vars(self).get("class_weight")

    @property
    @abstractmethod
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the impurity that the model's trees remove."""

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


def samples_of(training: Training, counts: Counts, class_weight: Any = None) -> Samples:
    """Return what trees learn from, given (trees, rows) copies. Each is "balanced" on its own."""
    if class_weight is None or training.classes is None:
        return Samples.from_counts(counts, training.weights)
    by_class = [class_weights(class_weight, training.classes, training.y, each) for each in counts]
    weights = np.array(by_class)[:, training.y]
    if training.weights is not None:
        weights *= training.weights
    return Samples.from_counts(counts * (weights > 0), weights)


def pruned(trees: Trees, cost: Floats, ccp_alpha: float) -> Trees:
    """Return each tree's best subtree at a price for a leaf, per unit of the tree's weight."""
    prices = ccp_alpha * trees.weight[trees.roots][trees.owners()]
    return trees.cut_back(collapse_alphas(trees, cost) > prices * (1 + TOLERANCE), Stop.PRUNED)


def predictor_keys(seed: int, trees: Indices) -> Keys:
    """Return the keys from which some numbered trees draw their predictors."""
    return chance.branch(chance.key(seed, "predictors"), trees)


def draws_for(keys: Keys, n_drawn: int, counts: Counts) -> Draws:
    """Return the draws for a table with these copies of its rows: (rows,) or (trees, rows)."""
    if counts.all():
        return Draws(keys, n_drawn)
    places = np.broadcast_to((counts > 0).cumsum(axis=-1) - 1, (len(keys), counts.shape[-1]))
    return _DrawsAmongPresent(keys, n_drawn, places)


@frozen
class _DrawsAmongPresent(Draws):
    """Draws the predictors that would be drawn if the table lacked the rows with no copies."""

    places: Counts  # (trees, rows): the number that each row would have

    def node_keys(self, trees: Indices, first_rows: Indices, depth: int) -> Keys:
        return super().node_keys(trees, self.places[trees, first_rows].astype(np.intp), depth)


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
    if is_fraction(max_features):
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
