"""Names for the kinds of array that the library passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]  # 32 bits in the browser: for positions, never for products
Counts: TypeAlias = NDArray[np.int64]
Keys: TypeAlias = NDArray[np.uint64]

FLOAT, COUNT = np.dtype(np.float64), np.dtype(np.int64)
"""For the busiest calls of `astype`, which is a third quicker when it need not look a type up."""

MIN_RADIX_SORT = 100
"""Fewer numbers than this are sorted sooner by comparing them."""


def widened(values: Array) -> Array:
    """Return an array for a user, whose sums and products of it must not overflow in a browser."""
    return values.astype(np.int64, copy=False) if values.dtype == np.intp else values


def unit_of(columns: Floats) -> Floats:
    """Return for each column a power of two that brings its values within ±2.

    Dividing by it changes no digit, and keeps sums and squares within a float's range.
    """
    return np.ldexp(0.5, np.frexp(np.fmax.reduce(np.abs(columns), axis=0, initial=0))[1])


def radix_order(keys: Array) -> Indices:
    """Return the stable order of whole numbers that are not negative, along the last axis.

    numpy sorts two bytes at a time in linear time. In the browser, comparing is five times as slow.
    """
    if keys.shape[-1] < MIN_RADIX_SORT:
        return keys.argsort(kind="stable")
    n_bits = int(keys.max(initial=1)).bit_length()
    order: Indices = np.lexsort([(keys >> at).astype(np.uint16) for at in range(0, n_bits, 16)])
    return order


def float_order(values: Floats) -> Indices:
    """Return the order of floats other than NaN, along the last axis."""
    bits = values.view(np.int64)
    return radix_order((bits ^ ((bits >> 63) | np.int64(-(2**63)))).view(np.uint64))
