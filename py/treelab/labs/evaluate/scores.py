"""Judging the chances that a model gives to one class. Nothing here fits anything."""

import numpy as np

from treelab.arrays import Counts, Flags, Floats
from treelab.labs.evaluate.spec import (
    THRESHOLDS,
    Calibration,
    Costs,
    Outcomes,
    Piles,
    Roc,
    Scores,
    Settings,
)
from treelab.labs.kit.intervals import auc_interval, share_intervals
from treelab.models.metrics.probabilities import roc_auc_score, roc_curve

PILE_EDGES, CALIBRATION_EDGES = THRESHOLDS[::20], THRESHOLDS[::100]
MAX_ROC_CORNERS = 500


def outcomes_of(probabilities: Floats, is_positive: Flags) -> Outcomes:
    """Return the four counts at each threshold. A row is flagged if its chance is above it."""
    missed, cleared = (
        _at_most(THRESHOLDS, probabilities[rows]) for rows in (is_positive, ~is_positive)
    )
    return Outcomes(missed[-1] - missed, missed, cleared[-1] - cleared, cleared)


def _at_most(limits: Floats, probabilities: Floats) -> Counts:
    """Return how many chances are at or below each of some rising limits."""
    return np.bincount(limits.searchsorted(probabilities), minlength=len(limits)).cumsum()


def scores_of(
    probabilities: Floats, is_positive: Flags, copies: float, n_right: int | None
) -> Scores:
    """Return the scores at each threshold. `n_right` is given if no threshold changes it."""
    outcomes, n_positive = outcomes_of(probabilities, is_positive), int(is_positive.sum())
    caught, false_alarms = outcomes.caught, outcomes.false_alarms
    right = caught + outcomes.cleared if n_right is None else np.full_like(caught, n_right)
    return Scores(
        outcomes=outcomes,
        accuracy=share_intervals(right, len(probabilities), copies),
        precision=share_intervals(caught, caught + false_alarms, copies),
        recall=share_intervals(caught, n_positive, copies),
        false_rate=share_intervals(false_alarms, len(probabilities) - n_positive).value,
        prevalence=n_positive / len(probabilities),
    )


def piles_of(probabilities: Floats, is_positive: Flags) -> Piles:
    """Return the histogram of the chances, for each side."""
    positive, negative = (
        np.diff(_at_most(PILE_EDGES[1:], probabilities[rows]), prepend=0)
        for rows in (is_positive, ~is_positive)
    )
    return Piles(PILE_EDGES, positive, negative)


def roc_of(probabilities: Floats, is_positive: Flags, copies: float) -> Roc | None:
    """Return the ROC curve, unless one side has no rows."""
    if is_positive.all() or not is_positive.any():
        return None
    false_rate, recall, _ = roc_curve(is_positive, probabilities)
    kept = np.linspace(0, len(recall) - 1, min(len(recall), MAX_ROC_CORNERS)).astype(np.intp)
    sizes = int(is_positive.sum()), int((~is_positive).sum())
    area = auc_interval(roc_auc_score(is_positive, probabilities), *sizes, copies)
    return Roc(false_rate[kept], recall[kept], area)


def calibration_of(
    name: str, probabilities: Floats, is_positive: Flags, copies: float
) -> Calibration:
    """Return what `calibration_curve` does with ten bins, and how sure each share is."""
    bins = CALIBRATION_EDGES[1:-1].searchsorted(probabilities)
    sizes, positives, totals = (
        np.bincount(bins, each) for each in (None, is_positive, probabilities)
    )
    filled = sizes > 0
    observed = share_intervals(positives[filled], sizes[filled], copies)
    return Calibration(name, totals[filled] / sizes[filled], observed, sizes[filled])


def cost_of(outcomes: Outcomes, miss: float, alarm: float) -> Floats:
    """Return the cost of the mistakes for each 100 rows, at each threshold."""
    n_rows = outcomes.missed[-1] + outcomes.cleared[-1]
    return 100 * (miss * outcomes.missed + alarm * outcomes.false_alarms) / n_rows


def costs_of(test: Scores, training_share: float, settings: Settings) -> Costs:
    """Return the test rows' costs. The class's share in training picks the unaided rule."""
    miss, alarm = settings.miss, settings.alarm
    flags_all = miss * training_share > alarm * (1 - training_share)
    unaided = alarm * (1 - test.prevalence) if flags_all else miss * test.prevalence
    return Costs(cost_of(test.outcomes, miss, alarm), 100 * unaided, flags_all)


def cheapest_threshold(outcomes: Outcomes, miss: float, alarm: float) -> int:
    """Return its number. A tie goes to the nearest to the one that suits true chances."""
    costs = cost_of(outcomes, miss, alarm)
    tied = np.isclose(costs, costs.min(), rtol=1e-12, atol=0).nonzero()[0]
    return int(tied[np.abs(THRESHOLDS[tied] - alarm / (alarm + miss)).argmin()])
