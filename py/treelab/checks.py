"""Checks on settings. Each returns the value, or raises an error that names it and its range."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

from treelab.errors import InputError


def check_whole(name: str, value: Any, least: int, most: int = 2**63 - 1) -> int:
    """Return a whole number within a range."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        span = f"of at least {least}" if most == 2**63 - 1 else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}.")
    return int(value)


def check_number(
    name: str, value: Any, least: float, most: float = math.inf, *, above: bool = False
) -> float:
    """Return a finite number within a range; with `above`, the lower end is left out."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not (least <= number <= most and math.isfinite(number)) or (above and number == least):
        span = f"{'above' if above else 'of at least'} {least:g}"
        span += f" and at most {most:g}" if math.isfinite(most) else ""
        raise InputError(f"{name} must be a number {span}, not {value!r}.")
    return number


def check_share(name: str, value: Any) -> float:
    """Return a number between 0 and 1, and neither of them."""
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise InputError(f"{name} must be a number above 0 and below 1, not {value!r}.")
    return float(value)


def is_fraction(value: Any) -> bool:
    """Return whether a size is given as a float, and so is a share of some total."""
    return isinstance(value, Real) and not isinstance(value, Integral)


def check_choice(name: str, value: Any, options: Collection[Any]) -> Any:
    """Return one of the options."""
    if value not in list(options):
        raise InputError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value
