"""Growing regression trees on several training sets of one size, all in one batch.

A level costs much the same for a few small trees as for hundreds, so this saves most on small sets.
Each tree is the very one that its set would give alone.
"""

import math
from dataclasses import replace

import numpy as np

from treelab.arrays import Counts, Floats, Indices, Keys
from treelab.engine.draws import Draws
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import Limits, Samples, trees_per_batch
from treelab.engine.leaf_values import leaf_values
from treelab.engine.squared_error import SquaredError
from treelab.engine.trees import Trees
from treelab.frozen import frozen
from treelab.jobs import Job, scale_progress
from treelab.models.bags import Bags
from treelab.models.forest import RandomForest
from treelab.models.growing import columns_to_draw, predictor_keys
from treelab.models.training import Training


class Stack:
    """Training sets with the same columns and number of rows, one above another.

    Their rows are independent draws, so none is a copy of another.
    """

    def __init__(self, sets: list[Training]) -> None:
        self._sets, (self._n_rows, self._n_columns) = sets, sets[0].X.shape
        X, y = np.vstack([each.X for each in sets]), np.hstack([each.y for each in sets])
        self._whole = replace(sets[0], X=X, y=y)

    def grow(
        self, copies: list[Counts], draws: Draws | None = None, depth: int | None = None
    ) -> Job[Trees]:
        """Grow trees, given for each set a (trees, rows) matrix of copies."""
        predictors, y = self._whole.predictors, self._whole.y
        samples = Samples.from_counts(np.vstack(copies))
        first_rows = np.arange(0, len(y), self._n_rows).repeat([len(each) for each in copies])
        samples = replace(samples, rows=samples.rows + first_rows.repeat(samples.sizes))
        yield 0.0
        limits = Limits(max_depth=depth)
        return (yield from grow_trees(predictors, y, samples, SquaredError(), limits, draws))

    def grow_one_each(self, depth: int | None) -> Job[Trees]:
        """Grow one tree on all the rows of each set."""
        return self.grow([each.counts[None] for each in self._sets], depth=depth)

    def tree_predictions(self, forests: list[RandomForest], X: Floats) -> Job[Floats]:
        """Return (sets, trees, rows): what the trees of a forest on each set would predict.

        The forests need not be fitted. Their seeds may differ; their size, m and depth may not.
        """
        n_trees, depth = forests[0].n_estimators, forests[0].max_depth
        m = columns_to_draw(forests[0].max_features, self._n_columns)
        cases, ones = np.arange(self._n_rows), self._sets[0].counts
        bags = [Bags(forest.random_state, cases, ones, self._n_rows) for forest in forests]
        step, parts = max(bagged_per_batch(self._n_rows, m) // len(bags), 1), []
        for start in range(0, n_trees, step):
            numbers = np.arange(start, end := min(start + step, n_trees))
            keys = np.concatenate([predictor_keys(each.seed, numbers) for each in bags])
            draws = _StackedDraws(keys, m, self._n_rows)
            growing = self.grow([each.counts(numbers) for each in bags], draws, depth)
            trees = yield from scale_progress(growing, start / n_trees, end / n_trees)
            found = yield from scale_progress(predictions(trees, X), end / n_trees, end / n_trees)
            parts.append(found.reshape(len(bags), len(numbers), len(X)))
        return np.concatenate(parts, axis=1)


def bagged_per_batch(n_rows: int, m: int) -> int:
    """Return how many trees to grow together, when each has a bootstrap resample of some rows."""
    return trees_per_batch(math.ceil(n_rows * (1 - 1 / math.e)), m)


def predictions(trees: Trees, X: Floats) -> Job[Floats]:
    """Return (trees, rows): what each of some regression trees predicts."""
    by_tree: list[Floats] = []
    yield 0.0
    for block in leaf_values(X, [trees], lambda batch: batch.value):
        by_tree.extend(block[..., 0])
        yield len(by_tree) / len(trees)
    return np.array(by_tree)


@frozen
class _StackedDraws(Draws):
    """Draws predictors, and breaks ties between them, as if each set stood alone."""

    n_rows: int

    def node_keys(self, trees: Indices, first_rows: Indices, depth: int) -> Keys:
        return super().node_keys(trees, first_rows % self.n_rows, depth)
