"""Claims about forests and boosting."""

from functools import partial
from typing import Any

import numpy as np

from treelab import (
    DecisionTreeRegressor,
    GradientBoostingRegressor,
    Job,
    RandomForestRegressor,
    finish,
    load_dataset,
)

Experiment = Job[tuple[bool, dict[str, float], Any]]
"""It yields its progress. It returns whether the claim holds, its numbers, and what to draw."""

bagging = partial(RandomForestRegressor, n_estimators=200, max_features=None)
boosting = partial(GradientBoostingRegressor, max_depth=2, learning_rate=0.1)


def measure(data: str, seed: int, *models: Any, noise: float = 1) -> Job[list[list[float]]]:
    """Fit some ensembles, and return each one's test error after 1, 2, 3, … trees."""
    train = np.asarray(load_dataset(data, noise=noise, seed=seed))  # the response comes last
    test = np.asarray(load_dataset(data, noise=noise, seed=seed, n_rows=2000, sample=1))
    errors: list[list[float]] = [[] for _ in models]
    for number, model in enumerate(models):
        for share in model.set_params(random_state=seed).fit_slices(train[:, :-1], train[:, -1]):
            yield (number + share) / len(models)
        for predictions in model.staged_predict(test[:, :-1]):
            misses = predictions - test[:, -1]
            errors[number].append(misses @ misses / len(misses))
            yield (number + 1) / len(models)
    return errors


def by_trees(errors: dict[str, Any]) -> dict[str, Any]:
    """Return some errors as curves against the number of trees."""
    return {name: (np.arange(len(each)) + 1, each) for name, each in errors.items()}


def use_the_unused(seed: int) -> Experiment:
    """Is a forest on the predictors that a small tree ignores hardly better than a guess?"""
    table = load_dataset("correlated", seed=seed)
    X, y = table.drop("y"), table["y"]
    tree = DecisionTreeRegressor(max_depth=2).fit(X, y)
    unused = [name for column, name in enumerate(X.columns) if column not in tree.tree_.column]
    forest = RandomForestRegressor(n_estimators=100, oob_score=True, random_state=seed)
    yield from forest.fit_slices(X[unused], y)
    numbers = {
        "Predictors that a tree of depth 2 leaves unused": len(unused),
        "Guessing the mean": y.var(),
        "Forest on the unused": forest.oob_errors_[-1],
    }
    return forest.oob_errors_[-1] > 0.9 * y.var(), numbers, {}


def learn_fast(data: str, n_rounds: int, seed: int, noise: float = 1) -> Experiment:
    """Does boosting reach a lower test error with λ = 1 than with λ = 0.1?"""
    models = (boosting(n_estimators=n_rounds, learning_rate=rate) for rate in (1, 0.1))
    fast, slow = yield from measure(data, seed, *models, noise=noise)
    numbers = {"Lowest with λ = 1": min(fast), "Lowest with λ = 0.1": min(slow)}
    return min(fast) < min(slow), numbers, by_trees({"λ = 1": fast, "λ = 0.1": slow})


def keep_adding(ensemble: str, n_trees: int, seed: int) -> Experiment:
    """Does the test error end at least 10% above its lowest?"""
    model = bagging() if ensemble == "bagging" else boosting()
    (errors,) = yield from measure("curve", seed, model.set_params(n_estimators=n_trees))
    numbers = {"Lowest test error": min(errors), f"With {n_trees:,} trees": errors[-1]}
    return errors[-1] >= 1.1 * min(errors), numbers, by_trees({"Test": errors})


def race_bagging(data: str, seed: int) -> Experiment:
    """Is a forest's test error below bagging's?"""
    forest, bagged = yield from measure(data, seed, bagging(max_features=3), bagging())
    numbers = {"Forest, m = 3": forest[-1], "Bagging": bagged[-1]}
    return forest[-1] < bagged[-1], numbers, by_trees({"Forest": forest, "Bagging": bagged})


def trust_out_of_bag(seed: int) -> Experiment:
    """Is the out-of-bag error within 20% of the test error?"""
    model = bagging(oob_score=True)
    (test,) = yield from measure("friedman", seed, model)
    oob = model.oob_errors_
    numbers = {"Out-of-bag error": oob[-1], "Test error, on fresh rows": test[-1]}
    return abs(oob[-1] / test[-1] - 1) < 0.2, numbers, by_trees({"Out of bag": oob, "Test": test})


# The settings on screen.
experiment = use_the_unused
cases: dict[str, Any] = {"Correlated predictors": {"seed": 1}}

if __name__ == "__main__":
    for name, arguments in cases.items():
        holds, numbers, _ = finish(experiment(**arguments))
        for label, value in {**numbers, "the claim holds": holds}.items():
            print(f"{name}, {label}:", value)
