"""Grow the same tree on many bootstrap resamples, and count what changes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from treelab.arrays import Counts, Floats
from treelab.engine.inputs import trees_per_batch
from treelab.engine.leaf_values import leaf_values
from treelab.engine.trees import Stop, Trees
from treelab.jobs import Job
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.labs.stability.pictures import Comparison, histogram_of
from treelab.labs.stability.spec import Errors, Result, Root, Settings
from treelab.models.rules import conditions
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

FIRST_LOOK = 24  # resamples in the first picture of a small table; each later one has twice as many
MAX_PER_BATCH = 100
MAX_RULES = 4
MAX_GRID_SIDE = 60
MAX_GRID_VALUES = 1_000_000
MAX_ROWS = 2000  # at which predictions are compared, evenly spaced through the table


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return all the resamples, having shown the first few and then more and more."""
    study = study_of(settings)
    plane, model, training = Plane(study, settings), model_of(study, settings), study.training
    counts = copies_in(study, range(1))
    original = yield from task.run("Growing the tree", model.grow(training, counts))
    scene, comparison, grown = plane.scene(), Comparison(plane, original), list[Trees]()
    errors = yield from task.run("Scoring the tree", _errors(study, original, counts))
    side = min(MAX_GRID_SIDE, math.isqrt(MAX_GRID_VALUES // len(plane.held)))
    on_plane = Movement(study, plane.grid(side))
    at_rows = Movement(study, training.X[:: row_stride(study)])
    by_chance = training.y.std() if training.classes is None else 1 - 1 / len(training.classes)

    step = min(trees_per_batch(*training.X.shape), MAX_PER_BATCH)
    looks = min(FIRST_LOOK, step) * 2 ** np.arange(10)
    ends = [0, *looks[looks < settings.resamples].tolist(), settings.resamples]
    for start, end in task.each(list(pairwise(ends))):
        for first in task.each(range(start + 1, end + 1, step)):
            counts = copies_in(study, range(first, min(first + step, end + 1)))
            trees = yield from task.run("Growing the resamples", model.grow(training, counts))
            grown.append(trees)
            yield 1.0
            yield from comparison.add(trees, counts)
            for movement in (on_plane, at_rows):
                movement.add(trees)
                yield 1.0
            if n_new := len(comparison.gallery) - len(errors):
                scoring = _errors(study, trees.take(slice(n_new)), counts[:n_new])
                errors += yield from task.run("Scoring the trees", scoring)
        roots, numbers = tally_roots(study, grown), np.arange(len(comparison.gallery) + 1)
        result = Result(
            scene=scene,
            resamples=end,
            roots=roots,
            survival=comparison.survivals / end,
            gallery=[*comparison.gallery],
            matches=[*comparison.matches],
            errors=[*errors],
            opened=ByNumber("opened", numbers.astype(float), np.append(numbers[:-1], 0)),
            cuts=[*comparison.cuts],
            movement_map=on_plane.spread(),
            movement=at_rows.spread().mean(),
            chance_movement=by_chance,
            notes=plane.notes + _notes(grown, settings.min_leaf, len(comparison.cuts)),
        )
        task.show(result)
        yield 1.0
    return result


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree that the settings describe."""
    return study.tree(max_leaf_nodes=settings.size, min_samples_leaf=settings.min_leaf)


def row_stride(study: Study) -> int:
    """Return the step between the rows at which predictions are compared."""
    return math.ceil(len(study.table) / MAX_ROWS)


def copies_in(study: Study, resamples: Iterable[int]) -> Counts:
    """Return (resamples, rows): the copies of each row in some numbered resamples."""
    return np.array([study.copies_in(number) for number in resamples])


def _errors(study: Study, trees: Trees, counts: Counts) -> Job[list[Errors]]:
    """Return the errors of some trees, given the (trees, rows) copies that they were grown on."""
    losses = yield from _losses(study, trees, study.training)
    on_test = (yield from _losses(study, trees, study.test)).mean(axis=1) if study.test else None
    return [
        Errors(
            train=float(np.average(losses[number], weights=copies)),
            test=None if on_test is None else float(on_test[number]),
            left_out=None if copies.all() else float(losses[number][copies == 0].mean()),
        )
        for number, copies in enumerate(counts)
    ]


def _losses(study: Study, trees: Trees, rows: Training) -> Job[Floats]:
    """Return the (trees, rows) losses on some coded rows."""
    losses: list[Floats] = []
    for block in leaf_values(rows.X, [trees], lambda batch: batch.value):
        losses.extend(study.tree().losses(block, rows.y))
        yield len(losses) / len(trees)
    return np.array(losses)


def tally_roots(study: Study, batches: list[Trees]) -> list[Root]:
    """Return the predictors that some tree splits on first, the commonest first."""
    by_column = defaultdict(list)
    for trees in batches:
        for node in trees.roots[trees.is_split[trees.roots]].tolist():
            by_column[int(trees.column[node])].append((trees, node))
    roots = [_root(study, column, splits) for column, splits in by_column.items()]
    return sorted(roots, key=lambda root: (-root.count, root.column))


def _root(study: Study, column: int, splits: list[tuple[Trees, int]]) -> Root:
    schema = study.training.schema
    # Long lists of levels can look alike when shortened, so they are counted whole.
    counts = Counter(
        (conditions(*split, schema)[0], conditions(*split, schema, max_levels=None)[0])
        for split in splits
    )
    rules = [(text, count) for (text, _), count in counts.most_common(MAX_RULES)]
    thresholds = np.array([trees.threshold[node] for trees, node in splits])
    thresholds = thresholds[np.isfinite(thresholds)]
    histogram = histogram_of(thresholds, study.training, column) if len(thresholds) else None
    return Root(column, len(splits), rules, thresholds, histogram)


class Movement:
    """How far the trees' predictions differ at some coded rows."""

    def __init__(self, study: Study, X: Floats) -> None:
        training = study.training
        self._X, self._n_trees, self._classes = X, 0, training.classes
        self._centre = training.y.mean()
        self._totals = np.zeros((len(X), 2 if self._classes is None else len(self._classes)))

    def add(self, trees: Trees) -> None:
        """Count the predictions of some more trees."""
        self._n_trees += len(trees)
        if self._classes is None:
            for block in leaf_values(self._X, [trees], lambda batch: batch.value - self._centre):
                self._totals += np.hstack((block.sum(axis=0), np.square(block).sum(axis=0)))
        else:
            winners = trees.value.argmax(axis=1)[:, None]
            for block in leaf_values(self._X, [trees], lambda _: winners):
                cells = np.arange(len(self._totals)) * len(self._classes) + block[..., 0]
                votes = np.bincount(cells.ravel(), minlength=self._totals.size)
                self._totals += votes.reshape(self._totals.shape)

    def spread(self) -> Floats:
        """Return each row's standard deviation, or for classes the share of trees outvoted."""
        means = self._totals / self._n_trees
        if self._classes is None:
            return np.sqrt(np.maximum(means[:, 1] - np.square(means[:, 0]), 0))
        return 1 - means.max(axis=1)


def _why_unsplit(stop: int, min_leaf: int) -> str:
    if min_leaf == 1 or stop == Stop.PURE:
        return "No split lowers the error"
    if stop == Stop.NO_GAIN:
        return "No split that “Smallest leaf” allows lowers the error"
    return f"No cut leaves the {min_leaf} rows of “Smallest leaf” on each side"


def _notes(batches: list[Trees], min_leaf: int, n_drawn: int) -> list[str]:
    stops = np.concatenate([trees.stop[trees.roots] for trees in batches]).tolist()
    n_resamples = len(stops)
    causes = Counter(_why_unsplit(stop, min_leaf) for stop in stops if stop != Stop.SPLIT)
    notes = [
        f"{cause} in any resample, so every tree is a single leaf."
        if count == n_resamples
        else f"{cause} in {count} of the resamples."
        for cause, count in causes.most_common()
    ]
    if n_drawn < n_resamples:
        notes.append(f"The map has room for the cuts of only {n_drawn} resamples.")
    return notes
