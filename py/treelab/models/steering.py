"""A tree that grows one split at a time, with some of its splits chosen by hand."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import field, replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.checks import check_number, check_whole
from treelab.data.schema import Schema
from treelab.data.table import suggest
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import closeness
from treelab.engine.inputs import BATCH_ELEMENTS
from treelab.engine.steer import Question, Steering, steered_order
from treelab.engine.trees import Stop, Trees
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job, finish
from treelab.models.growing import criterion_named
from treelab.models.training import Training
from treelab.models.tree import DecisionTree


class HandCut(NamedTuple):
    """A split to make in place of the greedy one."""

    path: str  # the turns from the root to its node, such as "LR"; "" is the root
    predictor: str
    left: float | tuple[str | None, ...]  # a threshold, or the levels that go left
    turn: int = 1  # it is made as this split, or as soon afterwards as its node exists

    def question(self, schema: Schema) -> Question:
        """Return the cut in the engine's terms."""
        if self.predictor not in schema.names:
            hint = suggest(self.predictor, schema.names)
            raise InputError(f"There is no predictor {self.predictor!r}. {hint}")
        column = schema.names.index(self.predictor)
        levels = schema.levels[column]
        if not isinstance(self.left, tuple | list | set if levels else Real):
            needed = "a tuple of levels" if levels else "a threshold"
            raise InputError(f"A cut on {self.predictor!r} needs {needed}, not {self.left!r}.")
        if not isinstance(self.left, Iterable):
            return Question(column, float(self.left))
        codes = {None: MISSING_CODE} | {level: code for code, level in enumerate(levels)}
        left = tuple(codes[level] for level in self.left if level in codes)
        if schema.is_unordered(column):
            return Question(column, left_levels=left)
        if set(left) != set(range(len(left))):
            raise InputError(
                f"{self.predictor!r} is ordered: a cut needs its lowest levels, not {self.left!r}."
            )
        return Question(column, len(left) - 0.5)


@frozen
class Growth:
    """A grown tree, with the order of its splits, from which any earlier stage can be read."""

    steering: Steering
    tree: Trees
    order: list[int]
    by_hand: dict[str, int]  # the node of each hand cut that could be made, by its path
    _closeness: dict[int, float] = field(default_factory=dict)

    def stage(self, n_splits: int) -> tuple[Trees, Indices]:
        """Return the tree after some splits, and the number in the whole tree of each node."""
        made = np.zeros(len(self.tree.column), bool)
        made[self.order[:n_splits]] = True
        is_kept = made[self.tree.parents()]
        is_kept[0] = True
        return self.tree.cut_back(made, Stop.MAX_LEAF_NODES), is_kept.nonzero()[0]

    def impurities(self) -> Floats:
        """Return the impurity left in the leaves after 0, 1, 2, … splits."""
        saved = np.append(0, self.tree.gains()[self.order]).cumsum()
        left: Floats = self.tree.total_impurity[0] - saved
        return np.where(left > 1e-12 * self.tree.total_impurity[0], left, 0)

    def rows(self, n_splits: int) -> dict[int, Indices]:
        """Return the rows in each node that exists after some splits."""
        tree, X = self.tree, self.steering.predictors.X
        rows = {0: np.arange(len(X))}
        for node in self.order[:n_splits]:
            goes_left = tree.sends_left(node, X[rows[node], tree.column[node]])
            rows[int(tree.left[node])] = rows[node][goes_left]
            rows[int(tree.right[node])] = rows[node][~goes_left]
        return rows

    def closeness(self, rows: dict[int, Indices]) -> Job[dict[int, float]]:
        """Return the challenger's share of the best gain at some impure nodes, given their rows."""
        steering, known = self.steering, self._closeness
        waiting = [node for node in rows if node not in known]
        while waiting:
            elements = np.cumsum([len(rows[n]) for n in waiting]) * steering.predictors.n_columns
            size = max(1, int((elements <= BATCH_ELEMENTS).sum()))
            batch, waiting = waiting[:size], waiting[size:]
            shares = closeness(
                steering.predictors,
                steering.y,
                [rows[node] for node in batch],
                steering.criterion,
                steering.limits.min_samples_leaf,
            )
            known.update(zip(batch, shares.tolist(), strict=True))
            yield 1 - len(waiting) / len(rows)
        return {node: known[node] for node in rows}


def steering_of(model: DecisionTree, training: Training, max_splits: int) -> Steering:
    """Return a grower with a model's criterion and stopping rules."""
    # One leaf more than is needed, so that the last leaves are searched and know why they stop.
    limits = replace(model.limits(len(training.y)), max_leaf_nodes=max_splits + 2)
    criterion = criterion_named(model.criterion, training)
    return Steering(training.predictors, training.y, criterion, limits)


def grow_with_cuts(
    model: DecisionTree, training: Training, cuts: Sequence[HandCut], max_splits: int
) -> Job[Growth]:
    """Grow a tree best-first under a model's stopping rules, making some cuts by hand."""
    steering = steering_of(model, training, max_splits)
    tree, made = yield from steering.grow({c.path: c.question(training.schema) for c in cuts})
    turns = {made[cut.path]: cut.turn for cut in cuts if cut.path in made}
    return Growth(steering, tree, steered_order(tree, turns, max_splits), made)


def fit_with_cuts(
    model: DecisionTree, X: Any, y: Any, cuts: Sequence[HandCut], n_splits: int
) -> DecisionTree:
    """Fit a model by `n_splits` best-first splits, of which some are made by hand.

    Thresholds move to the middle of their gaps. A cut that cannot be made gives a warning.
    """
    if not isinstance(model, DecisionTree):
        raise InputError("model must be a DecisionTreeRegressor or a DecisionTreeClassifier.")
    if not all(isinstance(cut, HandCut) for cut in cuts):
        raise InputError(f"cuts must be a list such as [HandCut('', 'x', 4.5)], not {cuts!r}.")
    n_splits = check_whole("n_splits", n_splits, 0)
    for name in ("class_weight", "max_features", "min_weight_fraction_leaf"):
        if model.get_params().get(name):
            raise InputError(f"fit_with_cuts cannot use {name}. Leave it out.")
    training = model.prepare(X, y)
    if max_leaves := model.limits(len(training.y)).max_leaf_nodes:
        n_splits = min(n_splits, max_leaves - 1)
    growth = finish(grow_with_cuts(model, training, cuts, n_splits))
    for cut in (cut for cut in cuts if cut.path not in growth.by_hand):
        message = f"{cut} was not made: it leaves one side empty, or there is no such node."
        warnings.warn(message, stacklevel=2)
    tree, _ = growth.stage(n_splits)
    if check_number("ccp_alpha", model.ccp_alpha, 0):
        tree = model.prune(tree)
    return model.holding(tree, training.schema, training.classes)
