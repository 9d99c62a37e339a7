"""Claims about a tree that is pruned by cross-validation."""

from typing import Any

import numpy as np

from treelab import (
    DecisionTreeRegressor,
    Job,
    LinearRegression,
    cross_validate_pruning,
    finish,
    load_dataset,
)

Experiment = Job[tuple[bool, dict[str, float], Any]]
"""It yields its progress. It returns whether the claim holds, its numbers, and what to draw."""


def draw(data: str, seed: int, **options: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the predictors and the response of some simulated rows."""
    table = np.asarray(load_dataset(data, seed=seed, **options))
    return table[:, :-1], table[:, -1]


def prune_by_cv(data: str, seed: int, noise: float = 1) -> Experiment:
    """Is the test error at least 5% lower after pruning?"""
    X, y = draw(data, seed, noise=noise)
    curve = cross_validate_pruning(DecisionTreeRegressor(), X, y, cv=10, random_state=seed)
    yield 0.5
    errors = curve.error_on(*draw(data, seed, noise=noise, n_rows=2000, sample=1))
    full, pruned = errors[0], errors[curve.best_index]
    numbers = {
        "Leaves kept": curve.n_leaves[curve.best_index],
        "Test error, full tree": full,
        "Test error, pruned": pruned,
    }
    curves = {"CV": (curve.n_leaves, curve.cv_error), "Test": (curve.n_leaves, errors)}
    return pruned < 0.95 * full, numbers, curves


def race_a_line(data: str, seed: int, n_rows: int = 200, n_sets: int = 10) -> Experiment:
    """Over several training sets, is a pruned tree's mean test error below linear regression's?"""
    X_test, y_test = draw(data, seed, n_rows=2000, sample=1)
    _, truth = draw(data, seed, n_rows=2000, sample=1, noise=0)
    errors = []
    for sample in [0, *range(2, n_sets + 1)]:
        X, y = draw(data, seed, n_rows=n_rows, sample=sample)
        curve = cross_validate_pruning(DecisionTreeRegressor(), X, y, cv=5, random_state=seed)
        models = curve.best_estimator, LinearRegression().fit(X, y)
        errors.append([np.mean((model.predict(X_test) - y_test) ** 2) for model in models])
        yield len(errors) / n_sets
    tree, line = np.mean(errors, axis=0)
    noise = np.mean((truth - y_test) ** 2)
    return tree < line, {"Pruned tree": tree, "Linear regression": line, "Noise alone": noise}, {}


def go_beyond(seed: int) -> Experiment:
    """Does a tree rise by a tenth as much as the truth, from the last point to x = 13?"""
    X, y = draw("line", seed)
    curve = cross_validate_pruning(DecisionTreeRegressor(), X, y, cv=5, random_state=seed)
    tree, line = curve.best_estimator, LinearRegression().fit(X, y)
    truth = LinearRegression().fit(*draw("line", seed, noise=0))
    yield 0.5
    by_truth, by_line, by_tree = (
        np.diff(model.predict([[X.max()], [13]]))[0] for model in (truth, line, tree)
    )
    numbers = {
        "Rise beyond the data: the truth": by_truth,
        "The line": by_line,
        "The tree": by_tree,
    }
    x = np.linspace(X.min(), 13, 300)
    curves = {"Truth": (x, truth.predict(x[:, None])), "Tree": (x, tree.predict(x[:, None]))}
    return by_tree > by_truth / 10, numbers, {"Points": (X[:, 0], y), **curves}


# The settings on screen.
experiment = go_beyond
cases: dict[str, Any] = {"A line": {"seed": 1}}

if __name__ == "__main__":
    for name, arguments in cases.items():
        holds, numbers, _ = finish(experiment(**arguments))
        for label, value in {**numbers, "the claim holds": holds}.items():
            print(f"{name}, {label}:", value)
