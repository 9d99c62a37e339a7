"""The rows of every open node, put in the order of each predictor that it will scan."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Indices, Keys
from treelab.engine.draws import draw_columns, precedence
from treelab.engine.inputs import Predictors
from treelab.engine.runs import Runs, gather, gather_lines

MIN_BLOCK = 3000
"""Sorting fewer elements than this in a call wastes more time than shorter keys save."""


class SortedIndices(NamedTuple):
    """One line for each predictor scanned; within a line, one sorted run for each node."""

    columns: Indices | None  # (lines, nodes): what each node scans; None if all, in their order
    order: Indices  # (lines, open rows): positions among the level's rows
    ranks: Array | None  # (lines, open rows), in that order; None if no two values are equal

    def columns_at(self, lines: Indices, nodes: Indices) -> Indices:
        """Return the predictor that each of some nodes scans on one line."""
        if self.columns is None:
            return lines
        return gather(self.columns, lines * self.columns.shape[1] + nodes)


def sort_by_all(predictors: Predictors, rows: Indices, runs: Runs) -> SortedIndices:
    """Return a line for every predictor, in the table's order."""
    return _sorted(predictors, None, predictors.ranks_of(rows), runs)


def sort_by(predictors: Predictors, rows: Indices, runs: Runs, columns: Indices) -> SortedIndices:
    """Sort each node's rows by its own columns."""
    positions = runs.spread(columns * predictors.n_rows)
    positions += rows
    return _sorted(predictors, columns, gather(predictors.ranks, positions), runs)


def _sorted(
    predictors: Predictors, columns: Indices | None, ranks: Array, runs: Runs
) -> SortedIndices:
    order = order_within(runs, ranks, predictors.missing_rank + 1)
    return SortedIndices(
        columns, order, None if predictors.all_distinct else gather_lines(ranks, order)
    )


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


def sort_by_drawn(
    predictors: Predictors, rows: Indices, runs: Runs, keys: Keys, n_drawn: int
) -> SortedIndices:
    """Return lines for a random few predictors in each node, drawing on if all are constant."""
    drawn = draw_columns(keys, n_drawn, predictors.n_columns)
    indices = sort_by(predictors, rows, runs, drawn)
    if indices.ranks is None:
        return indices
    stuck = np.arange(len(runs))
    for line in indices.ranks:
        stuck = stuck[(line[runs.starts[stuck]] == line[runs.ends[stuck] - 1]).nonzero()[0]]
        if not len(stuck):
            return indices
    stuck_runs = Runs(runs.sizes[stuck])
    positions = stuck_runs.places(runs.starts[stuck])
    columns = _first_that_varies(predictors, rows[positions], stuck_runs, keys[stuck])
    redrawn = sort_by(predictors, rows[positions], stuck_runs, columns[None])
    drawn[0, stuck] = columns
    indices.order[0][positions] = positions[redrawn.order[0]]
    indices.ranks[:1, positions] = redrawn.ranks
    return indices


def _first_that_varies(predictors: Predictors, rows: Indices, runs: Runs, keys: Keys) -> Indices:
    ranks = predictors.ranks_of(rows)
    differs = ranks != predictors.ranks_of(runs.spread(rows[runs.starts]))
    varies = np.logical_or.reduceat(differs, runs.starts, 1)
    turn = precedence(keys, np.arange(predictors.n_columns)[:, None])
    return np.where(varies, turn, 2**31).argmin(axis=0)
