"""Runs: groups that lie side by side in one array, such as the rows of each node."""

import sys

import numpy as np

from treelab.arrays import Array, Indices

_COPYING_IS_SLOW = sys.platform == "emscripten"  # there numpy makes a call for each element


class Runs:
    """The boundaries of consecutive groups, none of them empty."""

    __slots__ = ("ends", "sizes", "starts")

    def __init__(self, sizes: Indices) -> None:
        self.sizes = sizes
        self.ends: Indices = np.add.accumulate(sizes)
        self.starts: Indices = self.ends - sizes

    @classmethod
    def starting_at(cls, starts: Indices, length: int) -> "Runs":
        """Return the runs that begin at these positions of an array of this length."""
        return cls(np.diff(starts, append=length))

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """Repeat each run's value for all its members, along the last axis."""
        length = int(self.ends[-1]) if len(self.sizes) else 0
        if length < 1500 or length < 3 * len(self.sizes) or not _COPYING_IS_SLOW:
            return values.repeat(self.sizes, axis=-1)
        # A running total of the changes in each value's bits does the same without any copying.
        bits = values.view(f"i{values.itemsize}")
        changes = bits.copy()
        changes[..., 1:] -= bits[..., :-1]
        spread = np.zeros((*values.shape[:-1], length), bits.dtype)
        spread[..., self.starts] = changes
        return np.add.accumulate(spread, -1, bits.dtype, spread).view(values.dtype)

    def total(self, values: Array) -> Array:
        """Sum each run, along the last axis."""
        return np.add.reduceat(values, self.starts, -1, values.dtype)

    def count(self, flags: Array) -> Indices:
        """Count the true flags in each run."""
        return self.total(flags.view(np.uint8).astype(np.intp))

    def owners(self) -> Indices:
        """Return the run that each member belongs to."""
        return self.spread(np.arange(len(self.sizes)))

    def places(self) -> Indices:
        """Return each member's place within its run."""
        return np.arange(self.ends[-1]) - self.spread(self.starts)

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


def gather_lines(values: Array, positions: Array) -> Array:
    """Reorder each line of a matrix by the matching line of positions."""
    lines, length = values.shape
    return gather(values, positions + np.arange(0, lines * length, length)[:, None])


def narrowest(values: Array, bound: int) -> Array:
    """Return whole numbers below `bound` in the smallest unsigned type that holds them."""
    return values.astype(np.min_scalar_type(max(bound - 1, 0)), copy=False)


def stable_order(keys: Array) -> Indices:
    """Sort each line of unsigned keys in linear time, which numpy does only up to 16 bits."""
    if keys.itemsize <= 2:
        return keys.argsort(axis=1, kind="stable")
    order = keys.astype(np.uint16).argsort(axis=1, kind="stable")
    high = gather_lines((keys >> 16).astype(np.uint16), order)
    return gather_lines(order, high.argsort(axis=1, kind="stable"))
