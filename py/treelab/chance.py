"""Random numbers as a pure function of a key, by Steele, Lea and Flood's SplitMix64.

Shared links rest on these streams, and numpy does not promise to keep its own. Keys also let any
tree or node draw its numbers without knowing what was drawn before, so batching changes nothing.
"""

import zlib

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices, Keys, radix_order

# These are arrays because numpy would make a scalar into one at every use, which doubles its cost.
_STRIDE = np.array(0x9E3779B97F4A7C15, np.uint64)
_ROUNDS = (
    (np.array(30, np.uint64), np.array(0xBF58476D1CE4E5B9, np.uint64)),
    (np.array(27, np.uint64), np.array(0x94D049BB133111EB, np.uint64)),
)
_LAST_SHIFT = np.array(31, np.uint64)


def branch(keys: Keys, numbers: Array | int) -> Keys:
    """Return the key of the numbered child of each key; the two arguments broadcast."""
    mixed: Keys = keys + (np.array(numbers, np.uint64, ndmin=1) * _STRIDE + _STRIDE)
    for shift, multiplier in _ROUNDS:
        mixed ^= mixed >> shift
        mixed *= multiplier
    return mixed ^ (mixed >> _LAST_SHIFT)


def key(seed: int, purpose: str, *numbers: int) -> Keys:
    """Return the key, of shape (1,), of the stream that a seed gives to one purpose."""
    result = np.array([zlib.crc32(purpose.encode())], dtype=np.uint64)
    for number in (seed, *numbers):
        result = branch(result, number)
    return result


def _bits(keys: Keys, n: int) -> Keys:
    return branch(keys[:, None], np.arange(n))


def uniform(keys: Keys, n: int) -> Floats:
    """Return (keys, n) numbers from [0, 1)."""
    return (_bits(keys, n) >> np.uint64(11)).view(np.int64).astype(np.float64) * 2.0**-53


def normal(keys: Keys, n: int) -> Floats:
    """Return (keys, n) standard normal numbers. Their last bits differ between platforms."""
    radius, turn = uniform(branch(keys, 0), n), uniform(branch(keys, 1), n)
    return np.sqrt(-2 * np.log1p(-radius)) * np.cos(2 * np.pi * turn)


def below(keys: Keys, bound: Array | int) -> Indices:
    """Return a whole number from 0 to bound − 1 for each key."""
    scaled = (keys >> np.uint64(32)) * np.asarray(bound, dtype=np.uint64)
    return (scaled >> np.uint64(32)).astype(np.intp)


def shuffled(keys: Keys, n: int) -> Indices:
    """Return (keys, n): the numbers below n, in a random order for each key."""
    return radix_order(_bits(keys, n))


def bootstrap(keys: Keys, n: int, n_draws: int | None = None) -> Counts:
    """Return (keys, n): how often each row comes up in draws with replacement, n by default."""
    drawn = below(_bits(keys, n_draws or n), n) + n * np.arange(len(keys))[:, None]
    return np.bincount(drawn.ravel(), minlength=n * len(keys)).reshape(-1, n).astype(np.int64)
