"""The histograms under a tree's splits."""

import numpy as np
import pytest

from support.labs import screen_of
from treelab import DecisionTreeClassifier, DecisionTreeRegressor
from treelab.engine.predict import rows_through
from treelab.jobs import finish
from treelab.labs.kit import distributions
from treelab.labs.kit.distributions import BINS, distributions_of


def grown(model, X, y, copies=None):
    training = model.prepare(X, y, copies)
    finish(model.learn(training))
    return model.nodes_, training


def test_whole_numbers_get_a_bin_each_with_the_cut_between_two():
    tree, training = grown(DecisionTreeClassifier(), {"x": [1, 1, 2, 4, 5, 5]}, list("aaabbb"))
    found = distributions_of(tree, training, None)
    counts, cut = found.counts.reshape(BINS, 2), found.cut[0]
    assert (found.low[0], found.high[0]) == (1, 5)
    assert counts[cut - 2 : cut + 3].tolist() == [[2, 0], [1, 0], [0, 0], [0, 1], [0, 2]]


@pytest.mark.parametrize("seed", range(12))
def test_each_side_of_the_cut_holds_the_classes_of_that_child(seed):
    rng, n = np.random.default_rng(seed), 80
    X = {
        "real": np.where(rng.random(n) < 0.2, np.nan, rng.normal(size=n)),
        "whole": rng.integers(0, 60, n),
        "flag": np.where(rng.random(n) < 0.5, np.nan, 1),
        "level": rng.choice(np.array([*"abcdef", None], object), n),
    }
    copies = np.bincount(rng.integers(0, n, n), minlength=n)
    tree, training = grown(DecisionTreeClassifier(), X, rng.choice(list("pqr"), n), copies)
    found = distributions_of(tree, training, copies)
    assert sorted(found.node) == tree.is_split.nonzero()[0].tolist()
    histograms = found.counts.reshape(-1, BINS, 3)
    for node, cut, counts in zip(found.node, found.cut, histograms, strict=True):
        for child, side in ((tree.left[node], counts[:cut]), (tree.right[node], counts[cut:])):
            rows = rows_through(tree, training.X, child)
            by_hand = np.bincount(training.y[rows], copies[rows], 3)
            assert side.sum(axis=0).tolist() == by_hand.tolist()
        rows = rows_through(tree, training.X, node)
        blank = np.isnan(training.X[rows, tree.column[node]])
        assert counts[[0, -1]].sum() == copies[rows][blank].sum()
    assert distributions_of(tree, training, None) is None  # these are not the tree's rows


def test_a_large_tree_has_histograms_for_its_largest_splits_only(monkeypatch):
    monkeypatch.setattr(distributions, "MAX_VISITS", 100)
    tree, training = grown(DecisionTreeRegressor(), {"x": np.arange(64)}, np.arange(64))
    found = distributions_of(tree, training, None)
    assert tree.weight[found.node].tolist() == [64, 32, 32]
    assert found.counts.reshape(3, BINS).sum(axis=1).tolist() == [64, 32, 32]


def test_the_trees_of_resamples_have_histograms_too():
    trees = [
        screen_of("prune", resample=2).result.tree,
        screen_of("forest", look="tree", tree=3).result.opened.tree,
        *screen_of("stability", resamples=10).result.gallery,
    ]
    assert all(tree.distributions for tree in trees)


def test_a_stump_s_leaves_have_the_mix_of_their_classes():
    result = screen_of("split", data="loans").result
    x, y, cuts = result.scene.points.x, result.scene.points.value, result.cuts
    for leaves, side in ((cuts.left, np.less), (cuts.right, np.greater_equal)):
        by_hand = [np.mean(y[side(x, threshold)] == 1) for threshold in cuts.threshold]
        assert leaves.mix.reshape(-1, 2)[:, 1] == pytest.approx(by_hand)
