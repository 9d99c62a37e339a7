from dataclasses import replace

import numpy as np
import pytest

from support.tables import xy
from treelab import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    LinearRegression,
    RandomForestClassifier,
    RandomForestRegressor,
    chance,
    partial_dependence,
    permutation_importance,
)
from treelab.engine import inputs, leaf_values
from treelab.engine.draws import draw_columns
from treelab.models import boosting, growing

MODELS = [
    (RandomForestRegressor(oob_score=True), "carseats"),
    (RandomForestRegressor(max_features=None), "friedman"),
    (RandomForestClassifier(oob_score=True), "penguins"),
    (GradientBoostingRegressor(subsample=0.6, max_features=4), "carseats"),
    (GradientBoostingClassifier(max_leaf_nodes=4), "penguins"),
    (GradientBoostingClassifier(), "loans"),
]


@pytest.mark.parametrize(("model", "name"), MODELS)
def test_a_result_depends_on_neither_batches_nor_the_number_of_trees(model, name, monkeypatch):
    X, y = xy(name)
    large = replace(model, n_estimators=25).fit(X, y)
    stages = np.concatenate(list(large.stages(large.encode(X))))
    monkeypatch.setattr(inputs, "BATCH_ELEMENTS", 5000)
    monkeypatch.setattr(leaf_values, "PAIRS_PER_WALK", 100)
    monkeypatch.setattr(boosting, "MAX_ROUNDS_IN_A_BATCH", 3)
    small = replace(model, n_estimators=10)
    shares = list(small.fit_slices(X, y))
    assert len(small.batches_) > 1
    assert 0 <= min(shares) <= max(shares) == shares[-1] == 1
    np.testing.assert_array_equal(small.outputs(small.encode(X)), stages[9])
    np.testing.assert_array_equal(list(large.staged_predict(X))[9], small.predict(X))
    if getattr(model, "oob_score", False):
        np.testing.assert_allclose(small.oob_errors_, large.oob_errors_[:10], rtol=1e-14)


def test_a_forest_sees_the_risk_of_a_rare_class_where_votes_do_not():
    X, y = {"exposed": [0] * 100 + [1] * 100}, [0] * 170 + [1] * 30
    forest = RandomForestClassifier(oob_score=True).fit(X, y)
    assert forest.predict_proba({"exposed": [0, 1]})[:, 1] == pytest.approx([0, 0.3], abs=0.03)
    assert forest.oob_decision_function_[100:, 1].mean() == pytest.approx(0.3, abs=0.03)
    assert not RandomForestClassifier(voting="hard").fit(X, y).predict_proba(X)[:, 1].any()
    with pytest.raises(ValueError, match="voting must be one of"):
        RandomForestClassifier(voting="majority").fit(X, y)


def test_a_forest_averages_its_trees_or_counts_their_votes_and_each_tree_fits_its_bag():
    X, y = xy("loans")
    forest = RandomForestClassifier(n_estimators=9, max_depth=3).fit(X, y)
    shares = [tree.predict_proba(X) for tree in forest.estimators_]
    np.testing.assert_allclose(forest.predict_proba(X), np.mean(shares, axis=0))
    forest.set_params(voting="hard").fit(X, y)
    votes = [tree.predict(X) == "repaid" for tree in forest.estimators_]
    np.testing.assert_allclose(forest.predict_proba(X)[:, 1], np.mean(votes, axis=0))
    for tree, bag in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        assert tree.nodes_.value[0, 1] == pytest.approx(np.mean(y[bag] == "repaid"))


def test_the_default_m_is_the_textbook_one():
    X, y = xy("wide")
    assert RandomForestRegressor(n_estimators=1).fit(X, y).max_features_ == 333
    assert RandomForestClassifier(n_estimators=1).fit(X, y > 0).max_features_ == 31


def test_every_set_of_predictors_is_drawn_equally_often():
    drawn = draw_columns(chance.branch(chance.key(0, "test"), np.arange(20_000)), 3, 6)
    sets, tallies = np.unique((1 << drawn).sum(axis=0), return_counts=True)
    assert [int(each).bit_count() for each in sets] == [3] * 20
    assert np.abs(tallies - 1000).max() < 5 * np.sqrt(1000)


