"""Figures from random samples, reproduced on average over seeds."""

import numpy as np
import pytest

from support.tables import xy
from treelab import (
    DecisionTreeRegressor,
    GradientBoostingRegressor,
    LinearRegression,
    RandomForestRegressor,
    cross_validate_pruning,
)

SEEDS = range(10)

# Test MSE on Friedman #1: scikit-learn's mean and standard deviation over 20 samples.
FRIEDMAN = [
    (LinearRegression(), 7.07, 0.18),
    (DecisionTreeRegressor(), 10.48, 0.74),
    (RandomForestRegressor(n_estimators=300, max_features=None), 5.37, 0.35),
    (RandomForestRegressor(n_estimators=300, max_features=3), 5.88, 0.38),
    (GradientBoostingRegressor(n_estimators=1000, max_depth=2), 3.20, 0.22),
    (GradientBoostingRegressor(n_estimators=1000, max_depth=2, learning_rate=1), 8.08, 1.29),
    (GradientBoostingRegressor(n_estimators=2000, max_depth=2, learning_rate=0.01), 3.39, 0.23),
    (GradientBoostingRegressor(n_estimators=200, max_depth=1), 3.97, 0.20),
    (GradientBoostingRegressor(n_estimators=2000, max_depth=1), 4.14, 0.24),
]


@pytest.mark.parametrize(("model", "mean", "sd"), FRIEDMAN, ids=repr)
@pytest.mark.slow
def test_the_friedman_table_agrees_with_scikit_learn_within_sampling_error(model, mean, sd):
    errors = []
    for seed in SEEDS:
        (X, y), (X_test, y_test) = (
            xy("friedman", seed=seed),
            xy("friedman", seed=seed, sample=1, n_rows=5000),
        )
        is_tree = isinstance(model, DecisionTreeRegressor)
        fitted = (
            cross_validate_pruning(model, X, y, cv=5).best_estimator if is_tree else model.fit(X, y)
        )
        errors.append(np.mean((fitted.predict(X_test) - y_test) ** 2))
    assert np.mean(errors) == pytest.approx(mean, abs=3 * sd * np.sqrt(1 / len(SEEDS) + 1 / 20))


def test_a_smooth_surface_has_a_long_path_and_gains_little_from_pruning():
    figures = []
    for seed in range(40):
        curve = cross_validate_pruning(DecisionTreeRegressor(), *xy("smooth", seed=seed))
        X, y = xy("smooth", seed=seed, sample=1, n_rows=2000)
        test = curve.error_on(X, y)
        figures.append(
            [
                curve.n_leaves[0],
                len(test),
                curve.n_leaves[curve.best_index],
                test[curve.best_index] / test[0],
            ]
        )
    leaves, subtrees, chosen, ratio = np.median(figures, axis=0)
    assert leaves == 200
    assert subtrees == pytest.approx(177, abs=5)
    assert 200 / 8 < chosen < 200 / 4
    assert ratio > 0.9
