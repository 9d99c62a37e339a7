"""The rows of every open node, put in the order of each predictor that it will scan."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Indices, Keys
from treelab.engine.draws import draw_columns, precedence
from treelab.engine.inputs import Predictors
from treelab.engine.runs import Runs, gather, gather_lines, narrowest, stable_order


class SortedIndices(NamedTuple):
    """One line for each predictor scanned; within a line, one sorted run for each node."""

    columns: Indices  # (lines, nodes): the predictor that each node scans on each line
    order: Indices  # (lines, open rows): positions among the level's rows
    ranks: Array | None  # (lines, open rows), in that order; None if no two values are equal


def sort_by(predictors: Predictors, rows: Indices, runs: Runs, columns: Indices) -> SortedIndices:
    """Sort each node's rows by its own columns: first by rank, then stably by node."""
    ranks = gather(predictors.ranks, runs.spread(columns * predictors.n_rows) + rows)
    by_rank = stable_order(ranks)
    nodes = runs.spread(narrowest(np.arange(len(runs)), len(runs)))
    order = gather_lines(by_rank, stable_order(gather(nodes, by_rank)))
    return SortedIndices(
        columns, order, None if predictors.all_distinct else gather_lines(ranks, order)
    )


def sort_by_all(predictors: Predictors, rows: Indices, runs: Runs) -> SortedIndices:
    """Return a line for every predictor, in the table's order."""
    return sort_by(predictors, rows, runs, _every_column(predictors.n_columns, runs))


def partition(above: SortedIndices, origins: Indices, n_left: int, runs: Runs) -> SortedIndices:
    """Derive a level's lines from the level above without sorting again.

    `origins` gives each row's position in the level above. The first `n_left` rows are in left
    children, so taking those from each line, then the others, keeps every run sorted.
    """
    n_lines, n_above = above.order.shape
    destinations = np.full(n_above, -1, np.intp)  # rows in finished nodes go nowhere
    destinations[origins] = np.arange(len(origins))
    moved = gather(destinations, above.order).ravel()
    left = (moved.view(np.uintp) < n_left).nonzero()[0].reshape(n_lines, -1)
    right = (moved >= n_left).nonzero()[0].reshape(n_lines, -1)
    kept = np.concatenate((left, right), axis=1)
    ranks = None if above.ranks is None else gather(above.ranks, kept)
    return SortedIndices(_every_column(n_lines, runs), gather(moved, kept), ranks)


def sort_by_drawn(
    predictors: Predictors, rows: Indices, runs: Runs, keys: Keys, n_drawn: int
) -> SortedIndices:
    """Return lines for a random few predictors in each node, drawing on if all are constant."""
    indices = sort_by(predictors, rows, runs, draw_columns(keys, n_drawn, predictors.n_columns))
    if indices.ranks is None:
        return indices
    stuck = (indices.ranks[:, runs.starts] == indices.ranks[:, runs.ends - 1]).all(axis=0)
    if stuck.any():
        positions = runs.spread(stuck).nonzero()[0]
        stuck_rows, stuck_runs = rows[positions], Runs(runs.sizes[stuck])
        columns = _first_that_varies(predictors, stuck_rows, stuck_runs, keys[stuck])
        redrawn = sort_by(predictors, stuck_rows, stuck_runs, columns[None])
        indices.columns[0, stuck] = columns
        indices.order[0, positions] = positions[redrawn.order[0]]
        indices.ranks[:1, positions] = redrawn.ranks
    return indices


def _first_that_varies(predictors: Predictors, rows: Indices, runs: Runs, keys: Keys) -> Indices:
    ranks = predictors.ranks[:, rows]
    varies = np.logical_or.reduceat(ranks != runs.spread(ranks[:, runs.starts]), runs.starts, 1)
    turn = precedence(keys, np.arange(predictors.n_columns)[:, None])
    return np.where(varies, turn, 2**31).argmin(axis=0)


def _every_column(n_columns: int, runs: Runs) -> Indices:
    return np.arange(n_columns)[:, None].repeat(len(runs), axis=1)
