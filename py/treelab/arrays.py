"""Names for the kinds of array that the library passes around."""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]  # 32 bits in the browser: for positions, never for products
Counts: TypeAlias = NDArray[np.int64]
Keys: TypeAlias = NDArray[np.uint64]

Result = TypeVar("Result")

Slices: TypeAlias = Generator[float, None, Result]
"""Long work that yields the share done so far, and returns its result."""


def finish(work: Generator[Any, None, Result]) -> Result:
    """Run sliced work to its end and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def portion(work: Slices[Result], start: float, end: float) -> Slices[Result]:
    """Run sliced work as the part of a larger job between two shares of that job."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as stop:
        return stop.value
