"""Growing the same tree on many bootstrap resamples, and counting what changes."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import trees_per_batch
from treelab.engine.quickscorer import Rows
from treelab.engine.trees import Trees
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.study import Study
from treelab.models.rules import conditions
from treelab.models.tree import DecisionTree

MAX_PER_BATCH = 100


@dataclass(frozen=True)
class Root:
    """The resamples whose first split is on one predictor."""

    column: int
    rules: Counter[tuple[str, str]]  # how often each first split was made: as shown, and whole
    thresholds: Floats  # none for a category, or for "present against missing"

    @property
    def count(self) -> int:
        """The number of those resamples."""
        return self.rules.total()


def grow_resamples(study: Study, model: DecisionTree, first: int, last: int) -> Job[list[Trees]]:
    """Return batches of the trees of resamples `first` to `last`; 0 is the data themselves."""
    step = min(trees_per_batch(*study.training.X.shape), MAX_PER_BATCH)
    n_trees, batches = last + 1 - first, []
    for start in range(0, n_trees, step):
        end = min(start + step, n_trees)
        counts = np.array([study.table.resample(first + k, study.seed) for k in range(start, end)])
        if first + start == 0:
            counts[0] = 1
        growing = model.grow(study.training, counts)
        batches.append((yield from scale_progress(growing, start / n_trees, end / n_trees)))
    return batches


def tally_roots(study: Study, batches: list[Trees]) -> list[Root]:
    """Return the predictors that some tree splits on first, the commonest first."""
    splits: dict[int, list[tuple[tuple[str, str], float]]] = {}
    for trees in batches:
        for root in trees.roots[trees.is_split[trees.roots]].tolist():
            schema = study.training.schema
            whole, _ = conditions(trees, root, schema, max_levels=None)
            rule = (conditions(trees, root, schema)[0], whole)
            splits.setdefault(int(trees.column[root]), []).append((rule, trees.threshold[root]))
    roots = [
        Root(column, Counter(rule for rule, _ in made), _finite([cut for _, cut in made]))
        for column, made in splits.items()
    ]
    return sorted(roots, key=lambda root: (-root.count, root.column))


def _finite(numbers: list[float]) -> Floats:
    return np.array(numbers)[np.isfinite(numbers)]


class Movement:
    """How far the trees' predictions differ at some coded rows."""

    def __init__(self, study: Study, X: Floats) -> None:
        training = study.training
        self._rows, self._n_trees, self._classes = Rows(X), 0, training.classes
        self._centre = training.y.mean()
        self._totals = np.zeros((len(X), 2 if self._classes is None else len(self._classes)))

    def add(self, trees: Trees) -> None:
        """Count the predictions of some more trees."""
        self._n_trees += len(trees)
        if self._classes is None:
            for block in self._rows.values(trees, trees.value - self._centre):
                self._totals += np.hstack((block.sum(axis=0), np.square(block).sum(axis=0)))
        else:
            for block in self._rows.values(trees, trees.value.argmax(axis=1)[:, None]):
                cells = np.arange(len(self._totals)) * len(self._classes) + block[..., 0]
                votes = np.bincount(cells.ravel(), minlength=self._totals.size)
                self._totals += votes.reshape(self._totals.shape)

    def spread(self) -> Floats:
        """Return each row's standard deviation, or for classes the share of trees outvoted."""
        means = self._totals / self._n_trees
        if self._classes is None:
            return np.sqrt(np.maximum(means[:, 1] - np.square(means[:, 0]), 0))
        return 1 - means.max(axis=1)
