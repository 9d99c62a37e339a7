"""Claims about what averaging removes, tried by bagging one fresh data set after another."""

from typing import Any

import numpy as np

from treelab import Job, RandomForestRegressor, finish, load_dataset

Experiment = Job[tuple[bool, dict[str, float], Any]]
"""It yields its progress. It returns whether the claim holds, its numbers, and what to draw."""

N_SETS = 20
N_TREES = 50
N_SPARE = 20  # the floor is estimated from other trees, or the formula would fit by algebra alone
SIZES = np.array([1, 2, 3, 5, 10, 20, 30, N_TREES])


def bag_fresh_data(seed: int) -> Job[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Return (sets, sizes, points) averages, (sets, trees, points) spare trees, and the truth."""
    points = load_dataset("friedman", n_rows=200, seed=seed, sample=1, noise=0)
    forest, stages = RandomForestRegressor(n_estimators=N_TREES + N_SPARE, max_features=None), []
    for number in range(N_SETS):
        table = load_dataset("friedman", n_rows=200, seed=seed, sample=2 + number)
        forest.set_params(random_state=1000 * seed + number)
        for share in forest.fit_slices(table.drop("y"), table["y"]):
            yield (number + share) / N_SETS
        stages.append(list(forest.staged_predict(points.drop("y"))))
    averages: np.ndarray = np.array(stages)
    totals = averages * np.arange(1, N_TREES + N_SPARE + 1)[:, None]
    return averages[:, SIZES - 1], np.diff(totals, axis=1)[:, -N_SPARE:], points["y"]


def variance_of(predictions: np.ndarray) -> np.ndarray:
    """Return the variance from one data set to another, averaged over the points."""
    return predictions.var(axis=0, ddof=1).mean(axis=-1)


def parts_of_variance(trees: np.ndarray) -> tuple[float, float]:
    """Return the variance that the trees of one data set share, ρσ², and the rest, (1 − ρ)σ²."""
    own = trees.var(axis=1, ddof=1).mean()
    return variance_of(trees.mean(axis=1)) - own / N_SPARE, own


def average_away_bias(seed: int) -> Experiment:
    """Has the average under half the bias² of one of its trees?"""
    averages, _, truth = yield from bag_fresh_data(seed)
    variance = variance_of(averages)
    bias2 = np.mean((averages - truth) ** 2, axis=(0, 2)) - variance
    numbers = {
        "Bias² of one tree": bias2[0],
        "Bias² of the average": bias2[-1],
        "Variance of one tree": variance[0],
        "Variance of the average": variance[-1],
    }
    curves = {"Variance": (SIZES, variance), "Bias²": (SIZES, bias2)}
    return bias2[-1] < bias2[0] / 2, numbers, curves


def find_the_floor(seed: int) -> Experiment:
    """Is the variance that the trees share more than two standard errors above zero?"""
    averages, spare, _ = yield from bag_fresh_data(seed)
    variance, (floor, own) = variance_of(averages), parts_of_variance(spare)
    # The jackknife: see how far the floor moves when each data set is left out in turn.
    floors = [parts_of_variance(np.delete(spare, number, axis=0))[0] for number in range(N_SETS)]
    se = np.sqrt((N_SETS - 1) * np.var(floors))
    numbers = {
        f"Variance of {N_TREES} trees": variance[-1],
        "The floor ρσ²": floor,
        "Its standard error": se,
    }
    sizes = np.geomspace(1, N_TREES, 50).round(6)
    curves = {"Formula": (sizes, floor + own / sizes), "Measured": (SIZES, variance)}
    return floor > 2 * se, numbers, curves


# The settings on screen.
experiment = average_away_bias
cases: dict[str, Any] = {"Bagging on Friedman": {"seed": 1}}

if __name__ == "__main__":
    for name, arguments in cases.items():
        holds, numbers, _ = finish(experiment(**arguments))
        for label, value in {**numbers, "the claim holds": holds}.items():
            print(f"{name}, {label}:", value)
