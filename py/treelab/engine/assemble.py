"""Turning the grower's notes on each level into stored trees, all in one go."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats
from treelab.engine.category_sets import CategorySets
from treelab.engine.inputs import TOLERANCE, Limits, Predictors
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
    splits: Splits
    saw_missing: Flags | None  # (open nodes,)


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


def assemble(levels: list[Level], predictors: Predictors, limits: Limits) -> Trees:
    """Return the trees in these levels. Each level of depth 0 begins more trees."""
    runs = Runs(np.array([len(level.weight) for level in levels], np.intp))
    depth = runs.spread(np.array([level.depth for level in levels]))
    weight = np.concatenate([level.weight for level in levels])
    size = np.concatenate([level.weight if level.size is None else level.size for level in levels])
    size = size.astype(np.int32)
    impurity = np.concatenate([level.impurity for level in levels])
    searches = [level.search for level in levels if level.search]
    was_searched = runs.spread(np.array([level.search is not None for level in levels]))
    searched = was_searched.nonzero()[0][_joined([s.is_open for s in searches], bool)]
    divides = _joined([s.divides for s in searches], bool).nonzero()[0]
    splits = searched[divides]

    def per_node(parts: list[Array | None], blank: Array) -> Array:
        values = blank.repeat(len(depth))
        if all(part is None for part in parts):
            return values
        filled = [
            np.zeros(len(search.gain), blank.dtype) if part is None else part
            for search, part in zip(searches, parts, strict=True)
        ]
        values[splits] = _joined(filled, blank.dtype)[divides]
        return values

    column = per_node([s.splits.column for s in searches], np.array([-1], np.int32))
    low = per_node([s.splits.low for s in searches], np.array([np.nan]))
    high = per_node([s.splits.high for s in searches], np.array([np.nan]))
    saw_missing = per_node([s.saw_missing for s in searches], np.array([False]))
    missing_left = per_node([s.splits.missing_left for s in searches], np.array([False]))
    is_numeric = (column >= 0) & ~predictors.categorical[column]
    numeric = is_numeric.nonzero()[0]
    threshold = np.full(len(depth), np.nan)
    threshold[numeric] = midpoint(low[numeric], high[numeric])

    children = (depth > 0).nonzero()[0]
    is_left = (runs.places() < runs.spread(runs.sizes // 2))[children]
    left, right = np.arange(len(depth), dtype=np.int32), np.arange(len(depth), dtype=np.int32)
    left[splits], right[splits] = children[is_left], children[~is_left]

    numbers = np.full(len(searched), -1)
    numbers[divides] = splits
    starts = np.cumsum([0] + [len(search.gain) for search in searches])
    category_sets = [
        search.splits.category_sets.renumbered(numbers[start:])
        for search, start in zip(searches, starts, strict=False)
        if search.splits.category_sets
    ]

    gain = _joined([search.gain for search in searches], float)
    stop = _why_not_searched(depth, size, impurity, limits)
    stop[searched] = _why_not_split(gain, impurity[searched], limits, weight[depth == 0].max())
    stop[splits] = Stop.SPLIT
    return Trees(
        roots=(depth == 0).nonzero()[0],
        category_sets=CategorySets.joined(category_sets),
        column=column,
        threshold=threshold,
        low=low,
        high=high,
        default_left=np.where(saw_missing & is_numeric, missing_left, size[left] >= size[right]),
        saw_missing=saw_missing,
        left=left,
        right=right,
        size=size,
        weight=size if (weight == size).all() else weight,
        value=np.concatenate([level.value for level in levels]),
        total_impurity=impurity,
        stop=stop,
    )


def _joined(parts: list[Array], dtype: type | np.dtype[np.generic]) -> Array:
    return np.concatenate(parts) if parts else np.zeros(0, dtype)


def _why_not_searched(depth: Array, size: Array, impurity: Floats, limits: Limits) -> Array:
    stop = np.full(len(depth), Stop.MAX_LEAF_NODES, np.uint8)
    stop[size < 2 * limits.min_samples_leaf] = Stop.MIN_SAMPLES_LEAF
    stop[size < limits.min_samples_split] = Stop.MIN_SAMPLES_SPLIT
    if limits.max_depth is not None:
        stop[depth == limits.max_depth] = Stop.MAX_DEPTH
    return np.where(impurity == 0, np.uint8(Stop.PURE), stop)


def _why_not_split(gain: Floats, impurity: Floats, limits: Limits, weight: float) -> Array:
    too_small = gain < limits.min_impurity_decrease * weight
    stop = np.where(too_small, Stop.MIN_IMPURITY_DECREASE, Stop.MAX_LEAF_NODES)
    stop = np.where(gain <= TOLERANCE * impurity, Stop.NO_GAIN, stop)
    return np.where(gain < 0, Stop.NO_CUT, stop)
