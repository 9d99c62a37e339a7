"""Boosting's timed jobs. This file runs as it is natively and in the browser, for either library."""

import time

import numpy as np

import treelab
from treelab import chance


def noise(name, n_rows, n_columns, sample):
    return chance.normal(chance.key(sample, name), n_rows * n_columns)[0].reshape(n_rows, n_columns)


def friedman(n_rows, sample, n_columns=10):
    table = treelab.load_dataset("friedman", n_rows=n_rows, sample=sample, seed=7)
    columns = [table[name] for name in table.columns if name != table.response]
    return np.column_stack([*columns, noise("more", n_rows, n_columns - 10, sample)]), table[
        table.response
    ]


def data(kind, n_rows, sample=0):
    if kind == "rounded":
        X = noise("X", n_rows, 8, sample).round(2)
        return X, (X[:, 0] + X[:, 1] ** 2 + noise("y", n_rows, 1, sample)[:, 0]).round(2)
    X, y = friedman(n_rows, sample, 14 if "large" in kind else 10)
    if kind == "ties":
        return X.round(1), y.round()
    if "categories" in kind:  # eight categories of 3 to 40 levels, and blanks in a number
        for column, n_levels in zip(
            (0, 3, 5, 6, 7, 8, 9, 4), (40, 16, 14, 9, 7, 6, 5, 3), strict=True
        ):
            X[:, column] = (X[:, column] * n_levels).astype(int) * 7 % (n_levels + 1)
        X[::10, 1] = np.nan
    return X, y > 14 if "classes" in kind else y


EXACT = "GradientBoosting", {"n_estimators": 1000, "max_depth": 2}
LEAVES = "HistGradientBoosting", {"early_stopping": False}
DEPTH_3 = "HistGradientBoosting", {"early_stopping": False, "max_depth": 3}
CATEGORIES = LEAVES[0], LEAVES[1] | {"categorical_features": [0, 3, 4, 5, 6, 7, 8, 9]}

# name: (model, kind of data, rows, the floor for browser ÷ scikit-learn)
JOBS = {
    "1,000 trees of depth 2, 300 × 10": (EXACT, "friedman", 300, 0.5),
    "the same, rounded to one decimal": (EXACT, "ties", 300, 0.5),
    "the same, 420 × 8 rounded to two decimals": (EXACT, "rounded", 420, 0.5),
    "the same, two classes": (EXACT, "classes", 300, 0.5),
    "histograms, depth 3, 30,000 × 14": (DEPTH_3, "large", 30_000, 3.0),
    "histograms, 31 leaves": (LEAVES, "large", 30_000, 3.0),
    "histograms, 31 leaves, stopping early as by default": ((LEAVES[0], {}), "large", 30_000, None),
    "histograms, depth 3, two classes": (DEPTH_3, "large classes", 30_000, None),
    "histograms, 31 leaves, two classes": (LEAVES, "large classes", 30_000, None),
    "histograms, categories and blanks, two classes": (
        CATEGORIES,
        "large categories classes",
        30_000,
        None,
    ),
}


def prepared(job, library=treelab, n_rows=None):
    """Return a job's unfitted model, X and y."""
    (family, settings), kind, usual, _ = JOBS[job]
    X, y = data(kind, n_rows or usual)
    suffix = "Classifier" if y.dtype == bool else "Regressor"
    return getattr(library, family + suffix)(**settings, random_state=0), X, y


def measure(job, library=treelab, n_rows=None):
    """Return the ms that a fit takes, and its score on 5,000 fresh rows."""
    model, X, y = prepared(job, library, n_rows)
    start = time.perf_counter()
    model.fit(X, y)
    return [1000 * (time.perf_counter() - start), model.score(*data(JOBS[job][1], 5000, 1))]


def longest_wait(job):
    """Return the most ms between two yields of `learn`."""
    model, X, y = prepared(job)
    training = model.prepare(X, y)
    times = [time.perf_counter(), *(time.perf_counter() for _ in model.learn(training))]
    return 1000 * float(np.diff([*times, time.perf_counter()]).max())
