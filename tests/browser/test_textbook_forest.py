"""Exercise 7 of chapter 8 of An Introduction to Statistical Learning, by the page's controls."""

import io

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor

from support.textbook import numbers_of


def test_test_error_against_trees_for_several_m_is_scikit_learns(student):
    student.open(lab="forest").press("Show everything").pick_data("diabetes").press("Pin curve")
    for moves in (["Home"], ["ArrowRight"] * 2, ["ArrowRight"] * 2):  # to m = 1, 3 and 5
        for key in moves:
            student.control("m").press(key)
        student.ready().press("Pin curve")
    curves = numbers_of(student, "pins").set_index("Trees")
    assert list(curves) == ["Bagging", "m = 1", "m = 3", "m = 5"]

    rows = pd.read_csv(io.BytesIO(student.press("Export").download("Predictions", "CSV")))
    student.press("Close")
    training, test = rows.query("part == 'training'"), rows.query("part == 'test'")
    predictors = list(student.result["scene"]["columns"])
    sizes = np.array([1, 5, 25, 100])
    for label, m in zip(curves, (10, 1, 3, 5), strict=True):
        # The libraries draw different bags, so ours should be as one more forest among theirs.
        forest = RandomForestRegressor(300, max_features=m, random_state=0)
        forest.fit(training[predictors].to_numpy(), training["progression"])
        each = np.array([tree.predict(test[predictors].to_numpy()) for tree in forest])
        draws = np.random.default_rng(0).integers(len(each), size=(200, 100))
        averages = each[draws].cumsum(axis=1)[:, sizes - 1] / sizes[:, None]
        errors = ((averages - test["progression"].to_numpy()) ** 2).mean(axis=2)
        gaps = np.abs(curves.loc[sizes, label] - errors.mean(axis=0))
        assert (gaps < 4 * errors.std(axis=0)).all(), label
        assert curves.loc[100, label] < 0.7 * curves.loc[1, label]
