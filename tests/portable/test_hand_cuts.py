"""Cuts by hand on inputs small enough to check by eye."""

import numpy as np

from treelab import DecisionTreeRegressor
from treelab.engine.trees import Stop
from treelab.models.steering import HandCut, fit_with_cuts


def test_where_no_single_split_gains_a_cut_by_hand_leads_to_four_pure_leaves():
    X, y = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, [3, 7, 7, 3]
    assert fit_with_cuts(DecisionTreeRegressor(), X, y, [], 9).nodes_.stop.tolist() == [
        Stop.NO_GAIN
    ]
    model = fit_with_cuts(DecisionTreeRegressor(), X, y, [HandCut("", "a", 0.5)], 9)
    assert model.nodes_.stop[~model.nodes_.is_split].tolist() == [Stop.PURE] * 4
    assert model.predict(X).tolist() == y


def test_a_cut_by_hand_moves_to_the_middle_of_its_gap_and_places_blanks_where_they_fit():
    X, y = {"x": [1, 2, 3, 4, np.nan]}, [1, 5, 9, 9, 1]
    model = fit_with_cuts(DecisionTreeRegressor(), X, y, [HandCut("", "x", 1.01)], 1)
    assert model.export_text().startswith("x < 1.5 or missing: predict 1, n = 2")


def test_any_levels_can_be_grouped_by_hand():
    X, y = {"kind": ["ash", "ash", "elm", "oak", None]}, [1, 1, 9, 2, 4]
    model = fit_with_cuts(DecisionTreeRegressor(), X, y, [HandCut("", "kind", ("elm", None))], 1)
    assert np.allclose(
        model.predict({"kind": ["elm", None, "oak", "yew"]}), [6.5, 6.5, 4 / 3, 4 / 3]
    )


def test_a_cut_by_hand_waits_for_its_turn_however_little_or_much_it_gains():
    X, y = {"x": np.arange(8)}, [0, 0, 1, 1, 20, 20, 30, 30]

    def second_split(cut):
        tree = fit_with_cuts(DecisionTreeRegressor(), X, y, [cut], 2).nodes_
        return tree.threshold[tree.is_split][1]

    assert second_split(HandCut("L", "x", 0.5, turn=2)) == 0.5
    assert second_split(HandCut("R", "x", 5.5, turn=3)) == 1.5
