"""Boosting's losses, weights, histograms and early stopping, beside scikit-learn's."""

from functools import partial

import numpy as np
import pytest
from sklearn import ensemble
from sklearn._loss import loss as their_losses
from sklearn.model_selection import KFold
from sklearn.utils.stats import _weighted_percentile
from threadpoolctl import threadpool_limits

import treelab


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def data(n_classes=0, n_rows=600, blanks=0.0):
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(n_rows, 4)).astype(np.float32).astype(float)
    y = np.exp((X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=n_rows)) / 2)
    X[rng.random(X.shape) < blanks] = np.nan
    y = y.argsort().argsort() * n_classes // n_rows if n_classes else y
    return X, y, rng.uniform(0.2, 2, n_rows)


def both(family, n_classes, X, y, weights, **settings):
    name = family + ("Classifier" if n_classes else "Regressor")
    return [getattr(each, name)(**settings).fit(X, y, weights) for each in (treelab, ensemble)]


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@pytest.mark.parametrize(
    ("n_classes", "loss"),
    [(0, "squared_error"), (0, "huber"), (2, "log_loss"), (2, "exponential"), (3, "log_loss")],
)
def test_weighted_boosting_has_the_same_scores_and_training_losses(n_classes, loss):
    X, y, weights = data(n_classes, 200)
    ours, theirs = both(
        "GradientBoosting", n_classes, X, y, weights, loss=loss, n_estimators=8, min_samples_leaf=5
    )
    shift = ours.init_score_.mean() if n_classes > 2 else 0  # theirs start centred
    np.testing.assert_allclose(scores(ours, X) - shift, scores(theirs, X), atol=1e-9)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_)
    assert ours.apply(X).shape == theirs.apply(X).shape
    assert ours.estimators_.shape == theirs.estimators_.shape


def test_huber_differs_only_in_taking_the_middle_of_two_medians(monkeypatch):
    for module in (their_losses, ensemble._gb):
        monkeypatch.setattr(
            module, "_weighted_percentile", partial(_weighted_percentile, average=True)
        )
    X, y, _ = data(n_rows=200)
    ours, theirs = both(
        "GradientBoosting", 0, X, y, None, loss="huber", n_estimators=8, min_samples_leaf=5
    )
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [
        (0, {}),
        (0, {"l2_regularization": 30.0, "max_bins": 16}),
        (0, {"loss": "poisson"}),
        (0, {"loss": "gamma", "max_depth": 3}),
        (2, {"l2_regularization": 1.0}),
        (3, {"l2_regularization": 1.0}),
    ],
)
def test_histogram_boosting_has_the_same_scores(n_classes, settings, is_weighted):
    X, y, weights = data(n_classes, blanks=0.1)
    if n_classes and not is_weighted:  # fewer cuts, so that fewer of the first round's gains tie
        settings = settings | {"max_leaf_nodes": 3}
    settings = {"max_leaf_nodes": 8, "early_stopping": True, "validation_fraction": None} | settings
    weights = weights if is_weighted else None
    ours, theirs = both("HistGradientBoosting", n_classes, X, y, weights, max_iter=10, **settings)
    np.testing.assert_allclose(scores(ours, X), scores(theirs, X), atol=1e-5)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_, atol=1e-5)


def test_histogram_boosting_stops_at_the_same_round():
    X, y, _ = data()
    settings = {"early_stopping": True, "validation_fraction": None, "n_iter_no_change": 3}
    ours, theirs = both("HistGradientBoosting", 0, X, y, None, tol=0.02, **settings)
    assert 10 < ours.n_iter_ == theirs.n_iter_ < 100


def test_exact_boosting_stops_at_the_same_round_on_the_same_held_out_rows(monkeypatch):
    X, y, _ = data(2, 300)
    settings = {"n_iter_no_change": 4, "tol": 0.01, "max_depth": 1, "validation_fraction": 0.3}
    ours = treelab.GradientBoostingClassifier(**settings).fit(X, y)
    held = treelab.finish(ours._held_out(ours.prepare(X, y), 0)).tests == 0
    monkeypatch.setattr(
        ensemble._gb,
        "train_test_split",
        lambda *arrays, **_: [each[rows] for each in arrays for rows in (~held, held)],
    )
    theirs = ensemble.GradientBoostingClassifier(**settings).fit(X, y)
    assert 5 < ours.n_estimators_ == theirs.n_estimators_ < 100


def test_categories_of_many_rare_levels_are_learnt_as_well():
    rng = np.random.default_rng(0)
    shares = 1 / np.arange(1, 101)
    level = rng.choice(100, 4000, p=shares / shares.sum())
    X = np.column_stack([level, rng.integers(100, size=4000), rng.normal(size=4000)])
    y = rng.normal(size=100)[level] + X[:, 2] + rng.normal(size=4000)
    settings = {"categorical_features": [0, 1], "max_iter": 25}
    ours, theirs = both("HistGradientBoosting", 0, X[:1000], y[:1000], None, **settings)
    assert ours.score(X[1000:], y[1000:]) > theirs.score(X[1000:], y[1000:]) - 0.02


def test_a_splitter_gives_the_folds():
    X, y, _ = data(n_rows=60)
    by_splitter, by_labels = (
        treelab.GradientBoostingRegressor(10, cv=cv).fit(X, y)
        for cv in (KFold(3), np.arange(60) // 20)
    )
    np.testing.assert_array_equal(by_splitter.cv_errors_, by_labels.cv_errors_)