@pytest.mark.parametrize(
    "model", [RandomForestRegressor(max_features=None), GradientBoostingRegressor()]
)
def test_identical_columns_share_the_credit(model):
    X, y = xy("curve")
    shares = (
        model.set_params(n_estimators=200).fit(X.replace({"copy": X["x"]}), y).feature_importances_
    )
    assert 0.25 < shares[0] < 0.75


@pytest.mark.parametrize(
    ("kind", "name"),
    [(GradientBoostingRegressor, "curve"), (GradientBoostingClassifier, "penguins")],
)
def test_boosting_all_folds_together_is_boosting_each_alone(kind, name):
    X, y = xy(name)
    X = X[X.columns[-4:][:1]]  # one predictor, so no tie depends on a random key
    folds = np.arange(len(y)) % 3
    model = kind(n_estimators=40, learning_rate=0.5, max_depth=2, cv=folds).fit(X, y)
    training, total = model.prepare(X, y), 0
    for held in (folds == fold for fold in range(3)):
        alone = replace(model, cv=None).fit(X[~held], y[~held])
        scores = np.concatenate(list(alone.staged_scores(training.X[held])))
        total += model.plan_.loss.of(training.y[held], scores).sum(axis=1)
    np.testing.assert_allclose(model.cv_errors_, total / len(y))
    assert model.n_estimators_ == total.argmin() + 1 < 40
    stopped = replace(model, cv=None, n_estimators=model.n_estimators_).fit(X, y)
    # Several models may go to the other grower, whose sums round differently.
    np.testing.assert_allclose(model.outputs(training.X), stopped.outputs(training.X), rtol=1e-12)


def test_a_diverging_rate_is_named():
    with pytest.raises(ValueError, match=r"diverged .* learning_rate=50"):
        GradientBoostingRegressor(learning_rate=50).fit(*xy("curve"))


def test_a_forest_too_big_for_the_browser_is_refused_with_a_size_that_fits(monkeypatch):
    monkeypatch.setattr(growing, "MEMORY_FOR_TREES", 1e6)
    with pytest.raises(ValueError, match="At most 44 would fit"):
        RandomForestRegressor().fit(*xy("friedman"))
    forest = RandomForestRegressor(n_estimators=44).fit(*xy("friedman"))
    arrays = {id(a): a for trees in forest.batches_ for a in vars(trees).values()}
    stored = sum(getattr(a, "nbytes", 0) for a in arrays.values())
    assert 0.9e6 < stored < 1.02e6


def test_shuffling_finds_the_real_predictors_held_out_and_out_of_bag():
    X, y = xy("friedman")
    forest = RandomForestRegressor(n_estimators=60).fit(X, y)
    held_out = permutation_importance(forest, *xy("friedman", sample=1))
    for result in (held_out, permutation_importance(forest, X, y, oob=True)):
        assert result.importances_mean[:5].min() > result.importances_mean[5:].max()
        assert result.importances.shape == (10, 5)
        assert (result.importances_std > 0).all()
    with pytest.raises(ValueError, match="very rows"):
        permutation_importance(forest, *xy("friedman", sample=1), oob=True)


def test_partial_dependence_of_a_plane_is_its_slopes():
    X, y = xy("plane", noise=0)
    model = LinearRegression().fit(X, y)
    (first, second), average = partial_dependence(model, X, ["x1", "x2"], grid_resolution=5)
    np.testing.assert_allclose(average[0], 1 + 2 * first[:, None] - 1.5 * second, atol=1e-5)


def test_partial_dependence_on_a_category_sets_each_level_in_turn():
    X, y = xy("penguins")
    model = RandomForestClassifier(n_estimators=10).fit(X, y)
    (levels,), average = partial_dependence(model, X, "island")
    by_hand = [
        model.predict_proba(X.replace({"island": [level] * len(y)})).mean(axis=0)
        for level in levels
    ]
    np.testing.assert_allclose(average.T, by_hand)


def test_one_huge_value_costs_the_grid_of_partial_dependence_no_digits():
    x = np.append(np.finfo(float).min, 1e-12 * np.arange(100))
    forest = RandomForestRegressor(n_estimators=1).fit(x[:, None], np.arange(101.0))
    (grid,) = partial_dependence(forest, x[:, None], 0, grid_resolution=20).grid_values
    np.testing.assert_allclose(grid, np.linspace(4e-12, 94e-12, 20), rtol=1e-12)
