"""AdaBoost against the reference, round by round, and the cases at which it ends."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

import treelab
from treelab.models.parity import reference_data, reference_rules
from treelab.reference.adaboost import adaboost, predict_adaboost
from treelab.reference.tree import grow


def test_every_round_is_the_references_with_categories_blanks_and_weights():
    for name, step, depth, rate in (
        ("loans", 9, 1, 1.0),
        ("loans", 8, 2, 0.5),
        ("penguins", 7, 1, 1.0),
    ):
        table = treelab.load_dataset(name)[::step][:50]
        X, y = table.drop(table.response), table[table.response]
        for weights in (None, np.arange(len(y)) % 3, np.sqrt(np.arange(len(y)) % 7)):
            member = treelab.DecisionTreeClassifier(max_depth=depth, min_samples_leaf=2)
            model = treelab.AdaBoostClassifier(member, n_estimators=5, learning_rate=rate)
            check(model.fit(X, y, weights), model.prepare(X, y, weights))


def check(model, training):
    X, y = reference_data(replace(training, weights=None), training.counts)
    rows = np.arange(len(training.y)).repeat(training.counts.astype(np.intp))
    weights = np.ones(len(rows)) if training.weights is None else training.weights[rows]
    rules = reference_rules(model.estimator, training.schema, len(rows), weight=1.0)
    learn = partial(grow, rules=rules)
    rounds = list(islice(adaboost(X, y, weights, model.learning_rate, learn), 5))
    ours = model.row_weights(training), model.stages(training.X)
    for number, (theirs, shares, stage) in enumerate(zip(rounds, *ours, strict=True)):
        assert np.allclose(shares, np.bincount(rows, theirs.weights, len(shares)))
        assert np.isclose(model.estimator_errors_[number], theirs.error)
        assert np.isclose(model.estimator_weights_[number], theirs.say)
        expected = predict_adaboost(rounds[: number + 1], training.X)
        assert (model.decide(stage[0]) == model.classes_[expected]).all()


def test_a_round_worked_by_hand():
    X, y = [[1], [2], [3], [4], [5]], list("aabba")
    model = treelab.AdaBoostClassifier(n_estimators=2).fit(X, y)
    assert np.allclose([model.estimator_errors_[0], model.estimator_weights_[0]], [0.2, np.log(4)])
    assert np.allclose(list(model.staged_sample_weights(X, y))[1], [1 / 8] * 4 + [1 / 2])


def test_it_ends_at_a_perfect_tree_or_at_one_that_only_guesses():
    perfect = treelab.AdaBoostClassifier(n_estimators=3).fit([[0], [1]], ["a", "b"])
    assert perfect.estimator_weights_.tolist() == [1, 0, 0]
    assert perfect.estimator_errors_.tolist() == [0, 1, 1]
    for n_rows in range(3, 12):  # rounding must not give a second round a say
        y = np.arange(n_rows) > 0
        assert len(treelab.AdaBoostClassifier().fit(np.ones((n_rows, 1)), y).estimators_) == 1
    alone = treelab.AdaBoostClassifier().fit([[0], [1]], ["a", "a"])
    assert alone.predict_proba([[5]]).tolist() == [[1]]


def test_no_learning_rate_overflows():
    table = treelab.load_dataset("loans", n_rows=60)
    X, y = table.drop("Outcome"), table["Outcome"]
    with np.errstate(over="raise", invalid="raise"):
        model = treelab.AdaBoostClassifier(n_estimators=12, learning_rate=100).fit(X, y)
        assert np.allclose(model.predict_proba(X).sum(axis=1), 1)
