"""Every cut of one predictor: its two leaves, its score and its rank."""

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.contest import Contest
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Settings
from treelab.labs.kit.study import Study
from treelab.labs.split.running import RUNNING, Running
from treelab.models.growing import criterion_named

MAX_CUTS = 2000
"""Beyond this many, all are scored but only some are sent."""

NEAR_TIE = 0.05
"""A lead smaller than this share of the winner's gain is called a near-tie."""


def criterion_name(study: Study, settings: Settings) -> str:
    """Return what a leaf is scored by. The key `loss` applies only to a numeric response."""
    return "gini" if study.is_classes else str(settings["loss"])


def every_cut(x: Floats, y: Array, plane: Plane, loss: str) -> Job[Picture]:
    """Return the group before any cut, and the cuts; each is None if there is no such thing."""
    if not len(y):
        return {"whole": None, "cuts": None}
    from_left = yield from scale_progress(RUNNING[loss](y), 0, 0.4)
    from_right = yield from scale_progress(RUNNING[loss](y[::-1]), 0.4, 0.8)
    whole = _first(from_left, len(y))
    if x[0] == x[-1] or plane.x.levels:
        return {"whole": whole, "cuts": None}

    predictors = Predictors(x[:, None], np.zeros(1, np.intp))
    criterion = criterion_named(loss, plane.study.training)
    contest = Contest(predictors, y, np.arange(len(y)), np.ones(len(y), np.int64), criterion)
    shown, ranking = _ranking(contest)
    n_left = x.searchsorted(contest.high[shown])
    left, right = _first(from_left, n_left), _first(from_right, len(y) - n_left)
    gain = contest.gain[shown]
    cuts = {
        **{key: getattr(contest, key)[shown] for key in ("threshold", "low", "high")},
        **ranking,
        "left": left,
        "right": right,
        "score": left["score"] + right["score"],
        "gain": gain,
        "gainShare": gain / (contest.impurity or 1),
    }
    return {"whole": whole, "cuts": cuts}


def _ranking(contest: Contest) -> tuple[Indices, Picture]:
    """Return the cuts to send, and the places among them of the winner and the runner-up."""
    everyone = np.arange(len(contest.gain))
    best = contest.best_among(everyone >= 0) or 0
    second = contest.best_among(everyone != best)
    is_shown = everyone % -(-len(everyone) // MAX_CUTS) == 0
    is_shown[[best, best if second is None else second, -1]] = True
    shown, tie = is_shown.nonzero()[0], TOLERANCE * contest.impurity
    margin = 0.0 if second is None else contest.gain[best] - contest.gain[second]
    return shown, {
        "tried": len(everyone),
        "best": shown.searchsorted(best),
        "second": None if second is None else shown.searchsorted(second),
        "margin": margin if margin > tie else 0.0,
        "isClose": margin < NEAR_TIE * contest.gain[best],
        "helps": contest.gain[best] > tie,
    }


def _first(running: Running, size: Indices | int) -> Picture:
    """Return the group of the first so many values, or one such group for each of some sizes."""
    return {"size": size, **{key: series[size - 1] for key, series in running.items()}}
