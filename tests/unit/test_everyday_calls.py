"""The settings and attributes that programs written for scikit-learn use."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix

from support.tables import xy
from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    InputError,
    RandomForestClassifier,
    RandomForestRegressor,
    fit_with_cuts,
)

FOUR = [[1], [2], [3], [4]]
X, y = xy("friedman", n_rows=50)


@pytest.mark.parametrize("generator", [np.random.RandomState, np.random.default_rng])
def test_a_generator_gives_a_new_seed_each_time_and_the_same_ones_when_made_again(generator):
    forest = RandomForestRegressor(3, random_state=generator(1))
    first, second = (forest.fit(X, y).predict(X) for _ in range(2))
    assert (first != second).any()
    assert (replace(forest, random_state=generator(1)).fit(X, y).predict(X) == first).all()


def test_a_tree_uses_its_seed_only_to_draw_predictors():
    def roots(max_features):
        model = DecisionTreeRegressor(max_depth=1, max_features=max_features)
        return {replace(model, random_state=seed).fit(X, y).tree_.feature[0] for seed in range(20)}

    assert len(roots(1.0)) == 1 < len(roots(1))


def test_a_warm_start_adds_the_trees_that_a_larger_forest_has():
    whole = RandomForestRegressor(9, oob_score=True).fit(X, y)
    warm = RandomForestRegressor(4, warm_start=True).fit(X, y)
    kept, first_trees = warm.batches_[0], warm.estimators_
    warm.set_params(n_estimators=9, oob_score=True).fit(X, y)
    assert (warm.batches_[0] is kept, len(first_trees), len(warm.estimators_)) == (True, 4, 9)
    np.testing.assert_array_equal(warm.predict(X), whole.predict(X))
    np.testing.assert_array_equal(warm.oob_errors_, whole.oob_errors_)
    with pytest.warns(UserWarning, match="grew no trees"):
        assert warm.fit(X, y).oob_score_ == whole.oob_score_


def test_a_warm_start_keeps_a_seed_that_was_drawn():
    forest = RandomForestRegressor(2, warm_start=True, random_state=None).fit(X, y)
    bags = forest.estimators_samples_
    np.testing.assert_array_equal(
        forest.set_params(n_estimators=3).fit(X, y).estimators_samples_[:2], bags
    )


@pytest.mark.parametrize(
    ("changes", "data", "cause"),
    [
        ({"n_estimators": 2}, (X, y), "go back from 3"),
        ({"random_state": 1}, (X, y), "random_state changed"),
        ({"max_samples": 10}, (X, y), "max_samples changed"),
        ({}, (X[:40], y[:40]), "X changed"),
        ({}, (X, -y), "y changed"),
        ({}, (X, y, 0.5), "weights changed"),
    ],
)
def test_a_warm_start_that_would_mix_two_forests_is_refused(changes, data, cause):
    forest = RandomForestRegressor(3, warm_start=True).fit(X, y)
    with pytest.raises(InputError, match=cause):
        forest.set_params(**{"n_estimators": 5} | changes).fit(*data)
    assert len(forest) == 3


@pytest.mark.parametrize(
    ("max_samples", "size"), [(None, 50), (7, 7), (0.5, 25), (2.0, 100), (1e-9, 1)]
)
def test_max_samples_is_the_size_of_each_bag(max_samples, size):
    forest = RandomForestRegressor(3, max_samples=max_samples).fit(X, y)
    assert [len(bag) for bag in forest.estimators_samples_] == [size] * 3
    assert [tree.tree_.n_node_samples[0] for tree in forest] == [size] * 3


def test_bagging_without_a_bootstrap_is_one_tree():
    settings = {"max_features": None, "min_samples_leaf": 5, "ccp_alpha": 0.5}
    forest = RandomForestRegressor(3, bootstrap=False, n_jobs=-1, **settings).fit(X, y)
    np.testing.assert_allclose(
        forest.predict(X), DecisionTreeRegressor(**settings).fit(X, y).predict(X)
    )


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (RandomForestRegressor(bootstrap=False, oob_score=True), "oob_score needs bootstrap"),
        (RandomForestRegressor(bootstrap=False, max_samples=5), "max_samples .* needs bootstrap"),
        (RandomForestRegressor(max_samples=0), "max_samples must be"),
        (RandomForestRegressor(n_jobs="all"), "n_jobs must be"),
        (RandomForestRegressor(ccp_alpha=-1), "ccp_alpha must be"),
        (DecisionTreeRegressor(splitter="random"), "splitter must be"),
        (DecisionTreeRegressor(criterion="log_loss"), "criterion must be"),
        (DecisionTreeRegressor(min_samples_leaf=1.0), "or a share of the rows"),
        (DecisionTreeRegressor(min_weight_fraction_leaf=0.6), "at most 0.5"),
    ],
)
def test_a_setting_that_cannot_be_followed_is_refused(model, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X, y)


def test_sparse_input_and_several_outputs_are_refused_by_name():
    for data, cause in [
        ((csr_matrix(FOUR), [0, 0, 1, 1]), "X is a sparse"),
        ((FOUR, csr_matrix(FOUR)), "y is a sparse"),
        ((FOUR, np.eye(4)), "Several outputs"),
    ]:
        with pytest.raises(InputError, match=cause):
            DecisionTreeClassifier().fit(*data)


def test_verbose_reports_the_trees_grown(capsys):
    RandomForestRegressor(3).fit(X, y).set_params(verbose=1).fit(X, y)
    assert capsys.readouterr().out == "Grew 3 of 3 trees.\n"


def test_hand_cuts_follow_the_models_size_and_price():
    def n_leaves(**settings):
        model = DecisionTreeRegressor(**settings)
        return fit_with_cuts(model, FOUR, [0, 1, 10, 12], [], 3).get_n_leaves()

    assert (n_leaves(), n_leaves(max_leaf_nodes=2), n_leaves(ccp_alpha=0.2)) == (4, 2, 3)


def test_a_forests_leaves_and_paths_are_its_trees():
    X, y = xy("penguins")
    forest = RandomForestClassifier(5, max_depth=3).fit(X, y)
    assert (forest.n_classes_, forest.n_outputs_, forest[0].max_features_) == (3, 1, 2)
    alone = [forest.estimator(number) for number in range(5)]
    np.testing.assert_array_equal(forest.apply(X).T, [tree.apply(X) for tree in alone])
    paths, starts = forest.decision_path(X)
    assert np.diff(starts).tolist() == [tree.tree_.node_count for tree in alone]
    np.testing.assert_array_equal(paths, np.hstack([tree.decision_path(X) for tree in alone]))


def test_a_decision_path_reads_as_scipys_matrix_does():
    model = DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y)
    ours = model.decision_path(X)
    theirs = csr_matrix(ours.toarray())
    np.testing.assert_array_equal(ours.sum(axis=0), model.tree_.n_node_samples)
    np.testing.assert_array_equal(ours.indices[ours.indptr[1:] - 1], model.apply(X))
    for name in ("indices", "indptr", "data", "shape"):
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for rows in (3, -1, [4, 0], slice(2, 9), y > 15):
        np.testing.assert_array_equal(ours[rows].indices, theirs[rows].indices)
    for key in [(3, 1), (3, slice(None)), (slice(None), 2), ([0, 5], [1, 2]), ([0, 5], slice(2))]:
        np.testing.assert_array_equal(ours[key], theirs.toarray()[key])
    assert (ours.sum(), ours.sum(axis=1).max()) == (theirs.sum(), model.get_depth() + 1)


def test_the_path_unpacks_and_is_a_mapping():
    path = DecisionTreeRegressor().cost_complexity_pruning_path(FOUR, [0, 0, 8, 8])
    alphas, impurities, n_leaves = path
    assert alphas is path[0] is path["ccp_alphas"] is path.ccp_alphas
    assert impurities is path.impurities
    assert n_leaves is path.n_leaves is path[-1]
    expected = {"ccp_alphas": [0, 16], "impurities": [0, 16], "n_leaves": [2, 1]}
    for each in (path, dict(path), {**path}, path.copy(), pickle.loads(pickle.dumps(path))):
        assert pd.DataFrame(each).to_dict("list") == expected


def test_rules_take_other_names_and_stay_exact():
    model = DecisionTreeClassifier().fit([[1], [2], [3], [np.nan]], [0, 0, 1, 1])
    names = {"feature_names": np.array(["age"]), "class_names": ["no", "yes"]}
    assert model.export_text(**names).splitlines() == [
        "age < 2.5: predict no (100.0%), n = 2",
        "age >= 2.5 or missing: predict yes (100.0%), n = 2",
    ]
    assert "age < 2.5" in model.export_graphviz(**names)
    for name, wrong in [("feature_names", ["a", "b"]), ("class_names", ["no", "no"])]:
        with pytest.raises(InputError, match=f"{name} must be a list of"):
            model.export_text(**{name: wrong})


def test_tree_keeps_its_own_names_and_follows_a_new_fit():
    model = DecisionTreeRegressor().fit(FOUR, [0, 0, 8, 8])
    tree = pickle.loads(pickle.dumps(model.tree_))
    assert (tree.column.tolist(), tree.left.tolist(), tree.weight.tolist()) == (
        [0, -1, -1],
        [1, 1, 2],
        [4, 2, 2],
    )
    assert (tree.low[0], tree.threshold[0], tree.high[0], tree.stop[1]) == (2, 2.5, 3, 1)
    assert model.fit(FOUR, [1, 1, 1, 1]).tree_.node_count == 1
