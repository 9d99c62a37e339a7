"""Asking a fitted model which predictors it leans on, and how."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload
from zlib import crc32

import numpy as np

from treelab import chance
from treelab.arrays import Array, Flags, Floats, Indices
from treelab.checks import check_choice, check_whole
from treelab.data.table import Table, suggest
from treelab.engine.runs import gather
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import Classifier, Estimator, likeliest, seed_of
from treelab.models.forest import RandomForest
from treelab.models.path_cache import PathCache
from treelab.models.responses import numeric_response
from treelab.models.tree import DecisionTree
from treelab.models.weights import check_weights

if TYPE_CHECKING:
    from treelab.models.scoring import Scorer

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


class Curves(NamedTuple):
    """A `Dependence` with each row's own prediction over the grid."""

    grid_values: list[Array]
    average: Floats
    individual: Floats  # (outputs, rows, grid...)

    def __getitem__(self, key: Any) -> Any:
        return _by_name_too(self, key)


def permutation_importance(
    estimator: Estimator,
    X: Any,
    y: Any,
    *,
    scoring: Any = None,
    n_repeats: int = 5,
    n_jobs: int | None = None,
    random_state: Any = 0,
    sample_weight: Any = None,
    oob: bool = False,
) -> Importances:
    """Return the fall in score when each column of X is shuffled, over several shuffles.

    Pass held-out rows; or, for a forest, its training rows and `oob=True`, which scores each row
    by the trees that never saw it. `scoring` names a metric to use in place of `score`, or is a
    function of (estimator, X, y). No result depends on `n_jobs`, and one core does the work.
    """
    from treelab.models.scoring import Scorer, get_scorer

    matrix = _coded(estimator, X)
    n_repeats, seed = check_whole("n_repeats", n_repeats, 1), seed_of(random_state)
    if n_jobs is not None:
        check_whole("n_jobs", n_jobs, -1024, 1024)
    scorer = None if scoring is None else get_scorer(scoring)
    if scorer is None or isinstance(scorer, Scorer):
        job = shuffle_columns(estimator, matrix, y, n_repeats, seed, oob, scorer, sample_weight)
        return finish(job)
    if oob:
        raise InputError("With oob=True, scoring must be a name, such as 'r2', not a function.")
    weights = {} if sample_weight is None else {"sample_weight": sample_weight}
    return _shuffle_table(lambda rows: scorer(estimator, rows, y, **weights), X, n_repeats, seed)


