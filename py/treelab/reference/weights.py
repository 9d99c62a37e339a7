"""Weighted rows: the same impurities, with a weight in place of each count of rows.

Nothing else changes. Give `grow` the response `weighted(y, weights)` and a criterion from here, and
it makes a weighted tree, whose limits on size still count rows.
"""

from typing import Any

import numpy as np

from treelab.reference import impurity
from treelab.reference.impurity import Array, Criterion
from treelab.reference.rounding import TIE


def weighted(y: Array, weights: Array | float) -> Array:
    """Return an array with a "y" and a "weight" in each row."""
    rows = np.empty(len(y), [("y", float, y.shape[1:]), ("weight", float)])
    rows["y"], rows["weight"] = y, weights
    return rows


def balanced(y: Array) -> Array:
    """Return the weight for each class that makes all those present weigh the same in total."""
    sizes = y.sum(axis=0)
    return len(y) / np.count_nonzero(sizes) / np.maximum(sizes, 1)


def mean(rows: Array) -> Any:
    """Return the weighted average; for classes, that is each class's share of the weight."""
    return rows["weight"] @ rows["y"] / rows["weight"].sum()


def median(rows: Array) -> float:
    """Return the value with half of the weight on either side, or the middle of two such."""
    rows = np.sort(rows, order="y")
    past_half = 2 * rows["weight"].cumsum() / rows["weight"].sum() - 1
    return float(rows["y"][past_half >= -TIE][0] + rows["y"][past_half > TIE][0]) / 2


def squared_error(rows: Array) -> float:
    """Return the weighted sum of squares around the mean."""
    rows = weighted(rows["y"] - rows["y"][0], rows["weight"])  # equal values give exactly zero
    return float(rows["weight"] @ (rows["y"] - mean(rows)) ** 2)


def absolute_error(rows: Array) -> float:
    """Return the weighted sum of distances from the median."""
    return float(rows["weight"] @ np.abs(rows["y"] - median(rows)))


def class_weights(rows: Array) -> Array:
    """Return the weight of each class that is present."""
    totals = rows["weight"] @ rows["y"]
    return totals[totals > 0]


def gini(rows: Array) -> float:
    """Return the total weight times the chance that two rows, drawn by weight, differ in class."""
    totals = class_weights(rows)
    return float(totals @ (1 - totals / totals.sum()))


def entropy(rows: Array) -> float:
    """Return the bits needed to name each row's class, weighted and summed."""
    totals = class_weights(rows)
    return float(totals @ np.log2(totals.sum() / totals))


def misclassification(rows: Array) -> float:
    """Return the weight outside the heaviest class."""
    totals = class_weights(rows)
    return float(totals.sum() - totals.max())


def squared_loss(rows: Array, predicted: Array) -> Array:
    """Return each row's squared error, before weighting."""
    return impurity.squared_loss(rows["y"], predicted)


def absolute_loss(rows: Array, predicted: Array) -> Array:
    """Return each row's absolute error, before weighting."""
    return impurity.absolute_loss(rows["y"], predicted)


def wrong_class(rows: Array, shares: Array) -> Array:
    """Return 1 for each row that is put in the wrong class, before weighting."""
    return impurity.wrong_class(rows["y"], shares.round(12))  # rounding must not break a tie


CRITERIA = {
    "squared_error": Criterion(squared_error, mean, squared_loss),
    "absolute_error": Criterion(absolute_error, median, absolute_loss),
    "gini": Criterion(gini, mean, wrong_class),
    "entropy": Criterion(entropy, mean, wrong_class),
    "misclassification": Criterion(misclassification, mean, wrong_class),
}
