"""Runs: groups that lie side by side in one array, such as the rows of each node."""

import sys

import numpy as np

from treelab.arrays import Array, Indices

_IN_BROWSER = sys.platform == "emscripten"  # where numpy makes a call to copy each element


class Runs:
    """The boundaries of consecutive groups, none of them empty."""

    __slots__ = ("_owners", "ends", "length", "sizes", "starts")

    def __init__(self, sizes: Indices) -> None:
        self.sizes = sizes
        self.ends: Indices = np.add.accumulate(sizes)
        self.starts: Indices = self.ends - sizes
        self.length = int(self.ends[-1]) if len(sizes) else 0
        self._owners: Indices | None = None

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """Repeat each run's value for all its members, along the last axis."""
        length = self.length
        if length < 1500 or length < 2 * len(self.sizes) or not _IN_BROWSER:
            return values.repeat(self.sizes, axis=-1)
        if values.itemsize < 4:  # narrower numbers are slower to add up
            return self.spread(values.astype(np.int32)).astype(values.dtype)
        # A running total of the changes in each value's bits does the same without any copying.
        bits = values.view(f"i{values.itemsize}").ravel()
        n_lines = len(bits) // len(self.sizes)
        spread = np.zeros(n_lines * length, bits.dtype)
        starts = self.starts if n_lines == 1 else flat(self.starts, n_lines, length).ravel()
        spread[starts] = differences(bits)
        np.add.accumulate(spread, 0, bits.dtype, spread)
        return spread.view(values.dtype).reshape(*values.shape[:-1], length)

    def total(self, values: Array) -> Array:
        """Sum each run, along the last axis."""
        n_runs = len(self.sizes)
        if values.dtype.kind == "i" and values.ndim == 1 and 500 < n_runs > len(values) // 20:
            # Whole numbers add exactly, and `reduceat` is slow to start each of many short runs.
            return differences(np.add.accumulate(values, dtype=values.dtype)[self.ends - 1])
        return np.add.reduceat(values, self.starts, -1, values.dtype)

    def count(self, flags: Array) -> Indices:
        """Count the true flags in each run."""
        return self.total(flags.view(np.uint8).astype(np.intp))

    def owners(self) -> Indices:
        """Return the run that each member belongs to."""
        if self._owners is None:
            self._owners = self.spread(np.arange(len(self.sizes)))
        return self._owners

    def places(self, first: Indices | int = 0) -> Indices:
        """Return each member's place within its run, counting from `first`."""
        return np.arange(self.length) + self.spread(first - self.starts)

    def running_total(self, values: Array) -> Array:
        """Return the cumulative sum of whole numbers, starting afresh in each run."""
        before = np.add.accumulate(values) - values
        return before - self.spread(before[self.starts]) + values

    def first_where(self, flags: Array) -> Indices:
        """Return the position of each run's first true flag; every run must have one."""
        positions = flags.nonzero()[0]
        return positions[positions.searchsorted(self.starts)]


def gather(values: Array, positions: Array) -> Array:
    """Return the values at flat positions. In the browser, indexing is faster than `take`."""
    return values.ravel()[positions]


def _warm_up_gather() -> None:
    """Gather numbers of 8, 4 and 2 bytes in turn, which takes a millisecond.

    Chromium optimises numpy's loop once, for the widths that it has met by then. Any other width
    would take twice as long for the rest of the visit.
    """
    positions = np.arange(1000)
    for width in (np.int64, np.int32, np.uint16) * 20:
        gather(positions.astype(width), positions)


def flat(positions: Array, n_lines: int, length: int) -> Indices:
    """Return positions within each line of a matrix as positions in the whole of it."""
    return positions + np.arange(0, n_lines * length, length)[:, None]


def differences(totals: Array) -> Array:
    """Return the numbers that have these running totals."""
    parts = totals.copy()
    parts[1:] -= totals[:-1]
    return parts


def narrowest(values: Array, bound: int) -> Array:
    """Return whole numbers below `bound` in the smallest unsigned type that holds them."""
    return values.astype(np.min_scalar_type(max(bound - 1, 0)), copy=False)


def compact(values: Array, bound: int) -> Array:
    """Do the same, but never in a single byte, which is slower to gather."""
    return narrowest(values, max(bound, 2**16))


if _IN_BROWSER:
    _warm_up_gather()
