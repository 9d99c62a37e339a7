"""Choosing each node's best split from its scores."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices, Keys
from treelab.engine.category_sets import CategorySets
from treelab.engine.draws import precedence
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import Runs, gather
from treelab.engine.scores import Scores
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
    keys: Keys | None,
) -> Indices:
    """Return the flat position of each node's winning cut; `best` is infinite to pass a node over.

    Among ties, the first column wins, or with `keys` a random one; then the lowest threshold.
    """
    tied = scores.gain >= runs.spread(best - TOLERANCE * scores.parent_impurity)
    candidates = tied.ravel().nonzero()[0]
    line, position = np.divmod(candidates, tied.shape[1])
    node = gather(runs.owners(), position)
    ranking = candidates.astype(np.int64)
    if keys is not None:
        ranking += precedence(keys[node], indices.columns_at(line, node)) << 32
    first = np.full(len(runs), _NO_CANDIDATE)
    np.minimum.at(first, node, ranking)
    return np.where(first == _NO_CANDIDATE, runs.starts, (first & 0x7FFFFFFF).astype(np.intp))
