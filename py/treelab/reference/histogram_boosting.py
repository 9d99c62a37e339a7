"""Histogram boosting: cut only between bins, and let the loss's curvature choose the splits.

Some rows whose residuals sum to G, and whose curvatures sum to H, do best to step by G / (H + λ).
That lowers the loss by about half of G² / (H + λ). For squared error each curvature is 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treelab.reference.boosting import limited
from treelab.reference.impurity import Array
from treelab.reference.rounding import TIE
from treelab.reference.splits import MISSING
from treelab.reference.tree import Draw

RARE = 10  # rows of one level
MIN_CURVATURE = 1e-3  # of either side of a split


@dataclass(frozen=True)
class Settings:
    """How to boost."""

    learning_rate: float = 0.1
    max_leaf_nodes: int = 31
    max_depth: int | None = None
    min_samples_leaf: int = 20
    l2: float = 0.0
    categorical: frozenset[int] = frozenset()


def binned(x: Array, weights: Array, max_bins: int) -> Array:
    """Return each value's bin. Bins end at evenly spaced quantiles, if the values are too many."""
    ends = np.unique(x[~np.isnan(x)])
    if len(ends) > max_bins:
        share_up_to = np.array([weights[x <= end].sum() for end in ends])
        share_up_to /= share_up_to[-1]
        ends = np.unique([ends[share_up_to >= k / max_bins - TIE][0] for k in range(1, max_bins)])
    return np.where(np.isnan(x), MISSING, np.searchsorted(ends, x))


def boost(bins: Array, y: Array, weights: Array, settings: Settings, draw: Draw) -> Iterator[Array]:
    """Yield the fit after each round of boosting with squared error."""
    fit = np.full(len(y), np.average(y, weights=weights))
    while True:
        steps = newton_tree(bins, weights * (y - fit), weights, settings, draw)
        fit = fit + settings.learning_rate * steps
        yield fit


def boost_classes(
    bins: Array, y: Array, weights: Array, settings: Settings, draw: Draw
) -> Iterator[Array]:
    """Yield each class's score after each round. Of two classes, only the second's ever moves."""
    start = np.log(np.average(y, axis=0, weights=weights))
    scores = np.tile(start - start.mean(), (len(y), 1))
    while True:
        probabilities = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
        for k in [1] if y.shape[1] == 2 else range(y.shape[1]):
            p = probabilities[:, k]
            steps = newton_tree(
                bins, weights * (y[:, k] - p), weights * p * (1 - p), settings, draw
            )
            scores[:, k] += settings.learning_rate * limited(steps, settings.learning_rate)
        yield scores.copy()


def newton_tree(bins: Array, g: Array, h: Array, settings: Settings, draw: Draw) -> Array:
    """Return each row's step, from a tree that always splits the leaf with most to gain."""

    def leaf(rows: Array, depth: int) -> tuple[float, Array, Array, int]:
        columns = [] if depth == settings.max_depth else list(draw(rows, depth))
        return *best_split(bins[rows], g[rows], h[rows], settings, columns), rows, depth

    leaves = [leaf(np.arange(len(g)), 0)]
    while len(leaves) < settings.max_leaf_nodes and (best := max(gain for gain, *_ in leaves)):
        first = next(k for k, (gain, *_) in enumerate(leaves) if gain >= best * (1 - TIE))
        _, left, rows, depth = leaves.pop(first)
        leaves += [leaf(rows[left], depth + 1), leaf(rows[~left], depth + 1)]
    steps = np.empty(len(g))
    for _, _, rows, _ in leaves:
        steps[rows] = g[rows].sum() / (h[rows].sum() + settings.l2)
    return steps


def best_split(
    bins: Array, g: Array, h: Array, settings: Settings, columns: list[int]
) -> tuple[float, Array]:
    """Return the highest gain and the rows that it sends left; a gain of 0 is no split."""

    def worth(rows: Array) -> float:
        if rows.sum() < settings.min_samples_leaf or h[rows].sum() < MIN_CURVATURE:
            return -np.inf
        return float(g[rows].sum() ** 2 / (h[rows].sum() + settings.l2))

    unsplit = g.sum() ** 2 / (h.sum() + settings.l2)
    rounding = TIE * (g**2 / h).sum()
    best, best_left = 0.0, np.zeros(len(g), bool)
    for column in columns:
        x = bins[:, column]
        for left in groupings(x, g, h) if column in settings.categorical else cuts(x):
            if (gain := worth(left) + worth(~left) - unsplit) > best + rounding:
                best, best_left = gain, left
    return best, best_left


def cuts(x: Array) -> Iterator[Array]:
    """Yield the rows up to each bin, without and then with those that are missing."""
    for last in np.unique(x):
        yield x <= last
        yield (x <= last) | (x == MISSING)


def groupings(x: Array, g: Array, h: Array) -> Iterator[Array]:
    """Yield the rows of the first level, of the first two and so on, in order of their steps.

    A step is shrunk towards the node's own. Rare levels tell too little, and stay together there.
    """
    groups = [x == level for level in np.unique(x)]
    is_rare = np.any([rows & (rows.sum() < RARE) for rows in groups], axis=0)
    surplus = np.where(is_rare, 0, g - h * g.sum() / h.sum())
    groups = [rows for rows in groups if rows.sum() >= RARE] + [is_rare]
    groups.sort(key=lambda rows: round(surplus[rows].sum() / (h[rows].sum() + RARE) / TIE))
    yield from np.logical_or.accumulate(groups)
