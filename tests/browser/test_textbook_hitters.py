"""Exercise 10 of chapter 8 of An Introduction to Statistical Learning, by the page's controls."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from support.textbook import exported_rows, numbers_of


def test_boosting_log_salary_over_the_learning_rate_beside_a_line_and_bagging(student):
    student.open(lab="tune").press("Show everything").pick_data("hitters-full").prepare(first=200)
    student.control("model").select_option("boosting")
    student.control("vary").select_option("rate")
    student.control("depth").press("Home")
    for key in ("Home", *["ArrowRight"] * 7):  # fewer than the book's 1,000, for speed
        student.control("size").press(key)
    assert [student.ready().settings[key] for key in ("depth", "size")] == [1, 200]
    assert "Test" not in numbers_of(student, "search")

    student.press("Lowest CV").press("Commit")
    curves = numbers_of(student, "search").set_index("Learning rate λ")
    predictors = student.result["scene"]["columns"]
    X, y, X_test, y_test = exported_rows(student, "LogSalary", predictors)
    assert (list(X.index), len(y_test), len(predictors)) == (list(range(200)), 63, 19)
    for rate, (train, test) in curves[["Training", "Test"]][::2].iterrows():
        theirs = GradientBoostingRegressor(n_estimators=200, max_depth=1, learning_rate=rate)
        theirs.fit(X, y)
        assert train == pytest.approx(mean_squared_error(y, theirs.predict(X)), rel=1e-4)
        # Predictors that part the training rows alike tie, and each library picks one at random.
        assert test == pytest.approx(mean_squared_error(y_test, theirs.predict(X_test)), rel=0.08)
    chosen = student.settings["rate"]
    assert chosen == curves["CV"].idxmin()

    student.page.locator(".onward").get_by_role("link", name="Compare methods").click()
    bars = numbers_of(student.ready(), "bars", names=1).iloc[:, 0]
    assert bars["Your boosting"] == pytest.approx(curves.loc[chosen, "Test"], abs=5e-4)
    line = mean_squared_error(y_test, LinearRegression().fit(X, y).predict(X_test))
    assert bars["Linear regression"] == pytest.approx(line, abs=5e-4)
    bagged = [RandomForestRegressor(100, random_state=seed).fit(X, y) for seed in range(3)]
    errors = [mean_squared_error(y_test, each.predict(X_test)) for each in bagged]
    assert bars["Bagging"] == pytest.approx(np.mean(errors), rel=0.06)
    assert max(bars["Your boosting"], bars["Bagging"]) < 0.75 * line

    shares = numbers_of(student.visit("importance").press("Show everything"), "impurity", names=1)
    theirs.set_params(learning_rate=chosen).fit(X, y)
    assert student.facts["model"] == "Boosting of 200 trees"
    expected = dict(zip(X.columns, 100 * theirs.feature_importances_, strict=True))
    for name, share in shares.iloc[:3, 0].items():
        assert share == pytest.approx(expected[name], abs=3)
