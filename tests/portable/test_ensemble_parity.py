"""Forests and boosting against the reference, on the same bags and the same predictor draws."""

from itertools import count, islice

import numpy as np

import treelab
from treelab.engine.boost import round_keys, subsample
from treelab.engine.draws import Draws, draw_columns, precedence
from treelab.models.parity import first_difference, reference_data, reference_rules, reference_tree
from treelab.reference import boosting, forest
from treelab.reference.tree import predict

CASES = [("friedman", 40), ("carseats", 60), ("loans", 70), ("penguins", 5)]


def sample(name, size):
    table = treelab.load_dataset(name)
    table = table[np.append(np.arange(0, len(table), 7), 3)] if name == "penguins" else table[:size]
    return table.drop(table.response), table[table.response]


def engine_order(tree_key, rows, depth, n_drawn, n_columns):
    key = Draws(tree_key, n_drawn).node_keys(np.array([0]), rows[:1], depth)
    drawn = draw_columns(key, n_drawn, n_columns)[:, 0].tolist()
    turn = precedence(key, np.arange(n_columns))
    return sorted(range(n_columns), key=lambda column: (column not in drawn, turn[column]))


def test_forests_and_bagging_grow_the_reference_trees():
    for seed, (name, size) in enumerate(CASES):
        X, y = sample(name, size)
        kind = (
            treelab.RandomForestClassifier if y.dtype == object else treelab.RandomForestRegressor
        )
        for m in (1, 3, None):
            model = kind(n_estimators=4, max_features=m, oob_score=True, random_state=seed)
            check_forest(model.fit(X, y), model.prepare(X, y))


def check_forest(model, training):
    X, y = reference_data(training, np.ones(len(training.y), int))
    bags, m = model.estimators_samples_, model.max_features_

    def shuffle(tree, rows, depth):
        return engine_order(model.draw_keys(np.array([tree])), rows, depth, m, X.shape[1])

    rules = reference_rules(model, training.schema, len(y))
    trees = forest.random_forest(X, y, rules, bags, m, shuffle)
    for ours, theirs in zip(model.estimators_, trees, strict=True):
        assert first_difference(ours.nodes_, theirs, training.schema) is None
    assert np.allclose(model.outputs(X).squeeze(), forest.predict_forest(trees, X))
    ours = model.oob_prediction_ if y.ndim == 1 else model.oob_decision_function_
    assert np.allclose(ours, forest.out_of_bag(trees, bags, X), equal_nan=True)
    if training.classes is not None:
        votes = model.set_params(voting="hard").outputs(X)
        assert np.allclose(votes, forest.majority_vote(trees, X))


def test_bagging_one_predictor_needs_no_draws():
    table = treelab.load_dataset("curve", n_rows=40)
    model = treelab.RandomForestRegressor(n_estimators=5).fit(table.drop("y"), table["y"])
    X, rules = table["x"][:, None], reference_rules(model, model.schema_, 40)
    trees = forest.bagging(X, table["y"], rules, model.estimators_samples_)
    assert np.allclose(model.predict(X + 0.01), forest.predict_forest(trees, X + 0.01))


def test_boosting_makes_the_reference_scores():
    for name, size in CASES:
        X, y = sample(name, size)
        is_classes = y.dtype == object
        kind = (
            treelab.GradientBoostingClassifier if is_classes else treelab.GradientBoostingRegressor
        )
        for size_of_tree in ({"max_depth": 2}, {"max_depth": None, "max_leaf_nodes": 4}):
            model = kind(n_estimators=5, learning_rate=0.3, **size_of_tree)
            check_boosting(model.fit(X, y), model.prepare(X, y))


def learner(model, training):
    per_round, n_columns = len(model.init_score_), training.X.shape[1]
    keys = round_keys(0, "predictors", np.arange(model.n_estimators), per_round).reshape(-1, 1)
    numbers = count()

    def learn(X, residuals, members=None):
        key = keys[next(numbers)]
        members = np.arange(len(X)) if members is None else members

        def draw(rows, depth):
            return engine_order(key, members[rows], depth, n_columns, n_columns)

        return reference_tree(model, training.schema, X[members], residuals[members], draw)

    return learn


def check_boosting(model, training):
    X, y = reference_data(training, np.ones(len(training.y), int))
    boost = boosting.boost if y.ndim == 1 else boosting.boost_classes
    if y.shape[1:] == (2,):
        boost, y = boosting.boost_two_classes, y[:, 1]
    theirs = np.array(list(islice(boost(X, y, 0.3, learner(model, training)), 5)))
    ours = np.concatenate(list(model.staged_scores(X))).swapaxes(1, 2)
    assert np.allclose(ours.squeeze(), theirs, 0, 1e-9)


def test_subsampled_boosting_learns_from_the_drawn_rows_and_moves_them_all():
    X, y = sample("friedman", 50)
    model = treelab.GradientBoostingRegressor(n_estimators=6, subsample=0.5, max_depth=2).fit(X, y)
    training = model.prepare(X, y)
    learn, fit = learner(model, training), np.full(50, y.mean())
    for key in round_keys(0, "subsample", np.arange(6), 1):
        rows = subsample(np.ones((1, 50), bool), 0.5, key)[0].nonzero()[0]
        assert len(rows) == 25
        fit += 0.1 * predict(learn(training.X, y - fit, rows), training.X)
    assert np.allclose(model.predict(X), fit)
