"""Asking a fitted model which predictors it leans on, and how."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from treelab import chance
from treelab.arrays import Array, Flags, Floats
from treelab.checks import check_whole
from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.estimator import Classifier, Estimator, seed_of
from treelab.models.forest import RandomForest
from treelab.models.path_cache import PathCache
from treelab.models.responses import numeric_response

MAX_ALTERED_CELLS = 1_000_000
"""How many cells of altered copies of X are predicted together."""

MAX_PATHS = 2_000_000
"""Beyond this many (tree, held-out row) pairs, predicting afresh needs far less memory."""


def _by_name_too(result: Any, key: Any) -> Any:
    """Look a field up by name as well as by place, since scikit-learn's results are dicts."""
    return getattr(result, key) if isinstance(key, str) else tuple.__getitem__(result, key)


class Importances(NamedTuple):
    """How far the score falls when each predictor is shuffled."""

    importances_mean: Floats  # (predictors,)
    importances_std: Floats  # (predictors,)
    importances: Floats  # (predictors, repeats)

    def __getitem__(self, key: Any) -> Any:
        return _by_name_too(self, key)


class Dependence(NamedTuple):
    """The mean prediction as one or two predictors are moved over a grid."""

    grid_values: list[Array]  # for each predictor, its values or levels
    average: Floats  # (outputs, grid...): one output for numbers or two classes, else one a class

    def __getitem__(self, key: Any) -> Any:
        return _by_name_too(self, key)


def permutation_importance(
    estimator: Estimator,
    X: Any,
    y: Any,
    *,
    n_repeats: int = 5,
    random_state: int | None = 0,
    oob: bool = False,
) -> Importances:
    """Return the fall in `score` when each column of X is shuffled, over several shuffles.

    Pass held-out rows; or, for a forest, its training rows and `oob=True`, which scores each row
    by the trees that never saw it.
    """
    matrix = _coded(estimator, X)
    n_repeats, seed = check_whole("n_repeats", n_repeats, 1), seed_of(random_state)
    return finish(shuffle_columns(estimator, matrix, y, n_repeats, seed, oob))


