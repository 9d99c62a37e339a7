"""Cross-validating a model, and choosing its settings from a grid."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from treelab.arrays import Floats
from treelab.checks import check_choice, check_whole
from treelab.data.table import Table, suggest
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.cloning import check_estimator, is_classifier, with_params
from treelab.models.dummy import DummyClassifier, DummyRegressor
from treelab.models.estimator import Estimator, NotFittedError, seed_of
from treelab.models.fold_data import CodedRows, GivenRows
from treelab.models.folds import Split, deal_folds, given_splits, is_given, splits_of
from treelab.models.params import HasParams, is_model
from treelab.models.rows import comparable_columns, count_rows
from treelab.models.scoring import Scorer, get_scorer
from treelab.models.training import Training
from treelab.models.trials import Trials
from treelab.models.weights import check_weights

USUAL_FOLDS = 5

CHANGES_THE_CODING = "categorical_features"
"""The one setting that a model's `prepare` depends on."""

METHODS_OF_THE_BEST = ("predict", "predict_proba", "predict_log_proba", "decision_function")
PARTS_OF_THE_BEST = ("classes_", "n_features_in_", "feature_names_in_")


def cross_val_score(
    estimator: Any,
    X: Any,
    y: Any = None,
    *,
    groups: Any = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: Mapping[str, Any] | None = None,
    error_score: Any = np.nan,
    random_state: Any = 0,
) -> Floats:
    """Return a model's score on each split's test rows, when fitted to that split's training rows.

    `params` go to `fit` alone, so a `sample_weight` among them does not weigh the scores.
    """
    search = GridSearchCV(
        estimator,
        {},
        scoring=scoring and get_scorer(scoring),
        n_jobs=n_jobs,
        refit=False,
        cv=cv,
        verbose=verbose,
        error_score=error_score,
        random_state=random_state,
    )
    finish(search.search_rows(GivenRows(X, y, dict(params or {}), None), groups))
    return search.trials_.scores[0, 0, 0]


