from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.tables import CRITERIA, awkward_model, awkward_table, xy
from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    cross_validate_pruning,
)
from treelab.engine import inputs
from treelab.engine.trees import Stop
from treelab.jobs import finish
from treelab.models.folds import deal_folds
from treelab.models.parity import check_pruning, reference_data, reference_rules
from treelab.models.pruning import validate_pruning
from treelab.models.rules import brief
from treelab.reference import cross_validation, splits, splitting

rngs = st.integers(0, 2**32).map(np.random.default_rng)
every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


@every_criterion
@given(rng=rngs)
def test_the_engine_grows_prunes_and_validates_as_the_reference_does(criterion, rng):
    X, y, counts = awkward_table(rng, criterion)
    model = awkward_model(rng, criterion)
    training = model.prepare(X, y)
    folds = deal_folds(training, counts, 3, 0)
    curve = finish(validate_pruning(model, training, counts, folds))
    assert finish(check_pruning(curve, training, counts, folds.max() > 0)).difference is None
    assert (np.diff(curve.alphas) > 0).all()
    if folds.max():
        assert curve.one_se_index == cross_validation.one_standard_error(
            curve.cv_error, curve.cv_se
        )


@every_criterion
@given(rng=rngs)
def test_counting_values_grows_the_trees_that_sorting_them_does(criterion, rng):
    X, y, _ = awkward_table(rng, criterion, most_rows=70)
    kind = RandomForestRegressor if criterion in CRITERIA[:2] else RandomForestClassifier
    forest = kind(3, criterion=criterion, max_features=0.6, min_samples_leaf=rng.choice([1, 3]))
    training = forest.prepare(X, y, rng.random(len(y)) + 0.1 if rng.random() < 0.5 else None)

    def grown(has_few_values):
        training.predictors.has_few_values = has_few_values
        finish(forest.learn(training))
        return forest.batches_[0]

    counted, ordered = grown(True), grown(False)
    for name in ("column", "threshold", "size", "default_left", "stop"):
        np.testing.assert_array_equal(getattr(counted, name), getattr(ordered, name))
    np.testing.assert_array_equal(counted.category_sets.keys, ordered.category_sets.keys)
    np.testing.assert_array_equal(counted.category_sets.left, ordered.category_sets.left)
    np.testing.assert_allclose(counted.value, ordered.value, atol=1e-12)


@every_criterion
@given(rng=rngs)
def test_a_resample_is_the_table_with_its_rows_repeated(criterion, rng):
    X, y, counts = awkward_table(rng, criterion)
    counts = np.maximum(counts, 1)
    rows = np.arange(len(y)).repeat(counts)
    model = awkward_model(rng, criterion)
    counted, repeated = replace(model).fit(X, y, counts).nodes_, model.fit(X[rows], y[rows]).nodes_
    for name in ("column", "threshold", "weight", "default_left", "stop"):
        np.testing.assert_array_equal(getattr(counted, name), getattr(repeated, name))
    np.testing.assert_allclose(counted.value, repeated.value, atol=1e-12)


@every_criterion
@given(rng=rngs)
def test_a_tree_is_the_same_alone_and_in_a_batch(criterion, rng):
    X, y, counts = awkward_table(rng, criterion)
    model = replace(awkward_model(rng, criterion), min_impurity_decrease=0)
    training = model.prepare(X, y)
    others = rng.multinomial(len(y), np.ones(len(y)) / len(y), size=3)
    alone = finish(model.grow(training, counts[None]))
    in_batch = finish(model.grow(training, np.vstack([others, counts]))).take(3)
    for name in ("column", "threshold", "weight", "value", "impurity", "left"):
        np.testing.assert_array_equal(getattr(alone, name), getattr(in_batch, name))


@pytest.mark.parametrize("criterion", CRITERIA[:2])
@given(rng=rngs)
def test_shifting_and_scaling_y_changes_no_tree(criterion, rng):
    X, y, _ = awkward_table(rng, criterion)
    y = np.rint(y * 10)
    first = DecisionTreeRegressor(criterion=criterion).fit(X, y).nodes_
    for other in (y + 1e12, y * 1e-30, y * 0.7 - 5):
        second = DecisionTreeRegressor(criterion=criterion).fit(X, other).nodes_
        np.testing.assert_array_equal(first.column, second.column)
        np.testing.assert_array_equal(first.threshold, second.threshold)


