"""Comparing the engine's trees with the reference's, node by node."""

from collections.abc import Iterator
from dataclasses import field

import numpy as np

from treelab.arrays import Array, Counts, Floats
from treelab.data.schema import Schema
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.trees import Trees
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.models.growing import CRITERION_ALIASES, TreeModel
from treelab.models.pruning import PruningCurve
from treelab.models.rules import conditions
from treelab.models.training import Training
from treelab.models.tree import DecisionTree
from treelab.reference import pruning, weights
from treelab.reference.cross_validation import cross_validate
from treelab.reference.impurity import CRITERIA, one_hot
from treelab.reference.rules import Rules
from treelab.reference.splits import Cut
from treelab.reference.tree import Draw, Node, grow, grow_below, grow_best_first, leaf, leaves


@frozen
class Difference:
    """The first place where the two disagree."""

    where: str
    what: str
    engine: str
    reference: str
    node: int = -1


@frozen
class Report:
    """How many of each thing were compared, and the first difference if there is one."""

    compared: dict[str, int] = field(default_factory=dict)
    difference: Difference | None = None


def reference_data(training: Training, counts: Counts) -> tuple[Floats, Array]:
    """Return the data as the reference takes them: each copy a row, each class a column.

    If the rows are weighted, each one's weight is beside its response.
    """
    rows = np.arange(len(counts)).repeat(counts.astype(np.intp))
    y = training.y if training.classes is None else one_hot(training.y, len(training.classes))
    if training.weights is not None:
        y = weights.weighted(y, training.weights)
    return training.X[rows], y[rows]


def reference_rules(
    model: TreeModel, schema: Schema, n_rows: int, weight: float | None = None
) -> Rules:
    """Return a model's settings as the reference's rules. `weight` is that of weighted rows."""
    limits, name = model.limits(n_rows), getattr(model, "criterion", "squared_error")
    if limits.min_weight_fraction_leaf:
        raise ValueError("The reference has no min_weight_fraction_leaf.")
    return Rules(
        (CRITERIA if weight is None else weights.CRITERIA)[CRITERION_ALIASES.get(name, name)],
        frozenset(schema.unordered.nonzero()[0].tolist()),
        limits.max_depth,
        limits.min_samples_split,
        limits.min_samples_leaf,
        limits.min_impurity_decrease * (weight or n_rows),
    )


def _rules_for(model: TreeModel, schema: Schema, y: Array) -> Rules:
    return reference_rules(model, schema, len(y), y["weight"].sum() if y.dtype.names else None)


def reference_tree(
    model: TreeModel, schema: Schema, X: Floats, y: Array, draw: Draw | None = None
) -> Node:
    """Return the tree that the reference grows under a model's settings."""
    rules = _rules_for(model, schema, y)
    if model.max_leaf_nodes is None:
        return grow(X, y, rules, draw)
    return grow_best_first(X, y, rules, model.max_leaf_nodes, draw)


def _reference_in_slices(model: TreeModel, schema: Schema, X: Floats, y: Array) -> Job[Node]:
    """Do what the reference's `grow` does, passing on its pauses."""
    if model.max_leaf_nodes is not None:
        return reference_tree(model, schema, X, y)
    rules = _rules_for(model, schema, y)
    root = leaf(np.arange(len(y)), 0, y, rules)
    for _ in grow_below(root, X, y, rules):
        yield 0.0
    return root


def first_difference(tree: Trees, reference: Node, schema: Schema) -> Difference | None:
    """Return the highest node at which a stored tree differs from a reference tree."""
    scale = max(np.abs(tree.value).max(), np.sqrt(tree.impurity[0]))
    waiting: list[tuple[int, Node, tuple[str, ...]]] = [(0, reference, ())]
    for node, other, path in waiting:
        for what, ours, theirs, agree in _facts(tree, node, other, schema, scale):
            if not agree:
                where = "the node where " + " and ".join(path) if path else "the root"
                return Difference(where, what, str(ours), str(theirs), node)
        if other.children:
            sides = zip((tree.left, tree.right), other.children, strict=True)
            for (children, child), condition in zip(
                sides, conditions(tree, node, schema), strict=True
            ):
                waiting.append((int(children[node]), child, (*path, condition)))
    return None


