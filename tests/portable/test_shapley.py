"""Shapley values against the reference, which tries every subset of the predictors."""

import numpy as np

import treelab
from treelab.engine.category_sets import MISSING_CODE
from treelab.reference.shapley import expected, shapley_values
from treelab.reference.splits import MISSING, Cut, Grouping
from treelab.reference.tree import Node


def table(rng, n, n_levels=4):
    """Return numbers, ties and two categories, with blanks."""
    columns = {
        "smooth": rng.normal(size=n),
        "tied": np.where(rng.random(n) < 0.2, np.nan, rng.integers(0, 5, n)),
        "colour": [None if code == 0 else f"c{code}" for code in rng.integers(0, n_levels, n)],
        "shape": [f"s{code}" for code in rng.integers(0, n_levels, n)],
    }
    return treelab.Table(columns)


def cases(seed, n_classes):
    """Return X, y, weights, and new rows with blanks and levels that training never saw."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(40) % n_classes if n_classes else rng.normal(size=40)
    weights = [None, rng.integers(0, 4, 40), rng.random(40)][seed % 3]
    new = table(rng, 3, n_levels=6).replace(
        {"smooth": [np.nan, 0.3, -1], "shape": [None, "new", "s1"]}
    )
    return table(rng, 40), y, weights, new


def as_reference(trees, values, node):
    """Return a stored tree as the reference's. Each leaf stands for one row of its own weight."""
    if trees.column[node] < 0:
        return Node(np.array([node]), 0, values[node], 0)
    children = [as_reference(trees, values, side[node]) for side in (trees.left, trees.right)]
    column, default = int(trees.column[node]), trees.default_left[node]
    split = Cut(column, trees.threshold[node], default)
    if np.isnan(trees.threshold[node]):
        sides = trees.category_sets.at(node)
        sides = [[MISSING if code == MISSING_CODE else code for code in side] for side in sides]
        split = Grouping(column, *sides, default)
    rows = np.concatenate([child.rows for child in children])
    return Node(rows, 0, values[node], 0, split, children)


def by_subsets(trees, values, X):
    """Return (rows, predictors + 1, outputs): one tree's Shapley values, then its base value."""
    tree, weights = as_reference(trees, values, 0), trees.weight
    base = expected(tree, X[0], (), weights)
    return np.array([[*shapley_values(tree, row, weights), base] for row in X])


def assert_explained(model, new, theirs, said):
    """Check the values and base values, and that they add up to what the model says."""
    values, base_values = treelab.shap_values(model, new)
    if theirs.shape[-1] <= 2:
        theirs = theirs[..., -1]
    np.testing.assert_allclose(values, theirs[:, :-1], atol=1e-12, strict=True)
    np.testing.assert_allclose(base_values, theirs[:, -1], atol=1e-12, strict=True)
    np.testing.assert_allclose(base_values + values.sum(axis=1), said, atol=1e-12)
    assert np.abs(values).max() > 1e-3


def prediction(model, new, n_classes):
    if not n_classes:
        return model.predict(new)
    return model.predict_proba(new)[:, 1] if n_classes == 2 else model.predict_proba(new)


def test_a_worked_example_shares_an_interaction_equally():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 8.0]
    values, base_values = treelab.shap_values(treelab.DecisionTreeRegressor().fit(X, y), X)
    assert np.allclose(base_values, 2)
    assert np.allclose(values, [[-1, -1], [-3, 1], [1, -3], [3, 3]])


def test_a_tree_has_the_reference_values():
    for seed in range(9):
        n_classes = [0, 2, 3][seed // 3]
        X, y, weights, new = cases(seed, n_classes)
        kind = treelab.DecisionTreeClassifier if n_classes else treelab.DecisionTreeRegressor
        model = kind().fit(X, y, weights)
        theirs = by_subsets(model.nodes_, model.nodes_.value, model.encode(new))
        assert_explained(model, new, theirs, prediction(model, new, n_classes))


def test_a_forest_has_the_mean_of_its_trees_values_or_of_their_votes():
    for seed, (n_classes, voting) in enumerate([(0, ""), (2, "soft"), (2, "hard"), (3, "hard")]):
        X, y, weights, new = cases(seed, n_classes)
        model = treelab.RandomForestRegressor(3)
        if n_classes:
            model = treelab.RandomForestClassifier(3, voting=voting, min_samples_leaf=3)
        trees = [each.nodes_ for each in model.fit(X, y, weights).estimators_]
        theirs = [by_subsets(tree, model.votes(tree), model.encode(new)) for tree in trees]
        assert_explained(model, new, np.mean(theirs, axis=0), prediction(model, new, n_classes))


def test_boosting_has_the_sum_of_its_shrunken_trees_values():
    exact = {"n_estimators": 3, "subsample": 0.8}
    binned = {"max_iter": 3, "max_bins": 8, "min_samples_leaf": 3, "l2_regularization": 1}
    for seed, n_classes in enumerate([0, 2, 3, 2, 3, 0]):
        X, y, weights, new = cases(seed, n_classes)
        family, settings = (
            ("GradientBoosting", exact) if seed < 3 else ("HistGradientBoosting", binned)
        )
        kind = getattr(treelab, family + ("Classifier" if n_classes else "Regressor"))
        model = kind(learning_rate=0.3, **settings).fit(X, y, weights)
        theirs = np.zeros((len(new), 5, len(model.init_score_)))
        theirs[:, -1] = model.init_score_
        for number, output in np.ndindex(3, len(model.init_score_)):
            tree = model.estimator(number, output).nodes_
            theirs[..., output] += 0.3 * by_subsets(tree, tree.value, model.encode(new))[..., 0]
        said = model.decision_function(new) if n_classes else model.predict(new)
        assert_explained(model, new, theirs, said)


def test_adaboost_has_the_values_of_its_members_weighted_votes():
    for seed, n_classes in enumerate([2, 3]):
        X, y, weights, new = cases(seed, n_classes)
        member = treelab.DecisionTreeClassifier(max_depth=2)
        model = treelab.AdaBoostClassifier(member, n_estimators=3).fit(X, y, weights)
        theirs = []
        for tree in (each.nodes_ for each in model.estimators_):
            is_voted = tree.value.round(12).argmax(axis=1)[:, None] == np.arange(n_classes)
            votes = np.where(is_voted, 1, -1 / (n_classes - 1)) * (2 if n_classes == 2 else 1)
            theirs.append(by_subsets(tree, votes, model.encode(new)))
        theirs = np.average(theirs, axis=0, weights=model.estimator_weights_)
        assert_explained(model, new, theirs, model.decision_function(new))