def shuffle_columns(
    estimator: Estimator,
    X: Floats,
    y: Any,
    n_repeats: int,
    seed: int,
    oob: bool,
    scorer: "Scorer | None" = None,
    sample_weight: Any = None,
) -> Job[Importances]:
    """Do the work of `permutation_importance` on coded rows, in slices."""
    n_rows, n_columns = X.shape
    if oob:
        _check_out_of_bag(estimator, X)
    together = max(1, min(n_repeats, MAX_ALTERED_CELLS // X.size))
    stack = X[:, None].repeat(together, axis=1)  # (rows, shuffles scored together, predictors)
    cache, predict = None, partial(_outputs_to_score, estimator, scorer)
    if isinstance(estimator, RandomForest) and (
        oob or n_rows * estimator.n_estimators_ <= MAX_PATHS
    ):
        cache = PathCache(estimator, stack)
        yield from scale_progress(cache.record(oob), 0, 0)
    outputs = cache.outputs() if cache else (yield from scale_progress(predict(X), 0, 0))
    score = _scoring(estimator, y, ~np.isnan(outputs[:, 0]), scorer, sample_weight)

    baseline, falls = score(outputs), np.zeros((n_columns, n_repeats))
    for column in cache.columns() if cache else _columns_read(estimator):
        for start in range(0, n_repeats, together):
            repeats = np.arange(start, min(start + together, n_repeats))
            shuffled = stack[:, : len(repeats)]
            shuffled[..., column] = gather(X[:, column], _shuffles(seed, column, repeats, n_rows)).T
            done = (column + start / n_repeats) / n_columns
            if cache:
                outputs = yield from scale_progress(cache.retrace(column, len(repeats)), done, done)
            else:
                predicting = predict(shuffled.reshape(-1, n_columns))
                outputs = yield from scale_progress(predicting, done, done)
                outputs = outputs.reshape(n_rows, len(repeats), -1).swapaxes(0, 1)
            falls[column, repeats] = [baseline - score(each) for each in outputs]
            yield done
        stack[..., column] = X[:, column, None]
    return _summary(falls)


def _columns_read(estimator: Estimator) -> list[int]:
    """Return the columns that a model's predictions can depend on."""
    if isinstance(estimator, Ensemble):
        columns = np.concatenate([trees.column for trees in estimator.batches_])
    elif isinstance(estimator, DecisionTree):
        columns = estimator.nodes_.column
    else:
        columns = np.arange(estimator.n_features_in_)
    return [column for column in np.unique(columns).tolist() if column >= 0]


def _shuffle_table(score: Callable[[Any], float], X: Any, n_repeats: int, seed: int) -> Importances:
    """Do the same shuffles for a user's function, which gets an array for one, or else a table."""
    table = Table.of(X)

    def score_with(columns: dict[str, Array]) -> float:
        rows = table.replace(columns)
        return score(np.asarray(rows) if isinstance(X, np.ndarray) else rows)

    baseline, falls = score_with({}), np.zeros((table.shape[1], n_repeats))
    for column, name in enumerate(table.columns):
        orders = _shuffles(seed, column, np.arange(n_repeats), len(table))
        falls[column] = [baseline - score_with({name: table[name][order]}) for order in orders]
    return _summary(falls)


def _shuffles(seed: int, column: int, repeats: Indices, n_rows: int) -> Indices:
    return chance.shuffled(chance.branch(chance.key(seed, "shuffle", column), repeats), n_rows)


def _summary(falls: Floats) -> Importances:
    return Importances(falls.mean(axis=1), falls.std(axis=1), falls)


def _check_out_of_bag(estimator: Estimator, X: Floats) -> None:
    if not isinstance(estimator, RandomForest):
        raise InputError("oob=True needs a forest; other models have no out-of-bag rows.")
    if crc32(X.tobytes()) != estimator.fingerprint_:
        raise InputError("oob=True needs the very rows that the forest was fitted on.")


def _outputs_to_score(estimator: Any, scorer: "Scorer | None", X: Floats) -> Job[Floats]:
    """Return the (rows, outputs) that a scorer needs of some coded rows."""
    if scorer and scorer.uses_margins(estimator):
        return estimator.scores(X).T
    return (yield from estimator.output_slices(X))


def _scoring(
    estimator: Estimator, y: Any, known: Flags, scorer: "Scorer | None", sample_weight: Any
) -> Callable[[Floats], float]:
    """Return a function from (rows, outputs) to the known rows' score, less any constant."""
    weights, rows = check_weights(sample_weight, len(known))[known], known.nonzero()[0]
    if not weights.any():
        raise InputError("No row is out of bag. Grow more trees, or use held-out rows.")
    check = estimator.labels if isinstance(estimator, Classifier) else numeric_response
    y = check(y, len(known))[known]
    if scorer:
        score = scorer.against(estimator, y, None if sample_weight is None else weights)
        return lambda outputs: score(outputs[rows])
    if isinstance(estimator, Classifier):
        is_class, total = y[:, None] == estimator.classes_, weights.sum()
        numbers = np.where(is_class.any(axis=1), is_class.argmax(axis=1), -1)
        return lambda outputs: -(weights * (likeliest(outputs)[rows] != numbers)).sum() / total
    spread = np.square(y - np.average(y, weights=weights)) if np.ptp(y[weights > 0]) else 1
    total = (weights * spread).sum()
    return lambda outputs: -(weights * np.square(outputs[:, 0][rows] - y)).sum() / total


@overload
def partial_dependence(
    estimator: Estimator,
    X: Any,
    features: Any,
    *,
    grid_resolution: int = ...,
    kind: Literal["average"] = ...,
) -> Dependence: ...
@overload
def partial_dependence(
    estimator: Estimator,
    X: Any,
    features: Any,
    *,
    grid_resolution: int = ...,
    kind: Literal["individual", "both"],
) -> Curves: ...
def partial_dependence(
    estimator: Estimator,
    X: Any,
    features: Any,
    *,
    grid_resolution: int = 100,
    kind: str = "average",
) -> Dependence | Curves:
    """Return the mean prediction over X with one or two predictors set to each value of a grid.

    A numeric grid runs from the 5th to the 95th percentile, or over the values if they are few.
    Classifiers give probabilities. With `kind` "individual" or "both", each row's come too.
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
    if check_choice("kind", kind, ("average", "individual", "both")) == "average":
        return finish(sweep_columns(estimator, matrix, columns, resolution))
    return finish(sweep_rows(estimator, matrix, columns, resolution))


def sweep_columns(
    estimator: Estimator, X: Floats, columns: list[int], resolution: int
) -> Job[Dependence]:
    """Do the work of `partial_dependence` on coded rows, in slices."""
    grid_values, means = yield from _sweep(estimator, X, columns, resolution, keeps_rows=False)
    return Dependence(grid_values, means[:, 0])


def sweep_rows(estimator: Estimator, X: Floats, columns: list[int], resolution: int) -> Job[Curves]:
    """Do the same, keeping each row's curve."""
    grid_values, curves = yield from _sweep(estimator, X, columns, resolution, keeps_rows=True)
    return Curves(grid_values, curves.mean(axis=1), curves)


def _sweep(
    estimator: Estimator, X: Floats, columns: list[int], resolution: int, keeps_rows: bool
) -> Job[tuple[list[Array], Floats]]:
    """Return the grids, and (outputs, rows, grid...) predictions or else their mean as one row."""
    schema = estimator.schema_
    grids = [_grid(X[:, c], len(schema.levels[c]), resolution, schema.names[c]) for c in columns]
    points, parts = np.array(list(product(*grids))), []
    step = max(1, min(3000 // len(X), MAX_ALTERED_CELLS // X.size))
    for start in range(0, len(points), step):
        some = points[start : start + step]
        moved = np.tile(X, (len(some), 1))
        moved[:, columns] = some.repeat(len(X), axis=0)
        shares = start / len(points), (start + len(some)) / len(points)
        outputs = yield from scale_progress(estimator.output_slices(moved), *shares)
        outputs = outputs.reshape(len(some), len(X), -1)
        outputs = outputs[..., 1:] if outputs.shape[2] == 2 else outputs
        parts.append(outputs if keeps_rows else outputs.mean(axis=1, keepdims=True))
        yield shares[1]
    values = [
        np.array(schema.levels[column], dtype=object) if schema.levels[column] else grid
        for column, grid in zip(columns, grids, strict=True)
    ]
    found = np.concatenate(parts).T
    return values, found.reshape(*found.shape[:2], *map(len, grids))


def _grid(x: Floats, n_levels: int, resolution: int, name: str) -> Floats:
    if n_levels:
        return np.arange(float(n_levels))
    x = x[~np.isnan(x)]
    if not len(x):
        raise InputError(f"Predictor {name!r} is missing in every row.")
    values: Floats = np.unique(x)
    if len(values) <= resolution:
        return values
    low, high = np.quantile(x / 4, [0.05, 0.95])  # quarters keep every digit, and cannot overflow
    ends = (low, high) if low < high else (values[0] / 4, values[-1] / 4)
    return 4 * np.linspace(*ends, resolution)


def _coded(estimator: Estimator, X: Any) -> Floats:
    if not isinstance(estimator, Estimator):
        raise InputError(f"estimator must be a Tree Lab model, not a {type(estimator).__name__}.")
    return estimator.encode(X)
