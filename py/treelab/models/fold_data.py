"""The rows that cross-validation fits and scores: as they were given, or coded once for all."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.data.schema import Schema
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.models.estimator import Estimator
from treelab.models.nested_fits import Family, outputs_along
from treelab.models.rows import count_rows, take_rows
from treelab.models.scoring import Scorer
from treelab.models.training import Training
from treelab.models.weights import counts_and_weights

Scores = Iterator[tuple[int, int, float] | None]
"""For each candidate of a family and each scorer: their numbers and the score. None is a pause."""


@frozen
class GivenRows:
    """Rows in the user's own containers, for any library's model and any scoring function."""

    X: Any
    y: Any
    fit_params: dict[str, Any]
    score_weights: Floats | None

    def divide(self, train: Indices, test: Indices) -> tuple[Self, Self]:
        """Return the two sides of a split."""
        return self._take(train), self._take(test)

    def _take(self, rows: Indices) -> Self:
        n_rows = count_rows(self.X)

        def part(data: Any) -> Any:
            is_column = isinstance(data, list | tuple) or bool(getattr(data, "shape", None))
            return take_rows(data, rows) if is_column and count_rows(data) == n_rows else data

        return type(self)(
            take_rows(self.X, rows),
            None if self.y is None else take_rows(self.y, rows),
            {name: part(value) for name, value in self.fit_params.items()},
            part(self.score_weights),
        )

    def fit(self, model: Any) -> Job[None]:
        """Fit a model to these rows; in slices, unless it has a `fit` of its own."""
        if type(model).fit is Estimator.fit:
            yield from model.fit_slices(self.X, self.y, **self.fit_params)
        else:
            model.fit(self.X, self.y, **self.fit_params)

    def scores(self, model: Any, family: Family, scorers: list[Callable[..., float]]) -> Scores:
        """Score a model fitted for a family of one."""
        weights = {} if self.score_weights is None else {"sample_weight": self.score_weights}
        for number, scorer in enumerate(scorers):
            yield family.members[0], number, scorer(model, self.X, self.y, **weights)


@frozen
class CodedRows:
    """Rows coded for our models. Every candidate fitted to them shares one ranking of them."""

    training: Training
    score_weights: Floats | None

    def divide(self, train: Indices, test: Indices) -> tuple[Self, Self]:
        """Return the two sides of a split, coded as if the training side were all there is."""
        whole, weights = self.training, self.score_weights
        schema = _schema_of(whole.schema, whole.X[train])
        learning, testing = (_take(whole, rows, schema) for rows in (train, test))
        if whole.classes is not None:
            seen, y = np.unique(learning.y, return_inverse=True)
            learning = replace(learning, y=y, classes=whole.classes[seen])
        if whole.copies is not None:
            copies, each = counts_and_weights(whole.row_weights[train], len(train))
            learning = replace(learning, copies=copies, weights=each)
        return (
            type(self)(learning, None if weights is None else weights[train]),
            type(self)(testing, None if weights is None else weights[test]),
        )

    def fit(self, model: Estimator) -> Job[None]:
        """Fit a model to these rows."""
        return model.learn(self.training)

    def scores(self, model: Estimator, family: Family, scorers: list[Scorer]) -> Scores:
        """Score every member of a family from the one model that was fitted for it."""
        rows = self.training
        for margins in {scorer.uses_margins(model) for scorer in scorers}:
            judges = {
                number: scorer.against(model, rows.labels, self.score_weights)
                for number, scorer in enumerate(scorers)
                if scorer.uses_margins(model) == margins
            }
            for found in outputs_along(model, family, rows.X, margins):
                if found:
                    member, outputs = found
                    yield from ((member, n, judge(outputs)) for n, judge in judges.items())
                yield None


def _schema_of(whole: Schema, X: Floats) -> Schema:
    """Return the schema that some coded rows would have alone: it lacks the levels they lack."""
    levels, is_missing = list(whole.levels), np.isnan(X)
    for column in whole.unordered.nonzero()[0]:
        seen = np.bincount(X[~is_missing[:, column], column].astype(np.intp)).nonzero()[0]
        levels[column] = tuple(levels[column][code] for code in seen) or levels[column]
    with_missing = frozenset(
        whole.names[column] for column in np.flatnonzero(is_missing.any(axis=0))
    )
    return replace(whole, levels=tuple(levels), with_missing=with_missing)


def _take(whole: Training, rows: Indices, schema: Schema) -> Training:
    """Return some unweighted rows, with their levels coded by another schema."""
    X = whole.X[rows]
    for column, (old, new) in enumerate(zip(whole.schema.levels, schema.levels, strict=True)):
        if old != new:
            alone = Schema(("level",), (new,), frozenset(), is_named=True)
            codes = alone.encode({"level": [*old, None]})[:, 0]
            X[:, column] = codes[np.nan_to_num(X[:, column], nan=len(old)).astype(np.intp)]
    origins = None if whole.origins is None else whole.origins[rows]
    return Training(schema, X, whole.y[rows], whole.classes, origins)
