"""Turning the grower's notes on each level into stored trees, all in one go."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.engine.category_sets import CategorySets
from treelab.engine.inputs import TOLERANCE, Limits
from treelab.engine.runs import Runs
from treelab.engine.splits import Splits
from treelab.engine.trees import Stop, Trees

_DECADES = np.array([float(f"1e{power}") for power in range(-10, 12)])
_TO_TWELVE_DIGITS = np.array([float(10**power) for power in range(22, -1, -1)])


class Search(NamedTuple):
    """What the open nodes of a level found."""

    is_open: Flags  # (nodes,)
    gain: Floats  # (open nodes,): negative if no cut was allowed
    divides: Flags  # (open nodes,)
    splits: Splits | None  # None if no node divides


class Level(NamedTuple):
    """The nodes at one depth: the left children of the level above, then its right children."""

    depth: int
    weight: Array
    value: Floats
    impurity: Floats
    search: Search | None
    size: Counts | None = None  # rows, counting copies; None if the weight is that


def midpoint(low: Floats, high: Floats) -> Floats:
    """Return thresholds halfway across gaps, within low < threshold <= high despite rounding."""
    middle = low / 2 + high / 2
    # Halfway from 0.1 to 0.2 must be 0.15 itself, or a row at 0.15 would defy the printed rule.
    with np.errstate(over="ignore", invalid="ignore"):
        scale = _TO_TWELVE_DIGITS[_DECADES.searchsorted(np.abs(middle), side="right")]
        tidy = np.rint(middle * scale) / scale
        is_rounding = np.abs(tidy - middle) <= 1e-15 * np.maximum(np.abs(low), np.abs(high))
    middle = np.where(is_rounding & (low < tidy) & (tidy < high), tidy, middle)
    return np.where(np.isnan(high), np.inf, np.where(middle > low, np.minimum(middle, high), high))


def assemble(levels: list[Level], categorical: Flags, limits: Limits) -> Trees:
    """Return the trees in these levels. Each level of depth 0 begins more trees."""
    runs = Runs(np.array([len(level.weight) for level in levels], np.intp))
    depth = runs.spread(np.array([level.depth for level in levels]))
    weight = np.concatenate([level.weight for level in levels])
    size = np.concatenate([level.weight if level.size is None else level.size for level in levels])
    size = size.astype(np.int32)
    impurity = np.concatenate([level.impurity for level in levels])
    searches = [level.search for level in levels if level.search]
    was_searched = runs.spread(np.array([level.search is not None for level in levels]))
    searched = was_searched.nonzero()[0][_joined([s.is_open for s in searches], bool).nonzero()[0]]
    divides = _joined([s.divides for s in searches], bool)
    dividing, undivided = divides.nonzero()[0], (~divides).nonzero()[0]
    splits = searched[dividing]

    found = [search.splits for search in searches if search.splits]

    def of_splits(parts: list[Array | None], dtype: type) -> Array:
        """Return what the searches say of the nodes that they divide; 0 where they say nothing."""
        if all(part is None for part in parts):
            return np.zeros(len(splits), dtype)
        filled = [
            np.zeros(len(each.column), dtype) if part is None else part
            for each, part in zip(found, parts, strict=True)
        ]
        return np.concatenate(filled)

    def per_node(at_splits: Array, at_leaves: Array | float, dtype: type) -> Array:
        values: Array = np.full(len(depth), at_leaves, dtype)
        values[splits] = at_splits.astype(dtype, copy=False)
        return values

    column = of_splits([each.column for each in found], np.intp)
    low = of_splits([each.low for each in found], float)
    high = of_splits([each.high for each in found], float)
    saw_missing = of_splits([each.saw_missing for each in found], bool)
    missing_left = of_splits([each.missing_left for each in found], bool)
    is_numeric = ~categorical[column]
    threshold = np.where(is_numeric, midpoint(low, high), np.nan)
    left, right = _children(runs, np.array([level.depth > 0 for level in levels]))
    default_left = np.where(saw_missing & is_numeric, missing_left, size[left] >= size[right])

    starts = np.cumsum([0] + [len(each.column) for each in found])
    category_sets = [
        each.category_sets.renumbered(splits[start:])
        for each, start in zip(found, starts, strict=False)
        if each.category_sets
    ]

    gain, unsplit = _joined([s.gain for s in searches], float)[undivided], searched[undivided]
    roots, nodes = (depth == 0).nonzero()[0], np.arange(len(depth))
    stop = _why_not_searched(depth, size, impurity, limits)
    stop[unsplit] = _why_not_split(gain, impurity[unsplit], limits, weight[roots].max())
    stop[splits] = Stop.SPLIT
    return Trees(
        roots=roots,
        category_sets=CategorySets.joined(category_sets),
        column=per_node(column, -1, np.int32),
        threshold=per_node(threshold, np.nan, float),
        low=per_node(low, np.nan, float),
        high=per_node(high, np.nan, float),
        default_left=per_node(default_left, True, bool),
        saw_missing=per_node(saw_missing, False, bool),
        left=per_node(left, nodes, np.int32),
        right=per_node(right, nodes, np.int32),
        size=size,
        weight=size if (weight == size).all() else weight,
        value=np.concatenate([level.value for level in levels]),
        total_impurity=impurity,
        stop=stop,
    )


def _children(levels: Runs, is_below_root: Flags) -> tuple[Indices, Indices]:
    """Return the left and the right child of every split: the two halves of each lower level."""
    halves = Runs(levels.sizes[is_below_root] // 2)
    left = halves.places(levels.starts[is_below_root])
    return left, left + halves.spread(halves.sizes)


def _joined(parts: list[Array], dtype: type | np.dtype[np.generic]) -> Array:
    return np.concatenate(parts) if parts else np.zeros(0, dtype)


def _why_not_searched(depth: Array, size: Array, impurity: Floats, limits: Limits) -> Array:
    reasons = {
        Stop.MIN_SAMPLES_LEAF: size < 2 * limits.min_samples_leaf,
        Stop.MIN_SAMPLES_SPLIT: size < limits.min_samples_split,
        Stop.MAX_DEPTH: depth == (-1 if limits.max_depth is None else limits.max_depth),
        Stop.PURE: impurity == 0,
    }
    stop = np.full(len(depth), Stop.MAX_LEAF_NODES, np.uint8)
    for reason, applies in reasons.items():  # the last that applies is given
        stop = np.where(applies, np.uint8(reason), stop)
    return stop


def _why_not_split(gain: Floats, impurity: Floats, limits: Limits, weight: float) -> Array:
    too_small = gain < limits.min_impurity_decrease * weight
    stop = np.where(too_small, Stop.MIN_IMPURITY_DECREASE, Stop.MAX_LEAF_NODES)
    stop = np.where(gain <= TOLERANCE * impurity, Stop.NO_GAIN, stop)
    return np.where(gain < 0, Stop.NO_CUT, stop)
