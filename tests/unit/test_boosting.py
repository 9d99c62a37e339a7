"""Boosting's two growers, its weights, warm starts and early stopping."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from treelab import (
    DivergedError,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    InputError,
    finish,
)
from treelab.engine import histogram_learners, histograms, inputs
from treelab.engine.predict import find_leaves
from treelab.models.loss_history import HeldOut

MODELS = [
    GradientBoostingRegressor(12, min_samples_leaf=3),
    GradientBoostingRegressor(12, loss="huber"),
    GradientBoostingRegressor(6, max_depth=6, max_features=2),
    GradientBoostingClassifier(12, max_depth=2),
    HistGradientBoostingRegressor(max_iter=12, min_samples_leaf=5, max_bins=20),
    HistGradientBoostingRegressor("quantile", quantile=0.7, max_iter=12, min_samples_leaf=5),
    HistGradientBoostingClassifier(max_iter=6, min_samples_leaf=5, max_features=0.6),
]


def data(model=None, n_rows=90, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, 3))
    y = X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n_rows)
    return X, np.digitize(y, [0, 1.5]) if hasattr(model, "predict_proba") else y


def outputs(model, X):
    return model.outputs(model.encode(X))


def with_rounds(model, n_rounds):
    return model.set_params(**{model._rounds_setting: n_rounds})


@pytest.mark.parametrize("seed", range(40))
def test_histograms_grow_the_trees_that_sorting_does(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 60)
    numbers = rng.normal(size=(3, n)).round(rng.choice([0, 1, 9]))
    numbers[rng.random(numbers.shape) < rng.choice([0, 0.2])] = np.nan
    X = dict(zip("abc", numbers, strict=True))
    if seed % 4 < 2:
        X["d"] = rng.choice(np.array([*"pqrst", None], object), n)
    y = rng.integers(0, rng.integers(2, 5), n)
    if seed % 6 == 0:  # a wild value must not blur the other rows
        y = y + rng.normal(size=n) + 1e6 * (np.arange(n) == 0)
    copies = rng.integers(1, 4, n) * rng.choice([1, 3000]) if seed % 7 < 2 else None
    model = (GradientBoostingClassifier if seed % 2 else GradientBoostingRegressor)(
        n_estimators=5,
        max_depth=int(rng.integers(1, 5)),
        min_samples_leaf=int(rng.choice([1, 1, 3])),
        max_leaf_nodes=[None, None, 3, 4, 6][seed % 5],
        min_impurity_decrease=rng.choice([0, 0, 0.003]),
        subsample=rng.choice([1, 0.6]),
        cv=[None, 3][seed % 3 == 0],
    )
    fitted = []
    for choice in (True, False):
        monkeypatch.setattr(histogram_learners, "histograms_are_faster", lambda *_, c=choice: c)
        fitted.append(replace(model).fit(X, y, copies))
    for pair in zip(*(each.estimators_.ravel() for each in fitted), strict=True):
        ours, theirs = (member.nodes_ for member in pair)
        for name in ("column", "size", "left"):
            np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name))
        for name in ("threshold", "default_left", "saw_missing"):
            values = (getattr(tree, name)[tree.is_split] for tree in (ours, theirs))
            np.testing.assert_array_equal(*values)
        np.testing.assert_array_equal(ours.category_sets.left, theirs.category_sets.left)
        np.testing.assert_allclose(ours.value, theirs.value, atol=1e-9)
        np.testing.assert_allclose(ours.total_impurity, theirs.total_impurity, 1e-7, 1e-12)


def test_with_a_bin_for_each_value_histogram_boosting_is_exact_boosting():
    (X, y), (new, _) = data(), data(seed=1)
    exact = GradientBoostingRegressor(15, max_depth=None, max_leaf_nodes=31, min_samples_leaf=20)
    binned = HistGradientBoostingRegressor(max_iter=15)
    np.testing.assert_allclose(binned.fit(X, y).predict(new), exact.fit(X, y).predict(new))


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_whole_weights_are_copies_of_rows(model):
    (X, y), (new, _) = data(model), data(seed=1)
    X, new = X[:, [0, 0, 0]], new[:, [0, 0, 0]]  # so that it is no matter which column is drawn
    copies = np.random.default_rng(2).integers(0, 4, len(y))
    weighted = replace(model).fit(X, y, copies)
    repeated = replace(model).fit(X.repeat(copies, axis=0), y.repeat(copies))
    np.testing.assert_allclose(outputs(weighted, new), outputs(repeated, new), atol=1e-9)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_warm_start_ends_where_a_cold_one_does(model):
    X, y = data(model)
    cold = replace(model).fit(X, y)
    warm = with_rounds(replace(model, warm_start=True), 2).fit(X, y)
    warm = with_rounds(pickle.loads(pickle.dumps(warm)), cold.n_estimators_).fit(X, y)
    np.testing.assert_array_equal(outputs(warm, X), outputs(cold, X))
    np.testing.assert_array_equal(warm.train_score_, cold.train_score_)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_working_in_smaller_pieces_changes_nothing(model, monkeypatch):
    X, y = data(model)
    whole = outputs(replace(model).fit(X, y), X)
    for module in (inputs, histograms):
        monkeypatch.setattr(module, "BATCH_ELEMENTS", 50)
    np.testing.assert_array_equal(outputs(replace(model).fit(X, y), X), whole)


def test_a_warm_start_at_a_new_rate_keeps_the_old_steps():
    X, y = data()
    model = GradientBoostingRegressor(5, warm_start=True).fit(X, y)
    before = model.predict(X)
    model.set_params(n_estimators=8, learning_rate=0.5).fit(X, y)
    np.testing.assert_allclose(list(model.staged_predict(X))[4], before)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n_estimators": 2}, "go back from 5"),
        ({"loss": "huber"}, "loss changed"),
        ({"cv": 3}, "cv"),
    ],
)
def test_a_warm_start_that_cannot_go_on_says_why_and_loses_nothing(change, cause):
    X, y = data()
    model = GradientBoostingRegressor(5, warm_start=True).fit(X, y)
    before = model.predict(X)
    with pytest.raises(InputError, match=cause):
        model.set_params(**change).fit(X, y)
    np.testing.assert_array_equal(model.predict(X), before)


@pytest.mark.parametrize("kind", [GradientBoostingClassifier, HistGradientBoostingClassifier])
def test_class_weights_are_sample_weights_by_class(kind):
    X, y = data(kind)
    model = with_rounds(kind(), 5)
    by_class = replace(model, class_weight={0: 0.3, 2: 2.5}).fit(X, y)
    by_row = model.fit(X, y, np.array([0.3, 1, 2.5])[y])
    np.testing.assert_allclose(by_class.predict_proba(X), by_row.predict_proba(X))
    np.testing.assert_array_equal(
        list(model.staged_decision_function(X))[-1], model.decision_function(X)
    )


def test_a_histogram_trees_nodes_hold_their_rows_and_weight():
    X, y = data(HistGradientBoostingClassifier)
    weights = np.random.default_rng(1).uniform(0.5, 2, len(y))
    model = HistGradientBoostingClassifier(max_iter=2, min_samples_leaf=5, max_bins=9)
    tree = model.fit(X, y, weights).estimator(1, 2).nodes_
    leaves, is_leaf = find_leaves(tree, X)[0], ~tree.is_split
    np.testing.assert_array_equal(tree.size[is_leaf], np.bincount(leaves)[is_leaf])
    np.testing.assert_allclose(tree.weight[is_leaf], np.bincount(leaves, weights)[is_leaf])
    np.testing.assert_array_equal(model.apply(X)[:, 1, 2], leaves)


def test_a_hold_out_keeps_copies_together_and_shares_out_each_class():
    X, _ = data(n_rows=200)
    X, y = X.repeat(2, axis=0), (np.arange(400) < 80).astype(int)
    training = GradientBoostingClassifier().prepare(X, y)
    is_held = finish(HeldOut.share_of(training, 0.1, 0)).tests == 0
    np.testing.assert_array_equal(is_held[::2], is_held[1::2])
    assert np.bincount(y[is_held]).tolist() == [32, 8]


def test_early_stopping_keeps_the_rounds_up_to_the_stop_and_no_more():
    X, y = data(n_rows=300)
    model = HistGradientBoostingRegressor(
        early_stopping=True, n_iter_no_change=3, learning_rate=0.3
    )
    scores = model.fit(X, y).validation_score_
    assert len(scores) - 1 == len(model.train_score_) - 1 == model.n_iter_ < 100
    assert len(list(model.staged_predict(X))) == model.n_iter_
    assert scores[-3:].max() <= scores[-4] + model.tol


def test_out_of_bag_scores_are_of_the_rows_that_each_round_left_out():
    X, y = data()
    model = GradientBoostingRegressor(6, subsample=0.5).fit(X, y)
    overall = [np.mean(np.square(y - stage)) for stage in model.staged_predict(X)]
    np.testing.assert_allclose((model.train_score_ + model.oob_scores_) / 2, overall)
    np.testing.assert_allclose(model.oob_improvement_[1:], -np.diff(model.oob_scores_))


def test_absolute_error_learns_a_response_that_is_mostly_its_own_minimum():
    X = np.arange(100.0)[:, None]
    y = np.where(X[:, 0] < 70, 0.0, 5.0)
    for model in (GradientBoostingRegressor(), HistGradientBoostingRegressor()):
        assert model.set_params(loss="absolute_error").fit(X, y).score(X, y) > 0.999


@pytest.mark.parametrize("listed", [[0], ["level"], [True, False]])
def test_numbers_can_be_declared_categories(listed):
    X = {"level": np.tile([3, 0.1, 7, np.nan], 30), "other": np.zeros(120)}
    model = HistGradientBoostingRegressor(
        categorical_features=listed, max_depth=1, max_iter=1, learning_rate=1
    ).fit(X, np.tile([5, 1, 1, 1], 30))
    new = {"level": [0.1, 3, 7, np.nan, 4], "other": np.zeros(5)}
    np.testing.assert_allclose(model.predict(new), [1, 5, 1, 1, 1])


def test_histogram_boosting_gives_a_sensible_model_of_next_to_nothing():
    X = [[1, np.nan], [2, np.nan], [3, np.nan]]
    assert HistGradientBoostingRegressor().fit(X[:1], [3.3]).predict(X).tolist() == [3.3] * 3
    assert HistGradientBoostingClassifier().fit(X, ["a"] * 3).predict_proba(X).tolist() == [[1]] * 3


def test_histogram_boosting_that_overshoots_says_so():
    with pytest.raises(DivergedError, match="learning_rate=50"):
        HistGradientBoostingRegressor(learning_rate=50).fit(*data())


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (GradientBoostingRegressor(loss="poisson"), "loss must be one of"),
        (GradientBoostingRegressor(alpha=1), "alpha"),
        (GradientBoostingRegressor(n_iter_no_change=2, cv=3), "only one"),
        (GradientBoostingRegressor(n_iter_no_change=2, validation_fraction=0.999), "none to learn"),
        (GradientBoostingClassifier(loss="exponential"), "two classes"),
        (HistGradientBoostingRegressor("quantile"), "quantile must be"),
        (HistGradientBoostingRegressor("poisson"), "at least 0"),
        (HistGradientBoostingRegressor("gamma"), "above 0"),
        (HistGradientBoostingRegressor(max_bins=256), "max_bins"),
        (HistGradientBoostingRegressor(max_iter=0), "max_iter"),
        (HistGradientBoostingRegressor(scoring="r2"), "scoring"),
        (HistGradientBoostingRegressor(categorical_features=[3]), "lists 3"),
        (HistGradientBoostingRegressor(categorical_features=[True]), "each of the 3"),
    ],
    ids=repr,
)
def test_a_bad_setting_is_named(model, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(*data(model))


def test_listed_classes_are_sorted_and_must_cover_the_response():
    X, y = np.arange(6.0)[:, None], [3, 3, 3, 1, 1, 1]
    model = GradientBoostingClassifier(n_estimators=5, classes=[3, 2, 1]).fit(X, y)
    assert model.classes_.tolist() == [1, 2, 3]
    assert model.predict(X).tolist() == y
    assert (model.predict_proba(X).argmin(axis=1) == 1).all()
    for classes, fault in (([1, 2], "y holds 3"), (["1", "3"], "y holds 1"), (3, "a list")):
        with pytest.raises(ValueError, match=fault):
            GradientBoostingClassifier(classes=classes).fit(X, y)
