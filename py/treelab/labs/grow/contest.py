"""The contest at one node: each predictor's score curve, and the cuts that came closest."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import Candidate, Contest
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS
from treelab.engine.steer import Steering
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.labs.grow.moves import rule_of
from treelab.labs.grow.spec import Curve, NodeContest, RankedCut
from treelab.lessons.numbers import Written, percent
from treelab.models.rules import candidate_text
from treelab.models.training import Training

MAX_CURVES = 20
MAX_CUTS = 400
MAX_GROUPINGS = 30


def contest_at(
    tree: Trees, node: int, rows: Indices, steering: Steering, training: Training, predictor: str
) -> Job[NodeContest]:
    """Return a node's leading cuts, and its best predictors' curves along with the named one's."""
    names, contest = training.schema.names, steering.contest(rows)
    yield 1.0
    podium = contest.podium()
    best_gains = np.full(len(names), -1.0)
    starts = np.flatnonzero(np.diff(contest.column, prepend=-1))
    if podium.best:
        best_gains[contest.column[starts]] = np.maximum.reduceat(contest.gain, starts)
    ranking = (-(best_gains / (contest.impurity or 1)).round(9)).argsort(kind="stable")
    columns = ranking[:MAX_CURVES].tolist()
    focus = names.index(predictor) if predictor in names else columns[0]
    if focus not in columns:
        columns[-1] = focus

    def ranked(cut: Candidate | None) -> RankedCut | None:
        if not (cut and podium.best):
            return None
        margin = max(podium.best.gain - cut.gain, 0)
        is_made = tree.column[node] == cut.column and (
            sorted(cut.left_levels) in tree.category_sets.at(node)
            if cut.left_levels
            else tree.threshold[node] == cut.threshold
        )
        text, behind = candidate_text(cut, training.schema), share_behind(margin, podium.best.gain)
        return RankedCut(text, rule_of(cut), cut.column, cut.gain, margin, behind.text, is_made)

    return NodeContest(
        node=node,
        cuts=len(contest.gain),
        best=ranked(podium.best),
        next_best=ranked(podium.runner_up),
        rival=ranked(podium.rival),
        runner_up=ranked(podium.challenger),
        curves=[_curve(contest, column, rows, steering, training) for column in columns],
        focus=columns.index(focus),
    )


def share_behind(margin: float, best_gain: float) -> Written:
    """Return a margin as a share of the best gain, with more decimals the smaller it is."""
    share = margin / (best_gain or 1)
    return percent(share, 2 if 0 < share < 0.001 else 1 if share < 0.1 else 0)


def _curve(
    contest: Contest, column: int, rows: Indices, steering: Steering, training: Training
) -> Curve:
    """Return a predictor's gains: by threshold, by levels in order of mean, or by subset."""
    schema, at = training.schema, contest.of_column(column)
    name, levels = schema.names[column], schema.levels[column]
    best = contest.gain[at].max() if len(at) else None
    if not (levels and len(at)):
        at = _peaks(at[np.isfinite(contest.threshold[at])], contest.gain, MAX_CUTS)
        x, gain = contest.threshold[at], contest.gain[at]
        return Curve(column, name, x, gain, best, name in schema.dates)

    first = contest.candidate(at[0])
    codes = first.left_levels + first.right_levels
    is_by_subset = steering.criterion.needs_subsets and len(codes) <= MAX_LEVELS_FOR_SUBSETS
    if is_by_subset:
        at = at[(-contest.gain[at].round(9)).argsort(kind="stable")[:MAX_GROUPINGS]]
    else:
        at = _peaks(at, contest.gain, MAX_GROUPINGS)
    cuts, ranks = [contest.candidate(index) for index in at.tolist()], np.arange(1.0, len(at) + 1)
    groupings = [(candidate_text(cut, schema), rule_of(cut)) for cut in cuts]
    curve = Curve(column, name, ranks, contest.gain[at], best, groupings=groupings)
    if is_by_subset:
        return curve

    y, share_of = ordering_response(rows, training)
    x = np.nan_to_num(training.X[rows, column], nan=MISSING_CODE)
    seen, level = np.unique(x, return_inverse=True)
    return replace(
        curve,
        x=np.array([len(cut.left_levels) - 0.5 for cut in cuts]),
        levels=[level_name(levels, code) for code in codes],
        means=(np.bincount(level, y) / np.bincount(level))[seen.searchsorted(codes)],
        share_of=share_of,
    )


def ordering_response(rows: Indices, training: Training) -> tuple[Array, str | None]:
    """Return what levels are put in order by: the response, or being of one class, and its name."""
    y = training.y[rows]
    if training.classes is None:
        return y, None
    kind = 1 if len(training.classes) == 2 else np.bincount(y).argmax()
    return y == kind, training.classes[kind]


def level_name(levels: tuple[str, ...], code: int) -> str:
    """Return the name of a level. A category's blanks are one more."""
    return "missing" if code == MISSING_CODE else levels[code]


def _peaks(at: Indices, gain: Floats, most: int) -> Indices:
    """Return at most so many of some candidates: the best in each stretch of them."""
    if len(at) <= most:
        return at
    width = -(-len(at) // most)
    stretches = np.pad(at, (0, -len(at) % width), mode="edge").reshape(-1, width)
    peaks: Indices = stretches[np.arange(len(stretches)), gain[stretches].argmax(axis=1)]
    return peaks
