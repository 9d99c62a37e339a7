"""The experiment: the same forest, fitted to one fresh data set after another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.quickscorer import Rows
from treelab.jobs import Job, scale_progress
from treelab.labs.variance.sources import Source
from treelab.models.forest import RandomForest

SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)


@dataclass(frozen=True)
class Design:
    """What is fitted to each data set. Beside the trees that are averaged, it grows a witness.

    With `is_along`, the witness is one ordinary tree on all the rows. Otherwise it is some spare
    trees, from which σ² and ρ are estimated: the trees that are averaged would put the last
    measurement on the curve by algebra, whether or not the formula held.
    """

    source: Source
    m: int
    depth: int | None
    n_trees: int
    is_along: bool

    @property
    def points(self) -> Floats:
        """The rows at which every model predicts."""
        return self.source.along if self.is_along else self.source.scattered

    @property
    def sizes(self) -> Indices:
        """The numbers of trees whose averages are kept."""
        return np.array([*(size for size in SIZES if size < self.n_trees), self.n_trees])

    def size_within(self, n_trees: int) -> int:
        """Return the largest of `sizes` that is at most some number of trees."""
        return int(self.sizes[self.sizes <= n_trees][-1])

    @property
    def n_spare(self) -> int:
        """How many trees are grown besides those that are averaged."""
        return 0 if self.is_along else min(max(self.n_trees // 2, 4), 20)

    def forest(self, number: int) -> RandomForest:
        """Return a numbered data set's unfitted forest, which has random draws of its own."""
        study = self.source.study
        return study.forest(
            n_estimators=self.n_trees + self.n_spare,
            max_features=self.m,
            max_depth=self.depth,
            random_state=1000 * study.seed + number,
        )

    def fit(self, number: int) -> Job[tuple[Floats, Floats]]:
        """Return one data set's (sizes, points) averages and (trees, points) witness."""
        training, forest, rows = self.source.draw(number), self.forest(number), Rows(self.points)
        yield from forest.learn(training)
        blocks = [block for trees in forest.batches_ for block in rows.values(trees, trees.value)]
        said = np.concatenate(blocks)[..., 0]  # (trees, points)
        averages = said.cumsum(axis=0)[self.sizes - 1] / self.sizes[:, None]
        if not self.is_along:
            return averages, said[self.n_trees :].copy()
        tree = self.source.study.tree(max_depth=self.depth)
        for _ in tree.learn(training):
            yield 1.0
        return averages, tree.outputs(self.points).T


@dataclass(frozen=True)
class Repeats:
    """What the models of some data sets predict."""

    design: Design
    averages: Floats  # (sets, sizes, points)
    witnesses: Floats  # (sets, trees, points)


@lru_cache(maxsize=8)
def _fitted(_: Design) -> list[tuple[Floats, Floats]]:
    """Return a design's fits so far, so that asking again, or for more, repeats no work."""
    return []


def repeat(design: Design, n_sets: int) -> Job[Repeats]:
    """Fit a design to its first few data sets."""
    fits = _fitted(design)
    while (number := len(fits)) < n_sets:
        fit = yield from scale_progress(design.fit(number), number / n_sets, (number + 1) / n_sets)
        if len(fits) == number:  # another lab on the page may have got there first
            fits.append(fit)
    averages, witnesses = zip(*fits[:n_sets], strict=True)
    return Repeats(design, np.array(averages), np.array(witnesses))


def milestones(designs: list[Design], first: int, n_sets: int) -> Iterator[int]:
    """Yield the growing numbers of data sets that are worth a picture, ending with all."""
    count = max(first, min(len(_fitted(design)) for design in designs))
    while count < n_sets:
        yield count
        count += min(count, -(-n_sets // 12))
    yield n_sets
