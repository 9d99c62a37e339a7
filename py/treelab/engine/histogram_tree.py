"""The nodes that the histogram grower makes, and how they become stored trees."""

import math
from dataclasses import dataclass, replace

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.engine.assemble import Level, Search, midpoint
from treelab.engine.bins import Bins
from treelab.engine.category_sets import CategorySets
from treelab.engine.histograms import Scale
from treelab.engine.splits import Splits

NO_ROWS = np.zeros(0, np.intp)


@dataclass(slots=True)
class Cut:
    """A node's best split, in terms of bins."""

    column: int
    last_left: int = 0  # for a number, the highest bin on the left that holds any rows
    first_right: int = 0
    missing_left: bool = False
    saw_missing: bool = False
    levels: tuple[Indices, Flags] | None = None  # a category's bins that hold rows; which go left


_NO_CUT = Cut(0)


@dataclass(slots=True, eq=False)
class Node:
    """Some rows, with sums of their weighted deviations from the centre of a scale."""

    rows: Indices
    depth: int
    size: int  # rows, counting copies
    weight: float
    total: float
    squares: float
    impurity: float
    scale: Scale
    is_open: bool  # whether the rules let it look for a split
    number: int = 0  # its place in the order of birth
    gain: float = math.nan  # until it has looked; negative if no cut is allowed
    cut: Cut | None = None
    children: tuple["Node", ...] = ()
    value: float = 0.0  # what it predicts

    @property
    def mean(self) -> float:
        """The weighted mean of its rows' responses."""
        return self.scale.centre + self.total / self.weight


def goes_left(cut: Cut, codes: Array, bins: Bins, unseen_left: bool = False) -> Flags:
    """Return which of some bins of its column a cut sends left."""
    if not (cut.levels or cut.missing_left or (unseen_left and not cut.saw_missing)):
        return codes <= cut.last_left
    missing = len(bins.columns[cut.column].smallest) - 1
    if cut.levels:
        sides = np.full(missing + 1, unseen_left)
        sides[cut.levels[0]] = cut.levels[1]
        return sides[codes.astype(np.intp)]
    return (codes <= cut.last_left) | (codes == missing)


def find_leaves(
    nodes: list[Node], rows: Indices, codes: list[Array], bins: Bins, out: Indices
) -> None:
    """Write down the leaves of some rows that a tree did not learn from."""
    parents = [node for node in nodes if node.children]
    cuts = [node.cut or _NO_CUT for node in parents]
    reaching = {nodes[0].number: rows}
    for node, cut, threshold in zip(parents, cuts, midpoint(*_gaps(cuts, bins)), strict=True):
        # They may lie within the gap, or have a level that the node never saw.
        below = bins.columns[cut.column].largest.searchsorted(threshold)
        cut, (left, right) = replace(cut, last_left=int(below) - 1), node.children
        rows = reaching.pop(node.number)
        is_left = goes_left(cut, codes[cut.column][rows], bins, left.size >= right.size)
        reaching[left.number], reaching[right.number] = rows[is_left], rows[~is_left]
    for number, rows in reaching.items():
        out[rows] = number


def levels_of(roots: list[Node], bins: Bins) -> list[Level]:
    """Return some trees level by level."""
    levels, nodes = [], roots
    while nodes:
        weight = np.array([node.weight for node in nodes])
        size = np.array([node.size for node in nodes], np.int64)
        impurity = np.array([node.impurity for node in nodes])
        value = np.array([node.value for node in nodes])[:, None]
        levels.append(Level(nodes[0].depth, weight, value, impurity, _search(nodes, bins), size))
        parents = [node.children for node in nodes if node.children]
        nodes = [left for left, _ in parents] + [right for _, right in parents]
    return levels


def _search(nodes: list[Node], bins: Bins) -> Search | None:
    gains = np.array([node.gain for node in nodes])
    is_open = ~np.isnan(gains)
    if not is_open.any():
        return None
    divides = np.array([bool(node.children) for node in nodes])[is_open]
    cuts = [node.cut for node in nodes if node.children and node.cut]
    return Search(is_open, gains[is_open], divides, _splits(cuts, bins) if cuts else None)


def _splits(cuts: list[Cut], bins: Bins) -> Splits:
    return Splits(
        np.array([cut.column for cut in cuts]),
        *_gaps(cuts, bins),
        np.array([cut.saw_missing for cut in cuts]),
        np.array([cut.missing_left for cut in cuts]),
        _category_sets(cuts, bins),
    )


def _gaps(cuts: list[Cut], bins: Bins) -> tuple[Floats, Floats]:
    low = [bins.columns[cut.column].largest.item(cut.last_left) for cut in cuts]
    high = [bins.columns[cut.column].smallest.item(cut.first_right) for cut in cuts]
    return np.array(low), np.array(high)


def _category_sets(cuts: list[Cut], bins: Bins) -> CategorySets | None:
    entries = [
        (
            np.full(len(cut.levels[0]), node),
            bins.columns[cut.column].smallest[cut.levels[0]],
            cut.levels[1],
        )
        for node, cut in enumerate(cuts)
        if cut.levels
    ]
    return CategorySets.of(*map(np.concatenate, zip(*entries, strict=True))) if entries else None
