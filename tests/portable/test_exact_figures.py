"""Hand-worked figures. Like all of `portable/`, these run natively and again in the browser."""

import numpy as np

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, chance, load_dataset
from treelab.models.growing import CLASS_CRITERIA


def near(actual, expected, within):
    return np.shape(actual) == np.shape(expected) and np.allclose(actual, expected, 0, within)


def test_the_ten_points_split_in_the_middle():
    table = load_dataset("ten-points")
    X, y = table.drop("y"), table["y"]
    model = DecisionTreeRegressor(max_depth=1).fit(X, y)
    contest, tree = model.contest(X, y), model.nodes_
    scores = [72.9622, 58.8488, 45.0552, 24.6183, 0.6600, 26.3808, 47.2343, 59.1587, 73.7489]
    assert near(contest.impurity - contest.gain, scores, 5.1e-5)
    assert near(tree.value[:, 0], [5.11, 2.24, 7.98], 1e-12)
    assert near(tree.total_impurity, [83.029, 0.292, 0.368], 1e-12)
    assert (tree.low[0], tree.threshold[0], tree.high[0]) == (5, 5.5, 6)
    podium = contest.podium()
    assert near(podium.best.gain, 82.369, 1e-9)
    assert round(100 * podium.best.gain / contest.impurity, 1) == 99.2
    assert podium.runner_up.threshold == 4.5
    assert near(podium.margin, 24.6183 - 0.66, 1e-4)
    assert podium.rival is None


def test_only_the_error_rate_cannot_tell_two_splits_of_400_and_400_apart():
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1], [0, 0], [1, 0]])
    y, copies = [0, 0, 0, 0, 1, 1], [150, 150, 50, 50, 100, 300]
    figures = {"misclassification": [0.25, 0.25], "gini": [0.375, 0.333], "entropy": [0.811, 0.689]}
    for name, expected in figures.items():
        model = DecisionTreeClassifier(criterion=name, max_depth=1).fit(X, y, copies)
        contest = model.contest(X, y, sample_weight=copies)
        assert near((contest.impurity - contest.gain) / 800, expected, 5e-4)
        sides = np.array([[[300, 100], [200, 200]], [[100, 300], [400, 0]]], float)
        assert near(CLASS_CRITERIA[name].of_tallies(sides).sum(axis=1) / 800, expected, 5e-4)


def test_the_baseball_tree_is_the_textbook_one():
    table = load_dataset("hitters")
    X, y = table.drop("LogSalary"), table["LogSalary"]
    path = DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    assert path.n_leaves[::-1][:6].tolist() == [1, 2, 3, 5, 6, 7]
    alphas = [92.095258, 23.728528, 10.319831, 5.643266, 3.501308, 2.651067]
    assert near(263 * path.ccp_alphas[::-1][:6], alphas, 5.1e-7)
    assert DecisionTreeRegressor(ccp_alpha=path.ccp_alphas[-3]).fit(X, y).export_text() == (
        "Years < 4.5: predict 5.10679, n = 90\n"
        "Years >= 4.5\n"
        "|   Hits < 117.5: predict 5.99838, n = 90\n"
        "|   Hits >= 117.5: predict 6.739687, n = 83"
    )


def test_the_random_streams_that_links_rest_on_never_change():
    # The first outputs of SplitMix64 from state 0, as its authors' code gives them.
    first = chance.branch(np.zeros(1, np.uint64), np.arange(2)).tolist()
    assert first == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert chance.bootstrap(chance.key(1, "resample", 1), 8).tolist() == [[1, 0, 0, 1, 2, 2, 1, 1]]
    assert chance.shuffled(chance.key(1, "folds"), 8).tolist() == [[2, 7, 1, 5, 0, 6, 4, 3]]
    assert load_dataset("smooth", n_rows=3)["y"].tolist() == [-0.5142, 2.356311, -0.160329]
