"""Data as the widgets draw them: two axes, the points, and the response's scale."""

import math

import numpy as np

from treelab import chance
from treelab.arrays import Array, Floats
from treelab.frozen import frozen
from treelab.lessons.numbers import date, fixed, significant

MAX_DRAWN = 1e300
"""Axes and histograms end here, lest their widths overflow. Some files mark blanks by −1.8e308."""


@frozen
class Axis:
    """One side of the plane. Level number k of a category spans k − ½ to k + ½."""

    column: int
    name: str
    title: str
    levels: tuple[str, ...]
    domain: tuple[float, float]
    is_date: bool

    def positions(self, values: Array) -> Floats:
        """Return where to draw some values; those of a category are scattered within its band."""
        if not self.levels:
            return values
        scatter = chance.uniform(chance.key(0, "scatter", self.column + 1), len(values))[0]
        return values + 0.7 * (scatter - 0.5)

    def grid(self, size: int) -> Floats:
        """Return the value at the centre of each of some equal cells."""
        low, high = self.domain
        centres = low + (high - low) * (np.arange(size) + 0.5) / size
        return np.rint(centres) if self.levels else centres


@frozen
class Response:
    """What is predicted, and the range of its colours."""

    title: str
    classes: list[str] | None
    domain: tuple[float, float]
    is_date: bool = False  # whether its numbers are days since 1970
    has_times: bool = False  # whether any of those dates has a time of day

    def text(self, value: float) -> str:
        """Return a value of the response for a sentence, as `paletteOf` writes it in a figure."""
        low, high = self.domain
        if self.classes is not None:
            return self.classes[int(value)]
        if self.is_date:
            return date(value + 0.5 * (not self.has_times)).text
        decimals = max(2 - math.floor(math.log10(high - low or 1)), 0)
        return (significant(value) if decimals > 6 or high > 1e7 else fixed(value, decimals)).text


@frozen
class Points:
    """Each row's place on the plane, and its response or the number of its class."""

    x: Floats
    y: Floats
    value: Array


@frozen
class Scene:
    """A plane with its data. With one predictor, y is the response, and its column is −1."""

    x: Axis
    y: Axis
    points: Points
    response: Response
    unit: str  # what one row is
    columns: tuple[str, ...]
    held_row: int | None  # the row whose other predictors the picture is a slice at
    undrawn: int  # rows that are missing a value on an axis
