"""The timed jobs. This file runs as it is natively and in the browser, for either library."""

import time

import numpy as np

import treelab
import treelab.chance

REAL = {}
"""Real tables by name, as (columns, response) in plain lists. Whoever runs the jobs fills it."""


def data(kind, n, sample=0):
    """Return X and y: a training sample, or with `sample=1` rows that it lacks."""
    if kind in REAL:
        columns, y = REAL[kind]
        rows = ((np.arange(len(y)) % 10 == 0) == sample).nonzero()[0]
        return treelab.Table(columns)[rows], np.array(y, type(y[0]))[rows]
    if kind == "rounded":
        keys = treelab.chance.branch(treelab.chance.key(7, "bench", sample), np.arange(9))
        *X, noise = treelab.chance.normal(keys, n).round(2)
        return np.column_stack(X), (X[0] + X[1] * X[2] + abs(X[3]) + noise / 2).round(2)
    name = {"categories": "loans", "wide": "wide"}.get(kind, "friedman")
    table = treelab.load_dataset(name, n_rows=n, sample=sample, seed=7)
    X, y = table.drop(table.response), table[table.response]
    if kind == "categories":
        return X, y
    X = np.column_stack([X[name] for name in X.columns])
    if kind == "ties":
        return X.round(1), y.round()
    edges = {"classes": [14], "five classes": [10, 13, 16, 19]}.get(kind)
    return X, np.digitize(y, edges) if edges else y


def forest(trees, m):
    return "RandomForest", {"n_estimators": trees, "max_features": m}


BOOSTING = "GradientBoosting", {"n_estimators": 1000, "max_depth": 2}

# name: (model, kind of data, rows, what is timed, the floor for browser ÷ scikit-learn)
JOBS = {
    "bagging, 300 trees, 300 rows": (forest(300, None), "friedman", 300, "fit", 0.5),
    "forest, m = 3, 300 trees, 300 rows": (forest(300, 3), "friedman", 300, "fit", 0.55),
    "rounded: bagging, 300 trees, 420 rows": (forest(300, None), "rounded", 420, "fit", 0.7),
    "rounded: forest, m = 2": (forest(300, 2), "rounded", 420, "fit", 0.8),
    "forest, 30 trees, 5,000 rows": (forest(30, 3), "friedman", 5000, "fit", 1.0),
    "forest, 30 trees, 5,000 rows, classes": (forest(30, 3), "classes", 5000, "fit", 1.0),
    "pruning path with 10-fold CV, 300 rows": (("DecisionTree", {}), "friedman", 300, "path", 0.01),
    "boosting, 1,000 trees of depth 2, 300 rows": (BOOSTING, "friedman", 300, "fit", 0.5),
    "predicting 5,000 rows with 300 trees": (forest(300, 3), "friedman", 300, "predict", 1.2),
    "predicting 5,000 rows with 1,000 boosted trees": (BOOSTING, "friedman", 300, "predict", 1.8),
    "many ties: forest, 300 trees, 300 rows": (forest(300, 3), "ties", 300, "fit", None),
    "five classes: forest, 300 trees, 300 rows": (forest(300, 3), "five classes", 300, "fit", None),
    "categories: forest, 300 trees, 400 rows": (forest(300, 2), "categories", 400, "fit", None),
    "1,000 predictors: forest, m = 31, 80 rows": (forest(300, 31), "wide", 80, "fit", None),
    "heart: forest, 300 trees": (forest(300, 3), "heart", None, "fit", None),
    "white wines: forest, 30 trees": (forest(30, 3), "white wines", None, "fit", None),
    "bike hire: forest, 30 trees": (forest(30, 4), "bike hire", None, "fit", None),
    "adult: forest, 30 trees": (forest(30, 3), "adult", None, "fit", None),
}


def best_time(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def measure(job, library=treelab, coded=lambda *tables: tables, prune=None, repeats=5):
    """Return a job's best time in ms, and the model's score on fresh rows."""
    (family, settings), kind, n, timed, _ = JOBS[job]
    (X, y), (X_test, y_test) = data(kind, n), data(kind, 1000 if kind == "wide" else 5000, 1)
    X, X_test = coded(X, X_test)
    suffix = "Regressor" if y.dtype.kind == "f" else "Classifier"
    fitted = [getattr(library, family + suffix)(**settings, random_state=0).fit(X, y)]
    prune = prune or (lambda *given: treelab.cross_validate_pruning(*given).best_estimator)
    work = {
        "fit": lambda: fitted[0].fit(X, y),
        "predict": lambda: fitted[0].predict(X_test),
        "path": lambda: fitted.append(prune(fitted[0], X, y)),
    }[timed]
    return best_time(work, repeats), fitted[-1].score(X_test, y_test)
