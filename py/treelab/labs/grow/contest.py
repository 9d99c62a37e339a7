"""The contest at one node: each predictor's score curve, and the cuts that came closest."""

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import Candidate, Contest
from treelab.engine.cuts import MAX_LEVELS_FOR_SUBSETS
from treelab.labs.grow.moves import rule_of
from treelab.labs.grow.stage import Stage
from treelab.labs.kit.protocol import Picture
from treelab.models.rules import candidate_text

MAX_CURVES = 20
MAX_CUTS = 400
MAX_GROUPINGS = 30


def contest_picture(stage: Stage, node: int, predictor: str) -> Picture:
    """Return a node's podium, and its best predictors' curves along with the named one's."""
    names = stage.training.schema.names
    contest = stage.growth.steering.contest(stage.rows[node])
    podium = contest.podium()
    best_gains = np.full(len(names), -1.0)
    starts = np.flatnonzero(np.diff(contest.column, prepend=-1))
    if podium.best:
        best_gains[contest.column[starts]] = np.maximum.reduceat(contest.gain, starts)
    ranked = (-(best_gains / (contest.impurity or 1)).round(9)).argsort(kind="stable")
    columns = ranked[:MAX_CURVES].tolist()
    focus = names.index(predictor) if predictor in names else columns[0]
    if focus not in columns:
        columns[-1] = focus

    def placed(candidate: Candidate | None) -> Picture | None:
        if not (candidate and podium.best):
            return None
        margin = max(podium.best.gain - candidate.gain, 0)
        return {
            "text": candidate_text(candidate, stage.training.schema),
            "rule": rule_of(candidate),
            "column": candidate.column,
            "gain": candidate.gain,
            "margin": margin,
            "marginShare": margin / (podium.best.gain or 1),
            "isMade": _is_made(stage, node, candidate),
        }

    return {
        "node": node,
        "cuts": len(contest.gain),
        "best": placed(podium.best),
        "nextBest": placed(podium.runner_up),
        "rival": placed(podium.rival),
        "challenger": placed(podium.challenger),
        "curves": [_curve(stage, node, contest, column) for column in columns],
        "focus": columns.index(focus),
    }


def _is_made(stage: Stage, node: int, candidate: Candidate) -> bool:
    tree = stage.tree
    if tree.column[node] != candidate.column:
        return False
    if candidate.left_levels:
        return sorted(candidate.left_levels) in tree.category_sets.at(node)
    return bool(tree.threshold[node] == candidate.threshold)


def _curve(stage: Stage, node: int, contest: Contest, column: int) -> Picture:
    """Return one predictor's gain at each of its cuts."""
    schema, at = stage.training.schema, contest.of_column(column)
    name = schema.names[column]
    curve = {"column": column, "name": name, "isDate": name in schema.dates, "kind": "number"}
    curve["best"] = contest.gain[at].max() if len(at) else None
    if schema.levels[column] and len(at):
        return curve | _groupings(stage, node, contest, at)
    at = _peaks(at[np.isfinite(contest.threshold[at])], contest.gain, MAX_CUTS)
    return curve | {"x": contest.threshold[at], "gain": contest.gain[at]}


def _groupings(stage: Stage, node: int, contest: Contest, at: Indices) -> Picture:
    """Return a category's cuts between its levels in order of mean; or, best first, its subsets."""
    schema, first = stage.training.schema, contest.candidate(at[0])
    codes = first.left_levels + first.right_levels
    is_ordered = not (
        stage.growth.steering.criterion.needs_subsets and len(codes) <= MAX_LEVELS_FOR_SUBSETS
    )
    if is_ordered:
        at = _peaks(at, contest.gain, MAX_GROUPINGS)
    else:
        at = at[(-contest.gain[at].round(9)).argsort(kind="stable")[:MAX_GROUPINGS]]
    candidates = [contest.candidate(index) for index in at.tolist()]
    picture = {
        "gain": contest.gain[at],
        "rules": [rule_of(candidate) for candidate in candidates],
        "texts": [candidate_text(candidate, schema) for candidate in candidates],
    }
    if not is_ordered:
        return picture | {"kind": "subsets", "x": np.arange(1.0, len(at) + 1)}
    levels = schema.levels[first.column]
    return picture | {
        "kind": "levels",
        "x": np.array([len(candidate.left_levels) - 0.5 for candidate in candidates]),
        "levels": ["missing" if code == MISSING_CODE else levels[code] for code in codes],
        **_level_means(stage, node, first.column, codes),
    }


def _level_means(stage: Stage, node: int, column: int, codes: tuple[int, ...]) -> Picture:
    """Return each level's mean response, or its share of the class that orders the levels."""
    training, rows = stage.training, stage.rows[node]
    y, share_of = training.y[rows], None
    if training.classes is not None:
        kind = 1 if len(training.classes) == 2 else stage.tree.value[node].argmax()
        y, share_of = y == kind, training.classes[min(kind, len(training.classes) - 1)]
    x = np.nan_to_num(training.X[rows, column], nan=MISSING_CODE)
    seen, level = np.unique(x, return_inverse=True)
    means = np.bincount(level, y) / np.bincount(level)
    return {"means": means[seen.searchsorted(codes)], "shareOf": share_of}


def _peaks(at: Indices, gain: Floats, most: int) -> Indices:
    """Return at most so many of some candidates: the best in each stretch of them."""
    if len(at) <= most:
        return at
    width = -(-len(at) // most)
    stretches = np.pad(at, (0, -len(at) % width), mode="edge").reshape(-1, width)
    peaks: Indices = stretches[np.arange(len(stretches)), gain[stretches].argmax(axis=1)]
    return peaks
