"""Trees with imposed splits, against the reference."""

from dataclasses import replace

import numpy as np
import pytest

from support.tables import CRITERIA, awkward_model, awkward_table
from treelab import DecisionTreeRegressor
from treelab.engine.contest import closeness
from treelab.engine.trees import Stop
from treelab.jobs import finish
from treelab.models.parity import first_difference, reference_data, reference_rules
from treelab.models.steering import HandCut, fit_with_cuts, grow_with_cuts
from treelab.reference import splits
from treelab.reference import tree as reference


def awkward_cases(criterion, n_cases=40):
    for seed in range(n_cases):
        rng = np.random.default_rng(seed)
        X, y, _ = awkward_table(rng, criterion)
        model = awkward_model(rng, criterion).set_params(max_leaf_nodes=None)
        yield rng, model, model.prepare(X, y)


def split_in_place(node, X, y, rules, draw):
    gains = dict(reference.search(node, X, y, rules, draw))
    node.split, node.children = reference.divide(node, gains, X, y, rules)


def steer_the_reference(rng, model, training):
    """Return a reference tree in which random nodes take a random column's best cut, and the cuts."""
    X, y = reference_data(training, np.ones(len(training.y), np.int64))
    schema, rules = training.schema, reference_rules(model, training.schema, len(y))
    free = replace(rules, max_depth=None, min_samples_split=2, min_gain=0)
    waiting, cuts = [("", reference.leaf(np.arange(len(y)), 0, y, rules))], []
    for path, node in waiting:
        column = int(rng.integers(X.shape[1]))
        if rng.random() < 0.3:
            split_in_place(node, X, y, free, lambda *_, c=column: [c])
        if isinstance(node.split, splits.Cut):
            cuts.append(HandCut(path, schema.names[column], node.split.threshold))
        elif node.split:
            levels = schema.levels[column]
            left = tuple(None if np.isinf(code) else levels[int(code)] for code in node.split.left)
            cuts.append(HandCut(path, schema.names[column], left))
        else:
            limited = replace(rules, max_depth=rules.max_depth and max(rules.max_depth, node.depth))
            split_in_place(node, X, y, limited, None)
        waiting += zip((path + "L", path + "R"), node.children, strict=False)
    return waiting[0][1], cuts


@pytest.mark.parametrize("criterion", CRITERIA)
def test_grafting_gives_the_tree_that_the_reference_grows_around_the_same_cuts(criterion):
    n_cuts = 0
    for rng, model, training in awkward_cases(criterion):
        expected, cuts = steer_the_reference(rng, model, training)
        growth = finish(grow_with_cuts(model, training, cuts, 100))
        assert first_difference(growth.stage(100)[0], expected, training.schema) is None
        assert len(growth.by_hand) == len(cuts)
        n_cuts += len(cuts)
    assert n_cuts > 20


@pytest.mark.parametrize("criterion", ["squared_error", "gini"])
def test_each_stage_without_cuts_is_the_references_best_first_tree(criterion):
    for _, model, training in awkward_cases(criterion, 20):
        X, y = reference_data(training, np.ones(len(training.y), np.int64))
        rules = reference_rules(model, training.schema, len(y))
        growth = finish(grow_with_cuts(model, training, [], 6))
        for n_splits in (0, 2, 6):
            expected = reference.grow_best_first(X, y, rules, n_splits + 1)
            assert first_difference(growth.stage(n_splits)[0], expected, training.schema) is None


@pytest.mark.parametrize("criterion", CRITERIA)
def test_closeness_in_a_batch_agrees_with_each_nodes_own_contest(criterion):
    for _, model, training in awkward_cases(criterion):
        growth = finish(grow_with_cuts(model, training, [], 6))
        steering, rows = growth.steering, growth.rows(6)
        if groups := [rows[node] for node in growth.order]:
            podiums = [steering.contest(group).podium() for group in groups]
            expected = [p.challenger.gain / p.best.gain if p.challenger else 0 for p in podiums]
            min_leaf = steering.limits.min_samples_leaf
            found = closeness(training.predictors, training.y, groups, steering.criterion, min_leaf)
            assert found == pytest.approx(expected, abs=1e-7)


def test_leaves_below_a_cut_by_hand_stop_at_the_whole_trees_depth():
    X, y = {"x": np.arange(16)}, np.arange(16)
    cuts = [HandCut("L", "x", 3.5)]
    tree = fit_with_cuts(DecisionTreeRegressor(max_depth=2), X, y, cuts, 9).nodes_
    assert tree.stop[~tree.is_split].tolist() == [Stop.MAX_DEPTH] * 4


@pytest.mark.parametrize(
    ("cut", "message"),
    [(HandCut("", "z", 1), "no predictor 'z'"), (HandCut("", "x", ("a",)), "needs a threshold")],
)
def test_a_cut_that_does_not_fit_the_table_is_refused_by_name(cut, message):
    with pytest.raises(ValueError, match=message):
        fit_with_cuts(DecisionTreeRegressor(), {"x": [1, 2]}, [1, 2], [cut], 1)


SHELVES = {"price": [1, 2, 3, 4], "shelf": ["Bad", "Good", "Bad", "Good"]}


def fit_by_hand(cuts, n_splits=1, model=None):
    return fit_with_cuts(model or DecisionTreeRegressor(), SHELVES, [0, 9, 1, 8], cuts, n_splits)


def test_any_kind_of_number_is_a_threshold():
    for threshold in (np.int64(2), np.float32(1.25)):
        assert fit_by_hand([HandCut("", "price", threshold)]).tree_.threshold[0] == 1.5


@pytest.mark.parametrize(
    "cut", [("", "shelf", ("bad",)), ("", "price", np.nan), ("root", "price", 2)]
)
def test_a_cut_that_cannot_be_made_gives_a_warning(cut):
    with pytest.warns(UserWarning, match="was not made"):
        assert fit_by_hand([HandCut(*cut)]).tree_.feature[0] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([HandCut("", "shelf", "Bad")],), "needs a tuple of levels"),
        (([HandCut("", 0, 2)],), "no predictor 0"),
        ((HandCut("", "price", 2),), "cuts must be a list"),
        (([], 2.5), "n_splits must be a whole number"),
        (([], 1, DecisionTreeRegressor), "model must be a DecisionTree"),
    ],
)
def test_a_malformed_cut_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit_by_hand(*arguments)
