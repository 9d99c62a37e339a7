"""Boosting with weights, robust losses and histograms, against the reference."""

from itertools import islice

import numpy as np

import treelab
from treelab.engine.boost import round_keys
from treelab.engine.draws import Draws, draw_columns, precedence
from treelab.models.parity import reference_tree
from treelab.reference import boosting, histogram_boosting, robust_boosting
from treelab.reference.weights import weighted

ROUNDS, RATE = 4, 0.3


def table(seed, n_rows):
    """Return numbers with ties and blanks, a category with rare levels, and a noisy response."""
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, n_rows))
    level = rng.choice(7, n_rows, p=[0.3, 0.2, 0.2, 0.15, 0.07, 0.05, 0.03])
    y = a + b**2 + level % 3 + rng.standard_t(2, n_rows)
    X = {
        "a": np.where(rng.random(n_rows) < 0.2, np.nan, a),
        "b": b.round(1),
        "c": np.array(["p", "q", "r", None, "s", "t", "u"], object)[level],
    }
    weights = [np.ones(n_rows), rng.uniform(0.1, 3, n_rows), rng.integers(1, 4, n_rows)][seed % 3]
    return X, y, weights


def classes_of(y, n_classes):
    return y.argsort().argsort() * n_classes // len(y)


class EngineDraws:
    """The columns in the engine's order at each node. A root begins the next tree."""

    def __init__(self, model, training, n_drawn):
        per_round = len(model.init_score_)
        self.keys = iter(round_keys(0, "predictors", np.arange(ROUNDS), per_round).reshape(-1, 1))
        self.n_drawn, self.originals = n_drawn, originals(training)

    def __call__(self, rows, depth):
        if depth == 0:
            self.draws = Draws(next(self.keys), self.n_drawn)
        key = self.draws.node_keys(np.array([0]), self.originals[rows[:1]], depth)
        turn = precedence(key, np.arange(3))
        return sorted(draw_columns(key, self.n_drawn, 3)[:, 0], key=turn.__getitem__)


def originals(training):
    return np.arange(len(training.y)).repeat(training.counts.astype(np.intp))


def rows_of(training):
    """Return X, y and weights, with each copy as a row."""
    rows = originals(training)
    weights = np.ones(len(rows)) if training.weights is None else training.weights
    return training.X[rows], training.y[rows], weights


def assert_same_scores(model, X, rounds):
    ours = np.concatenate(list(model.staged_scores(X))).swapaxes(1, 2).squeeze()
    np.testing.assert_allclose(ours, list(islice(rounds, ROUNDS)), 0, 1e-9)


def check_exact(model, X, y, sample_weight, boost, coded=lambda y: y, **options):
    model.set_params(n_estimators=ROUNDS, learning_rate=RATE, max_depth=2).fit(X, y, sample_weight)
    X, y, weights = rows_of(training := model.prepare(X, y, sample_weight))
    draw = EngineDraws(model, training, 3)

    def learn(X, residuals):
        return reference_tree(model, model.schema_, X, weighted(residuals, weights), draw)

    assert_same_scores(model, X, boost(X, coded(y), RATE, learn, weights, **options))


def test_each_loss_for_numbers_makes_the_reference_scores():
    for seed in range(3):
        for loss, boost, options in (
            ("squared_error", boosting.boost, {}),
            ("absolute_error", robust_boosting.boost_quantile, {}),
            ("quantile", robust_boosting.boost_quantile, {"alpha": 0.8}),
            ("huber", robust_boosting.boost_huber, {"alpha": 0.7}),
        ):
            model = treelab.GradientBoostingRegressor(loss=loss, **options)
            check_exact(model, *table(seed, 24), boost, **options)


def test_weighted_classes_make_the_reference_scores():
    for seed in (1, 2):
        (X, y, weights), model = table(seed, 24), treelab.GradientBoostingClassifier()
        check_exact(model, X, classes_of(y, 2), weights, boosting.boost_two_classes)
        check_exact(
            model, X, classes_of(y, 3), weights, boosting.boost_classes, np.eye(3).__getitem__
        )


def test_histogram_boosting_makes_the_reference_scores():
    for seed in range(18):
        X, y, sample_weight = table(seed, 120)
        n_classes, max_bins, n_drawn = seed // 3 % 3 + 1, [255, 12][seed % 2], 3 - (seed % 5 == 0)
        shared = {
            "learning_rate": RATE,
            "max_leaf_nodes": [6, 4][seed % 2],
            "max_depth": [None, 3][seed % 4 == 0],
            "min_samples_leaf": [1, 5][seed > 6],
        }
        l2 = [0.0, 2.5][seed >= 9]
        model = treelab.HistGradientBoostingRegressor()
        if n_classes > 1:
            model, y = treelab.HistGradientBoostingClassifier(), classes_of(y, n_classes)
        model.set_params(max_iter=ROUNDS, max_bins=max_bins, max_features=n_drawn / 3, **shared)
        model.set_params(l2_regularization=l2).fit(X, y, sample_weight)

        X, y, weights = rows_of(training := model.prepare(X, y, sample_weight))
        most = max_bins, max_bins, len(y)
        bins = np.column_stack(list(map(histogram_boosting.binned, X.T, [weights] * 3, most)))
        settings = histogram_boosting.Settings(l2=l2, categorical=frozenset({2}), **shared)
        given = weights, settings, EngineDraws(model, training, n_drawn)
        rounds = histogram_boosting.boost(bins, y, *given)
        if n_classes > 1:
            rounds = histogram_boosting.boost_classes(bins, np.eye(n_classes)[y], *given)
        if n_classes == 2:
            rounds = (scores[:, 1] - scores[:, 0] for scores in rounds)
        assert_same_scores(model, X, rounds)