@dataclass(kw_only=True, eq=False, repr=False)
class GridSearchCV(HasParams):
    """Cross-validates every combination of some settings, and predicts with the best.

    A number as `cv` deals shuffled folds by `random_state`, with classes spread evenly and the
    copies of a row together. Between the slices of `fit_slices`, `cv_results_` holds the
    candidates that `is_scored_` marks.
    """

    estimator: Any = field(kw_only=False)
    param_grid: Any = field(kw_only=False)
    scoring: Any = None
    n_jobs: int | None = None
    refit: Any = True
    cv: Any = None
    verbose: int = 0
    error_score: Any = np.nan
    return_train_score: bool = False
    random_state: Any = 0

    def fit(self, X: Any, y: Any = None, *, groups: Any = None, **params: Any) -> Self:
        """Search, then fit the best to all the rows. A `sample_weight` weighs the scores too."""
        return finish(self.fit_slices(X, y, groups=groups, **params))

    def fit_slices(self, X: Any, y: Any = None, *, groups: Any = None, **params: Any) -> Job[Self]:
        """Do the work of `fit` a slice at a time, yielding the share done."""
        weights = params.get("sample_weight")
        weights = None if weights is None else check_weights(weights, count_rows(X))
        yield from self.search_rows(GivenRows(X, y, params, weights), groups)
        return self

    def learn(self, training: Training) -> Job[None]:
        """Search on rows that one of our models has prepared, by metrics that have names."""
        weights = None if training.copies is None else training.row_weights
        splits = self._splits(GivenRows(training.X, training.labels, {}, None), training, None)
        return self._search(CodedRows(training, weights), splits)

    def search_rows(self, rows: GivenRows, groups: Any) -> Job[None]:
        """Search on the user's rows, coding them just once if that changes no result."""
        check_estimator(self.estimator)
        if rows.y is not None and count_rows(rows.y) != count_rows(rows.X):
            raise InputError(f"X has {count_rows(rows.X)} rows, but y has {count_rows(rows.y)}.")
        if not isinstance(self.estimator, Estimator):
            return self._search(rows, self._splits(rows, None, groups))
        if unknown := rows.fit_params.keys() - {"sample_weight"}:
            raise InputError(f"fit takes sample_weight, but not {min(unknown)!r}.")
        training = self.estimator.prepare(rows.X, rows.y, **rows.fit_params)
        is_coded = all(isinstance(scorer, Scorer) for scorer in self._scorers().values())
        candidates = candidates_of(self.param_grid, self.estimator)
        recodes = any(key.endswith(CHANGES_THE_CODING) for each in candidates for key in each)
        is_coded = is_coded and self._is_ours and not recodes
        data = CodedRows(training, rows.score_weights) if is_coded else rows
        return self._search(data, self._splits(rows, training, groups))

    @property
    def _is_ours(self) -> bool:
        """Whether the model is as we wrote it. A user's subclass may fit or score differently."""
        module = type(self.estimator).__module__
        return isinstance(self.estimator, Estimator) and module.startswith("treelab.")

    def _splits(self, rows: GivenRows, training: Training | None, groups: Any) -> list[Split]:
        seed, n_rows = seed_of(self.random_state), count_rows(rows.X)
        if is_given(self.cv):
            return given_splits(self.cv, rows.X, rows.y, n_rows, groups)
        n_folds = USUAL_FOLDS if self.cv is None else self.cv
        training = training or _coded_for_folds(rows.X, rows.y, is_classifier(self.estimator))
        splits = splits_of(deal_folds(training, np.ones(n_rows, np.int64), n_folds, seed, groups))
        if len(splits) < n_folds:
            kind = "different rows" if groups is None else "groups"
            raise InputError(f"cv={n_folds} needs as many {kind}, but there are {len(splits)}.")
        return splits

    def _scorers(self) -> dict[str, Callable[..., float]]:
        """Return the scoring functions, by the names that their columns of results end in."""
        scoring = self.scoring
        if scoring is None and self._is_ours:
            scoring = "accuracy" if is_classifier(self.estimator) else "r2"
        if not self._has_several_metrics:
            if not callable(self.refit):
                name = [scoring] if isinstance(scoring, str) else []
                check_choice("refit", self.refit, (True, False, *name))
            return {"score": get_scorer(scoring)}
        if not isinstance(scoring, Mapping):
            scoring = {
                name: name for name in (sorted if isinstance(scoring, set) else list)(scoring)
            }
        if not scoring or not all(isinstance(name, str) for name in scoring):
            raise InputError("Several metrics need names: give a list of names, or a dict.")
        if not callable(self.refit):
            check_choice("With several metrics, refit", self.refit, [*scoring, False])
        return {name: get_scorer(each) for name, each in scoring.items()}

    @property
    def _has_several_metrics(self) -> bool:
        return isinstance(self.scoring, list | tuple | set | Mapping)

    def _search(self, rows: CodedRows | GivenRows, splits: list[Split]) -> Job[None]:
        if self.n_jobs is not None:  # there is one thread, which changes no result
            check_whole("n_jobs", self.n_jobs, -1_000_000, 1_000_000)
        check_choice("return_train_score", self.return_train_score, (False, True))
        sides = ("test", "train") if self.return_train_score else ("test",)
        candidates, scorers = candidates_of(self.param_grid, self.estimator), self._scorers()
        trials = Trials(self.estimator, candidates, scorers, splits, sides, self.error_score)
        self._forget_fit()
        self.trials_, self.n_splits_ = trials, len(splits)
        self.multimetric_ = self._has_several_metrics
        self.scorer_: Any = scorers if self.multimetric_ else scorers["score"]
        share = 1 - bool(self.refit) / (len(candidates) * len(splits) + 1)
        yield from scale_progress(trials.run(rows, bool(self.verbose)), 0, share)
        if self.refit or not self.multimetric_:
            self._choose()
        if self.refit:
            started, best = perf_counter(), with_params(self.estimator, self.best_params_)
            yield from scale_progress(rows.fit(best), share, 1)
            self.best_estimator_, self.refit_time_ = best, perf_counter() - started
        yield 1.0

    def _choose(self) -> None:
        results = self.cv_results_
        if callable(self.refit):
            last = len(results["params"]) - 1
            self.best_index_ = check_whole("What refit returns", self.refit(results), 0, last)
        else:
            means = results[f"mean_test_{self.refit if self.multimetric_ else 'score'}"]
            if np.isnan(means).all():
                if not self.refit:
                    return
                raise InputError(
                    "No candidate has a score on every split, so none is best. Use fewer folds, "
                    "or another scoring; error_score='raise' shows why a fit fails."
                )
            self.best_index_ = int(np.nanargmax(means))
            self.best_score_ = float(means[self.best_index_])
        self.best_params_: dict[str, Any] = results["params"][self.best_index_]

    @property
    def cv_results_(self) -> dict[str, Any]:
        """Columns with an entry for each candidate: its settings, scores, rank and times."""
        return self.trials_.results()

    @property
    def is_scored_(self) -> Any:
        """Which candidates have been tried on every split."""
        return self.trials_.is_done.copy()

    def score(self, X: Any, y: Any = None, **params: Any) -> float:
        """Return the best model's score, by the metric that chose it."""
        best = self.best_estimator_
        if self.multimetric_ and callable(self.refit):
            raise InputError("refit names no metric to score by. Use one of scorer_ instead.")
        scorer = self.scorer_[self.refit] if self.multimetric_ else self.scorer_
        return best.score(X, y, **params) if self.scoring is None else scorer(best, X, y, **params)

    if not TYPE_CHECKING:  # or the type checker would accept any attribute at all

        def __getattr__(self, name: str) -> Any:
            best = vars(self).get("best_estimator_")
            if name in METHODS_OF_THE_BEST + PARTS_OF_THE_BEST and best is not None:
                return getattr(best, name)
            if name in METHODS_OF_THE_BEST and hasattr(self.estimator, name):
                return lambda X: getattr(self.best_estimator_, name)(X)
            if name.endswith("_") and not name.startswith("_") and best is None:
                advice = "Call fit first" if self.refit else "Set refit, and call fit"
                raise NotFittedError(f"This GridSearchCV has no {name} yet. {advice}.")
            raise AttributeError(f"This GridSearchCV has no attribute {name!r}.")

    @property
    def _estimator_type(self) -> str:
        return "classifier" if is_classifier(self.estimator) else "regressor"

    def __sklearn_tags__(self) -> Any:
        return self.estimator.__sklearn_tags__()