def shuffle_columns(
    estimator: Estimator, X: Floats, y: Any, n_repeats: int, seed: int, oob: bool
) -> Job[Importances]:
    """Do the work of `permutation_importance` on coded rows, in slices."""
    n_rows, n_columns = X.shape
    if oob:
        _check_out_of_bag(estimator, X)
    together = max(1, min(n_repeats, MAX_ALTERED_CELLS // X.size))
    stack = np.tile(X, (together, 1))  # one copy of X for each of the shuffles scored together
    cache = None
    if isinstance(estimator, RandomForest) and (
        oob or n_rows * estimator.n_estimators_ <= MAX_PATHS
    ):
        cache = PathCache(estimator, stack, n_rows)
        yield from scale_progress(cache.record(oob), 0, 0)
    outputs = cache.outputs() if cache else estimator.outputs(X)
    shortfall = _shortfall(estimator, y, ~np.isnan(outputs[:, 0]))

    baseline, falls = shortfall(outputs[None]), np.zeros((n_columns, n_repeats))
    for column in cache.columns() if cache else range(n_columns):
        for start in range(0, n_repeats, together):
            repeats = np.arange(start, min(start + together, n_repeats))
            keys = chance.branch(chance.key(seed, "shuffle", column), repeats)
            shuffled = stack[: len(repeats) * n_rows]
            shuffled[:, column] = X[:, column][chance.shuffled(keys, n_rows).ravel()]
            done = (column + start / n_repeats) / n_columns
            if cache:
                outputs = yield from scale_progress(cache.retrace(column, len(repeats)), done, done)
            else:
                outputs = estimator.outputs(shuffled).reshape(len(repeats), n_rows, -1)
            falls[column, repeats] = shortfall(outputs) - baseline
            yield done
        stack[:, column] = np.tile(X[:, column], together)
    return Importances(falls.mean(axis=1), falls.std(axis=1), falls)


def _check_out_of_bag(estimator: Estimator, X: Floats) -> None:
    if not isinstance(estimator, RandomForest):
        raise InputError("oob=True needs a forest; other models have no out-of-bag rows.")
    if crc32(X.tobytes()) != estimator.fingerprint_:
        raise InputError("oob=True needs the very rows that the forest was fitted on.")


def _shortfall(estimator: Estimator, y: Any, known: Flags) -> Callable[[Floats], Floats]:
    """Return a function from (shuffles, rows, outputs) to 1 − score on the known rows."""
    if not known.any():
        raise InputError("No row is out of bag. Grow more trees, or use held-out rows.")
    is_classes = isinstance(estimator, Classifier)
    check = estimator.labels if isinstance(estimator, Classifier) else numeric_response
    y = check(y, len(known))[known]
    scale = len(y) * (1 if is_classes or not np.ptp(y) else y.var())

    def shortfall(outputs: Floats) -> Floats:
        predicted = estimator.decide(outputs.compress(known, axis=1))
        errors: Array = predicted != y if is_classes else np.square(predicted - y)
        return errors.sum(axis=1) / scale

    return shortfall


def partial_dependence(
    estimator: Estimator, X: Any, features: Any, *, grid_resolution: int = 100
) -> Dependence:
    """Return the mean prediction over X with one or two predictors set to each value of a grid.

    A numeric grid runs from the 5th to the 95th percentile, or over the values if they are few.
    Classifiers give probabilities.
    """
    matrix, names = _coded(estimator, X), estimator.schema_.names
    columns = []
    for feature in features if isinstance(features, list | tuple) else [features]:
        if isinstance(feature, str) and feature not in names:
            raise InputError(f"There is no predictor {feature!r}. {suggest(feature, names)}")
        number = names.index(feature) if isinstance(feature, str) else feature
        columns.append(check_whole("features", number, 0, len(names) - 1))
    if len(columns) not in (1, 2) or len(set(columns)) < len(columns):
        raise InputError("features must name one predictor, or two different ones.")
    resolution = check_whole("grid_resolution", grid_resolution, 2)
    return finish(sweep_columns(estimator, matrix, columns, resolution))


def sweep_columns(
    estimator: Estimator, X: Floats, columns: list[int], resolution: int
) -> Job[Dependence]:
    """Do the work of `partial_dependence` on coded rows, in slices."""
    schema = estimator.schema_
    grids = [_grid(X[:, c], len(schema.levels[c]), resolution, schema.names[c]) for c in columns]
    points, means = np.array(list(product(*grids))), []
    step = max(1, min(3000 // len(X), MAX_ALTERED_CELLS // X.size))
    for start in range(0, len(points), step):
        some = points[start : start + step]
        moved = np.tile(X, (len(some), 1))
        moved[:, columns] = some.repeat(len(X), axis=0)
        means.append(estimator.outputs(moved).reshape(len(some), len(X), -1).mean(axis=1))
        yield (start + len(some)) / len(points)
    average = np.concatenate(means).T.reshape(-1, *map(len, grids))
    values = [
        np.array(schema.levels[column], dtype=object) if schema.levels[column] else grid
        for column, grid in zip(columns, grids, strict=True)
    ]
    return Dependence(values, average[1:] if len(average) == 2 else average)


def _grid(x: Floats, n_levels: int, resolution: int, name: str) -> Floats:
    if n_levels:
        return np.arange(float(n_levels))
    x = x[~np.isnan(x)]
    if not len(x):
        raise InputError(f"Predictor {name!r} is missing in every row.")
    values: Floats = np.unique(x)
    if len(values) <= resolution:
        return values
    low, high = np.quantile(x, [0.05, 0.95])
    return np.linspace(*((low, high) if low < high else (values[0], values[-1])), resolution)


def _coded(estimator: Estimator, X: Any) -> Floats:
    if not isinstance(estimator, Estimator):
        raise InputError(f"estimator must be a Tree Lab model, not a {type(estimator).__name__}.")
    return estimator.encode(X)