@every_criterion
@given(rng=rngs)
def test_the_podium_holds_the_best_of_all_splits_tried_by_hand(criterion, rng):
    X, y, counts = awkward_table(rng, criterion, most_rows=25)
    model = replace(awkward_model(rng, criterion), min_samples_leaf=1).fit(X, y, counts)
    training = model.prepare(X, y)
    matrix, response = reference_data(training, counts)
    rules = reference_rules(model, training.schema, len(response))
    impurity, best = rules.criterion.impurity, {}
    if impurity(response) == 0:
        assert not model.contest(X, y, 0, counts).gain.any()
        return
    for split in splitting.candidates(matrix, response, rules, range(matrix.shape[1])):
        left = split.goes_left(matrix)
        if left.any() and not left.all():
            gain = impurity(response) - impurity(response[left]) - impurity(response[~left])
            best[split.column] = max(gain, best.get(split.column, 0))
    podium = model.contest(X, y, 0, counts).podium()
    found = [candidate.gain for candidate in (podium.best, podium.rival) if candidate]
    assert found == pytest.approx(sorted(best.values(), reverse=True)[:2], abs=1e-8)
    if model.nodes_.is_split[0]:
        assert podium.best.column == model.nodes_.column[0]
        np.testing.assert_equal(podium.best.threshold, model.nodes_.threshold[0])
        assert sorted(podium.best.left_levels) == model.nodes_.category_sets.at(0)[0]


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True)
)
def test_a_threshold_and_its_label_lie_in_the_gap(values):
    tree = DecisionTreeRegressor().fit([[value] for value in values], [0, 1]).nodes_
    low, threshold, high = tree.low[0], tree.threshold[0], tree.high[0]
    assert [low, high] == sorted(values)
    assert low < threshold <= high
    assert low < float(brief(threshold, low, high)) <= high


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({}, Stop.PURE),
        ({"max_depth": 2}, Stop.MAX_DEPTH),
        ({"min_samples_split": 60}, Stop.MIN_SAMPLES_SPLIT),
        ({"min_samples_leaf": 30}, Stop.MIN_SAMPLES_LEAF),
        ({"min_impurity_decrease": 0.1}, Stop.MIN_IMPURITY_DECREASE),
        ({"max_leaf_nodes": 5}, Stop.MAX_LEAF_NODES),
        ({"ccp_alpha": 0.1}, Stop.PRUNED),
    ],
)
def test_each_leaf_says_which_rule_stopped_it(settings, reason):
    tree = DecisionTreeRegressor(**settings).fit(*xy("smooth")).nodes_
    assert set(tree.stop[~tree.is_split]) - {Stop.PURE} == {reason} - {Stop.PURE}


def test_cross_validation_does_not_depend_on_the_batch_size(monkeypatch):
    together = cross_validate_pruning(DecisionTreeRegressor(), *xy("carseats"))
    monkeypatch.setattr(inputs, "BATCH_ELEMENTS", 1)
    one_by_one = cross_validate_pruning(DecisionTreeRegressor(), *xy("carseats"))
    np.testing.assert_array_equal(together.alphas, one_by_one.alphas)
    np.testing.assert_allclose(together.cv_error, one_by_one.cv_error, rtol=1e-12)


def test_more_distinct_values_than_16_bits_hold_are_still_sorted():
    x = np.random.default_rng(0).permutation(70_000)
    tree = DecisionTreeRegressor().fit(x[:, None], (x > 66_000) + 2.0 * (x > 5)).nodes_
    assert sorted(tree.threshold[tree.is_split]) == [5.5, 66_000.5]


@pytest.mark.parametrize("min_leaf", [1, 15])
def test_the_check_pauses_after_every_split_that_the_reference_tries(min_leaf, monkeypatch):
    X, y = np.random.default_rng(0).normal(size=(2, 20, 3))
    model, counts = DecisionTreeRegressor(min_samples_leaf=min_leaf), np.ones(20, int)
    curve, training = cross_validate_pruning(model, X, y[:, 0], cv=2), model.prepare(X, y[:, 0])
    asked, goes_left = [], splits.Cut.goes_left
    monkeypatch.setattr(splits.Cut, "goes_left", lambda *call: asked.append(1) or goes_left(*call))
    so_far = [len(asked) for _ in check_pruning(curve, training, counts, with_folds=False)]
    assert so_far[-1] >= 3 * 19
    assert np.diff(so_far, prepend=0).max() <= 3  # one trial, and two to make a node's split


@pytest.mark.parametrize("criterion", ["gini", "entropy", "misclassification"])
def test_no_cut_gains_anything_when_there_is_only_one_class(criterion):
    X, y = [[1], [2], [3]], ["a", "a", "a"]
    contest = DecisionTreeClassifier(criterion=criterion).fit(X, y).contest(X, y)
    assert contest.gain.tolist() == [0, 0]


def test_many_levels_are_cut_only_in_the_orders_of_their_classes():
    # Only level "a" against the rest leaves ten rows a side, and it is in the middle of every order.
    X = {"level": [*"a" * 10, *"bcdefghijk"]}
    y = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]
    assert DecisionTreeClassifier(min_samples_leaf=10).fit(X, y).get_n_leaves() == 1
    assert DecisionTreeClassifier(min_samples_leaf=8).fit(X, y).get_n_leaves() == 2
