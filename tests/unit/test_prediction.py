"""Walking and bitmaps find the leaves that asking one split at a time does."""

import tracemalloc

import numpy as np
import pytest

from support.tables import xy
from treelab import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestRegressor,
    Table,
    load_dataset,
)
from treelab.engine import bitmaps, leaf_labels, leaf_values
from treelab.engine.predict import find_leaves
from treelab.labs.kit.stages import Follower, n_grown


def table(rng, n, n_levels, blanks):
    numbers = np.where(rng.random((3, n)) < blanks, np.nan, rng.normal(size=(3, n)))
    columns = {"smooth": numbers[0] * 1e20, "tied": numbers[1].round(), "fine": numbers[2].round(2)}
    for name, count in (("few", 3), ("many", n_levels)) if n_levels else ():
        labels = np.char.mod("level %d", rng.integers(0, count, n)).astype(object)
        columns[name] = np.where(rng.random(n) < blanks, None, labels)
    return Table(columns)


def leaves_by_hand(trees, X):
    leaves = np.empty((len(trees), len(X)), int)
    for number, root in enumerate(trees.roots):
        waiting = [(root, np.arange(len(X)))]
        for node, rows in waiting:
            leaves[number, rows] = node
            if trees.column[node] >= 0:
                left = trees.sends_left(node, X[rows, trees.column[node]])
                waiting += [(trees.left[node], rows[left]), (trees.right[node], rows[~left])]
    return leaves


def take_bitmaps(monkeypatch):
    monkeypatch.setattr(leaf_values, "_labels_if_quicker", lambda t, _: leaf_labels.LeafLabels(t))


@pytest.mark.parametrize("seed", range(14))
def test_every_way_finds_the_same_leaves(seed, monkeypatch):
    rng, n_levels = np.random.default_rng(seed), [0, 20, 150][seed % 3]
    n_leaves = [2, 3, 4, 5, 8, 9, 16, 17, 64, 255, 256, 257, 300, 4][seed]
    forest = RandomForestRegressor(5, max_leaf_nodes=n_leaves, max_features=2)
    forest.fit(table(rng, 600, n_levels, 0.1 * (seed % 2)), rng.normal(size=600))
    X = forest.encode(table(rng, 2100 + seed, n_levels * 2, 0.1 * (seed % 4 > 0)))
    (trees,) = forest.batches_
    exact = (trees.is_split & np.isfinite(trees.threshold)).nonzero()[0]
    X[np.arange(len(exact)), trees.column[exact]] = trees.threshold[exact]
    expected = leaves_by_hand(trees, X)
    np.testing.assert_array_equal(find_leaves(trees, X), expected)

    take_bitmaps(monkeypatch)
    monkeypatch.setattr(bitmaps, "MAX_WORDS", [128, 7][seed % 2])
    monkeypatch.setattr(leaf_labels, "MAX_LABELS", 2 * len(X))
    values = rng.normal(size=(len(trees.column), 1 + seed % 3))
    found = np.concatenate(list(leaf_values.leaf_values(X, [trees], lambda _: values)))
    np.testing.assert_array_equal(found, values[expected])


@pytest.mark.parametrize("name", ["penguins", "loans"])
def test_a_rows_prediction_does_not_depend_on_the_other_rows(name, monkeypatch):
    X, y = xy(name)
    model = GradientBoostingClassifier(n_estimators=45, max_depth=2).fit(X, y)
    assert len(model.batches_) > 1
    many = model.predict_proba(X[np.arange(5000) % len(y)])
    np.testing.assert_array_equal(many[:3], model.predict_proba(X[:3]))
    monkeypatch.setattr(leaf_values, "MAX_NODES_JOINED", 0)
    take_bitmaps(monkeypatch)
    np.testing.assert_array_equal(many[:3], model.predict_proba(X[:3]))


def test_trees_of_one_leaf_need_no_index(monkeypatch):
    take_bitmaps(monkeypatch)
    forest = RandomForestRegressor(3).fit([[1], [2]], [7.0, 7.0])
    assert (forest.predict(np.zeros((3000, 1))) == 7).all()


def test_one_large_tree_among_small_ones_takes_little_memory():
    X, y = xy("friedman", n_rows=2000)
    model = GradientBoostingRegressor(n_estimators=200, max_depth=None, learning_rate=1)
    model.set_params(min_impurity_decrease=1e-9).fit(X, y)
    tracemalloc.start()
    predictions = model.predict(X)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    np.testing.assert_allclose(predictions, y, atol=0.01)
    assert most < 20e6


def test_the_size_of_an_index_is_known_before_it_is_made():
    rng = np.random.default_rng(0)
    towns = np.arange(4000) % 1000
    X, y = {"town": np.char.mod("t%d", towns), "x": rng.random(4000)}, towns % 2
    forest = RandomForestRegressor(60, max_depth=2, min_samples_split=1000)
    (trees,) = forest.fit(X, y + X["x"]).batches_
    index = bitmaps.BitmapIndex(trees, forest.encode(X))
    assert 500 < index._bitmaps.shape[1] < bitmaps.most_bitmaps(trees) < 1100


@pytest.mark.parametrize("kind", [RandomForestRegressor, GradientBoostingRegressor])
def test_stages_can_be_read_while_the_model_grows(kind):
    rows = load_dataset("friedman", n_rows=2000)
    model = kind(120, max_depth=3, random_state=1)
    training = model.prepare(rows.drop("y"), rows["y"])
    follower, blocks = Follower(model.stages, training.X), []
    for _ in model.learn(training):
        blocks += [block.copy() for _, block in follower.up_to(n_grown(model))]
    assert len(model.batches_) > 1
    np.testing.assert_array_equal(
        np.concatenate(blocks), np.concatenate([*model.stages(training.X)])
    )
