"""Many levels and rare classes, where the simplest rules go wrong."""

from itertools import islice

import numpy as np

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, GradientBoostingClassifier
from treelab.models.parity import first_difference, reference_data, reference_tree
from treelab.reference.boosting import boost_classes, boost_two_classes


def assert_same_as_reference(model, X, y):
    training = model.prepare(X, y)
    rows = reference_data(training, np.ones(len(y), int))
    reference = reference_tree(model, training.schema, *rows)
    assert first_difference(model.nodes_, reference, training.schema) is None


def test_more_levels_of_the_same_kind_leave_a_stump_as_good():
    for n_levels in (10, 12, 40):
        X = {"g": [f"L{level:02}" for level in range(n_levels) for _ in range(10)]}
        y = [c for level in range(n_levels) for c in ["a"] * 4 + ["bc"[level % 2]] * 6]
        for criterion in ("gini", "entropy", "misclassification"):
            model = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(X, y)
            assert model.score(X, y) == 0.6
            assert_same_as_reference(model, X, y)
            assert model.contest(X, y).podium().margin > 0


def test_outliers_do_not_hide_the_medians_of_many_levels():
    X = {"g": [f"L{level:02}" for level in range(12) for _ in range(5)]}
    y = [value for level in range(12) for value in [10 * (level % 2)] * 4 + [100 * (level + 1)]]
    model = DecisionTreeRegressor(criterion="absolute_error", max_depth=1).fit(X, y)
    assert model.predict(X)[::5].tolist() == [0, 10] * 6
    assert_same_as_reference(model, X, y)


def rare_classes(seed, shares, n_rows):
    y = np.repeat(np.arange(len(shares)), np.ceil(np.multiply(shares, n_rows)).astype(np.intp))
    X = np.random.default_rng(seed).normal(size=(len(y), 4))
    X[:, 0] += y
    return X, y


def test_boosting_rare_classes_at_full_rate_settles():
    for seed in range(3):
        for shares in (0.45 * 0.55 ** np.arange(7), [0.99, 0.01]):
            X, y = rare_classes(seed, shares, 400)
            model = GradientBoostingClassifier(learning_rate=1, n_estimators=20).fit(X, y)
            scores = np.concatenate(list(model.staged_scores(X)))
            assert np.abs(np.diff(scores, axis=0)).max() <= 4 + 1e-9
            assert model.score(X, y) > 0.98


def test_the_reference_limits_the_same_steps():
    for shares in ([0.97, 0.03], [0.6, 0.37, 0.03]):
        X, y = rare_classes(0, shares, 60)
        X = X[:, :1] + 9 * (y == y.max())[:, None]
        for rate in (0.5, 1.5):
            model = GradientBoostingClassifier(learning_rate=rate, n_estimators=2, max_depth=1)
            ours = np.concatenate(list(model.fit(X, y).staged_scores(X))).swapaxes(1, 2)
            assert np.isclose(np.abs(ours[0] - model.init_score_).max(), 4 * max(rate, 1))

            def learn(X, residuals, model=model):
                return reference_tree(model, model.schema_, X, residuals)

            rounds = boost_two_classes(X, y, rate, learn)
            if len(shares) > 2:
                rounds = boost_classes(X, np.eye(3)[y], rate, learn)
            assert np.allclose(ours.squeeze(), list(islice(rounds, 2)))