def candidates_of(param_grid: Any, estimator: Any) -> list[dict[str, Any]]:
    """Return every combination in a grid, or in a list of grids, in scikit-learn's order."""
    grids = param_grid if isinstance(param_grid, list | tuple) else [param_grid]
    if not grids or not all(isinstance(grid, Mapping) for grid in grids):
        raise InputError(
            f"param_grid must be a dict such as {{'max_depth': [1, 2]}}, or a list of them, "
            f"not {param_grid!r}."
        )
    candidates = []
    for grid in grids:
        keys = sorted(grid, key=str)
        for values in product(*(_values_to_try(key, grid[key]) for key in keys)):
            candidates.append(dict(zip(keys, values, strict=True)))
            _check_keys(candidates[-1], estimator)
    return candidates


def _values_to_try(key: str, values: Any) -> Sequence[Any]:
    is_list = isinstance(values, Sequence) or np.ndim(values) == 1
    if isinstance(values, str) or not is_list or not len(values):
        raise InputError(f"param_grid must give {key!r} a list of values, not {values!r}.")
    return list(values)


def _check_keys(params: dict[str, Any], estimator: Any) -> None:
    """Refuse a setting that the model lacks, once any models inside it have been replaced."""
    known = estimator.get_params()
    if inside := {key: each for key, each in params.items() if key in known and is_model(each)}:
        known = with_params(estimator, inside).get_params()
    for key in params:
        if key not in known:
            raise InputError(
                f"param_grid has the key {key!r}, which is no setting of "
                f"{type(estimator).__name__}. {suggest(key, known)}"
            )


def _coded_for_folds(X: Any, y: Any, is_classes: bool) -> Training:
    """Return another library's data coded as ours are, so that its model gets the same folds."""
    table = X if isinstance(X, Table) else dict(enumerate(comparable_columns(X)))
    coder = DummyClassifier() if is_classes else DummyRegressor()
    return coder.prepare(table, np.zeros(count_rows(X)) if y is None else y)
