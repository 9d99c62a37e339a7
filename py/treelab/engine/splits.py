"""Choosing each node's best split from its scores."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Flags, Floats, Indices, Keys
from treelab.engine.category_sets import CategorySets
from treelab.engine.draws import precedence
from treelab.engine.inputs import TOLERANCE
from treelab.engine.runs import gather
from treelab.engine.scores import Scores

_NO_CANDIDATE = np.iinfo(np.int64).max


class Splits(NamedTuple):
    """The split of each node that divides."""

    column: Indices  # (nodes,)
    low: Floats  # (nodes,): the largest value sent left
    high: Floats  # (nodes,): the smallest sent right; NaN if only missing values are
    saw_missing: Flags | None = None  # (nodes,)
    missing_left: Flags | None = None  # (nodes,)
    category_sets: CategorySets | None = None


def best_gains(scores: Scores) -> Floats:
    """Return each node's highest gain, in its own units; negative if no cut is allowed."""
    # Floats that are not negative compare as their bits do, and whole numbers compare faster.
    return scores.cuts.highest(scores.gain.view(np.int64)).view(np.float64)


def choose(scores: Scores, columns: Indices, best: Floats, keys: Keys | None) -> Indices:
    """Return the flat position of each node's winner, or −1 if its `best` is infinite.

    Among ties, the first column wins, or with `keys` a random one; then the lowest threshold.
    """
    tied = scores.gain >= scores.cuts.spread(best - TOLERANCE * scores.parent_impurity)
    candidates = tied.ravel().nonzero()[0]
    line, node = scores.cuts.pairs_of(candidates)
    ranking = candidates.astype(np.int64)
    if keys is not None:
        ranking += precedence(keys[node], gather(columns, line * len(best) + node)) << 32
    first = np.full(len(best), _NO_CANDIDATE)
    np.minimum.at(first, node, ranking)
    return first.astype(np.int32).astype(np.intp, copy=False)
