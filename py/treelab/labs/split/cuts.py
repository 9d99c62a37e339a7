"""Every cut of one predictor: its two leaves, its score and its rank."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.contest import Contest
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.labs.kit.selectors import ByChoice, ByNumber
from treelab.labs.split.running import Running
from treelab.labs.split.spec import Cuts, Lead, Nodes
from treelab.models.growing import criterion_named
from treelab.models.training import Training

MAX_CUTS = 2000
"""Beyond this many, all are scored but only some are sent."""

NEAR_TIE = 0.05
"""A lead smaller than this share of the winner's gain is called a near-tie."""


def search(x: Floats, y: Array, criterion: str, training: Training) -> Contest:
    """Return the cuts as the engine finds them, so that the winner is a real tree's."""
    predictors, copies = Predictors(x[:, None], np.zeros(1, np.intp)), np.ones(len(y), np.int64)
    return Contest(predictors, y, np.arange(len(y)), copies, criterion_named(criterion, training))


def nodes_of(running: Running, sizes: Indices, decimals: int) -> Nodes:
    """Return the node of the first so many values, for each of some sizes."""
    last = sizes - 1
    score, share = running.score[last], None if running.share is None else running.share[last]
    return Nodes(
        sizes, running.value[last], share, running.mix(sizes), score, score.round(decimals)
    )


def every_cut(
    x: Floats, splits: Contest, from_left: Running, from_right: Running, decimals: int
) -> Cuts:
    """Return the cuts of some sorted values, with the best two always among those listed."""
    everyone, tie = np.arange(len(splits.gain)), TOLERANCE * splits.impurity
    best = splits.best_among(everyone >= 0) or 0
    second = splits.best_among(everyone != best)
    is_listed = everyone % -(-len(everyone) // MAX_CUTS) == 0
    is_listed[[best, best if second is None else second, -1]] = True
    listed = is_listed.nonzero()[0]

    low, high, best_listed = splits.low[listed], splits.high[listed], int(listed.searchsorted(best))
    with np.errstate(over="ignore"):  # an infinite gap needs the fewest decimals
        gaps = high - low
    n_left = x.searchsorted(high)
    left = nodes_of(from_left, n_left, decimals)
    right = nodes_of(from_right, len(x) - n_left, decimals)
    # Rounded one by one, the terms of a sum can miss its total. So two are found by subtraction.
    score, rounded_root = left.score + right.score, from_left.score[-1].round(decimals)
    rounded_score = np.minimum(score.round(decimals), rounded_root)
    rounded_right = (rounded_score - left.rounded_score).round(decimals)
    return Cuts(
        chosen=ByChoice("choose", {"hand": _by_hand(low, high), "best": best_listed}),
        threshold=splits.threshold[listed],
        low=low,
        high=high,
        decimals=np.clip(1 - np.floor(np.log10(gaps)), 2, 100).astype(np.intp),
        left=left,
        right=replace(right, rounded_score=rounded_right),
        score=score,
        rounded_score=rounded_score,
        rounded_gain=(rounded_root - rounded_score).round(decimals),
        gain_share=splits.gain[listed] / (splits.impurity or 1),
        tried=len(everyone),
        best=best_listed,
        second=None if second is None else int(listed.searchsorted(second)),
        lead=None if second is None else _lead(splits.gain[best], splits.gain[second], tie),
        helps=bool(splits.gain[best] > tie),
    )


def _by_hand(low: Floats, high: Floats) -> ByNumber:
    """Return the cut for any threshold. One that falls on a point sends that point right."""
    starts = np.nextafter(np.append(low[0], high[:-1]), np.inf)
    return ByNumber("cut", starts, np.arange(len(low)), blank=(len(low) - 1) // 5)


def _lead(best_gain: float, second_gain: float, tie: float) -> Lead:
    if best_gain - second_gain <= tie:
        return "tie"
    return "close" if best_gain - second_gain < NEAR_TIE * best_gain else "clear"
