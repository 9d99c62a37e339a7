"""A forest's predictions after one column has changed, without predicting afresh.

A row can only end in another leaf if its path meets a split on that column. So each path is walked
once, noting where it first meets each column, and afterwards only from there on.
"""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.predict import Walker
from treelab.engine.quickscorer import PAIRS_PER_WALK
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.models.forest import RandomForest


@dataclass(frozen=True)
class _FirstSplits:
    """Some paths down one batch of trees, each at its first split on one column."""

    walker: Walker
    votes: Floats  # (nodes, outputs)
    rows: Indices  # (paths,)
    nodes: Indices  # (paths,): that split
    leaves: Indices  # (paths,): where the path ended before the change


class PathCache:
    """The paths of some rows. `stack` holds copies of them, which the caller changes in place."""

    def __init__(self, forest: RandomForest, stack: Floats, n_rows: int) -> None:
        self._forest, self._stack, self._n_rows = forest, stack, n_rows
        self._totals = np.zeros((n_rows, forest.batches_[0].value.shape[1]))
        self._voters = np.zeros(n_rows)
        self._first_splits: dict[int, list[_FirstSplits]] = {}

    def record(self, oob: bool) -> Job[None]:
        """Walk the unchanged rows down every tree, or only down those that left them out."""
        step = max(
            1, 2 * PAIRS_PER_WALK * self._n_rows // len(self._stack)
        )  # each copy retraces them
        for number, (trees, counts) in enumerate(self._forest.bagged_batches()):
            is_asked = counts == 0 if oob else np.ones((len(trees), self._n_rows), bool)
            tree, row = is_asked.nonzero()
            walker, votes = Walker(trees, self._stack), self._forest.votes(trees)
            is_first = _first_on_its_column(trees)
            for start in range(0, len(row), step):
                some = slice(start, start + step)
                self._walk(walker, votes, is_first, trees.roots[tree[some]], row[some])
                yield number / len(self._forest.batches_)

    def _walk(
        self, walker: Walker, votes: Floats, is_first: Flags, roots: Indices, rows: Indices
    ) -> None:
        leaves, met = np.empty_like(roots), []
        for paths, nodes in walker.paths(roots, rows):
            leaves[paths], at = nodes, is_first[nodes]
            met.append((paths[at], nodes[at]))
        self._totals += _sums(rows, votes[leaves], self._n_rows)
        self._voters += np.bincount(rows, minlength=self._n_rows)

        paths, nodes = map(np.concatenate, zip(*met, strict=True))
        columns = walker.trees.column[nodes]
        order, sizes = columns.argsort(kind="stable"), np.bincount(columns)
        ends = sizes.cumsum()
        for column in sizes.nonzero()[0].tolist():
            run = order[ends[column] - sizes[column] : ends[column]]
            splits = _FirstSplits(walker, votes, rows[paths[run]], nodes[run], leaves[paths[run]])
            self._first_splits.setdefault(column, []).append(splits)

    def columns(self) -> list[int]:
        """Return the columns that some path meets. Changing any other changes nothing."""
        return sorted(self._first_splits)

    def outputs(self, changes: Floats | float = 0.0) -> Floats:
        """Return (..., rows, outputs) with some changes to the totals; NaN if no tree was asked."""
        return (self._totals + changes) / np.where(self._voters, self._voters, np.nan)[:, None]

    def retrace(self, column: int, n_copies: int) -> Job[Floats]:
        """Return (copies, rows, outputs) for the first copies, now that a column has changed."""
        offsets = self._n_rows * np.arange(n_copies)[:, None]
        changes = np.zeros((n_copies * self._n_rows, self._totals.shape[1]))
        for number, splits in enumerate(self._first_splits[column]):
            rows = (offsets + splits.rows).ravel()
            reached = splits.walker.leaves(np.tile(splits.nodes, n_copies), rows)
            moved = splits.votes[reached.reshape(n_copies, -1)] - splits.votes[splits.leaves]
            changes += _sums(rows, moved.reshape(len(rows), -1), len(changes))
            yield number / len(self._first_splits[column])
        return self.outputs(changes.reshape(n_copies, self._n_rows, -1))


def _sums(rows: Indices, votes: Floats, n_rows: int) -> Floats:
    """Return (rows, outputs): the total of the votes that each row gets."""
    return np.column_stack([np.bincount(rows, output, n_rows) for output in votes.T])


def _first_on_its_column(trees: Trees) -> Flags:
    """Return which nodes split on a column that none of their ancestors splits on."""
    parents, is_first = trees.parents(), trees.is_split
    splits = above = is_first.nonzero()[0]
    while len(splits):
        has_parent = parents[above] != above
        splits, above = splits[has_parent], parents[above[has_parent]]
        is_first[splits[trees.column[above] == trees.column[splits]]] = False
    return is_first
