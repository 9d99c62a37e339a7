"""What holds of Shapley values whatever the model, and however the work is cut up."""

import tracemalloc

import numpy as np
import pytest

import treelab
from support.tables import CRITERIA, awkward_model, awkward_table, xy
from treelab import InputError, shap_slices, shap_values
from treelab.engine import shapley


def total(explanation):
    return explanation.base_values + explanation.values.sum(axis=1)


@pytest.mark.parametrize("seed", range(40))
def test_the_values_add_up_to_the_prediction_and_an_unused_predictor_gets_none(seed):
    rng, criterion = np.random.default_rng(seed), CRITERIA[seed % 5]
    X, y, counts = awkward_table(rng, criterion, 150)
    weights = counts * np.exp(rng.normal(0, 4, len(y))) if seed % 2 else counts
    tree = awkward_model(rng, criterion).fit(X, y, weights)
    explanation, outputs = shap_values(tree, X), tree.outputs(tree.encode(X))
    outputs = outputs if outputs.shape[1] > 2 else outputs[:, -1]
    np.testing.assert_allclose(total(explanation), outputs, atol=1e-11)
    mean = np.average(outputs, axis=0, weights=weights)
    np.testing.assert_allclose(explanation.base_values[0], mean, atol=1e-11)
    assert not np.delete(explanation.values, tree.nodes_.column[tree.nodes_.is_split], 1).any()


@pytest.mark.parametrize("name", ["loans", "penguins"])
def test_boosting_is_explained_at_the_round_that_cross_validation_chose(name):
    X, y = xy(name)
    model = treelab.GradientBoostingClassifier(n_estimators=45, learning_rate=0.9, cv=2).fit(X, y)
    assert model.n_estimators_ < 40
    np.testing.assert_allclose(total(shap_values(model, X)), model.decision_function(X), atol=1e-11)


def test_slices_change_no_value_and_their_shares_rise_to_one(monkeypatch):
    X, y = xy("penguins")
    forest = treelab.RandomForestClassifier(8).fit(X, y)
    whole = shap_values(forest, X[::20])
    np.testing.assert_array_equal(shap_values(forest, X[20]).values[0], whole.values[1])
    monkeypatch.setattr(shapley, "LEAVES_PER_BLOCK", 5)
    monkeypatch.setattr(shapley, "CELLS_PER_BLOCK", 1000)
    for ours, theirs in zip(shap_values(forest, X[::20]), whole, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-14)
    shares = list(shap_slices(forest, X[::20]))
    assert len(shares) > 30
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_a_path_through_hundreds_of_predictors_loses_no_precision():
    X, y = np.eye(200), 1.05 ** np.arange(200)
    tree = treelab.DecisionTreeRegressor().fit(X, y)
    assert tree.get_depth() > 150
    np.testing.assert_allclose(total(shap_values(tree, X[::40])), y[::40], rtol=1e-9)


def test_memory_follows_neither_the_rows_nor_the_trees():
    X, y = xy("friedman")

    def peak(n_trees, n_rows):
        forest = treelab.RandomForestRegressor(n_trees).fit(X, y)
        tracemalloc.start()
        shap_values(forest, X[:n_rows])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(40, 200) < 1.3 * peak(12, 20)


def test_a_model_without_trees_or_without_a_fit_is_refused():
    X, y = xy("moons")
    with pytest.raises(InputError, match=r"made of trees, not LogisticRegression\(\)"):
        shap_values(treelab.LogisticRegression().fit(X, y), X)
    forests = treelab.AdaBoostClassifier(treelab.RandomForestClassifier(2), n_estimators=2)
    with pytest.raises(InputError, match="AdaBoost of single trees"):
        shap_values(forests.fit(X, y), X)
    with pytest.raises(InputError, match="must be a Tree Lab model, not a str"):
        shap_values("forest", X)
    with pytest.raises(treelab.NotFittedError):
        shap_values(treelab.RandomForestClassifier(), X)


def test_a_category_of_very_many_levels_is_explained():
    rng = np.random.default_rng(0)
    X = treelab.Table({"town": np.char.mod("t%d", rng.integers(0, 200, 500)), "x": rng.random(500)})
    forest = treelab.RandomForestRegressor(3).fit(X[:400], rng.normal(size=400))
    np.testing.assert_allclose(total(shap_values(forest, X[350:])), forest.predict(X[350:]))


@pytest.mark.parametrize("seed", range(3))
def test_histogram_boosting_adds_up_with_very_unequal_weights_and_early_stopping(seed):
    X, y = xy("carseats")
    weights = np.exp(np.random.default_rng(seed).normal(0, 8 * seed, len(y)))
    model = treelab.HistGradientBoostingRegressor(max_iter=30, min_samples_leaf=2)
    model.set_params(early_stopping=True, n_iter_no_change=2).fit(X, y, weights)
    np.testing.assert_allclose(total(shap_values(model, X[:30])), model.predict(X[:30]))
