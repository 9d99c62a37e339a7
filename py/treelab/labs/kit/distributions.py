"""For each split of a tree, a histogram of the values that it cuts."""

import numpy as np

from treelab.arrays import Counts, Flags, Floats, Indices
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees
from treelab.frozen import frozen
from treelab.labs.kit.scene import MAX_DRAWN
from treelab.models.training import Training

BINS = 22
"""The first and the last are for missing values, on the side that they go to."""

MAX_VISITS, MAX_CELLS = 200_000, 100_000
"""Only the splits with most rows are described, up to so many rows in all and so many counts."""


@frozen
class Distributions:
    """Equal bins with the cut on an edge. Of unordered levels, those that go left come first."""

    node: Indices  # (splits,)
    bins: int
    classes: int  # 1 if the tree predicts a number
    counts: Counts  # (splits, bins, classes), flattened
    cut: Indices  # the first bin on the right
    low: Floats  # the least and greatest values; NaN for a category
    high: Floats
    is_date: Flags


def distributions_of(
    tree: Trees, training: Training, copies: Counts | None
) -> Distributions | None:
    """Return the histograms of a tree's splits, or None if it was not grown on these rows."""
    n_classes, schema = tree.value.shape[1], training.schema
    splits = _largest_splits(tree, MAX_CELLS // (BINS * n_classes))
    if not len(splits):
        return None
    copies = np.ones(len(training.y), np.int64) if copies is None else copies
    split, rows, goes_left = _visits(tree, training.X, copies.nonzero()[0], splits)
    weights = copies[rows]
    on_each_side = np.bincount(2 * split + goes_left, weights, 2 * len(splits))
    children = np.column_stack((tree.right[splits], tree.left[splits])).ravel()
    if not np.array_equal(on_each_side, tree.weight[children]):
        return None

    columns, threshold = tree.column[splits], tree.threshold[splits]
    x = training.X[rows, columns[split]].clip(-MAX_DRAWN, MAX_DRAWN)
    if len(unordered := np.isnan(threshold)[split].nonzero()[0]):
        x[unordered] = _ranks(split[unordered], goes_left[unordered], x[unordered])
    low, high = -_greatest(-x, split, len(splits)), _greatest(x, split, len(splits))
    # Without a threshold, the cut comes just after the last value on the left, if there is one.
    last_on_left = _greatest(np.where(goes_left, x, np.nan), split, len(splits))
    after_left = np.maximum(np.minimum(last_on_left + 0.5, np.nextafter(high, np.inf)), low)
    threshold = np.where(np.isfinite(threshold), threshold.clip(-MAX_DRAWN, MAX_DRAWN), after_left)

    width = np.where(high > low, (high - low) / (BINS - 4), 1)
    # Whole numbers get whole widths, or some bins would take in more values than others.
    has_fractions = np.bincount(split, x > np.floor(x), len(splits)) > 0
    width = np.where(has_fractions, width, np.ceil(width))
    cut = 2 + np.floor((threshold - low) / width).clip(0, BINS - 4).astype(np.intp)
    from_cut = np.floor((x - threshold[split]) / width[split])
    from_cut = np.where(goes_left, np.minimum(from_cut, -1), from_cut)
    bins = (cut[split] + from_cut).clip(1, BINS - 2)
    bins = np.where(np.isnan(x), np.where(goes_left, 0, BINS - 1), bins).astype(np.intp)

    cells = (split * BINS + bins) * n_classes + (training.y[rows] if n_classes > 1 else 0)
    counts = np.bincount(cells, weights, len(splits) * BINS * n_classes).astype(np.int64)
    is_category = np.array([bool(schema.levels[column]) for column in columns.tolist()])
    low[is_category] = high[is_category] = np.nan
    is_date = np.array([schema.names[column] in schema.dates for column in columns.tolist()])
    return Distributions(splits, BINS, n_classes, counts, cut, low, high, is_date)


def _largest_splits(tree: Trees, most: int) -> Indices:
    splits = tree.is_split.nonzero()[0]
    splits = splits[np.argsort(-tree.weight[splits], kind="stable")[:most]]
    sizes = tree.weight[splits].astype(np.int64)
    return splits[sizes.cumsum() - sizes < MAX_VISITS]


def _visits(
    tree: Trees, X: Floats, rows: Indices, splits: Indices
) -> tuple[Indices, Indices, Flags]:
    """Return the split, the row and the side for each time that a row meets one of some splits."""
    numbers = np.full(len(tree.column), -1)
    numbers[splits] = np.arange(len(splits))
    parents, steps = tree.parents(), []
    paths = Walker(tree, X).paths(np.zeros(len(rows), np.intp), rows)
    next(paths)  # the root has no split above it
    for walkers, nodes in paths:
        steps.append((walkers, nodes))
        if numbers[nodes].max() < 0:
            break
    walkers, nodes = map(np.concatenate, zip(*steps, strict=True))
    kept = (numbers[parents[nodes]] >= 0).nonzero()[0]
    nodes = nodes[kept]
    return numbers[parents[nodes]], rows[walkers[kept]], tree.left[parents[nodes]] == nodes


def _ranks(split: Indices, goes_left: Flags, codes: Floats) -> Floats:
    """Return codes renumbered so that, within a split, those that go left come first."""
    n_codes = np.nan_to_num(codes).max(initial=0) + 1
    keys = (2.0 * split + ~goes_left) * n_codes + codes
    return np.where(np.isnan(codes), np.nan, np.unique(keys, return_inverse=True)[1])


def _greatest(values: Floats, groups: Indices, n_groups: int) -> Floats:
    greatest = np.full(n_groups, -np.inf)
    np.fmax.at(greatest, groups, values)
    return greatest