def _facts(
    tree: Trees, node: int, other: Node, schema: Schema, scale: float
) -> Iterator[tuple[str, object, object, bool]]:
    """Yield each thing to compare at a node: its name, both values, and whether they agree."""

    def same(what: str, ours: object, theirs: object) -> tuple[str, object, object, bool]:
        return what, ours, theirs, bool(ours == theirs)

    yield same("rows", int(tree.size[node]), len(other.rows))
    value = tree.value[node]
    agree = bool(np.abs(value - other.value).max() <= 1e-11 * scale)
    yield "prediction", value.tolist(), np.ravel(other.value).tolist(), agree
    column, split = int(tree.column[node]), other.split
    names = (*schema.names, "none (a leaf)")
    yield same("predictor", names[column], names[split.column if split else -1])
    if isinstance(split, Cut):
        ours, theirs = float(tree.threshold[node]), split.threshold
        yield "threshold", ours, theirs, ours == theirs or abs(ours - theirs) <= 2e-15 * abs(theirs)
    elif split:
        left = sorted(int(min(code, MISSING_CODE)) for code in split.left)
        yield same("levels sent left", tree.category_sets.at(node)[0], left)
    if split:
        yield same("side for unseen values", bool(tree.default_left[node]), split.default_left)


def check_pruning(
    curve: PruningCurve, training: Training, counts: Counts, with_folds: bool
) -> Job[Report]:
    """Compare a tree and its pruning path, and if asked its CV curve, with the reference's."""
    model, schema = curve.full, training.schema
    training = model.class_weighted(training.reweighted(counts, training.weights))
    X, y = reference_data(training, training.counts)
    tree, reference = model.nodes_, (yield from _reference_in_slices(model, schema, X, y))
    n_splits = int(tree.is_split.sum())
    compared = {"rows": len(y), "splits": n_splits, "leaves": n_splits + 1}
    if difference := first_difference(tree, reference, schema):
        return Report(compared, difference)

    path = []
    for alpha, subtree in pruning.pruning_path(_with_costs(model, reference, y)):
        tips = leaves(subtree)
        path.append((alpha, len(tips), sum(tip.impurity for tip in tips)))
        yield 1.0
    alphas, n_leaves, costs = np.array(path).T
    compared["subtrees"] = len(path)
    series: list[tuple[str, Array, Array, float]] = [
        ("number of leaves", curve.n_leaves, n_leaves, 0),
        ("cost", curve.path.cost, costs, 1e-12),
        ("α", curve.alphas, alphas, 1e-13),
    ]
    if with_folds:
        folds = curve.folds.repeat(training.counts.astype(np.intp))
        error, spread = _reference_errors(model, X, y, folds, alphas)
        series.append(("CV error", curve.cv_error, error, 1e-12))
        series.append(("standard error", curve.cv_se, spread, 1e-6))
        compared["folds"] = int(folds.max()) + 1
    return Report(compared, next(filter(None, (_first_gap(*each) for each in series)), None))


def _with_costs(model: DecisionTree, tree: Node, y: Array) -> Node:
    """Return a reference tree with each node's impurity set to the cost that it is pruned by."""
    if getattr(model, "prune_by", "") == "misclassification":
        nodes = [tree]
        for node in nodes:
            is_weighted = y.dtype.names is not None
            node.impurity = (
                weights.misclassification(y[node.rows]) if is_weighted else pruning.errors(node)
            )
            nodes += node.children
    return tree


def _reference_errors(
    model: DecisionTree, X: Floats, y: Array, folds: Array, alphas: Array
) -> tuple[Array, Array]:
    """Return the reference's cross-validated error at each α, and its standard error."""

    def grow_fold(X: Array, y: Array) -> Node:
        return _with_costs(model, reference_tree(model, model.schema_, X, y), y)

    criterion = _rules_for(model, model.schema_, y).criterion
    row_weights = y["weight"] if y.dtype.names else None
    return cross_validate(X, y, folds, alphas, grow_fold, criterion, weights=row_weights)


def _first_gap(what: str, ours: Array, theirs: Array, slack: float) -> Difference | None:
    if len(ours) != len(theirs):
        return Difference("the pruning path", "subtrees", str(len(ours)), str(len(theirs)))
    agree = np.isclose(ours, theirs, rtol=1e-8, atol=slack * np.abs(theirs).max())
    if agree.all():
        return None
    step = int(agree.argmin())
    return Difference(f"step {step} of the pruning path", what, str(ours[step]), str(theirs[step]))
