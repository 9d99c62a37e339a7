"""Choosing how far to prune, by cross-validation."""

from dataclasses import field, replace
from typing import Any

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices, widened
from treelab.checks import check_whole
from treelab.engine.inputs import TOLERANCE, trees_per_batch
from treelab.engine.predict import Walker
from treelab.engine.prune import (
    PruningPath,
    collapse_slices,
    first_step_as_leaf,
    misclassified,
    pruning_path,
    sum_over_leaves,
)
from treelab.engine.trees import Stop, Trees
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job, finish, scale_progress
from treelab.models.estimator import seed_of
from treelab.models.folds import check_folds, deal_folds
from treelab.models.training import Training
from treelab.models.tree import DecisionTree


@frozen
class PruningCurve:
    """One entry for each subtree, from the largest to the root alone.

    Errors are means over rows: squared or absolute error, or the share in the wrong class. The rows
    count by their sample weights and class weights.
    """

    ccp_alphas: Floats  # per row, as `ccp_alpha` wants them; the textbook's are in `alphas`
    n_leaves: Indices
    train_error: Floats
    cv_error: Floats
    cv_se: Floats
    folds: Indices = field(repr=False)  # (rows,)
    full: DecisionTree = field(repr=False)  # the tree before pruning
    path: PruningPath = field(repr=False)

    @property
    def alphas(self) -> Floats:
        """The price of a leaf, in impurity summed over rows."""
        return self.path.alphas

    @property
    def best_index(self) -> int:
        """The smallest subtree with the lowest cross-validated error."""
        return self._smallest_within(self.cv_error.min())

    @property
    def one_se_index(self) -> int:
        """The smallest subtree within one standard error of the lowest."""
        return self._smallest_within(self.cv_error[self.best_index] + self.cv_se[self.best_index])

    @property
    def best_estimator(self) -> DecisionTree:
        """The fitted subtree at `best_index`."""
        return self.estimator(self.best_index)

    def estimator(self, index: int) -> DecisionTree:
        """Return one subtree as a fitted model."""
        n_steps, full = len(self.alphas), self.full
        index = check_whole("index", index, -n_steps, n_steps - 1) % n_steps
        tree = full.nodes_.cut_back(self.path.leaf_from > index, Stop.PRUNED)
        model = replace(full, ccp_alpha=float(self.ccp_alphas[index]))
        return model.holding(tree, full.schema_, vars(full).get("classes_"))

    def error_on(self, X: Any, y: Any) -> Floats:
        """Return each subtree's error on some rows, such as a test set."""
        coded = self.full.encode(X)
        return self.error_on_coded(coded, self.full.encode_response(y, len(coded)))

    def error_on_coded(self, X: Floats, y: Array) -> Floats:
        """Do the work of `error_on` for rows that are coded already."""
        tree, n_steps = self.full.nodes_, len(self.alphas)
        (totals,) = _node_losses(
            self.full, tree, np.zeros(len(y), np.intp), X, y, [(np.ones(len(y)), 1)]
        )
        return sum_over_leaves(tree, self.path.leaf_from, totals, n_steps) / len(y)

    def _smallest_within(self, error: float) -> int:
        slack = TOLERANCE * error + 1e-14 * self.cv_error.max()
        return int((self.cv_error <= error + slack).nonzero()[0].max(initial=0))


def cross_validate_pruning(
    estimator: DecisionTree,
    X: Any,
    y: Any,
    *,
    cv: Any = 10,
    random_state: int | None = 0,
    sample_weight: Any = None,
    groups: Any = None,
) -> PruningCurve:
    """Return the pruning path of a tree, with the cross-validated error of every subtree.

    `cv` is a number of folds, or each row's fold. Copies of a row share a fold, whether they are
    counted by `sample_weight` or repeated in X (see `Table.mark_copies`). Given `groups`, the rows
    with the same label do instead.
    """
    if not isinstance(estimator, DecisionTree):
        raise InputError("estimator must be a DecisionTreeRegressor or a DecisionTreeClassifier.")
    training = estimator.prepare(X, y, sample_weight)
    counts = estimator.class_weighted(training).counts
    folds = deal_folds(training, counts, cv, seed_of(random_state), groups)
    check_folds(folds)
    return finish(validate_pruning(estimator, training, counts, folds))


def validate_pruning(
    estimator: DecisionTree, training: Training, counts: Counts, folds: Indices
) -> Job[PruningCurve]:
    """Grow the whole tree and one for each fold, as many together as fit in a batch.

    With only one fold there is nothing to hold out, and the cross-validated error is NaN.
    """
    validation = Validation(estimator, training, counts, folds)
    n_trees, step = validation.n_trees, trees_per_batch(*training.X.shape)
    for start in range(0, n_trees, step):
        end = min(start + step, n_trees)
        growing = estimator.grow(validation.training, validation.copies(start, end))
        trees = yield from scale_progress(growing, start / n_trees, end / n_trees)
        yield from scale_progress(validation.score(trees, start), end / n_trees, end / n_trees)
    return validation.curve()


