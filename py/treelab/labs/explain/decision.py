"""One tree's answer for a case: its reasons in words, and the smallest change that alters it."""

from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from treelab.arrays import Flags, Floats, unit_of
from treelab.data.schema import Schema
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.predict import find_leaves
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.labs.explain.cases import cell_of, written_value
from treelab.labs.explain.spec import Change, Decision, Reason
from treelab.labs.kit.scene import Response
from treelab.labs.kit.study import Study
from treelab.models.estimator import likeliest
from treelab.models.rules import cut_text, level_set


def decision_of(study: Study, tree: Trees, x: Floats, response: Response) -> Job[Decision]:
    """Return what a tree says of a coded case."""
    schema, path = study.training.schema, [0]
    while tree.column[node := path[-1]] >= 0:
        goes_left = tree.sends_left(node, x[tree.column[node], None])[0]
        path.append(int((tree.left if goes_left else tree.right)[node]))
    answers = likeliest(tree.value) if study.is_classes else tree.value[:, 0]
    leaf, is_goal = path[-1], ~tree.is_split & (answers != answers[path[-1]])
    goal, values = yield from smallest_change(tree, study.training.X, schema, x, is_goal)

    def change(column: int, value: float) -> Change:
        before, after = (written_value(schema, column, each) for each in (x[column], value))
        return Change(
            column + 1, schema.names[column], before, after, cell_of(schema, column, value)
        )

    return Decision(
        leaf=leaf,
        answer=response.text(answers[leaf]),
        reasons=[_reason(tree, schema, x, *pair) for pair in pairwise(path)],
        support=_support(study, tree, leaf, answers[leaf]),
        changes=[change(*each) for each in sorted(values.items())],
        other_answer=None if goal is None else response.text(answers[goal]),
    )


def smallest_change(
    tree: Trees, X: Floats, schema: Schema, x: Floats, is_goal: Flags
) -> Job[tuple[int | None, dict[int, float]]]:
    """Return the nearest of some leaves, and the new values, by column, that lead a case to it.

    Nearest means the fewest predictors changed, and then the least total `distances`. New values
    are among those in X. A path only ever rules values out, so the first goal reached is nearest.
    """
    options: dict[int, Floats] = {}  # for each column, (2, values) over distances, nearest first
    waiting: list[tuple[int, float, int, dict[int, Floats]]] = [(0, 0.0, 0, {})]
    while waiting and is_goal.any():
        *_, node, allowed = heappop(waiting)
        if is_goal[node]:
            return node, {column: left[0, 0] for column, left in allowed.items() if left[1, 0]}
        if (column := int(tree.column[node])) < 0:
            continue
        if column not in options:
            options[column] = _options(X[:, column], x[column], bool(schema.levels[column]))
        so_far = allowed.get(column, options[column])
        goes_left = tree.sends_left(node, so_far[0])
        for child, is_kept in ((tree.left[node], goes_left), (tree.right[node], ~goes_left)):
            if is_kept.any():
                narrowed = allowed | {column: so_far[:, is_kept]}
                moves = [left[1, 0] for left in narrowed.values() if left[1, 0]]
                heappush(waiting, (len(moves), sum(moves), int(child), narrowed))
        yield 0.0
    return None, {}


def _options(seen: Floats, own: float, is_category: bool) -> Floats:
    """Return a case's own value and then all others, the nearest first, over their distances.

    Numbers are in standard deviations. Another level, or filling a blank, counts as one, and
    making a value blank comes last.
    """
    known = seen[~np.isnan(seen)]
    values, counts = np.unique(known[known != own], return_counts=True)
    distances = np.ones(len(values))
    if is_category or not len(values):
        order = (-counts).argsort(kind="stable")
    elif np.isnan(own):
        order = np.abs(values - np.median(known)).argsort(kind="stable")
    else:
        unit = unit_of(known)
        distances = np.abs(values / unit - own / unit) / ((known / unit).std() or 1 / unit)
        order = distances.argsort(kind="stable")
    blank = [[np.nan], [np.inf]] if len(known) < len(seen) and not np.isnan(own) else [[], []]
    others = np.stack((values[order], distances[order]))
    return np.hstack((np.array([[own], [0]]), others, np.array(blank)))


def _reason(tree: Trees, schema: Schema, x: Floats, node: int, child: int) -> Reason:
    column, threshold = int(tree.column[node]), float(tree.threshold[node])
    name, value, is_right = schema.names[column], x[column], bool(child != tree.left[node])
    if schema.is_unordered(column):
        codes = tree.category_sets.at(node)[is_right]
        side, is_seen = level_set(schema.levels[column], codes), _code(value) in codes
        clause = f", one of {side}" * (len(codes) > 1) if is_seen else f", which goes with {side}"
    elif threshold == np.inf:
        clause = "" if is_right else ", and so not blank"
    else:
        words = ("before", "on or after") if name in schema.dates else ("under", "at least")
        cut = cut_text(schema, column, threshold, tree.low[node], tree.high[node])
        clause = f", which {'counts as' if np.isnan(value) else 'is'} {words[is_right]} {cut}"
    return Reason(name, written_value(schema, column, value), clause)


def _code(value: float) -> int:
    return MISSING_CODE if np.isnan(value) else int(value)


def _support(study: Study, tree: Trees, leaf: int, answer: float) -> str:
    y = study.training.y[find_leaves(tree, study.training.X)[0] == leaf]
    alike = f"{len(y):,} training {study.dataset.unit}{'s' * (len(y) > 1)}"
    alike += " with the same answers" * (leaf > 0)
    if study.is_classes:
        return f"It is right for {np.count_nonzero(y == answer):,} of the {alike}."
    return f"Its prediction is the mean of the {alike}."
