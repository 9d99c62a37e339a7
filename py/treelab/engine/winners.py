"""Reading each node's winning split, and its children, off the rows that it has sorted."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.category_sets import CategorySets
from treelab.engine.inputs import Predictors
from treelab.engine.runs import Runs, gather
from treelab.engine.scores import CategoricalScores, Scores
from treelab.engine.sorted_indices import SortedIndices
from treelab.engine.splits import Splits


class Stretches(NamedTuple):
    """Stretches of the sorted rows, each of which goes to one side of its node's split."""

    nodes: Indices
    starts: Indices  # flat positions among the lines
    sizes: Indices
    goes_left: Flags


class Winners:
    """The winning split of each node. `cuts` are flat positions among the lines."""

    def __init__(
        self,
        predictors: Predictors,
        rows: Indices,
        runs: Runs,
        indices: SortedIndices,
        scores: Scores,
        cuts: Indices,
    ) -> None:
        self._predictors, self._rows, self._order = predictors, rows, indices.order
        line, self._nodes = cuts // len(rows), np.arange(len(runs))
        self._column = indices.columns_at(line, self._nodes)
        self._starts, self._middles = line * len(rows) + runs.starts, cuts + 1
        self._ends = self._starts + runs.sizes
        self._levels = scores.categorical and _winning_levels(scores.categorical, line)
        self._n_missing, self._missing_left = np.zeros_like(line), None
        if scores.missing:
            self._n_missing = gather(scores.missing.sizes, line * len(runs) + self._nodes)
            self._missing_left = gather(scores.missing.goes_left, cuts)

    def splits(self) -> Splits:
        """Return the splits in the table's own terms."""
        low, high = self._x(self._middles - 1, self._column), self._x(self._middles, self._column)
        sets = None
        if levels := self._levels:
            codes = self._x(levels.starts, self._column[levels.nodes])
            sets = CategorySets.of(levels.nodes, codes, levels.goes_left)
        return Splits(self._column, low, high, self._missing_left, sets)

    def saw_missing(self) -> Flags | None:
        """Return which nodes met a missing value in their split's column."""
        return None if self._missing_left is None else self._n_missing > 0

    def children(self, divides: Flags) -> tuple[Indices, Runs]:
        """Return the next level: where its rows were in this one, and its runs."""
        if not self._levels and self._missing_left is None:  # one stretch for each child
            at = divides.nonzero()[0]
            starts = np.concatenate((self._starts[at], self._middles[at]))
            runs = Runs(np.concatenate((starts[len(at) :], self._ends[at])) - starts)
            return gather(self._order, runs.places(starts)), runs
        nodes, starts, sizes, goes_left = self._stretches()
        children = np.where(goes_left, nodes, nodes + len(divides))
        kept = (divides[nodes] & (sizes > 0)).nonzero()[0]
        kept = kept[children[kept].argsort(kind="stable")]
        child_sizes = np.bincount(children[kept], sizes[kept]).astype(np.intp)
        origins = gather(self._order, Runs(sizes[kept]).places(starts[kept]))
        return origins, Runs(child_sizes[child_sizes.nonzero()[0]])

    def _stretches(self) -> Stretches:
        """Return each node's rows below the cut, above it and missing; or else level by level."""
        at = (~self._predictors.categorical[self._column]).nonzero()[0]
        starts, middles, ends = self._starts[at], self._middles[at], self._ends[at]
        present_ends, left = ends - self._n_missing[at], np.ones(len(at), bool)
        parts = [
            Stretches(at, starts, middles - starts, left),
            Stretches(at, middles, present_ends - middles, ~left),
        ]
        if self._missing_left is not None:
            parts.append(Stretches(at, present_ends, ends - present_ends, self._missing_left[at]))
        if self._levels:
            parts.append(self._levels)
        return Stretches(*map(np.concatenate, zip(*parts, strict=True)))

    def _x(self, positions: Indices, columns: Indices) -> Floats:
        rows = self._rows[gather(self._order, positions)]
        return gather(self._predictors.X, rows * self._predictors.n_columns + columns)


def _winning_levels(scores: CategoricalScores, line: Indices) -> Stretches | None:
    cuts = scores.cuts
    chosen = cuts.pairs.spread(scores.lines == line[cuts.nodes]).nonzero()[0]
    if not len(chosen):
        return None
    goes_left = cuts.cells_left(scores.best - cuts.candidates.starts)[chosen]
    nodes = cuts.pairs.spread(cuts.nodes)[chosen]
    return Stretches(nodes, scores.cell_starts[chosen], cuts.cells.sizes[chosen], goes_left)