class Validation:
    """The scoring of trees grown elsewhere: tree 0 on all the rows, then one without each fold."""

    def __init__(
        self, estimator: DecisionTree, training: Training, counts: Counts, folds: Indices
    ) -> None:
        training = estimator.class_weighted(training.reweighted(counts, training.weights))
        counts, weights = training.counts, training.weights
        self.estimator, self.training, self.counts, self.folds = estimator, training, counts, folds
        self.n_trees = int(folds.max()) + 2 if folds.max() else 1
        self._tree_of_row = np.where(counts > 0, folds + 1, -1)  # the tree that does not see it
        # The error is a weighted mean of losses. Its variance has the weights squared.
        relative = 1.0 if weights is None else weights / weights.max()  # or squares could overflow
        self._weights, self._squared_weights = counts * relative, counts * relative**2

    def copies(self, start: int, end: int) -> Counts:
        """Return (trees, rows): the copies of each row that a range of the trees learn from."""
        copies: Counts = self.counts * (self._tree_of_row != np.arange(start, end)[:, None])
        return copies

    def score(self, trees: Trees, start: int) -> Job[None]:
        """Test the trees numbered from `start` on the rows that they did not see; 0 comes first."""
        X, y, tree_of_row = self.training.X, self.training.y, self._tree_of_row
        node_alphas = yield from collapse_slices(trees, self.estimator.cost(trees))
        yield 1.0
        owners = trees.owners()
        if start == 0:
            self._set_prices(trees.take(0), node_alphas[owners == 0])
        prices = self._prices
        leaf_from = first_step_as_leaf(node_alphas / trees.weight[trees.roots][owners], prices)
        held = ((tree_of_row >= start) & (tree_of_row < start + len(trees))).nonzero()[0]
        roots = trees.roots[tree_of_row[held] - start]
        weights, squared = self._weights[held], self._squared_weights[held]
        terms = [(weights, 1), (squared, 1), (squared, 2)]
        totals = _node_losses(self.estimator, trees, roots, X[held], y[held], terms)
        self._moments += [sum_over_leaves(trees, leaf_from, each, len(prices)) for each in totals]

    def _set_prices(self, tree: Trees, node_alphas: Floats) -> None:
        self._tree, self._path = tree, pruning_path(tree, self.estimator.cost(tree), node_alphas)
        # A subtree is the best from its own α to the next, so test it between the two.
        root_alphas = np.sqrt(self._path.alphas / tree.weight[0])
        self._prices = np.append(root_alphas[:-1] * root_alphas[1:], np.inf)
        self._moments = np.zeros((3, len(self._prices)))

    def curve(self) -> PruningCurve:
        """Return the result, once every tree has been scored."""
        tree, path, training, weight = self._tree, self._path, self.training, self._tree.weight[0]
        total, squared = self._weights.sum(), self._squared_weights.sum()
        totals = np.array([[total], [squared], [squared]]) if self.n_trees > 1 else np.nan
        error, mean, mean_square = self._moments / totals
        spread = np.maximum(mean_square - error * (2 * mean - error), 0)
        se = np.sqrt(spread / (total / squared * total))
        own_loss = tree.total_impurity if training.classes is None else misclassified(tree)
        train_error = sum_over_leaves(tree, path.leaf_from, own_loss, len(error)) / weight
        full = replace(self.estimator, ccp_alpha=0.0)
        full.holding(tree, training.schema, training.classes)
        n_leaves, folds = widened(path.n_leaves), widened(self.folds)
        return PruningCurve(
            path.alphas / weight, n_leaves, train_error, error, se, folds, full, path
        )


def _node_losses(
    model: DecisionTree,
    trees: Trees,
    roots: Indices,
    X: Floats,
    y: Array,
    terms: list[tuple[Array, int]],
) -> Floats:
    """Return (terms, nodes): sums over the rows that each node gets, were it a leaf.

    A term is a weight for each row, and the power of the row's loss that it multiplies.
    """
    totals = np.zeros((len(terms), len(trees.column)))
    for rows, nodes in Walker(trees, X).paths(roots, np.arange(len(y))):
        losses = model.losses(trees.value[nodes], y[rows])
        for total, (weights, power) in zip(totals, terms, strict=True):
            np.add.at(total, nodes, losses**power * weights[rows])
    return totals
