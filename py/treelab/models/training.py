"""The data that an estimator learns from, checked and coded."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.data.copies import find_repeats
from treelab.data.schema import Schema
from treelab.engine.inputs import Predictors
from treelab.frozen import frozen
from treelab.models.weights import class_weights


@frozen
class Training:
    """Training data after checking and coding. For classes, y holds each row's class number."""

    schema: Schema
    X: Floats
    y: Array
    classes: Array | None
    origins: Indices | None = None  # as in `Table`
    copies: Counts | None = None  # None is one of each row; read them as `counts`
    weights: Floats | None = None  # of each copy of a row; None is 1. Size limits ignore them.

    @cached_property
    def counts(self) -> Counts:
        """The whole copies of each row. A row without weight has none."""
        return np.ones(len(self.y), np.int64) if self.copies is None else self.copies

    @property
    def labels(self) -> Array:
        """The response as it was given: classes in place of their numbers."""
        return self.y if self.classes is None else self.classes[self.y]

    @cached_property
    def row_weights(self) -> Floats:
        """What each row weighs, with all its copies."""
        counts = self.counts.astype(np.float64)
        return counts if self.weights is None else counts * self.weights

    def reweighted(self, counts: Counts, weights: Floats | None) -> "Training":
        """Return the same rows with other copies and weights, without ranking them again."""
        counts = counts if weights is None else counts * (weights > 0)
        other = replace(self, copies=counts, weights=weights)
        vars(other)["predictors"] = self.predictors
        return other

    def with_class_weight(self, class_weight: Any) -> "Training":
        """Return the rows with their weights multiplied by their class's. Call it in `learn`."""
        if class_weight is None or self.classes is None:
            return self
        weights = class_weights(class_weight, self.classes, self.y, self.counts)[self.y]
        if self.weights is not None:
            weights *= self.weights
        return self.reweighted(self.counts, weights)

    @cached_property
    def predictors(self) -> Predictors:
        """The predictors, ranked for the grower."""
        return Predictors(self.X, self.schema.n_levels * self.schema.unordered)

    @cached_property
    def groups(self) -> Indices:
        """A number for each row, which only its copies share. Folds and bags keep them whole."""
        columns, ranks = list(self.X.T), list(self.predictors.ranks)
        if self.origins is None:
            return find_repeats(columns, ranks, self.y).groups
        return find_repeats(columns, ranks, self.y, copies=False).groups_from(self.origins)
