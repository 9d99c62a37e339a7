"""A forest's predictions after one column has changed, without predicting afresh.

A row can only end in another leaf if a split on that column now sends it the other way. So each
path is walked once, only those splits are asked again, and a row that turns off is walked on from
there. Paths are kept in the order of their leaves, so that those through any node are one range.
"""

from collections.abc import Iterator

import numpy as np

from treelab.arrays import Floats, Indices, radix_order
from treelab.engine.layers import LeafOrder, places_by_value
from treelab.engine.predict import PAIRS_PER_WALK, Walker, look_up
from treelab.engine.runs import Runs, gather
from treelab.jobs import Job
from treelab.models.forest import RandomForest

QUESTIONS_PER_SLICE = 120_000
"""How many (split, row) pairs are asked again together."""


class PathCache:
    """The paths of some rows. The caller changes (rows, copies, predictors) `stack` in place."""

    def __init__(self, forest: RandomForest, stack: Floats) -> None:
        self._forest, self._stack = forest, stack
        self._totals = np.zeros((len(stack), forest.batches_[0].value.shape[1]))
        self._voters = np.zeros(len(stack))
        self._batches: list[_Paths] = []

    def record(self, oob: bool) -> Job[None]:
        """Walk the unchanged rows down every tree, or only down those that left them out."""
        n_rows, n_copies, n_columns = self._stack.shape
        for number, (trees, counts) in enumerate(self._forest.bagged_batches()):
            tree, rows = (counts == 0 if oob else np.ones((len(trees), n_rows), bool)).nonzero()
            walker = Walker(trees, self._stack.reshape(-1, n_columns))
            leaves = np.empty_like(rows)
            for start in range(0, len(rows), PAIRS_PER_WALK):
                some = slice(start, start + PAIRS_PER_WALK)
                leaves[some] = walker.leaves(trees.roots[tree[some]], n_copies * rows[some])
                yield number / len(self._forest.batches_)
            votes = self._forest.votes(trees)
            _add_votes(self._totals, rows, look_up(votes, leaves))
            self._voters += np.bincount(rows, minlength=n_rows)
            self._batches.append(_Paths(walker, votes, n_copies * rows, leaves))

    def columns(self) -> list[int]:
        """Return the columns that some tree splits on. Changing any other changes nothing."""
        return sorted({column for paths in self._batches for column in paths.splits})

    def outputs(self, changes: Floats | float = 0.0) -> Floats:
        """Return (..., rows, outputs) with some changes to the totals; NaN if no tree was asked."""
        return (self._totals + changes) / np.where(self._voters, self._voters, np.nan)[:, None]

    def retrace(self, column: int, n_copies: int) -> Job[Floats]:
        """Return (copies, rows, outputs) for the first copies, now that a column has changed."""
        changes = np.zeros((*self._stack.shape[:2], self._totals.shape[1]))
        for number, paths in enumerate(self._batches):
            for rows, moved in paths.changes(column, n_copies):
                _add_votes(changes.reshape(-1, changes.shape[2]), rows, moved)
                yield number / len(self._batches)
        return self.outputs(changes.swapaxes(0, 1)[:n_copies])


class _Paths:
    """Some rows' paths down one batch of trees. In the walker's X, a row's copies follow it."""

    def __init__(self, walker: Walker, votes: Floats, rows: Indices, leaves: Indices) -> None:
        trees, self._walker, self._votes = walker.trees, walker, votes
        leaf_order = LeafOrder(trees, trees.roots)
        numbers = leaf_order.firsts[leaves]
        order = radix_order(numbers)
        self._rows, self._leaves = rows[order], leaves[order]
        bounds = np.append(0, np.bincount(numbers, minlength=leaf_order.count).cumsum())
        self._starts, self._ends = bounds[leaf_order.firsts], bounds[leaf_order.ends]  # (nodes,)
        # From left to right, which keeps a walk in the cache, and with children before parents.
        splits = (trees.is_split & (self._ends > self._starts)).nonzero()[0][::-1]
        splits = splits[radix_order(leaf_order.ends[splits])]
        self.splits = {column: splits[at] for column, at in places_by_value(trees.column[splits])}

    def changes(self, column: int, n_copies: int) -> Iterator[tuple[Indices, Floats]]:
        """Yield rows of X that now end in another leaf, and (rows, outputs) changes of vote."""
        if column not in self.splits:
            return
        trees, splits = self._walker.trees, self.splits[column]
        parents = splits.repeat(2)
        children = np.column_stack((trees.left[splits], trees.right[splits])).ravel()
        starts, ends = self._starts[children], self._ends[children]
        n_slices = -(-int((ends - starts).sum(dtype=np.int64)) * n_copies // QUESTIONS_PER_SLICE)
        step = -(-len(self._rows) // n_slices)
        for start in range(0, len(self._rows), step):
            at = ((starts < start + step) & (ends > start) & (starts < ends)).nonzero()[0]
            if len(at):
                firsts = np.maximum(starts[at], start)
                runs = Runs(np.minimum(ends[at], start + step) - firsts)
                paths = np.arange(runs.ends[-1]) + runs.spread(firsts - runs.starts)
                branches = runs.spread(parents[at]), runs.spread(children[at])
                yield self._turn_off(paths, *branches, n_copies)

    def _turn_off(
        self, paths: Indices, parents: Indices, children: Indices, n_copies: int
    ) -> tuple[Indices, Floats]:
        """Do the work of `changes` for some paths, each with one branch that it took."""
        copies, span = np.arange(n_copies)[:, None], slice(paths.min(), paths.max() + 1)
        reached = self._walker.children(parents, self._rows[paths] + copies)  # (copies, branches)
        turns = (reached != children).ravel().nonzero()[0]
        # Only the highest turn of a path's copy counts. It comes last, so its assignment stands.
        turned_to = np.zeros((span.stop - span.start) * n_copies, np.intp)  # 0 is a root: no turn
        turned_to[gather((paths - span.start) * n_copies + copies, turns)] = gather(reached, turns)
        moved = (turned_to > 0).nonzero()[0]
        places = moved // n_copies
        rows = (self._rows[span][places] - places * n_copies) + moved
        new = look_up(self._votes, self._walker.leaves(turned_to[moved], rows))
        return rows, new - look_up(look_up(self._votes, self._leaves[span]), places)


def _add_votes(totals: Floats, rows: Indices, votes: Floats) -> None:
    """Add (votes, outputs) to their rows of (rows, outputs) totals."""
    for total, output in zip(totals.T, votes.T, strict=True):
        total += np.bincount(rows, output, len(total))
