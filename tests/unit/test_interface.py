import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import treelab
from support.tables import matrix, xy
from treelab import DecisionTreeClassifier, DecisionTreeRegressor, Table, cross_validate_pruning
from treelab.data.datasets import DATASETS

X3, Y3 = [[1], [2], [3]], [1, 2, 3]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2, 3], Y3, "2-dimensional"),
        ([], [], "no rows"),
        (np.zeros((0, 2)), [], "no rows"),
        (np.zeros((3, 0)), Y3, "no columns"),
        ([[1, 2], [3]], [1, 2], "same length"),
        (X3, [1, 2], "3 rows, but y has 2"),
        (X3, np.ones((3, 2)), "one value for each row"),
        ({"a": [1, np.inf, 3]}, Y3, "'a' has an infinite value in row 1"),
        (X3, [1, np.inf, 3], "infinite in row 1"),
        (X3, [1, None, 3], "missing .* first in row 1"),
        (X3, list("abc"), "Use a classifier"),
        (X3, [1e200, 0, 1], "Rescale"),
        ({"a": [1, "?", 3]}, Y3, "'a' .* mixes numbers with text such as '\\?'"),
        ({"a": [1, 2], "b": [1]}, Y3, "same number of rows"),
    ],
)
def test_bad_data_is_refused_with_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        DecisionTreeRegressor().fit(X, y)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (DecisionTreeRegressor, "criterion", "gini"),
        (DecisionTreeRegressor, "max_depth", 0),
        (DecisionTreeRegressor, "max_depth", 2.5),
        (DecisionTreeRegressor, "min_samples_leaf", 0),
        (DecisionTreeRegressor, "min_samples_split", 1),
        (DecisionTreeRegressor, "max_leaf_nodes", 1),
        (DecisionTreeRegressor, "ccp_alpha", np.nan),
        (DecisionTreeRegressor, "min_impurity_decrease", -1),
        (DecisionTreeClassifier, "prune_by", "luck"),
        (treelab.RandomForestRegressor, "n_estimators", 0),
        (treelab.RandomForestRegressor, "max_features", 2),
        (treelab.RandomForestRegressor, "criterion", "poisson"),
        (treelab.RandomForestClassifier, "random_state", -1),
        (treelab.GradientBoostingRegressor, "learning_rate", 0),
        (treelab.GradientBoostingRegressor, "subsample", 1.5),
        (treelab.GradientBoostingClassifier, "cv", 1),
    ],
)
def test_an_invalid_setting_is_named_with_its_range(kind, name, value):
    with pytest.raises(ValueError, match=f"^{name} must be .*, not"):
        kind(**{name: value}).fit(X3, Y3)


def test_a_model_must_be_fitted_first():
    for use in (
        lambda m: m.predict(X3),
        lambda m: m.export_text(),
        lambda m: m.feature_importances_,
    ):
        with pytest.raises(treelab.NotFittedError, match="Call fit first"):
            use(DecisionTreeRegressor())


def test_a_failed_fit_keeps_the_earlier_one():
    model = DecisionTreeRegressor().fit(X3, Y3)
    with pytest.raises(ValueError, match="max_depth"):
        model.set_params(max_depth=-1).fit([["a", "b"]], [1])
    assert model.predict(X3).tolist() == Y3


def test_columns_are_matched_by_name_and_kind_at_prediction():
    X, y = xy("carseats")
    model = DecisionTreeRegressor().fit(X, y)
    np.testing.assert_array_equal(model.predict(X[X.columns[::-1]]), y)
    with pytest.raises(ValueError, match=r"Lacking: \['Price'\]"):
        model.predict(X.drop("Price"))
    with pytest.raises(ValueError, match="1 columns, but the model was fitted on 10"):
        model.predict(X3)
    with pytest.raises(ValueError, match="'US' held text in training"):
        model.predict(X.replace({"US": y}))


def test_every_form_of_the_same_data_gives_the_same_tree():
    X, y = xy("penguins")
    frame = pd.DataFrame({name: X[name] for name in X.columns})
    forms = [
        frame,
        frame.convert_dtypes(),
        frame.astype({"sex": "category"}),
        matrix(X),
        matrix(X).tolist(),
    ]
    expected = DecisionTreeClassifier().fit(X, y).nodes_.threshold
    for form in forms:
        model = DecisionTreeClassifier().fit(form, pd.Series(y))
        np.testing.assert_array_equal(model.nodes_.threshold, expected)


def test_dates_are_ordered_and_shown_as_dates():
    frame = pd.DataFrame({"day": pd.to_datetime(["2020-01-01", "2020-01-02", "2020-01-05", None])})
    text = DecisionTreeRegressor().fit(frame, [0, 0, 1, 1]).export_text()
    assert text.startswith("day < 2020-01-04: predict 0")


@pytest.mark.parametrize("name", DATASETS)
def test_every_data_set_loads_with_its_credit_and_can_be_learned(name):
    table = treelab.load_dataset(name)
    assert DATASETS[name].credit in table.notes
    assert set(DATASETS[name].axes) <= set(table.columns)
    X, y = xy(name)
    kind = DecisionTreeClassifier if y.dtype == object else DecisionTreeRegressor
    assert kind().fit(X, y).score(X, y) > 0.95


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'hitters'"):
        treelab.load_dataset("hiters")
    with pytest.raises(ValueError, match="Did you mean 'Years'"):
        Table({"Years": [1]})["year"]


def test_folds_are_stratified():
    X, y = xy("penguins")
    folds = cross_validate_pruning(DecisionTreeClassifier(), X, y).folds
    assert np.ptp(pd.crosstab(folds, y).to_numpy(), axis=0).max() <= 1


def test_each_subtree_of_the_curve_is_the_tree_that_its_alpha_gives():
    X, y = xy("loans", n_rows=150)
    curve = cross_validate_pruning(DecisionTreeClassifier(prune_by="misclassification"), X, y)
    np.testing.assert_allclose(curve.error_on(X, y), curve.train_error)
    assert (curve.error_on(X, ["withdrawn"] * len(y)) == 1).all()
    with pytest.raises(ValueError, match="X has 150 rows, but y has 3"):
        curve.error_on(X, y[:3])
    for index, error in enumerate(curve.train_error):
        model = curve.estimator(index)
        assert (
            model.export_text()
            == DecisionTreeClassifier(**model.get_params()).fit(X, y).export_text()
        )
        assert 1 - model.score(X, y) == pytest.approx(error)


def test_the_library_imports_numpy_alone():
    code = (
        "import sys; sys.path.insert(0, 'py'); before = set(sys.modules); from treelab import *;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(imported) == ["numpy", "treelab"]


def test_labels_spelled_another_way_in_new_rows_are_recognised():
    model = DecisionTreeRegressor().fit(
        pd.DataFrame({0: pd.Categorical([4, 6, 8, 8])}), [1, 5, 9, 9]
    )
    assert model.predict(pd.DataFrame({0: pd.Series([4, 6, None]).astype("category")}))[
        :2
    ].tolist() == [1, 5]
    assert (
        DecisionTreeRegressor().fit([["Yes"], ["No"], ["No"]], [1, 0, 0]).predict([["yes "]]) == 1
    )
    classifier = DecisionTreeClassifier().fit(X3, ["0", "1", "1"])
    assert classifier.score(X3, [0.0, 1.0, 1.0]) == 1
    with pytest.raises(ValueError, match="but the classes are"):
        classifier.score(X3, [7, 8, 9])
