"""What the nodes of a level search: a line of ranks for each predictor that they may split on."""

from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Indices, Keys
from treelab.engine.draws import draw_columns, precedence
from treelab.engine.inputs import Predictors
from treelab.engine.runs import Runs, flat, gather


class Lines(NamedTuple):
    """Within a line, one run of ranks for each node. A pair is one line in one node."""

    columns: Indices  # (lines, nodes): the predictor of each pair
    ranks: Array  # (lines, open rows)


def all_lines(predictors: Predictors, rows: Indices, runs: Runs) -> Lines:
    """Return a line for every predictor, in the table's order."""
    columns = np.arange(predictors.n_columns)[:, None] + np.zeros(len(runs), np.intp)
    return Lines(columns, predictors.ranks_of(rows))


def drawn_lines(
    predictors: Predictors, rows: Indices, runs: Runs, keys: Keys, n_drawn: int
) -> Lines:
    """Return lines for a random few predictors in each node, drawing on if all are constant."""
    columns = draw_columns(keys, n_drawn, predictors.n_columns)
    ranks = _ranks(predictors, rows, runs, columns)
    if not predictors.all_distinct and len(stuck := _constant(ranks, runs)):
        stuck_runs = Runs(runs.sizes[stuck])
        at = stuck_runs.places(runs.starts[stuck])
        columns[0, stuck] = _first_that_varies(predictors, rows[at], stuck_runs, keys[stuck])
        ranks[0][at] = _ranks(predictors, rows[at], stuck_runs, columns[0, stuck])
    return Lines(columns, ranks)


def _ranks(predictors: Predictors, rows: Indices, runs: Runs, columns: Indices) -> Array:
    positions = runs.spread(columns * predictors.n_rows)
    positions += rows
    return gather(predictors.ranks, positions)


def _constant(ranks: Array, runs: Runs) -> Indices:
    """Return the nodes in which no line varies. Their first and last rows rule out most."""
    nodes = np.arange(len(runs))
    for line in ranks:
        nodes = nodes[(line[runs.starts[nodes]] == line[runs.ends[nodes] - 1]).nonzero()[0]]
        if not len(nodes):
            return nodes
    suspects = Runs(runs.sizes[nodes])
    rows = suspects.places(runs.starts[nodes])
    held = gather(ranks, flat(rows, *ranks.shape))
    n_changes = np.append(0, (held[:, 1:] != held[:, :-1]).any(axis=0).cumsum())
    return nodes[n_changes[suspects.starts] == n_changes[suspects.ends - 1]]


def _first_that_varies(predictors: Predictors, rows: Indices, runs: Runs, keys: Keys) -> Indices:
    ranks = predictors.ranks_of(rows)
    differs = ranks != predictors.ranks_of(runs.spread(rows[runs.starts]))
    varies = np.logical_or.reduceat(differs, runs.starts, 1)
    turn = precedence(keys, np.arange(predictors.n_columns)[:, None])
    return np.where(varies, turn, 2**31).argmin(axis=0)
