"""Which splits of one tree turn up again in another, grown on other rows."""

from itertools import islice

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees

OVERLAP = 0.8
"""Two groups of rows are the same group if this share of those in either is in both."""

MAX_DEPTH = 64


def matching_splits(tree: Trees, others: Trees, X: Floats) -> Indices:
    """Return, for each node of the other trees, the split of `tree` that it repeats, or −1.

    A split repeats another if it uses the same predictor and makes the same two groups of the rows
    of X, wherever in its tree it stands.
    """
    ours, theirs = _visits(tree, X), _visits(others, X)
    n_theirs = len(others.column)
    our_sizes = np.bincount(ours.ravel() + 1, minlength=len(tree.column) + 1)[1:]
    their_sizes = np.bincount(theirs.ravel() + 1, minlength=n_theirs + 1)[1:]
    our_parents, their_parents = tree.parents(), others.parents()
    our_columns = np.append(tree.column[our_parents], -2)
    their_columns = np.append(others.column[their_parents], -3)[theirs]
    sizes = their_sizes[theirs]

    matches = [np.zeros(0, np.int64)]
    for nodes in ours:
        size = our_sizes[nodes]
        could_match = (their_columns == our_columns[nodes]) & (sizes >= OVERLAP * size)
        at = (could_match & (OVERLAP * sizes <= size)).ravel().nonzero()[0]
        pairs = nodes[at % len(X)].astype(np.int64) * n_theirs + theirs.ravel()[at]
        pairs, both = np.unique(pairs, return_counts=True)
        our, their = np.divmod(pairs, n_theirs)
        same = both >= OVERLAP * (our_sizes[our] + their_sizes[their] - both)
        matches.append(
            our_parents[our[same]].astype(np.int64) * n_theirs + their_parents[their[same]]
        )

    splits, n_sides = np.unique(np.concatenate(matches), return_counts=True)
    our, their = np.divmod(splits[n_sides >= 2], n_theirs)
    twin = np.full(n_theirs, -1, np.intp)
    twin[their] = our
    return twin


def _visits(trees: Trees, X: Floats) -> Indices:
    """Return (depths below the root × trees, rows): the node that each row passes, or −1."""
    walk = Walker(trees, X).paths(
        trees.roots.repeat(len(X)), np.tile(np.arange(len(X)), len(trees))
    )
    steps = list(islice(walk, 1, MAX_DEPTH))
    visits = np.full((len(steps), len(trees) * len(X)), -1, np.intp)
    for line, (pairs, nodes) in zip(visits, steps, strict=True):
        line[pairs] = nodes
    return visits.reshape(-1, len(X))
