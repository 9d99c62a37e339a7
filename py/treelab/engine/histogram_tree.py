"""The nodes that the histogram grower makes, and how they become stored trees."""

import math
from dataclasses import dataclass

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
    is_missing_left = cut.missing_left or (unseen_left and not cut.saw_missing)
    if not (cut.levels or (is_missing_left and bins.has_open_cuts)):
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
    cuts = _up_to_thresholds([node.cut or _NO_CUT for node in parents], bins)
    reaching = {nodes[0].number: rows}
    for node, cut in zip(parents, cuts, strict=True):
        rows, (left, right) = reaching.pop(node.number), node.children
        # They may have a level that the node never saw.
        is_left = goes_left(cut, codes[cut.column][rows], bins, left.size >= right.size)
        reaching[left.number], reaching[right.number] = rows[is_left], rows[~is_left]
    for number, rows in reaching.items():
        out[rows] = number


def _up_to_thresholds(cuts: list[Cut], bins: Bins) -> list[Cut]:
    """Return some cuts, with the bins that lie in their gaps put on their thresholds' sides."""
    wide = [cut for cut in cuts if cut.first_right > cut.last_left + 1]
    if not wide:
        return cuts
    moved = {}
    for cut, threshold in zip(wide, midpoint(*_gaps(wide, bins)), strict=True):
        n_below = int(bins.columns[cut.column].largest.searchsorted(threshold))
        moved[id(cut)] = Cut(cut.column, n_below - 1, n_below, cut.missing_left, cut.saw_missing)
    return [moved.get(id(cut), cut) for cut in cuts]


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
