"""Sample weights and class weights in trees and forests."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treelab
from support.tables import CRITERIA, awkward_model, awkward_table, xy
from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    InputError,
    RandomForestClassifier,
    RandomForestRegressor,
    cross_validate_pruning,
    finish,
)
from treelab.labs.kit.pictures import tree_picture
from treelab.models.folds import deal_folds
from treelab.models.parity import check_pruning
from treelab.models.pruning import validate_pruning

FOUR = [[1], [2], [3], [4]]
rngs = st.integers(0, 2**32).map(np.random.default_rng)


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(max_examples=12)
@given(rng=rngs)
def test_weighted_pruning_and_its_validation_are_the_references(criterion, rng):
    X, y, counts = awkward_table(rng, criterion, most_rows=25)
    model = awkward_model(rng, criterion)
    if criterion in CRITERIA[2:] and rng.random() < 0.5:
        model.set_params(class_weight="balanced")
    training = model.prepare(X, y, rng.choice([0.1, 0.7, 2.3], len(y)))
    folds = deal_folds(training, counts, 3, 0)
    curve = finish(validate_pruning(model, training, counts, folds))
    assert finish(check_pruning(curve, training, counts, folds.max() > 0)).difference is None


def test_size_limits_count_copies_but_not_fractional_weights():
    model = DecisionTreeRegressor(min_samples_leaf=2)
    assert model.fit(FOUR, [0, 9, 9, 9], [2, 1, 1, 1]).tree_.threshold[0] == 1.5
    assert model.fit(FOUR, [0, 9, 9, 9], [2.5, 1, 1, 1]).tree_.threshold[0] == 2.5
    assert model.predict([[1]]) == pytest.approx(9 / 3.5)


def test_a_censuss_whole_numbers_are_weights():
    tree = DecisionTreeRegressor().fit(FOUR, [0, 0, 0, 8], [1e9, 1e9, 1e9, 5e9]).tree_
    assert (tree.n_node_samples[0], tree.value[0, 0, 0]) == (4, 5)


@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(max_features=2), RandomForestRegressor(8, oob_score=True)]
)
def test_a_weight_of_zero_drops_its_row_and_scale_changes_nothing(model):
    X, y = xy("friedman", n_rows=60)
    each = np.arange(60) % 4
    kept = each > 0
    dropped, whole = replace(model).fit(X[kept], y[kept], each[kept] / 7), model.fit(X, y, each)
    np.testing.assert_allclose(whole.predict(X), dropped.predict(X))
    assert getattr(whole, "oob_score_", 0) == pytest.approx(getattr(dropped, "oob_score_", 0))


def test_a_forest_bags_whole_weights_as_it_bags_repeated_rows():
    X, y = xy("curve", n_rows=60)
    counts = np.arange(60) % 4
    rows, model = (
        np.arange(60).repeat(counts),
        RandomForestRegressor(8, oob_score=True, min_samples_leaf=4),
    )
    counted, repeated = replace(model).fit(X, y, counts), model.fit(X[rows], y[rows])
    np.testing.assert_allclose(counted.predict(X), repeated.predict(X))
    np.testing.assert_allclose(counted.oob_errors_, repeated.oob_errors_)


def test_rounding_in_the_weights_breaks_no_tie():
    X, y, each = [[1]] * 3, list("abb"), [0.3, 0.1, 0.2]
    tree = DecisionTreeClassifier().fit(X, y, each)
    forest = RandomForestClassifier(1, bootstrap=False, voting="hard").fit(X, y, each)
    assert tree.predict(X)[0] == forest.predict(X)[0] == "a"
    assert "predict a" in tree.export_text()


@pytest.mark.parametrize(
    "model", [DecisionTreeClassifier(max_depth=3), RandomForestClassifier(5, max_depth=3)]
)
@pytest.mark.parametrize("weight", [0, 0.3])
def test_a_class_weight_multiplies_the_weight_of_each_of_its_rows(model, weight):
    X, y = xy("penguins")
    each = np.linspace(0.5, 2, len(y))
    by_row = replace(model).fit(X, y, each * np.where(y == "Adelie", weight, 1))
    by_class = replace(model, class_weight={"Adelie": weight}).fit(X, y, each)
    np.testing.assert_allclose(by_class.predict_proba(X), by_row.predict_proba(X))


def test_balanced_classes_share_each_root_equally():
    X, y = xy("loans")
    forest = RandomForestClassifier(4, max_depth=1, class_weight="balanced_subsample").fit(X, y)
    model, resamples = (
        DecisionTreeClassifier(max_depth=1, class_weight="balanced"),
        [X.resample(1, 1), X.resample(2, 1)],
    )
    for tree in [model.fit(X, y), *forest, *finish(model.fit_resamples(X, y, resamples))]:
        assert tree.tree_.value[0, 0] == pytest.approx([0.5, 0.5])
        assert tree.tree_.weighted_n_node_samples[0] == pytest.approx(len(y))


def test_the_out_of_bag_score_follows_the_sample_weights_and_not_the_classes():
    X, y = xy("loans")
    each = np.arange(len(y)) % 5 / 2
    forest = RandomForestClassifier(30, oob_score=True, class_weight="balanced").fit(X, y, each)
    is_right = forest.classes_[forest.oob_decision_function_.round(12).argmax(axis=1)] == y
    assert forest.oob_score_ == pytest.approx(np.average(is_right, weights=each))
    assert forest.oob_errors_[-1] == pytest.approx(1 - forest.oob_score_)
    assert forest.n_oob_rows_ == np.count_nonzero(each)
    by_metric = replace(forest, oob_score=treelab.accuracy_score).fit(X, y, each)
    assert by_metric.oob_score_ == pytest.approx(forest.oob_score_)


@pytest.mark.parametrize(("unit", "scale"), [(1, 1e6), (1e68, 1e29), (1e-68, 1e-29)])
def test_the_scale_of_the_weights_changes_no_pruning(unit, scale):
    (X, y), model = xy("hitters"), DecisionTreeRegressor(min_samples_leaf=10)
    y, each = y * unit, np.linspace(0.5, 2, len(y))
    small, large = (
        cross_validate_pruning(model, X, y, sample_weight=each * by) for by in (1, scale)
    )
    for name in ("ccp_alphas", "train_error", "cv_error", "cv_se"):
        np.testing.assert_allclose(getattr(small, name), getattr(large, name))
    refitted = replace(small.best_estimator).fit(X, y, each)
    np.testing.assert_allclose(refitted.predict(X), small.best_estimator.predict(X))


def test_the_contest_is_won_by_the_weighted_trees_split():
    X, y = xy("loans")
    model = DecisionTreeClassifier(class_weight="balanced", min_weight_fraction_leaf=0.2)
    each = np.linspace(0.5, 2, len(y))
    tree = model.fit(X, y, each).nodes_
    for node in tree.is_split.nonzero()[0]:
        best = model.contest(X, y, node, each).podium().best
        assert (best.column, best.gain) == (tree.column[node], pytest.approx(tree.gains()[node]))
    with pytest.raises(InputError, match="sample_weight that the tree was fitted on"):
        model.contest(X, y)


def test_rules_and_exports_give_rows_and_weight_apart():
    model = DecisionTreeRegressor().fit(FOUR, [0, 0, 0, 8], [0.5, 0.5, 0.25, 2])
    assert model.export_text().splitlines()[0].endswith("predict 0, n = 3, weight = 1.25")
    assert "n = 4, weight = 3.25" in model.export_graphviz()
    assert "n = 4, weight = 3.25" in model._repr_svg_()
    root = json.loads(model.export_json())["nodes"][0]
    assert (root["rows"], root["weight"]) == (4, 3.25)
    assert tree_picture(model.nodes_, model.schema_).weight.tolist() == [4, 3, 1]
    assert "weight" not in model.fit(FOUR, [0, 0, 0, 8], [1, 2, 1, 1]).export_json()


@pytest.mark.parametrize("model", [DecisionTreeRegressor(), RandomForestClassifier(2)])
@pytest.mark.parametrize(
    ("sample_weight", "cause"),
    [
        ([1, 1, -0.5, 1], "negative in row 2"),
        ([1, np.inf, 1, 1], "infinite in row 1"),
        ([None, 1, 1, 1], "missing .* in row 0"),
        (np.ma.masked_equal([1, -9, 1, 1], -9), "missing .* in row 1"),
        (np.full(4, 1j), "a number for each row"),
        ([0, 0, 0, 0], "all zero"),
        ([1, 1, 1], r"shape \(4,\), not \(3,\)"),
        (list("abcd"), "a number for each row"),
        ([1e300] * 4, "too large"),
    ],
)
def test_bad_sample_weights_are_named_and_the_earlier_fit_stays(model, sample_weight, cause):
    before = model.fit(FOUR, [0, 0, 1, 1]).predict(FOUR)
    with pytest.raises(InputError, match=f"sample_weight .*{cause}"):
        model.fit(FOUR, [1, 1, 0, 0], sample_weight)
    np.testing.assert_array_equal(model.predict(FOUR), before)


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, RandomForestClassifier])
@pytest.mark.parametrize(
    ("class_weight", "cause"),
    [
        ({"c": 2}, r"names 'c', but the classes are \['a', 'b'\]"),
        ({"a": -1}, "at least 0"),
        ({"a": np.inf}, "not inf"),
        ({"a": 0, "b": 0}, "zero for every row"),
        ("even", "'balanced'"),
        ([1, 2], "a dict"),
    ],
)
def test_bad_class_weights_are_named(kind, class_weight, cause):
    with pytest.raises(InputError, match=f"class_weight.*{cause}"):
        kind(class_weight=class_weight).fit(FOUR, list("aabb"))


def test_what_cannot_use_weights_refuses_them():
    with pytest.raises(InputError, match="LinearRegression cannot use sample_weight"):
        treelab.LinearRegression().fit(FOUR, [0, 0, 1, 1], [1, 1, 1, 2])
    with pytest.raises(InputError, match="fit_with_cuts cannot use class_weight"):
        treelab.fit_with_cuts(
            DecisionTreeClassifier(class_weight="balanced"), FOUR, [0, 0, 0, 1], [], 1
        )


def test_the_baselines_follow_the_weights():
    each = [0.5, 0.5, 0, 3]
    assert treelab.DummyRegressor().fit(FOUR, [0, 0, 0, 8], each).predict([[1]]) == 6
    assert treelab.DummyClassifier().fit(FOUR, list("aaab"), each).predict([[1]]) == "b"
