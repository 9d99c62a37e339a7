"""Out-of-fold predictions, against scikit-learn's on the same folds."""

import numpy as np
import pytest
from sklearn import model_selection

import treelab as tl
from support.tables import xy


@pytest.mark.parametrize(
    ("data", "model", "method"),
    [
        ("diabetes", tl.DecisionTreeRegressor(max_depth=3), "predict"),
        ("moons", tl.RandomForestClassifier(n_estimators=5), "predict"),
        ("moons", tl.HistGradientBoostingClassifier(max_iter=5), "predict_proba"),
    ],
)
def test_each_row_is_told_what_scikit_learn_would_tell_it(data, model, method):
    X, y = xy(data)
    how = {"cv": model_selection.KFold(4, shuffle=True, random_state=0), "method": method}
    theirs = model_selection.cross_val_predict(model, np.asarray(X), y, **how)
    np.testing.assert_array_equal(tl.cross_val_predict(model, X, y, **how), theirs)


@pytest.mark.parametrize("model", [tl.DecisionTreeClassifier(), tl.GradientBoostingClassifier(3)])
def test_the_only_row_of_its_class_is_given_no_chance_of_it(model):
    X, y = np.arange(10.0)[:, None], ["a"] + ["b"] * 9
    chances = tl.cross_val_predict(model, X, y, method="predict_proba")
    assert chances[0].tolist() == [0, 1]
    np.testing.assert_allclose(chances.sum(axis=1), 1)


def test_a_regressor_has_no_probabilities():
    with pytest.raises(tl.InputError, match="method"):
        tl.cross_val_predict(tl.DecisionTreeRegressor(), *xy("line"), method="predict_proba")
