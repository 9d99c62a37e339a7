"""Small inputs that break other tree libraries."""

import numpy as np

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, cross_validate_pruning
from treelab.engine.trees import Stop


def column(values):
    return [[value] for value in values]


def fitted(x, y, **settings):
    return DecisionTreeRegressor(**settings).fit(column(x), y)


def test_close_values_are_not_merged():
    for x in ([1700000001, 1700000002, 1700000003, 1700000004], [1e-9, 2e-9, 3e-9, 4e-9]):
        model = fitted(x, [0, 0, 1, 1])
        assert model.get_n_leaves() == 2
        assert model.predict(column(x)).tolist() == [0, 0, 1, 1]


def test_a_threshold_never_lands_on_its_lower_neighbour():
    pairs = [(0.3, 0.30000000000000004), (1, 1.0000000000000002), (1e308, 1.5e308), (0, 5e-324)]
    for low, high in pairs:
        model = fitted([low, high], [0, 1])
        assert model.predict([[low], [high]]).tolist() == [0, 1]
        assert low < float(model.export_text().split()[2].rstrip(":")) <= high


def test_a_printed_rule_is_the_split():
    assert (
        "x0 < 2019.125:" in fitted([2019.11, 2019.12, 2019.13, 2019.14], [0, 0, 1, 1]).export_text()
    )
    assert "x0 < 0.00013:" in fitted([0.00012, 0.00014], [0, 1]).export_text()
    model = fitted([0.1, 0.2], [0, 1])
    assert "x0 < 0.15:" in model.export_text()
    assert model.predict([[0.15]]) == 1


def test_the_offset_and_scale_of_y_change_nothing():
    y = np.array([0, 0, 0, 0, 1, 1])
    for response in (1e9 + y, 1e-9 * y, 1e15 + y, 1e-60 * y):
        tree = fitted(range(1, 7), response).nodes_
        assert tree.threshold[tree.is_split].tolist() == [4.5]


def test_a_constant_response_is_one_leaf():
    model = fitted([1, 2, 3], [3.3] * 3)
    assert model.nodes_.stop.tolist() == [Stop.PURE]
    assert model.feature_importances_.tolist() == [0]
    assert model.predict([[9]]) == 3.3


def test_a_tie_goes_to_the_lowest_cut():
    assert fitted([1, 2, 3], [0.2, 0.3, 0.4]).nodes_.threshold[0] == 1.5


def test_tied_weakest_links_go_together():
    X, y = column([1, 2, 3, 4]), [0.1, 0.3, 5.1, 5.3]
    path = DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    assert path.n_leaves.tolist() == [4, 2, 1]
    assert np.allclose(4 * path.ccp_alphas, [0, 0.02, 25])


def test_alpha_is_never_negative():
    X, y = column([1, 1, 2, 2]), [2.1, 1.2, 2.1, 1.2]
    path = DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    assert (path.n_leaves.tolist(), path.ccp_alphas.tolist()) == ([1], [0])


def test_a_leaf_says_when_no_single_split_gains():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([3, 7, 7, 3])
    assert DecisionTreeRegressor().fit(X, y).nodes_.stop.tolist() == [Stop.NO_GAIN]
    for side in (X[:, 0] < 0.5, X[:, 0] >= 0.5):
        after_a_cut_by_hand = DecisionTreeRegressor().fit(X, y, sample_weight=side).nodes_
        assert after_a_cut_by_hand.stop.tolist() == [Stop.SPLIT, Stop.PURE, Stop.PURE]


def test_levels_keep_their_meaning_at_prediction():
    model = fitted(["ash", "ash", "elm", "elm", "oak"], [1, 1, 9, 9, 2], max_depth=1)
    assert model.nodes_.category_sets.at(0) == ([0, 2], [1])
    assert model.predict([["elm"]]) == 9
    assert np.allclose(model.predict([["yew"], [None]]), 4 / 3)


def test_more_levels_than_fit_a_bit_mask():
    tree = fitted([f"level {i}" for i in range(70)], [0, 10] * 35).nodes_
    assert np.allclose(tree.gains(), [1750, 0, 0])


def test_missing_against_present_is_a_split():
    model = fitted([5, 5, None, None], [2, 2, 8, 8])
    assert model.nodes_.gains()[0] == 36
    assert model.predict([[5], [1e308], [None]]).tolist() == [2, 2, 8]
    assert "x0 is missing: predict 8" in model.export_text()


def test_missing_values_take_the_better_side():
    model = fitted([1, 2, 3, 4, None], [1, 1, 9, 9, 1])
    assert model.export_text().splitlines()[0] == "x0 < 2.5 or missing: predict 1, n = 3"


def test_a_resample_without_a_class_keeps_its_column():
    X = column([1, 2, 3, 4])
    model = DecisionTreeClassifier().fit(X, list("aabc"), sample_weight=[2, 1, 0, 1])
    assert model.predict_proba([[1], [4]]).tolist() == [[1, 0, 0], [0, 0, 1]]


def test_a_very_deep_tree_survives():
    x = np.arange(1500)
    model = DecisionTreeClassifier().fit(x[:, None], x % 2)
    assert (model.get_n_leaves(), model.get_depth()) == (1500, 1499)
    assert model.score(x[:, None], x % 2) == 1
    assert len(model.export_text().splitlines()) == 2998
    curve = cross_validate_pruning(DecisionTreeClassifier(), x[:, None], x % 2, cv=2)
    assert (curve.n_leaves[0], curve.n_leaves[-1]) == (1500, 1)


def test_counts_do_not_overflow_32_bits():
    x = np.arange(100_000)
    y = (x >= 61_234) ^ (x % 10 == 0)
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).nodes_
    assert tree.threshold[0] == 61_233.5
    assert tree.weight.tolist() == [100_000, 61_234, 38_766]
    assert np.isclose(tree.total_impurity[1], 2 * 6124 * (61_234 - 6124) / 61_234)
