"""Growing a tree in which some splits are imposed, and all the others are greedy.

The trunk is the imposed splits and their ancestors, and is made a node at a time. The subtrees
that hang from it are then grown in one batch, and grafted on.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.assemble import midpoint
from treelab.engine.category_sets import MISSING_CODE, NO_CATEGORY_SETS, CategorySets
from treelab.engine.contest import Contest
from treelab.engine.criterion import Criterion, Nodes
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import TOLERANCE, Limits, Predictors, Samples
from treelab.engine.runs import Runs
from treelab.engine.trees import Stop, Trees
from treelab.frozen import frozen
from treelab.jobs import Job


class Question(NamedTuple):
    """What a split asks of a row: is it below a threshold, or is it one of some levels?"""

    column: int
    threshold: float = np.nan
    left_levels: tuple[int, ...] = ()


class Fork(NamedTuple):
    """A split of the trunk. Its path is the turns, L or R, that lead to it from the root."""

    path: str
    rows: Indices
    column: int
    goes_left: Flags  # (rows,)


@frozen
class Steering:
    """Grows one tree on all the rows. `max_leaf_nodes` limits each subtree below the trunk."""

    predictors: Predictors
    y: Array
    criterion: Criterion
    limits: Limits

    def grow(self, imposed: Mapping[str, Question]) -> Job[tuple[Trees, dict[str, int]]]:
        """Return the tree, and the node of each imposed split that could be made, by its path.

        An imposed split overrides the stopping rules. It is passed over if it would leave a side
        empty, or if the tree stops before its node.
        """
        trunk: list[Fork] = []
        tips: dict[str, Indices] = {}
        made: dict[str, int] = {}
        waiting = [("", np.arange(len(self.y)))]
        for path, rows in waiting:
            fork = self._fork(path, rows, imposed[path]) if path in imposed else None
            if fork:
                made[path] = len(trunk)
            elif any(other.startswith(path) and other != path for other in imposed):
                fork = self._greedy_fork(path, rows)
            if fork:
                trunk.append(fork)
                waiting += [(path + "L", rows[fork.goes_left]), (path + "R", rows[~fork.goes_left])]
                yield 0.0
            else:
                tips[path] = rows
        subtrees = yield from self._grow_below(tips)
        if not trunk:
            return subtrees, made
        return self._stopped(self._graft(trunk, list(tips), subtrees), len(trunk)), made

    def summarise(self, groups: list[Indices]) -> Nodes:
        """Return the weight, prediction and impurity of each of some groups of rows."""
        rows, sizes = np.concatenate(groups), np.array([len(group) for group in groups], np.intp)
        return self.criterion.summarise(self.y[rows], np.ones(len(rows), np.int64), Runs(sizes))

    def contest(self, rows: Indices) -> Contest:
        """Return every allowed split of some rows."""
        counts, min_leaf = np.ones(len(rows), np.int64), self.limits.min_samples_leaf
        return Contest(self.predictors, self.y, rows, counts, self.criterion, min_leaf)

    @property
    def _min_gain(self) -> float:
        return self.limits.min_impurity_decrease * len(self.y) * (1 - TOLERANCE)

    def _greedy_fork(self, path: str, rows: Indices) -> Fork | None:
        if len(path) >= (self.limits.max_depth or np.inf):
            return None
        contest = self.contest(rows)
        best = contest.podium().best
        if not best or len(rows) < self.limits.min_samples_split:
            return None
        if best.gain <= TOLERANCE * contest.impurity or best.gain < self._min_gain:
            return None
        return self._fork(path, rows, Question(best.column, best.threshold, best.left_levels))

    def _fork(self, path: str, rows: Indices, question: Question) -> Fork | None:
        """Return the split that asks a question, or None if all rows give the same answer."""
        x = self.predictors.X[rows, question.column]
        if self.predictors.categorical[question.column]:
            goes_left = np.isin(np.nan_to_num(x, nan=MISSING_CODE), question.left_levels)
        else:
            goes_left = x < question.threshold
            if goes_left.any() and np.isnan(x).any():
                goes_left = self._better_side(rows, goes_left, goes_left | np.isnan(x))
        divides = goes_left.any() and not goes_left.all()
        return Fork(path, rows, question.column, goes_left) if divides else None

    def _better_side(self, rows: Indices, missing_right: Flags, missing_left: Flags) -> Flags:
        """Return the better of the two ways to place missing values; on a tie they go right."""

        def cost(goes_left: Flags) -> float:
            sides = [rows[goes_left], rows[~goes_left]]
            is_allowed = min(map(len, sides)) >= self.limits.min_samples_leaf
            return float(self.summarise(sides).impurity.sum()) if is_allowed else np.inf

        slack = TOLERANCE * self.summarise([rows]).impurity[0]
        return missing_left if cost(missing_left) + slack < cost(missing_right) else missing_right

    def _grow_below(self, tips: dict[str, Indices]) -> Job[Trees]:
        rows, limits = np.concatenate(list(tips.values())), self.limits
        sizes = np.array([len(tip) for tip in tips.values()], np.intp)
        if len(tips) > 1 and (limits.max_depth or limits.min_impurity_decrease):
            # These two rules would differ from subtree to subtree, so `_stopped` applies them.
            depth = limits.max_depth and max(limits.max_depth - min(map(len, tips)), 0)
            limits = replace(limits, max_depth=depth, min_impurity_decrease=0, max_leaf_nodes=None)
        samples = Samples(rows, np.ones(len(rows), np.int64), sizes)
        return grow_trees(self.predictors, self.y, samples, self.criterion, limits)

    def _graft(self, trunk: list[Fork], tips: list[str], subtrees: Trees) -> Trees:
        """Return one tree: the trunk's nodes, and then those of the subtrees."""
        numbers = {fork.path: number for number, fork in enumerate(trunk)}
        numbers |= dict(zip(tips, (subtrees.roots + len(trunk)).tolist(), strict=True))
        nodes = self.summarise([fork.rows for fork in trunk])
        described = [self._describe(number, fork) for number, fork in enumerate(trunk)]
        above: dict[str, Any] = {key: [each[key] for each in described] for key in described[0]}
        above |= {
            "left": [numbers[fork.path + "L"] for fork in trunk],
            "right": [numbers[fork.path + "R"] for fork in trunk],
            "size": nodes.weight,
            "weight": nodes.weight,
            "value": nodes.value,
            "total_impurity": nodes.impurity,
        }
        moved = np.arange(len(subtrees.column), dtype=subtrees.left.dtype) + len(trunk)
        subtrees = replace(subtrees, left=moved[subtrees.left], right=moved[subtrees.right])
        arrays: dict[str, Any] = {}
        for field in fields(Trees)[2:]:
            below = getattr(subtrees, field.name)
            arrays[field.name] = np.concatenate((np.array(above[field.name], below.dtype), below))
        category_sets = [*above["category_sets"], subtrees.category_sets.renumbered(moved)]
        return Trees(np.zeros(1, np.intp), CategorySets.joined(category_sets), **arrays)

    def _describe(self, number: int, fork: Fork) -> dict[str, Any]:
        """Return a split as `Trees` stores it, by the names of its fields."""
        x, goes_left = self.predictors.X[fork.rows, fork.column], fork.goes_left
        is_missing, category_sets = np.isnan(x), NO_CATEGORY_SETS
        low = high = threshold = np.nan
        default_left = 2 * goes_left.sum() >= len(x)
        if self.predictors.categorical[fork.column]:
            codes, first = np.unique(x, return_index=True)
            category_sets = CategorySets.of(np.full(len(codes), number), codes, goes_left[first])
        else:
            low, high = np.fmax.reduce(x[goes_left]), np.fmin.reduce(x[~goes_left])
            threshold = float(midpoint(np.array([low]), np.array([high]))[0])
            default_left = goes_left[is_missing][0] if is_missing.any() else default_left
        return {
            "column": fork.column,
            "threshold": threshold,
            "low": low,
            "high": high,
            "default_left": default_left,
            "saw_missing": is_missing.any(),
            "stop": Stop.SPLIT,
            "category_sets": category_sets,
        }

    def _stopped(self, tree: Trees, n_trunk: int) -> Trees:
        """Apply the limits on depth and on gain to everything below the trunk."""

        def in_trunk(tree: Trees) -> Flags:
            return np.arange(len(tree.column)) < n_trunk

        if self._min_gain:
            gains_enough = tree.gains() >= self._min_gain
            tree = tree.cut_back(in_trunk(tree) | gains_enough, Stop.MIN_IMPURITY_DECREASE)
        if max_depth := self.limits.max_depth:
            tree = tree.cut_back(in_trunk(tree) | (tree.depths() < max_depth), Stop.MAX_DEPTH)
            at_limit = (tree.depths() >= max_depth) & ~tree.is_split & (tree.total_impurity > 0)
            tree = replace(tree, stop=np.where(at_limit, np.uint8(Stop.MAX_DEPTH), tree.stop))
        return tree


def steered_order(tree: Trees, turns: Mapping[int, int], n_splits: int) -> list[int]:
    """Return a tree's first splits in the order of best-first growth.

    `turns` gives some nodes a turn of their own, counting from 1. They wait for it while any other
    leaf can be split, and go first once it has come.
    """
    gains: Floats = tree.gains()
    order: list[int] = []
    waiting = {0: float(gains[0])} if tree.column[0] >= 0 else {}  # oldest first
    while waiting and len(order) < n_splits:
        free = {node: gain for node, gain in waiting.items() if node not in turns}
        node = min(waiting, key=lambda node: turns.get(node, np.inf))
        if free and turns.get(node, np.inf) > len(order) + 1:
            cutoff = max(free.values()) * (1 - TOLERANCE)
            node = next(node for node, gain in free.items() if gain >= cutoff)
        order.append(node)
        del waiting[node]
        children = (int(tree.left[node]), int(tree.right[node]))
        waiting |= {child: float(gains[child]) for child in children if tree.column[child] >= 0}
    return order
