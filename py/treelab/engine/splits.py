"""Choosing each node's best split from its scores, and sending its rows to the two sides."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices, Keys
from treelab.engine.category_sets import CategorySets
from treelab.engine.criterion import Nodes
from treelab.engine.draws import precedence
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.runs import Runs, gather
from treelab.engine.scores import CategoricalScores, Scores
from treelab.engine.sorted_indices import SortedIndices

_NO_CANDIDATE = np.iinfo(np.int64).max


class Splits(NamedTuple):
    """One split for each node; it means nothing where the node found no gain."""

    column: Indices  # (nodes,)
    low: Floats  # (nodes,): the largest value sent left
    high: Floats  # (nodes,): the smallest sent right; NaN if only missing values are
    missing_left: Flags | None  # (nodes,)
    category_sets: CategorySets | None


def best_gains(scores: Scores, runs: Runs) -> Floats:
    """Return each node's highest gain, in its own units; negative if no cut is allowed."""
    # Floats that are not negative compare as their bits do, and whole numbers compare faster.
    best_line = np.maximum.reduce(scores.gain.view(np.int64), axis=0)
    return np.maximum.reduceat(best_line, runs.starts).view(np.float64)


def choose(
    scores: Scores,
    indices: SortedIndices,
    runs: Runs,
    best: Floats,
    keys: Callable[[], Keys] | None,
) -> Indices:
    """Return the flat position of each node's winning cut; `best` is infinite to pass a node over.

    Among ties, the first column wins, or with `keys` a random one; then the lowest threshold.
    """
    tied = scores.gain >= runs.spread(best - TOLERANCE * scores.parent_impurity)
    candidates = tied.ravel().nonzero()[0]
    line, position = np.divmod(candidates, tied.shape[1])
    node = gather(runs.owners(), position)
    winners = runs.starts.copy()
    winners[node] = candidates
    if (winners[node] == candidates).all():
        return winners
    ranking = candidates.astype(np.int64)
    if keys is not None:
        ranking += precedence(keys()[node], gather(indices.columns, line * len(runs) + node)) << 32
    first = np.full(len(runs), _NO_CANDIDATE)
    np.minimum.at(first, node, ranking)
    return np.where(first == _NO_CANDIDATE, winners, (first & 0x7FFFFFFF).astype(np.intp))


def describe(
    predictors: Predictors, rows: Indices, indices: SortedIndices, scores: Scores, cuts: Indices
) -> Splits:
    """Return the splits at these flat positions among the scores, one for each node."""
    line = cuts // len(rows)
    column = indices.columns[line, np.arange(len(cuts))]
    order, X = indices.order.ravel(), predictors.X
    low, high = X[rows[order[cuts]], column], X[rows[order[cuts + 1]], column]
    missing_left = None if scores.missing_left is None else scores.missing_left.ravel()[cuts]
    sets = scores.categorical and _category_sets(predictors, rows, scores.categorical, line, column)
    return Splits(column, low, high, missing_left, sets)


def _category_sets(
    predictors: Predictors, rows: Indices, scores: CategoricalScores, line: Indices, column: Indices
) -> CategorySets | None:
    cuts = scores.cuts
    chosen = cuts.pairs.spread(scores.lines == line[cuts.nodes]).nonzero()[0]
    if not len(chosen):
        return None
    nodes = cuts.pairs.spread(cuts.nodes)[chosen]
    codes = predictors.X[rows[cuts.members[cuts.cells.starts[chosen]]], column[nodes]]
    return CategorySets.of(
        nodes, codes, cuts.cells_left(scores.best - cuts.candidates.starts)[chosen]
    )


def send_left(
    predictors: Predictors, rows: Indices, nodes: Nodes, splits: Splits
) -> tuple[Flags, Flags | None]:
    """Return which rows go left, and which nodes met a missing value in their split's column."""
    runs = nodes.runs
    x = gather(predictors.X, rows * predictors.n_columns + runs.spread(splits.column))
    goes_left, saw_missing = x <= runs.spread(splits.low), None
    if predictors.has_missing and splits.missing_left is not None:
        is_missing = np.isnan(x)
        goes_left |= is_missing & runs.spread(splits.missing_left)
        saw_missing = np.logical_or.reduceat(is_missing, runs.starts)
    if splits.category_sets is not None:
        at = runs.spread(predictors.categorical[splits.column]).nonzero()[0]
        goes_left[at] = splits.category_sets.goes_left(runs.owners()[at], x[at], False)
    return goes_left, saw_missing
