"""The rows of every open node, put in the order of each predictor that it will scan."""

from itertools import pairwise

import numpy as np

from treelab.arrays import Array, Flags, Indices
from treelab.engine.runs import Runs

MIN_BLOCK = 3000
"""Sorting fewer elements than this in a call wastes more time than shorter keys save."""


def ends_of_ties(ranks: Array) -> Flags:
    """Return which of some sorted ranks differ from the next. At a run's end that means nothing."""
    differs = np.empty(ranks.shape, bool)
    np.not_equal(ranks.ravel()[:-1], ranks.ravel()[1:], out=differs.ravel()[:-1])
    return differs


def order_within(runs: Runs, ranks: Array, n_ranks: int) -> Indices:
    """Return the order that sorts each line of ranks within every run, in linear time.

    numpy sorts keys of one or two bytes by radix, a pass for each byte. A key is a run's number and
    then a rank, so taking the runs a block at a time keeps it short.
    """
    rank_bits = (n_ranks - 1).bit_length()
    run_bits = ((len(runs) - 1) // max(ranks.size // MIN_BLOCK, 1)).bit_length()
    key_bits = next((bits for bits in (16, 24) if rank_bits + run_bits <= bits), 32)
    firsts = runs.owners().view(np.uintp) << rank_bits  # (rows,): the key of the run's rank 0
    digits = []
    for shift in range(0, key_bits, 16):
        digit = _digit(firsts, shift, key_bits)
        if shift < rank_bits:
            digit = digit + _digit(ranks, shift, key_bits)
        digits.append(np.broadcast_to(digit, ranks.shape) if digit.ndim == 1 else digit)
    order = np.empty(ranks.shape, np.intp)
    edges = [*runs.starts[:: 2 ** (key_bits - rank_bits)].tolist(), ranks.shape[1]]
    for start, end in pairwise(edges):
        np.add(np.lexsort([each[:, start:end] for each in digits]), start, out=order[:, start:end])
    return order


def _digit(numbers: Array, shift: int, n_bits: int) -> Array:
    """Return the two bytes from some bit up, or just one if the numbers' bits end there."""
    shifted = numbers >> shift if shift else numbers
    return shifted.astype(np.uint16 if n_bits - shift > 8 else np.uint8, copy=False)
