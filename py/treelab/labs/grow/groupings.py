"""Every way to send a category's levels, or a number's blanks, to the two sides of a split."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from treelab.arrays import Indices
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import Candidate, Contest
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS
from treelab.engine.steer import Steering
from treelab.engine.trees import Trees
from treelab.labs.grow.contest import level_name, ordering_response
from treelab.labs.grow.spec import Group, Grouping, Groupings, NodeContest
from treelab.models.rules import cut_text
from treelab.models.training import Training

BELOW, ABOVE, BLANK = range(3)


def groupings_at(
    tree: Trees, shown: NodeContest, rows: Indices, steering: Steering, training: Training
) -> Groupings | None:
    """Return the groupings of the predictor drawn large, if it has a few levels or some blanks."""
    column, contest = shown.curves[shown.focus].column, steering.contest(rows)
    if training.schema.is_unordered(column):
        return _of_levels(contest, column, rows, training, steering.limits.min_samples_leaf)
    is_cut = (contest.column == column) & np.isfinite(contest.threshold)
    is_made = is_cut & (contest.threshold == tree.threshold[shown.node])
    is_made &= tree.column[shown.node] == column
    index = contest.best_among(is_made if is_made.any() else is_cut)
    if index is None or not np.isnan(training.X[rows, column]).any():
        return None
    return _of_blanks(contest.candidate(index), rows, training, steering.limits.min_samples_leaf)


def _of_levels(
    contest: Contest, column: int, rows: Indices, training: Training, min_leaf: int
) -> Groupings | None:
    x = np.nan_to_num(training.X[rows, column], nan=MISSING_CODE).astype(np.int64)
    codes, level = np.unique(x, return_inverse=True)
    q = len(codes)
    if not 2 <= q <= MAX_LEVELS_FOR_SUBSETS:
        return None
    totals = Totals(level, rows, training)
    names = [level_name(training.schema.levels[column], code) for code in codes.tolist()]
    cuts = [contest.candidate(index) for index in contest.of_column(column).tolist()]
    tried = {frozenset(side) for cut in cuts for side in (cut.left_levels, cut.right_levels)}
    ways = [
        Grouping(
            ", ".join(names[each] for each in side),
            totals.gain(side),
            frozenset(codes[list(side)].tolist()) in tried,
        )
        for side in smaller_sides(q)
        if totals.allows(side, min_leaf)
    ]
    ways.sort(key=lambda way: (-round(way.gain / (contest.impurity or 1), 9), not way.is_marked))
    groups = sorted(totals.groups(names), key=lambda group: group.mean)
    return Groupings(training.schema.names[column], True, groups, totals.share_of, ways)


def smaller_sides(q: int) -> list[tuple[int, ...]]:
    """Return one side of each of the 2^(q−1) − 1 ways to part q levels in two."""
    return [
        side
        for size in range(1, q // 2 + 1)
        for side in combinations(range(q), size)
        if 2 * size < q or 0 in side  # of two equal halves, only one
    ]


def _of_blanks(cut: Candidate, rows: Indices, training: Training, min_leaf: int) -> Groupings:
    x, schema = training.X[rows, cut.column], training.schema
    group = np.select([np.isnan(x), x < cut.threshold], [BLANK, BELOW], ABOVE)
    totals = Totals(group, rows, training)
    threshold = cut_text(schema, cut.column, cut.threshold, cut.low, cut.high)
    ways = [
        Grouping(name, totals.gain([side, BLANK]), cut.missing_left == (side == BELOW))
        for name, side in (("below", BELOW), ("above", ABOVE))
        if totals.allows([side, BLANK], min_leaf)
    ]
    groups = totals.groups([f"below {threshold}", f"{threshold} or above", "blank"])
    return Groupings(schema.names[cut.column], False, groups, totals.share_of, ways)


class Totals:
    """The rows and summed responses of some groups, from which any grouping's gain follows."""

    def __init__(self, group: Indices, rows: Indices, training: Training) -> None:
        y, (shown, self.share_of) = training.y[rows], ordering_response(rows, training)
        # The Gini total is the RSS of the classes' indicators.
        outputs = [y] if training.classes is None else [y == kind for kind in np.unique(y)]
        self._sizes = np.bincount(group)
        self._sums = np.array([np.bincount(group, each - each.mean()) for each in outputs])
        self._means = np.bincount(group, shown) / self._sizes

    def groups(self, names: list[str]) -> list[Group]:
        """Return the groups under their names."""
        return list(map(Group, names, self._sizes.tolist(), self._means.tolist()))

    def allows(self, side: Iterable[int], min_leaf: int) -> bool:
        """Return whether some groups, and the others, each make a large enough leaf."""
        n_left = self._sizes[list(side)].sum()
        return bool(min(n_left, self._sizes.sum() - n_left) >= min_leaf)

    def gain(self, side: Iterable[int]) -> float:
        """Return the fall in impurity from parting some groups from the others."""
        left = list(side)
        n, n_left = int(self._sizes.sum()), int(self._sizes[left].sum())
        return float(np.square(self._sums[:, left].sum(axis=1)).sum() * n / (n_left * (n - n_left)))
