"""Weighted trees, and the fields of `tree_`, against scikit-learn."""

import numpy as np
import pytest
from sklearn import tree

import treelab

FIELDS = ["feature", "threshold", "value", "impurity", "n_node_samples", "weighted_n_node_samples"]


def weighted_data(seed, n=200):
    """Exact in float32, and with weights that leave no ties to break."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.permutation(n) for _ in range(3)]).astype(float)
    return X, np.sin(X[:, 0] / 40) + X[:, 1] / n + rng.normal(0, 0.5, n), rng.uniform(0.1, 3, n)


def depth_first(nodes, node=0):
    if nodes.children_left[node] == -1:
        return [node]
    left, right = nodes.children_left[node], nodes.children_right[node]
    return [node, *depth_first(nodes, left), *depth_first(nodes, right)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("Regressor", {"min_samples_leaf": 0.05}),
        ("Regressor", {"min_weight_fraction_leaf": 0.07}),
        ("Regressor", {"ccp_alpha": 0.01, "min_samples_leaf": 5}),
        ("Regressor", {"min_impurity_decrease": 0.01, "min_samples_split": 0.1}),
        ("Classifier", {"class_weight": "balanced", "max_depth": 3, "min_samples_leaf": 8}),
        ("Classifier", {"class_weight": {0: 4}, "criterion": "log_loss", "max_leaf_nodes": 7}),
    ],
)
def test_every_node_of_a_weighted_tree_agrees(seed, kind, settings):
    X, y, weights = weighted_data(seed)
    y = y if kind == "Regressor" else np.digitize(y, [0, 0.8])
    ours, theirs = (
        getattr(library, f"DecisionTree{kind}")(**settings).fit(X, y, weights)
        for library in (treelab, tree)
    )
    our_order, their_order = depth_first(ours.tree_), depth_first(theirs.tree_)
    for name in FIELDS:
        np.testing.assert_allclose(
            getattr(ours.tree_, name)[our_order],
            getattr(theirs.tree_, name)[their_order],
            atol=1e-12,
            strict=True,
        )
    for name in ("node_count", "max_depth", "n_leaves", "n_features", "n_classes", "n_outputs"):
        assert getattr(ours.tree_, name) == getattr(theirs.tree_, name)
    np.testing.assert_array_equal(
        ours.decision_path(X).toarray()[:, our_order],
        theirs.decision_path(X).toarray()[:, their_order],
    )
    np.testing.assert_array_equal(
        ours.tree_.compute_node_depths()[our_order], theirs.tree_.compute_node_depths()[their_order]
    )
    np.testing.assert_allclose(
        *(model.tree_.compute_feature_importances(normalize=False) for model in (ours, theirs))
    )
    assert ours.score(X, y, weights) == pytest.approx(theirs.score(X, y, weights))
    paths = [model.cost_complexity_pruning_path(X, y, weights) for model in (ours, theirs)]
    for name in ("ccp_alphas", "impurities"):
        np.testing.assert_allclose(paths[0][name], paths[1][name], atol=1e-12)
