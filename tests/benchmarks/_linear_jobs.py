"""The linear models on large tables. This file runs as it is natively and in the browser."""

import time

import numpy as np

import treelab
from treelab import chance


def normal(name, n_rows, n_columns):
    return chance.normal(chance.key(0, name), n_rows * n_columns)[0].reshape(n_rows, n_columns)


def numbers(n_rows, n_columns, n_scores):
    """Return predictors that are correlated as pixels are, and scores that follow from them."""
    factors = normal("factors", n_rows, 30)
    X = factors @ normal("loadings", 30, n_columns) + 3 * normal("noise", n_rows, n_columns)
    return X, factors @ normal("effects", 30, n_scores) + normal("luck", n_rows, n_scores)


def categories(n_rows, n_scores):
    """Return six numbers and eight categories, of 2 to 100 levels, many of them rare."""
    X, scores = numbers(n_rows, 14, n_scores)
    columns = {f"x{number}": X[:, number] for number in range(6)}
    for x, n_levels in zip(X.T[6:], (2, 5, 7, 9, 16, 42, 60, 100), strict=True):
        codes = np.digitize(x / x.std(), np.linspace(-3.5, 3.5, n_levels + 1)[1:-1])
        columns[f"of {n_levels}"] = np.array([f"level {code}" for code in codes], object)
    return treelab.Table(columns), scores


# name: the table, and a score for each class or a single one to regress
JOBS = {
    "logistic, 1,000 × 784, 10 classes": lambda: numbers(1000, 784, 10),
    "logistic, 1,000 × 784, 100 classes": lambda: numbers(1000, 784, 100),
    "logistic, 30,000 rows, 241 dummies, 2 classes": lambda: categories(30_000, 2),
    "logistic, 30,000 rows, 241 dummies, 5 classes": lambda: categories(30_000, 5),
    "linear, 1,000 × 784": lambda: numbers(1000, 784, 1),
    "linear, 30,000 rows, 241 dummies": lambda: categories(30_000, 1),
    "linear, 200,000 × 15": lambda: numbers(200_000, 15, 1),
}


def prepared(job):
    """Return a job's unfitted model, X and y."""
    X, scores = JOBS[job]()
    if scores.shape[1] == 1:
        return treelab.LinearRegression(), X, scores[:, 0]
    return treelab.LogisticRegression(), X, scores.argmax(axis=1)


def measure(job):
    """Return the ms that learning takes, the most between two yields, and the first outputs."""
    model, X, y = prepared(job)
    training = model.prepare(X, y)
    times = [time.perf_counter(), *(time.perf_counter() for _ in model.learn(training))]
    gaps = 1000 * np.diff([*times, time.perf_counter()])
    return [float(gaps.sum()), float(gaps.max()), model.outputs(training.X[:20]).tolist()]
