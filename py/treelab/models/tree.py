"""A single decision tree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from treelab.arrays import Array, Counts, Floats, widened
from treelab.checks import check_choice, check_number, check_whole
from treelab.data.schema import Schema
from treelab.engine.contest import Contest
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import TOLERANCE, trees_per_batch
from treelab.engine.predict import find_leaves, rows_through
from treelab.engine.prune import collapse_alphas, misclassified, pruning_path
from treelab.engine.runs import Runs
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.estimator import Classifier, Regressor, seed_of
from treelab.models.growing import (
    TreeModel,
    columns_to_draw,
    criterion_named,
    draws_for,
    predictor_keys,
    pruned,
    samples_of,
)
from treelab.models.training import Training
from treelab.models.weights import counts_and_weights

if TYPE_CHECKING:
    from treelab.models.cost_complexity_path import CostComplexityPath
    from treelab.models.decision_paths import NodeIndicator
    from treelab.models.tree_view import TreeView


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTree(TreeModel):
    """A tree grown greedily, then pruned if `ccp_alpha` is set.

    `random_state` matters only if `max_features` leaves some predictors out of each split.
    """

    criterion: str = ""
    splitter: str = "best"
    max_features: int | float | str | None = None
    ccp_alpha: float = 0.0

    takes_weights = True

    def learn(self, training: Training) -> Job[None]:
        check_number("ccp_alpha", self.ccp_alpha, 0)
        training = self.class_weighted(training)
        tree = yield from self.grow(training, training.counts[None])
        self.holding(self.prune(tree), training.schema, training.classes)

    def fit_resamples(self, X: Any, y: Any, resamples: Iterable[Any]) -> Job[list[Self]]:
        """Return a fitted copy for each resample's `sample_weight`. They are grown together."""
        training, fitted = self.prepare(X, y), list[Self]()
        checked = [counts_and_weights(each, len(training.y)) for each in resamples]
        if any(weights is not None for _, weights in checked):
            raise InputError("resamples count the copies of each row, in whole numbers.")
        counts = np.array([copies for copies, _ in checked])
        if len({each.sum() for each in counts}) != 1:
            raise InputError("resamples must be one or more, each with the same number of rows.")
        check_number("ccp_alpha", self.ccp_alpha, 0)
        step = trees_per_batch(*training.X.shape)
        for start in range(0, len(counts), step):
            growing = self.grow(training, counts[start : start + step], self._class_weight)
            done = start / len(counts)
            trees = yield from scale_progress(growing, done, done)
            for number in range(len(trees)):
                tree = self.prune(trees.take(number))
                fitted.append(replace(self).holding(tree, training.schema, training.classes))
                yield len(fitted) / len(counts)
        return fitted

    def grow(self, training: Training, counts: Counts, class_weight: Any = None) -> Job[Trees]:
        """Grow an unpruned tree for each line of a (trees, rows) matrix of copies.

        Class weights are in `training` already, or else are given to be worked out for each tree.
        """
        check_choice("splitter", self.splitter, ["best"])
        criterion = criterion_named(self.criterion, training)
        samples = samples_of(training, counts, class_weight)
        limits = self.limits(int(Runs(samples.sizes).total(samples.counts).max()))
        n_drawn, draws = columns_to_draw(self.max_features, training.X.shape[1]), None
        if n_drawn < training.X.shape[1]:
            keys = predictor_keys(seed_of(self.random_state), np.zeros(len(counts), np.intp))
            draws = draws_for(keys, n_drawn, counts)
        return grow_trees(training.predictors, training.y, samples, criterion, limits, draws)

    def prune(self, tree: Trees) -> Trees:
        """Return the best subtree at `ccp_alpha`."""
        cost = self.cost(tree)
        if not self.ccp_alpha and cost is tree.total_impurity:
            return tree
        return pruned(tree, cost, self.ccp_alpha)

    def class_weighted(self, training: Training) -> Training:
        """Return the rows with their weights multiplied by `class_weight`."""
        return training.with_class_weight(self._class_weight)

    def cost(self, trees: Trees) -> Floats:
        """Return what each node would cost as a leaf, for pruning."""
        return trees.total_impurity

    def holding(self, tree: Trees, schema: Schema, classes: Array | None) -> Self:
        """Become the fitted model for a tree that was grown elsewhere."""
        self._adopt(schema, classes)
        self.nodes_ = tree
        self.max_features_ = columns_to_draw(self.max_features, len(schema.names))
        return self

    @cached_property
    def tree_(self) -> "TreeView":
        """The nodes under scikit-learn's names. The engine's functions take `nodes_` instead."""
        from treelab.models.tree_view import TreeView

        return TreeView(self.nodes_, self.schema_)

    def outputs(self, X: Floats) -> Floats:
        return self.nodes_.value[find_leaves(self.nodes_, X)[0]]

    def apply(self, X: Any) -> Array:
        """Return the node number of each row's leaf."""
        return widened(find_leaves(self.nodes_, self.encode(X)).ravel())

    def decision_path(self, X: Any) -> "NodeIndicator":
        """Return a sparse (rows, nodes) matrix, with a 1 where the row passes the node."""
        from treelab.models.decision_paths import decision_paths

        return decision_paths([self.nodes_], self.encode(X))[0]

    def get_n_leaves(self) -> int:
        """Return the number of leaves."""
        return int((~self.nodes_.is_split).sum())

    def get_depth(self) -> int:
        """Return the most splits that any row passes."""
        return int(self.nodes_.depths().max())

    @property
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the impurity that the tree removes."""
        return self._importances([self.nodes_])

    def export_text(
        self, *, feature_names: Any = None, class_names: Any = None, max_levels: int | None = None
    ) -> str:
        """Return the tree as indented rules, with exact thresholds; `max_levels` shortens lists."""
        from treelab.models.exports import as_text, renamed

        most = None if max_levels is None else check_whole("max_levels", max_levels, 1)
        names = renamed(self.schema_, self._classes, feature_names, class_names)
        return as_text(self.nodes_, *names, most)

    def export_graphviz(self, *, feature_names: Any = None, class_names: Any = None) -> str:
        """Return the tree in Graphviz's DOT language."""
        from treelab.models.exports import as_graphviz, renamed

        names = renamed(self.schema_, self._classes, feature_names, class_names)
        return as_graphviz(self.nodes_, *names)

    def export_json(self) -> str:
        """Return the tree as JSON: a flat list of nodes, the root first."""
        from treelab.models.exports import as_json

        return as_json(self.nodes_, self.schema_, self._classes)

    def _repr_svg_(self) -> str | None:
        """Return the picture that a notebook shows for a fitted tree."""
        if "nodes_" not in vars(self):
            return None
        from treelab.models.exports import as_svg

        return as_svg(self.nodes_, self.schema_, self._classes)

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> "CostComplexityPath":
        """Return each `ccp_alpha` at which the best subtree changes. The model is left as it is."""
        from treelab.models.cost_complexity_path import CostComplexityPath

        training = self.class_weighted(self.prepare(X, y, sample_weight))
        tree = finish(self.grow(training, training.counts[None]))
        cost, weight = self.cost(tree), tree.weight[0]
        path = pruning_path(tree, cost, collapse_alphas(tree, cost))
        return CostComplexityPath(
            ccp_alphas=path.alphas / weight,
            impurities=path.cost / weight,
            n_leaves=widened(path.n_leaves),
        )

    def contest(self, X: Any, y: Any, node: int = 0, sample_weight: Any = None) -> Contest:
        """Score every split of one node, given the training data. See `Contest.podium`."""
        tree = self.nodes_
        check_whole("node", node, 0, len(tree.column) - 1)
        training = self.class_weighted(self.prepare(X, y, sample_weight))
        rows = rows_through(tree, self.encode(X), node)
        rows = rows[training.counts[rows] > 0]
        totals = training.counts[rows].sum(), training.row_weights[rows].sum()
        if not np.allclose(totals, (tree.size[node], tree.weight[node]), TOLERANCE, 0):
            raise InputError(
                "contest needs the rows and sample_weight that the tree was fitted on."
            )
        limits = self.limits(int(training.counts.sum()))
        return Contest(
            training.predictors,
            training.y,
            rows,
            training.counts[rows],
            criterion_named(self.criterion, training),
            limits.min_samples_leaf,
            None if training.weights is None else training.weights[rows],
            limits.min_weight_fraction_leaf * tree.weight[0],
        )


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A regression tree, by "squared_error" (leaves are means) or "absolute_error" (medians)."""

    criterion: str = "squared_error"

    def losses(self, outputs: Floats, y: Array) -> Floats:
        if self.criterion == "absolute_error":
            return np.abs(outputs[..., 0] - y)
        return super().losses(outputs, y)


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """A classification tree, grown by "gini", "entropy" or "misclassification".

    It is pruned by that same "impurity", or by "misclassification" as in CART and rpart.
    """

    criterion: str = "gini"
    prune_by: str = "impurity"
    class_weight: Any = None

    def cost(self, trees: Trees) -> Floats:
        by = check_choice("prune_by", self.prune_by, ("impurity", "misclassification"))
        return trees.total_impurity if by == "impurity" else misclassified(trees)
