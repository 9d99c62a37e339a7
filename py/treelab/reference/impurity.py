"""How mixed is a group of rows, and what should it predict?

Each impurity is summed over the rows, so the impurities of two groups can simply be added.
For classes, y has one column for each class, with a 1 in the column of the row's own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def mean(y: Array) -> Any:
    """Return the average response; for classes, that is each class's share."""
    return y.mean(axis=0)


def squared_error(y: Array) -> float:
    """Return the residual sum of squares around the mean."""
    y = y - y[0]  # changes nothing, except that equal values now give exactly zero
    return float(((y - y.mean()) ** 2).sum())


def absolute_error(y: Array) -> float:
    """Return the sum of distances from the median."""
    return float(np.abs(y - np.median(y)).sum())


def gini(y: Array) -> float:
    """Return n times the chance that two rows drawn at random differ in class."""
    shares = mean(y)
    return float(len(y) * (shares * (1 - shares)).sum())


def entropy(y: Array) -> float:
    """Return the number of bits needed to name every row's class."""
    shares = mean(y)
    shares = shares[shares > 0]
    return float(len(y) * -(shares * np.log2(shares)).sum())


def misclassification(y: Array) -> float:
    """Return the number of rows outside the commonest class."""
    return float(len(y) - y.sum(axis=0).max())


@dataclass(frozen=True)
class Criterion:
    """An impurity, the prediction that goes with it, and the error of such a prediction."""

    impurity: Callable[[Array], float]
    predict: Callable[[Array], Any]
    loss: Callable[[Array, Array], Array]


def squared_loss(y: Array, predicted: Array) -> Array:
    """Return each row's squared error."""
    return np.square(y - predicted)


def absolute_loss(y: Array, predicted: Array) -> Array:
    """Return each row's absolute error."""
    return np.abs(y - predicted)


def wrong_class(y: Array, shares: Array) -> Array:
    """Return 1 for each row whose class is not the one predicted, and 0 for the others."""
    return np.where(y.argmax(axis=1) == shares.argmax(axis=1), 0.0, 1.0)


CRITERIA = {
    "squared_error": Criterion(squared_error, mean, squared_loss),
    "absolute_error": Criterion(absolute_error, np.median, absolute_loss),
    "gini": Criterion(gini, mean, wrong_class),
    "entropy": Criterion(entropy, mean, wrong_class),
    "misclassification": Criterion(misclassification, mean, wrong_class),
}


def one_hot(classes: Array, n_classes: int) -> Array:
    """Return class numbers as rows of zeros with a single 1."""
    return np.eye(n_classes)[classes]
