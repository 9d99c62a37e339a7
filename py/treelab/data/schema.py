"""What a model remembers of its columns, so that new rows are coded as the old ones were."""

from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from treelab.arrays import Array, Flags, Floats, Indices
from treelab.data.columns import (
    as_label,
    column_labels,
    has_names,
    is_text,
    numbers_if_numerals,
    present,
)
from treelab.data.days import NUMBERS, ResponseUnit
from treelab.data.levels import POOLED
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.frozen import frozen


@frozen
class Schema:
    """The name of each predictor and, for a categorical one, its levels in order of their codes."""

    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]  # empty for a numeric predictor
    dates: frozenset[str]
    is_named: bool
    with_missing: frozenset[str] = frozenset()  # the predictors with missing values in training
    ordered: frozenset[str] = frozenset()  # the categories whose codes are cut as numbers are
    is_frame: bool = False  # whether the columns had labels, if only the numbers from 0
    response: ResponseUnit = NUMBERS
    empty: frozenset[str] = frozenset()  # those with no value in training, and so of no known kind

    @classmethod
    def learn(cls, X: Any) -> tuple["Schema", Floats]:
        """Return the schema of training data, and the data as a matrix."""
        table = Table.of(X)
        if not table.columns:
            raise InputError("X has no columns; at least one predictor is needed.")
        levels = tuple(
            table.ordered.get(name) or tuple(sorted(set(table[name].tolist()) - {None}))
            if is_text(table[name])
            else ()
            for name in table.columns
        )
        schema = cls(
            tuple(table.columns),
            levels,
            table.dates,
            has_names(X),
            ordered=frozenset(table.ordered),
            is_frame=column_labels(X) is not None,
        )
        matrix = schema.encode(table)
        with_missing = frozenset(compress(schema.names, np.isnan(matrix.min(axis=0))))
        empty = frozenset(name for name in with_missing if not present(table[name]).any())
        return replace(schema, with_missing=with_missing, empty=empty), matrix

    @property
    def n_levels(self) -> Indices:
        """The number of levels of each predictor, 0 if it is numeric."""
        return np.array([len(levels) for levels in self.levels], np.intp)

    def is_unordered(self, column: int) -> bool:
        """Return whether a predictor is split into subsets of levels, and not by a threshold."""
        return bool(self.levels[column]) and self.names[column] not in self.ordered

    @property
    def unordered(self) -> Flags:
        """Which predictors are split into subsets of levels."""
        return np.array([self.is_unordered(column) for column in range(len(self.names))])

    def new_level_code(self, column: int) -> float:
        """Return the code that `encode` gives to a level that a category has never had."""
        levels = self.levels[column]
        if POOLED in levels:
            return levels.index(POOLED)
        return len(levels) if self.is_unordered(column) else np.nan

    def encode(self, X: Any) -> Floats:
        """Return (rows, predictors) numbers. A level not seen before gets one more code."""
        table = Table.of(X)
        names = self._matching_names(X, table)
        if not len(table):
            raise InputError("X has no rows.")
        matrix = np.empty((len(table), len(names)))
        for number, name in enumerate(names):
            matrix[:, number] = self._coded(number, table[name], name)
        if np.isinf(matrix).any():
            row, column = np.argwhere(np.isinf(matrix))[0]
            raise InputError(
                f"Column {names[column]!r} has an infinite value in row {row}. "
                "Use a finite number, or NaN for missing."
            )
        return matrix

    def _coded(self, column: int, values: Array, name: str) -> Array:
        levels = self.levels[column]
        if not levels:
            if self.names[column] in self.empty and is_text(values):
                return np.full(len(values), np.nan)
            values = numbers_if_numerals(values) if is_text(values) else values
            if is_text(values):
                raise InputError(f"Column {name!r} held numbers in training, but holds text now.")
            return values
        labels = values.tolist() if is_text(values) else _as_labels(values, levels, name)
        codes = _codes(labels, levels)
        # An unknown level has no place in an order, so it counts as missing.
        return codes if self.is_unordered(column) else np.where(codes < len(levels), codes, np.nan)

    def _matching_names(self, X: Any, table: Table) -> tuple[str, ...]:
        """Return the table's name for each predictor, matched by label if both sides have them."""
        are_frames = self.is_frame and column_labels(X) is not None
        if are_frames and set(table.columns) == set(self.names):
            return self.names
        by_name = self.is_named and has_names(X)
        if by_name and set(table.columns) != set(self.names):
            lacking = [name for name in self.names if name not in table]
            extra = [name for name in table.columns if name not in self.names]
            raise InputError(
                f"X has other columns than in training. Lacking: {lacking}. Extra: {extra}."
            )
        if table.shape[1] != len(self.names):
            raise InputError(
                f"X has {table.shape[1]} columns, but the model was fitted on {len(self.names)}."
            )
        return self.names if by_name else tuple(table.columns)


def _as_labels(numbers: Floats, levels: tuple[str, ...], name: str) -> list[str | None]:
    """Return numbers as the levels that they spell. Levels that are all words take no numbers."""
    spelled = {0.0: "False", 1.0: "True"} if set(levels) <= {"False", "True"} else {}
    for level in levels:
        with suppress(ValueError):
            spelled[float(level)] = level
    if not spelled and not np.isnan(numbers).all():
        raise InputError(f"Column {name!r} held text in training, but holds numbers now.")
    return [None if n != n else spelled.get(n, as_label(n)) for n in numbers.tolist()]


def _codes(labels: list[str | None], levels: tuple[str, ...]) -> Floats:
    """Code some labels. One that differs from just one level in case or spacing is that level."""
    codes: dict[str | None, float] = {level: float(code) for code, level in enumerate(levels)}
    codes[None] = np.nan
    if unseen := {label for label in set(labels) - codes.keys() if label is not None}:
        loose: dict[str, float] = {}
        for code, level in enumerate(map(_loosely, levels)):
            loose[level] = len(levels) if level in loose else code
        codes |= {
            label: loose.get(_loosely(label), codes.get(POOLED, len(levels))) for label in unseen
        }
    return np.fromiter([codes[label] for label in labels], np.float64, len(labels))


def _loosely(label: str) -> str:
    return " ".join(label.casefold().split())
