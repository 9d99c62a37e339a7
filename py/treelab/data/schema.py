"""What a model remembers of its predictors, so that new rows are coded as the old ones were."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.data.columns import has_names, is_text
from treelab.data.table import Table


@dataclass(frozen=True)
class Schema:
    """The name of each predictor and, for a categorical one, its levels in order of their codes."""

    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]  # empty for a numeric predictor
    dates: frozenset[str]
    is_named: bool
    gappy: frozenset[str] = frozenset()  # the predictors with missing values in training

    @classmethod
    def learn(cls, X: Any) -> tuple["Schema", Floats]:
        """Return the schema of training data, and the data as a matrix."""
        table = Table.of(X)
        if not table.columns:
            raise ValueError("X has no columns; at least one predictor is needed.")
        levels = tuple(
            tuple(sorted(set(table[name]) - {None})) if is_text(table[name]) else ()
            for name in table.columns
        )
        schema = cls(tuple(table.columns), levels, table.dates, has_names(X))
        matrix = schema.encode(table)
        gappy = frozenset(compress(schema.names, np.isnan(matrix.min(axis=0))))
        return replace(schema, gappy=gappy), matrix

    @property
    def n_levels(self) -> Indices:
        """The number of levels of each predictor, 0 if it is numeric."""
        return np.array([len(levels) for levels in self.levels], np.intp)

    def encode(self, X: Any) -> Floats:
        """Return (rows, predictors) numbers. A level not seen before gets one more code."""
        table = Table.of(X)
        names = self._matching_names(table, self.is_named and has_names(X))
        if not len(table):
            raise ValueError("X has no rows.")
        matrix = np.empty((len(table), len(names)))
        for number, (name, levels) in enumerate(zip(names, self.levels, strict=True)):
            values = table[name]
            if is_text(values) and levels:
                values = _codes(values.tolist(), levels)
            elif is_text(values) or (levels and not np.isnan(values).all()):
                was, now = ("text", "numbers") if levels else ("numbers", "text")
                raise ValueError(f"Column {name!r} held {was} in training, but holds {now} now.")
            matrix[:, number] = values
        if np.isinf(matrix).any():
            row, column = np.argwhere(np.isinf(matrix))[0]
            raise ValueError(
                f"Column {names[column]!r} has an infinite value in row {row}. "
                "Use a finite number, or NaN for missing."
            )
        return matrix

    def _matching_names(self, table: Table, by_name: bool) -> tuple[str, ...]:
        if by_name and set(table.columns) != set(self.names):
            lacking = [name for name in self.names if name not in table]
            extra = [name for name in table.columns if name not in self.names]
            raise ValueError(
                f"X has other columns than in training. Lacking: {lacking}. Extra: {extra}."
            )
        if table.shape[1] != len(self.names):
            raise ValueError(
                f"X has {table.shape[1]} columns, but the model was fitted on {len(self.names)}."
            )
        return self.names if by_name else tuple(table.columns)


def _codes(labels: list[str | None], levels: tuple[str, ...]) -> list[float]:
    """Code some labels. One that differs from just one level in case or spacing is that level."""
    codes: dict[str | None, float] = {level: code for code, level in enumerate(levels)}
    codes[None] = np.nan
    if unseen := {label for label in labels if label is not None and label not in codes}:
        loose: dict[str, float] = {}
        for code, level in enumerate(map(_loosely, levels)):
            loose[level] = len(levels) if level in loose else code
        codes |= {label: loose.get(_loosely(label), len(levels)) for label in unseen}
    return [codes[label] for label in labels]


def _loosely(label: str) -> str:
    return " ".join(label.casefold().split())
