"""A single decision tree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from treelab.arrays import Array, Counts, Floats
from treelab.checks import check_choice, check_number
from treelab.data.schema import Schema
from treelab.engine.contest import Contest
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import TOLERANCE, Samples, trees_per_batch
from treelab.engine.predict import find_leaves, rows_through
from treelab.engine.prune import collapse_alphas, misclassified, pruning_path
from treelab.engine.trees import Stop, Trees
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.estimator import Classifier, Regressor, Training
from treelab.models.growing import TreeModel, criterion_named
from treelab.models.responses import row_counts
from treelab.models.rules import tree_as_text

if TYPE_CHECKING:
    from treelab.models.tree_view import TreeView


class CostComplexityPath(NamedTuple):
    """The subtrees of a tree, from the largest to the root alone. Costs are per row."""

    ccp_alphas: Floats
    impurities: Floats
    n_leaves: Array


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTree(TreeModel):
    """A tree grown greedily, then pruned if `ccp_alpha` is set. `random_state` has no effect."""

    criterion: str = ""
    ccp_alpha: float = 0.0

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from X and y. `sample_weight` counts the copies of each row, as in a resample."""
        training = self.prepare(X, y)
        finish(self.learn(training, row_counts(sample_weight, len(training.y))))
        return self

    def learn(self, training: Training, counts: Counts | None = None) -> Job[None]:
        counts = np.ones(len(training.y), np.int64) if counts is None else counts
        alpha = check_number("ccp_alpha", self.ccp_alpha, 0) * counts.sum()
        tree = yield from self.grow(training, counts[None])
        self.holding(self._pruned(tree, alpha), training.schema, training.classes)

    def fit_resamples(self, X: Any, y: Any, resamples: Iterable[Any]) -> Job[list[Self]]:
        """Return a fitted copy for each resample's `sample_weight`. They are grown together."""
        training, fitted = self.prepare(X, y), list[Self]()
        counts = np.array([row_counts(each, len(training.y)) for each in resamples])
        if len({each.sum() for each in counts}) != 1:
            raise InputError("resamples must be one or more, each with the same number of rows.")
        alpha = check_number("ccp_alpha", self.ccp_alpha, 0) * counts[0].sum()
        step = trees_per_batch(*training.X.shape)
        for start in range(0, len(counts), step):
            growing, done = self.grow(training, counts[start : start + step]), start / len(counts)
            trees = yield from scale_progress(growing, done, done)
            for number in range(len(trees)):
                tree = self._pruned(trees.take(number), alpha)
                fitted.append(replace(self).holding(tree, training.schema, training.classes))
                yield len(fitted) / len(counts)
        return fitted

    def _pruned(self, tree: Trees, alpha: float) -> Trees:
        cost = self.cost(tree)
        if not alpha and cost is tree.total_impurity:
            return tree
        return tree.cut_back(collapse_alphas(tree, cost) > alpha * (1 + TOLERANCE), Stop.PRUNED)

    def grow(self, training: Training, counts: Counts) -> Job[Trees]:
        """Grow an unpruned tree for each line of a (trees, rows) matrix of copies."""
        criterion = criterion_named(self.criterion, training)
        limits, samples = self.limits(int(counts.sum(axis=1).max())), Samples.from_counts(counts)
        return grow_trees(training.predictors, training.y, samples, criterion, limits)

    def cost(self, trees: Trees) -> Floats:
        """Return what each node would cost as a leaf, for pruning."""
        return trees.total_impurity

    def holding(self, tree: Trees, schema: Schema, classes: Array | None) -> Self:
        """Become the fitted model for a tree that was grown elsewhere."""
        self._adopt(schema, classes)
        self.nodes_ = tree
        return self

    @cached_property
    def tree_(self) -> "TreeView":
        """The nodes under scikit-learn's names. The engine's functions take `nodes_` instead."""
        from treelab.models.tree_view import TreeView

        return TreeView(self.nodes_, self.n_features_in_)

    def outputs(self, X: Floats) -> Floats:
        return self.nodes_.value[find_leaves(self.nodes_, X)[0]]

    def apply(self, X: Any) -> Array:
        """Return the node number of each row's leaf."""
        return find_leaves(self.nodes_, self.encode(X)).ravel()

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

    def export_text(self, *, max_levels: int | None = None) -> str:
        """Return the tree as indented rules, with exact thresholds; `max_levels` shortens lists."""
        return tree_as_text(self.nodes_, self.schema_, self._classes, max_levels)

    def export_graphviz(self) -> str:
        """Return the tree in Graphviz's DOT language."""
        from treelab.models.exports import as_graphviz

        return as_graphviz(self.nodes_, self.schema_, self._classes)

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
    ) -> CostComplexityPath:
        """Return each `ccp_alpha` at which the best subtree changes. The model is left as it is."""
        training = self.prepare(X, y)
        counts = row_counts(sample_weight, len(training.y))
        tree = finish(self.grow(training, counts[None]))
        cost, n_rows = self.cost(tree), counts.sum()
        path = pruning_path(tree, cost, collapse_alphas(tree, cost))
        return CostComplexityPath(path.alphas / n_rows, path.cost / n_rows, path.n_leaves)

    def contest(self, X: Any, y: Any, node: int = 0, sample_weight: Any = None) -> Contest:
        """Score every split of one node, given the training data. See `Contest.podium`."""
        if not 0 <= node < len(self.nodes_.column):
            raise InputError(f"node must be from 0 to {len(self.nodes_.column) - 1}, not {node}.")
        training = self.prepare(X, y)
        counts = row_counts(sample_weight, len(training.y))
        rows = rows_through(self.nodes_, self.encode(X), node)
        rows = rows[counts[rows] > 0]
        if counts[rows].sum() != self.nodes_.weight[node]:
            raise InputError(
                "contest needs the rows and sample_weight that the tree was fitted on."
            )
        criterion = criterion_named(self.criterion, training)
        min_leaf = self.limits(int(counts.sum())).min_samples_leaf
        return Contest(training.predictors, training.y, rows, counts[rows], criterion, min_leaf)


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

    def cost(self, trees: Trees) -> Floats:
        by = check_choice("prune_by", self.prune_by, ("impurity", "misclassification"))
        return trees.total_impurity if by == "impurity" else misclassified(trees)
