"""Small inputs that break other forests and boosting."""

import numpy as np

from treelab import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)

FOUR = [[1], [2], [3], [4]]


def with_bags(model, counts):
    model.bag_counts = lambda trees: np.array(counts)[trees]
    return model


def test_a_row_in_every_bag_has_no_out_of_bag_prediction():
    forest = RandomForestRegressor(n_estimators=3, oob_score=True)
    with_bags(forest, [[2, 0, 1, 1], [1, 1, 0, 2], [0, 2, 1, 1]])
    forest.fit([[1], [2], [4], [8]], [100, 102, 110, 112])
    assert np.array_equal(forest.oob_prediction_, [102, 100, 102, np.nan], equal_nan=True)
    assert (forest.oob_errors_[-1], forest.n_oob_rows_) == (24, 3)


def test_a_bag_without_a_class_keeps_its_column():
    forest = with_bags(RandomForestClassifier(n_estimators=1), [[2, 1, 0, 1]])
    assert forest.fit(FOUR, list("aabc")).predict_proba([[1], [4]]).tolist() == [
        [1, 0, 0],
        [0, 0, 1],
    ]


def test_a_fold_without_a_class_has_a_finite_loss():
    model = GradientBoostingClassifier(n_estimators=5, cv=4).fit(FOUR, list("aabc"))
    assert np.isfinite(model.cv_errors_).all()
    assert model.predict_proba(FOUR).shape == (4, 3)


def test_a_forest_draws_on_while_its_predictors_are_constant():
    X = [[7, 7, c] for c in (1, 2, 3, 4)]
    for seed in range(30):
        forest = RandomForestRegressor(n_estimators=1, max_features=1, random_state=seed)
        tree = with_bags(forest, [[1, 1, 1, 1]]).fit(X, [0, 0, 6, 6]).estimator(0).nodes_
        assert (tree.column[0], tree.threshold[0]) == (2, 2.5)


def test_boosting_stays_finite_when_it_saturates():
    def right_hand_score(rounds):
        model = GradientBoostingClassifier(n_estimators=rounds, learning_rate=1, max_depth=1)
        return model.fit(FOUR, [0, 0, 1, 1]).decision_function([[4]])[0]

    assert np.allclose(
        [right_hand_score(n) for n in (1, 2, 3)], [2, 3.13533528, 4.17882045], 0, 1e-8
    )
    assert 100 < right_hand_score(100) <= right_hand_score(900) < 1000


def test_importance_is_not_normalised_tree_by_tree():
    model = GradientBoostingRegressor(n_estimators=5, learning_rate=1, max_depth=1)
    model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 2, 10, 12])
    assert np.allclose(model.feature_importances_, [25 / 26, 1 / 26])


def test_one_row_one_class_and_a_constant_response_give_a_sensible_model():
    for model in (RandomForestRegressor(oob_score=True), GradientBoostingRegressor(cv=3)):
        assert np.allclose(model.fit([[1]], [3.3]).predict(FOUR), 3.3)
        assert np.allclose(model.fit(FOUR, [3.3] * 4).predict(FOUR), 3.3)
        assert model.feature_importances_.tolist() == [0]
    for model in (RandomForestClassifier(oob_score=True), GradientBoostingClassifier(cv=3)):
        assert model.fit(FOUR, ["a"] * 4).predict([[9]]).tolist() == ["a"]
        assert model.predict_proba([[9]]).tolist() == [[1]]
