"""Choosing α: score each subtree's α on rows that the tree has not seen."""

from collections.abc import Callable

import numpy as np

from treelab.reference.impurity import Array, Criterion
from treelab.reference.pruning import Cost, impurity, prune
from treelab.reference.rounding import TIE
from treelab.reference.tree import Node, predict


def cross_validate(
    X: Array,
    y: Array,
    folds: Array,
    alphas: Array,
    grow: Callable[[Array, Array], Node],
    criterion: Criterion,
    cost: Cost = impurity,
    weights: Array | None = None,
) -> tuple[Array, Array]:
    """Return the mean held-out error for each α of a pruning path, and its standard error."""
    weights = np.ones(len(y)) if weights is None else weights
    # A subtree is the best from its own α to the next, so test it in the middle of that range.
    typical = np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf)
    losses = np.empty((len(alphas), len(y)))
    for fold in set(folds.tolist()):
        held_out = folds == fold
        tree = grow(X[~held_out], y[~held_out])
        # Fewer rows have less error to save, so leaves cost less.
        share = np.average(~held_out, weights=weights)
        for step, alpha in enumerate(typical):
            tree = prune(tree, alpha * share, cost)
            losses[step, held_out] = criterion.loss(y[held_out], predict(tree, X[held_out]))
    error = np.average(losses, axis=1, weights=weights)
    return error, np.sqrt((losses - error[:, None]) ** 2 @ weights**2) / weights.sum()


def lowest_error(error: Array) -> int:
    """Return the step of the smallest subtree among those with the lowest error."""
    return int(np.flatnonzero(error <= error.min() * (1 + TIE))[-1])


def one_standard_error(error: Array, standard_error: Array) -> int:
    """Return the step of the smallest subtree within one standard error of the lowest error."""
    best = lowest_error(error)
    return int(np.flatnonzero(error <= (error[best] + standard_error[best]) * (1 + TIE))[-1])
