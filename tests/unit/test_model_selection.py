"""Hold-outs, cross-validation and searches: honest, live, sparing of fits, and clear in refusing."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import treelab as tl
from treelab import GridSearchCV, InputError, Table, cross_val_score, train_test_split
from treelab.models.trials import FitFailedWarning

TREE = tl.DecisionTreeClassifier()


def noise(n_rows=60, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n_rows, 3)), rng.choice(["no", "yes"], n_rows)


def resampled_noise(seed):
    X, y = noise(150, seed)
    cases = np.random.default_rng(seed).integers(0, 150, 400)
    return X[cases], y[cases], cases


@pytest.mark.parametrize("seed", range(5))
def test_no_copy_of_a_test_row_is_among_the_training_rows(seed):
    X, y, cases = resampled_noise(seed)
    for options in ({}, {"stratify": y}, {"train_size": 150}):
        *_, train, test = train_test_split(X, y, cases, test_size=101, random_state=seed, **options)
        assert not set(train) & set(test)
        assert (len(train), len(test)) == (options.get("train_size", 299), 101)
    assert cross_val_score(TREE, X, y, random_state=seed).mean() < 0.65
    assert cross_val_score(TREE, X, y, cv=np.arange(400) % 5).mean() > 0.85  # what leaking gives


def test_a_hold_out_takes_the_rows_that_the_labs_take():
    table = tl.load_dataset("carseats")
    for seed in range(3):
        _, test = train_test_split(table, test_size=0.25, random_state=seed)
        assert sorted(test) == sorted(table.split(0.25, seed)[1])


def test_a_table_that_is_marked_as_separate_cases_is_split_row_by_row():
    X, y, cases = resampled_noise(0)
    table = Table({"a": X[:, 0], "b": X[:, 1], "y": y}).mark_copies(False)
    *_, train, test = train_test_split(table.drop("y"), y, cases)
    assert set(train) & set(test)


def test_every_container_comes_back_as_it_went_in_with_the_same_rows():
    columns = {"id": list(range(12)), "word": list("abcdefghijkl")}
    expected = train_test_split(columns["id"])[1]
    frame = pd.DataFrame(columns, index=range(50, 38, -1))
    for data in (columns, frame, pl.DataFrame(columns), pa.table(columns), Table(columns)):
        _, test, _, ids = train_test_split(data, data["id"])
        assert (type(test), type(ids)) == (type(data), type(data["id"]))
        assert np.asarray(test["id"]).tolist() == np.asarray(ids).tolist() == expected
    images, mixed = np.arange(48).reshape(12, 2, 2), [np.inf, "a", *range(10)]
    assert (train_test_split(images, mixed)[1][:, 0, 0] // 4).tolist() == expected


@pytest.mark.parametrize(
    ("arrays", "options", "cause"),
    [
        ((), {}, "one or more arrays"),
        (([1, 2, 3], [1, 2]), {}, r"same number of rows, not \[3, 2\]"),
        (([1, 2, 3], 0.25), {}, "not 0.25"),
        (([1],), {}, "do not fit 1 rows"),
        (([1, 2, 3],), {"test_size": 25.0}, "test_size, as a share"),
        (([1, 2, 3],), {"test_size": 2, "train_size": 2}, "no row can be on both"),
        (([1, 2, 3],), {"stratify": [1, 2]}, "stratify has 2"),
        (([1, 2, 3],), {"stratify": [0.5, 1, 2]}, "stratify must hold classes"),
        (([1, 2, 3],), {"stratify": [1, 1, 2], "shuffle": False}, "needs shuffle"),
        ((Table({"x": [1, 1], "y": [2, 2]}).mark_copies(True),), {}, "copies of one"),
    ],
)
def test_a_hold_out_that_cannot_be_made_says_why(arrays, options, cause):
    with pytest.raises(InputError, match=cause):
        train_test_split(*arrays, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"param_grid": {"max_dept": [1]}}, "'max_dept', .* Did you mean 'max_depth'"),
        ({"param_grid": {"max_depth": 3}}, "'max_depth' a list of values"),
        ({"param_grid": {"criterion": "gini"}}, "'criterion' a list of values"),
        ({"param_grid": {"max_depth": [0, -1]}}, "max_depth must be a whole number"),
        ({"param_grid": []}, "must be a dict"),
        ({"estimator": tl.DecisionTreeClassifier}, "must be a model"),
        ({"scoring": "mean_squared_error"}, "Did you mean 'neg_mean_squared_error'"),
        ({"scoring": tl.accuracy_score}, r"function of \(estimator, X, y\)"),
        ({"scoring": "r2"}, "must hold numbers"),
        ({"scoring": lambda *_: [1, 2]}, "must return one number"),
        ({"scoring": ["accuracy", "f1"]}, "several metrics, refit"),
        ({"scoring": "accuracy", "refit": "f1"}, "refit must be"),
        ({"cv": 1}, "at least 2"),
        ({"cv": "5"}, "whole number"),
        ({"cv": 61}, "there are 60"),
        ({"cv": iter([])}, "only once"),
        ({"cv": [([0, 1], [60])]}, "row numbers below 60"),
        ({"cv": [([0, 1], [])]}, "one or more"),
        ({"n_jobs": "all"}, "n_jobs"),
        ({"error_score": "ignore"}, "error_score"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(options, cause):
    with pytest.raises(InputError, match=cause):
        GridSearchCV(**{"estimator": TREE, "param_grid": {}, **options}).fit(*noise())


def test_groups_stay_whole_or_are_refused():
    X, y, cases = resampled_noise(0)
    X += np.random.default_rng(0).normal(0, 1e-6, X.shape)  # no longer copies, but near enough
    assert (
        cross_val_score(TREE, X, y, groups=cases).mean() < 0.65 < cross_val_score(TREE, X, y).mean()
    )
    with pytest.raises(InputError, match="on both sides"):
        cross_val_score(TREE, X, y, groups=cases, cv=np.arange(400) % 2)


def test_a_candidate_that_fails_ranks_last_and_spares_the_shorter_ones():
    X, _ = noise()
    model = tl.GradientBoostingRegressor(learning_rate=100, max_depth=1)
    with pytest.warns(FitFailedWarning, match="4 of 6 fits failed.*diverged"):
        search = GridSearchCV(model, {"n_estimators": [90, 2, 0]}, cv=2).fit(X, X[:, 0])
    assert search.cv_results_["rank_test_score"].tolist() == [2, 1, 2]
    assert search.best_params_ == {"n_estimators": 2}


def test_a_search_fills_its_grid_as_it_goes_with_one_fit_for_all_lengths(monkeypatch):
    fits, learn = [], tl.RandomForestClassifier.learn

    def counted(model, training):
        fits.append((model.n_estimators, training))
        return learn(model, training)

    monkeypatch.setattr(tl.RandomForestClassifier, "learn", counted)
    grid = {"max_features": [1, 2], "n_estimators": [2, 5, 3]}
    search = GridSearchCV(tl.RandomForestClassifier(), grid, cv=2, refit=False)
    shares, seen = [], {}
    for share in search.learn(TREE.prepare(*noise())):
        shares.append(share)
        seen[search.is_scored_.sum()] = search.cv_results_["mean_test_score"]
    assert np.diff(shares).min() > -1e-12
    assert shares[-1] == 1
    assert list(seen) == [0, 3, 6]
    np.testing.assert_array_equal(seen[3], [*seen[6][:3], *[np.nan] * 3])
    assert [length for length, _ in fits] == [5] * 4
    assert len({id(training) for _, training in fits}) == 2
    np.testing.assert_array_equal(seen[6], search.fit(*noise()).cv_results_["mean_test_score"])
    with pytest.raises(tl.NotFittedError, match="Set refit"):
        search.predict(noise()[0])


def test_a_subclass_is_scored_by_its_own_methods():
    class Contrary(tl.DecisionTreeClassifier):
        def predict(self, X):
            return np.where(super().predict(X) == "yes", "no", "yes")

    scores = [cross_val_score(each, *noise(), scoring="accuracy") for each in (TREE, Contrary())]
    np.testing.assert_allclose(sum(scores), 1)


def test_the_positive_class_of_text_labels_is_the_second():
    X, y = noise()
    model = tl.DecisionTreeClassifier(max_depth=2).fit(X, y)
    expected = tl.recall_score(y, model.predict(X), pos_label="yes")
    assert tl.get_scorer("recall")(model, X, y) == expected != model.score(X, y)


def test_importing_a_tree_loads_no_metric_or_search():
    code = "import sys; from treelab import DecisionTreeRegressor; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], text=True, cwd=tl.__path__[0] + "/.."
    )
    assert "treelab.models.tree" in loaded.split()
    assert not {f"treelab.models.{name}" for name in ("metrics", "search", "adaboost")} & set(
        loaded.split()
    )
