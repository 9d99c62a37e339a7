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


def widened(values: Array) -> Array:
    """Return an array for a user, whose sums and products of it must not overflow in a browser."""
    return values.astype(np.int64, copy=False) if values.dtype == np.intp else values
