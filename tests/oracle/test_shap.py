"""The shap package as an oracle, on trees too large for trying every subset."""

import numpy as np
import pytest
from sklearn import ensemble

import treelab
from support.tables import matrix, xy


@pytest.fixture(scope="module")
def shap():
    import shap  # it takes seconds, which collecting the other tests need not wait for

    return shap


def as_their_tree(tree, values):
    left, right = (np.where(tree.is_split, side, -1) for side in (tree.left, tree.right))
    return {
        "children_left": left,
        "children_right": right,
        "children_default": np.where(tree.default_left, left, right),
        "features": tree.column,
        "thresholds": np.nextafter(np.nan_to_num(tree.threshold), -np.inf),  # their left is <=
        "values": values,
        "node_sample_weight": tree.weight.astype(float),
    }


@pytest.mark.parametrize("n_classes", [0, 2, 4])
def test_deep_weighted_forests_with_blanks_get_the_same_values(shap, n_classes):
    rng = np.random.default_rng(n_classes)
    X = np.where(rng.random((520, 25)) < 0.1, np.nan, rng.normal(size=(520, 25)).round(1))
    y = rng.integers(0, n_classes, 500) if n_classes else rng.normal(size=500)
    kind = treelab.RandomForestClassifier if n_classes else treelab.RandomForestRegressor
    forest = kind(12).fit(X[:500], y, rng.random(500))
    trees = [as_their_tree(each.nodes_, each.nodes_.value / 12) for each in forest.estimators_]
    assert max(each.get_depth() for each in forest.estimators_) > 15
    explainer = shap.TreeExplainer({"trees": trees})
    values, base = explainer.shap_values(X[480:]), explainer.expected_value
    if n_classes == 2:
        values, base = values[..., 1], base[1]
    ours = treelab.shap_values(forest, X[480:])
    np.testing.assert_allclose(ours.values, values, atol=1e-12)
    np.testing.assert_allclose(ours.base_values[0], base, atol=1e-12)


def test_boosting_is_explained_in_log_odds_as_scikit_learns_is(shap):
    X, y = xy("friedman")
    X, y = matrix(X).astype(np.float32), y > 14
    settings = {"n_estimators": 10, "max_depth": 2, "min_samples_leaf": 30}
    theirs = ensemble.GradientBoostingClassifier(**settings, random_state=0).fit(X, y)
    theirs = shap.TreeExplainer(theirs)(X)
    ours = treelab.shap_values(treelab.GradientBoostingClassifier(**settings).fit(X, y), X)
    np.testing.assert_allclose(ours.values, theirs.values, atol=1e-9)
    np.testing.assert_allclose(ours.base_values, theirs.base_values, atol=1e-9)
