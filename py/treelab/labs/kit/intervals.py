"""How sure a test score is: 95% intervals, for a fitted model on other samples of test rows.

Copies of a row tell no more than the row does, so each function takes the `copies_per_row`.
"""

import math
from typing import Literal, TypeAlias

import numpy as np

from treelab.arrays import Array, Floats
from treelab.frozen import frozen
from treelab.labs.kit.facts import error_fact
from treelab.lessons.numbers import written
from treelab.models.training import Training

Z = 1.959963984540054
"""95% of a normal distribution is within so many standard deviations of its mean."""

Verdict: TypeAlias = Literal["better", "worse", "unclear"]


@frozen
class Interval:
    """An estimate and its 95% interval. What too few rows cannot tell is NaN."""

    value: float
    low: float
    high: float

    def against(self, par: float = 0.0) -> Verdict:
        """Return whether all of it is above some value, or all below."""
        return "better" if self.low > par else "worse" if self.high < par else "unclear"

    def against_interval(self, other: "Interval") -> Verdict:
        """Return whether all of it is above another interval, or all below."""
        return (
            "better" if self.low > other.high else "worse" if self.high < other.low else "unclear"
        )


@frozen
class Intervals:
    """Several estimates with their intervals."""

    value: Floats
    low: Floats
    high: Floats

    def __getitem__(self, index: int) -> Interval:
        return Interval(float(self.value[index]), float(self.low[index]), float(self.high[index]))


def copies_per_row(rows: Training) -> float:
    """Return how many times the average row appears, which multiplies a mean's variance."""
    return float(np.square(np.bincount(rows.groups).astype(np.float64)).sum() / len(rows.y))


def share_intervals(counts: Array, totals: Array | float, copies: float = 1) -> Intervals:
    """Return some shares, such as recalls, with Wilson's intervals."""
    totals = np.where(totals, totals, np.nan)
    share, prior = counts / totals, Z**2 * copies / totals
    centre = (share + prior / 2) / (1 + prior)
    margin = np.sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    return Intervals(share, (centre - margin).clip(0, share), (centre + margin).clip(share, 1))


def share_interval(count: float, total: float, copies: float = 1) -> Interval:
    """Return one of `share_intervals`."""
    return share_intervals(np.array([count]), total, copies)[0]


def auc_interval(area: float, n_positive: int, n_negative: int, copies: float = 1) -> Interval:
    """Return an area under the ROC curve, with Newcombe's interval, rounded outwards.

    It holds the true areas that are within Z of their own standard errors of this one. So it
    leaves out 0.5 just when the Mann–Whitney test does, and has a width even if the area is 1.
    """
    positives, negatives = n_positive / copies, n_negative / copies
    true, step = np.linspace(0, 1, 5001, retstep=True)
    shared = ((positives + negatives) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
    variance = true * (1 - true) * (1 + shared) / (positives * negatives)
    plausible = true[np.square(true - area) <= Z**2 * variance]
    low, high = plausible.min(initial=area) - step, plausible.max(initial=area) + step
    return Interval(area, max(float(low), 0.0), min(float(high), 1.0))


def mean_interval(values: Floats, copies: float = 1) -> Interval:
    """Return a mean with Student's interval."""
    mean, n = float(values.mean()), len(values) / copies
    if n < 2:
        return Interval(mean, math.nan, math.nan)
    margin = _t_quantile(n - 1) * float(values.std(ddof=1)) / math.sqrt(n)
    return Interval(mean, mean - margin, mean + margin)


def error_interval(losses: Floats, is_rate: bool, copies: float = 1) -> Interval:
    """Return the mean of each row's loss: an error rate, or a mean squared error."""
    if is_rate:
        return share_interval(float(losses.sum()), len(losses), copies)
    mean = mean_interval(losses, copies)
    if not mean.value:
        return mean
    # Squared errors have a long tail to the right, so the margin is a ratio.
    ratio = math.exp((mean.high - mean.value) / mean.value)
    return Interval(mean.value, mean.value / ratio, mean.value * ratio)


def gain_interval(losses: Floats, rival: Floats, is_rate: bool, copies: float = 1) -> Interval:
    """Return how much lower one model's mean loss is than a rival's on the same rows."""
    gains = rival - losses
    if not is_rate:
        return mean_interval(gains, copies)
    # Agresti and Min's interval: half a row more of each of the four outcomes.
    wins, defeats = ((each.sum() / copies + 0.5) for each in (gains > 0, gains < 0))
    n = len(gains) / copies + 2
    centre = float(wins - defeats) / n
    margin = Z * math.sqrt(wins + defeats - n * centre**2) / n
    return Interval(float(gains.mean()), centre - margin, centre + margin)


def interval_fact(interval: Interval | None, is_rate: bool) -> str | None:
    """Return an interval's ends as an error is written, such as "4.9% to 7.4%"."""
    if interval is None or math.isnan(interval.low):
        return None
    low, high = (written(error_fact(end, is_rate)) for end in (interval.low, interval.high))
    return f"{low} to {high}"


def _t_quantile(freedom: float) -> float:
    """Return Z for Student's t: exact at one degree of freedom, and by Fisher's series from two."""
    if freedom < 2:
        return math.tan(0.475 * math.pi)
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
