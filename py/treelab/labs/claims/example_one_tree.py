"""Claims about one tree's splits, and the regions that they make."""

from typing import Any

import numpy as np

from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    HandCut,
    Job,
    finish,
    fit_with_cuts,
    load_dataset,
)

Experiment = Job[tuple[bool, dict[str, float], Any]]
"""It yields its progress. It returns whether the claim holds, its numbers, and what to draw."""


def read_a_leaf(data: str) -> Experiment:
    """Does every player who meets the last condition reach the right-hand leaf?"""
    table = load_dataset(data)
    X, y = table.drop("LogSalary"), table["LogSalary"]
    tree = yield from DecisionTreeRegressor(max_leaf_nodes=3).fit_slices(X, y)
    right = tree.tree_.right
    arrives = tree.apply(X[X["Hits"] >= 118]) == right[right[0]]
    numbers = {
        "Players with 118 hits or more": len(arrives),
        "Of those, in the right-hand leaf (outlined)": arrives.sum(),
    }
    return arrives.all(), numbers, tree


def look_for_curves(data: str, seed: int) -> Experiment:
    """On a fine grid, does any leaf fail to fill the rectangle around it?"""
    table = load_dataset(data, seed=seed)
    X, y = table.drop("class"), table["class"]
    tree = yield from DecisionTreeClassifier(max_leaf_nodes=16).fit_slices(X, y)
    across, up = np.meshgrid(np.linspace(-2, 2, 150), np.linspace(-2, 2, 150))
    leaves = tree.apply({"x1": across.ravel(), "x2": up.ravel()}).reshape(across.shape)
    regions = [leaves == leaf for leaf in set(leaves.flat)]
    n_odd = sum(each.sum() < each.any(axis=0).sum() * each.any(axis=1).sum() for each in regions)
    return n_odd > 0, {"Leaves": tree.get_n_leaves(), "Leaves that are not rectangles": n_odd}, tree


def leave_unsquared() -> Experiment:
    """Does the plain sum of the residuals differ from one cut to another?"""
    table = load_dataset("ten-points")
    x, y = table["x"], table["y"]
    cuts, squared, plain = (x[:-1] + x[1:]) / 2, [], []
    for cut in cuts:
        residuals = y - np.where(x < cut, y[x < cut].mean(), y[x >= cut].mean())
        squared.append(np.sum(residuals**2))
        plain.append(residuals.sum().round(9))
    yield 1.0
    numbers = {
        "Sum of squares, best cut": min(squared),
        "Sum of squares, worst cut": max(squared),
        "Plain sum, furthest from zero": np.abs(plain).max(),
    }
    curves = {"Squared": (cuts, squared), "Unsquared": (cuts, plain)}
    return max(plain) > min(plain), numbers, curves


def score_two_splits() -> Experiment:
    """Do the error rates of two splits tie, although only one makes a pure node?"""
    # (splits, nodes, classes)
    counts = np.array([[(300, 100), (100, 300)], [(200, 400), (200, 0)]])
    sizes = counts.sum(axis=2)
    shares = counts / sizes[..., None]
    error = np.average(1 - shares.max(axis=2), axis=1, weights=sizes)
    gini = np.average(1 - (shares**2).sum(axis=2), axis=1, weights=sizes)
    makes_pure = (shares == 1).any(axis=(1, 2))
    yield 1.0
    numbers = {
        "Error rate, mixed split": error[0],
        "Error rate, split with a pure node": error[1],
        "Gini, mixed split": gini[0],
        "Gini, split with a pure node": gini[1],
    }
    return np.isclose(error[0], error[1]) and makes_pure.sum() == 1, numbers, {}


def resample_the_root(data: str, seed: int, n_resamples: int = 200) -> Experiment:
    """Do two thirds of the resamples make nearly the same first cut?"""
    table = load_dataset(data, seed=seed)
    X, y = table.drop(table.columns[-1]), table[table.columns[-1]]
    stump = DecisionTreeRegressor(max_depth=1)
    original = stump.fit(X, y).tree_
    resamples = [table.resample(number, seed) for number in range(1, n_resamples + 1)]
    trees = [model.tree_ for model in (yield from stump.fit_resamples(X, y, resamples))]
    thresholds = [tree.threshold[0] for tree in trees if tree.column[0] == original.column[0]]
    name = X.columns[original.column[0]]
    n_near = np.sum(np.abs(np.array(thresholds) - original.threshold[0]) <= 0.02 * np.ptp(X[name]))
    numbers = {
        "The original threshold": original.threshold[0],
        "Resamples that cut the same predictor": len(thresholds),
        "Of those, near the original": n_near,
    }
    counts, edges = np.histogram(thresholds, 50, (X[name].min(), X[name].max()))
    return 3 * n_near >= 2 * n_resamples, numbers, {name: (edges, counts)}


def beat_greedy(seed: int) -> Experiment:
    """Does a tree with its first cut made by hand have under half of greedy's error?"""
    table = load_dataset("xor", seed=seed)
    X, y = table.drop("y"), table["y"]

    def rss(cuts: list[HandCut], n_leaves: int) -> float:
        tree = fit_with_cuts(DecisionTreeRegressor(), X, y, cuts, n_splits=n_leaves - 1)
        return np.sum((y - tree.predict(X)) ** 2)

    leaves = [1, 2, 3, 4]
    greedy = [rss([], n) for n in leaves]
    yield 0.5
    by_hand = [rss([HandCut("", "x1", 0.0)], n) for n in leaves]
    numbers = {"Greedy, at four leaves": greedy[-1], "First cut down the middle": by_hand[-1]}
    curves = {"Greedy": (leaves, greedy), "By hand": (leaves, by_hand)}
    return by_hand[-1] < greedy[-1] / 2, numbers, curves


# The settings on screen.
experiment = read_a_leaf
cases: dict[str, Any] = {"Baseball salaries": {"data": "hitters"}}

if __name__ == "__main__":
    for name, arguments in cases.items():
        holds, numbers, _ = finish(experiment(**arguments))
        for label, value in {**numbers, "the claim holds": holds}.items():
            print(f"{name}, {label}:", value)
