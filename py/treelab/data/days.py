"""Dates and durations, which tables and models hold as numbers of days."""

from typing import Any, Literal

import numpy as np

from treelab.arrays import Array, Floats
from treelab.frozen import frozen

MILLISECONDS_A_DAY = 86_400_000

FARTHEST_DAY = 1e8
"""Beyond this many days from 1970, JavaScript has no dates and a day count is shown as it is."""


class Days(np.ndarray[Any, np.dtype[np.float64]]):
    """Days since 1970: floats that are known to be dates. Arithmetic gives plain floats."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)


def holds_dates(values: Array) -> bool:
    """Return whether an array is of numpy's dates, or of `Days`."""
    return values.dtype.kind == "M" or (isinstance(values, Days) and values.dtype.kind == "f")


def in_days(column: Array) -> Array:
    """Return dates as days since 1970, durations as days, and any other column as a plain array."""
    if column.dtype.kind == "M":
        column = column.astype("datetime64[ms]") - np.datetime64(0, "ms")
    return column / np.timedelta64(1, "D") if column.dtype.kind == "m" else np.asarray(column)


def as_dates(days: Floats) -> Array:
    """Return days since 1970 as numpy's dates, to the millisecond."""
    return np.round(days * MILLISECONDS_A_DAY).astype("datetime64[ms]")


@frozen
class ResponseUnit:
    """What a numeric response stands for, so that predictions are given and written likewise."""

    form: Literal["numbers", "days", "dates", "durations"] = "numbers"
    has_times: bool = False  # whether any of the dates has a time of day

    @classmethod
    def of(cls, y: Array) -> "ResponseUnit":
        """Return the unit of a column made by `typed_column`."""
        if not holds_dates(y):
            return cls("durations" if y.dtype.kind == "m" else "numbers")
        return cls("days" if isinstance(y, Days) else "dates", bool((in_days(y) % 1).any()))

    @property
    def is_date(self) -> bool:
        """Whether the numbers count days since 1970."""
        return self.form in ("days", "dates")

    def restore(self, values: Floats) -> Array:
        """Return some predictions in the form that the response came in."""
        if self.form == "durations":
            return np.round(values * MILLISECONDS_A_DAY * 1000).astype("timedelta64[us]")
        if self.form == "dates":
            return as_dates(values)
        return values.view(Days) if self.form == "days" else values

    def text(self, value: float) -> str:
        """Return a prediction in words: a date to the nearest day or second, or a number."""
        if self.is_date and abs(value) < FARTHEST_DAY:
            if self.has_times:
                return str(np.datetime64(round(value * 86_400), "s")).replace("T", " ")
            return str(np.datetime64(int((value + 0.5) // 1), "D"))
        digits = f"{value:.7g}" if abs(value) < 1e6 else repr(round(value, 2)).removesuffix(".0")
        return digits if self.form == "numbers" else f"{digits} days"


NUMBERS = ResponseUnit()
