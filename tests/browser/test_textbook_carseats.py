"""Exercise 8 of chapter 8 of An Introduction to Statistical Learning, by the page's controls.

The shelf's location is left out for the single tree, since scikit-learn cannot group its levels.
"""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from support.textbook import exported_rows, numbers_of


def open_carseats(student, **choices):
    student.open(lab="tune").press("Show everything").pick_data("carseats")
    return student.prepare(train=200, **choices)


def test_a_tree_for_sales_and_its_pruning_by_cross_validation(student):
    open_carseats(student, without=["ShelveLoc"]).control("vary").select_option("leaves")
    student.ready().press("Lowest CV").press("Commit")
    curves = numbers_of(student, "search", names=1)
    X, y, X_test, y_test = exported_rows(student, "Sales", student.result["scene"]["columns"])
    assert (len(y), len(y_test)) == (200, 200)
    assert str(student.settings["leaves"]) == curves["CV"].idxmin()

    beyond = X_test + 1e-3  # a row exactly on a threshold goes right here, and left there
    alphas = DecisionTreeRegressor(random_state=0).cost_complexity_pruning_path(X, y).ccp_alphas
    subtrees = [DecisionTreeRegressor(ccp_alpha=a * 1.000001, random_state=0) for a in alphas[-15:]]
    subtrees = [each.fit(X, y) for each in subtrees]
    for leaves in (1, 2, 3, 4, 6, 8, 12):
        theirs = next(each for each in subtrees if each.get_n_leaves() <= leaves)
        assert curves.loc[str(leaves), ["Training", "Test"]].tolist() == pytest.approx(
            [
                mean_squared_error(y, theirs.predict(X)),
                mean_squared_error(y_test, theirs.predict(beyond)),
            ],
            rel=1e-4,
        )
    # Deep in the unpruned tree splits tie, and each library breaks ties at random.
    grown = [DecisionTreeRegressor(random_state=seed).fit(X, y) for seed in range(30)]
    errors = [mean_squared_error(y_test, each.predict(beyond)) for each in grown]
    assert abs(curves.loc["∞", "Test"] - np.mean(errors)) < 4 * np.std(errors)


def test_bagging_and_forests_over_m_and_the_importance_of_each_predictor(student):
    open_carseats(student).control("model").select_option("forest")
    student.control("vary").select_option("m")
    student.ready().canvas("search").press("End")  # m = 10, which is bagging
    curves = numbers_of(student.ready().press("Commit"), "search").set_index("Predictors tried, m")
    predictors = student.result["scene"]["columns"]
    X, y, X_test, y_test = exported_rows(student, "Sales", predictors)
    # In the order of its mean sales, one number splits the shelf's location as its levels do.
    X, X_test = (
        each.assign(
            ShelveLoc=each.ShelveLoc_Good - each.ShelveLoc_Bad, Urban=each.Urban_Yes, US=each.US_Yes
        )[predictors]
        for each in (X, X_test)
    )
    for m in (1, 3, 10):
        theirs = RandomForestRegressor(200, max_features=m, random_state=0).fit(X, y)
        error = mean_squared_error(y_test, theirs.predict(X_test))
        assert curves.loc[m, "Test"] == pytest.approx(error, rel=0.08)

    student.page.locator(".onward").get_by_role("link", name="Importance").click()
    assert [student.ready().settings[key] for key in ("model", "m", "train")] == [
        "forest",
        10,
        "200",
    ]
    shares = student.result["impurity"]["value"]
    assert shares == pytest.approx(theirs.feature_importances_, abs=0.03)
    assert {predictors[each] for each in np.argsort(shares)[-2:]} == {"Price", "ShelveLoc"}
