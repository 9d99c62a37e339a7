"""The timed explanations and predictions. This file runs after `_jobs.py`, natively or in the page."""

import time

import numpy as np

import treelab

FOREST, BOOSTING = "RandomForest", "GradientBoosting"

# name: (family, settings, kind of data, training rows)
MODELS = {
    "forest of 100, 400 rows": (FOREST, {"max_features": 3}, "friedman", 400),
    "forest of 100, 400 rows, categories": (FOREST, {"max_features": 2}, "categories", 400),
    "forest of 100, 400 rows, five classes": (FOREST, {"max_features": 3}, "five classes", 400),
    "forest of 20, 5,000 rows": (FOREST, {"n_estimators": 20, "max_features": 3}, "friedman", 5000),
    "100 boosted trees of depth 3": (BOOSTING, {}, "friedman", 400),
    "100 boosted trees of depth 6": (BOOSTING, {"max_depth": 6}, "friedman", 1000),
    "forest of 10, 30,000 rows": (
        FOREST,
        {"n_estimators": 10, "max_features": 3},
        "friedman",
        30_000,
    ),
    "heart: forest of 100": (FOREST, {"max_features": 3}, "heart", None),
    "white wines: forest of 20": (
        FOREST,
        {"n_estimators": 20, "max_features": 3},
        "white wines",
        None,
    ),
    "adult: forest of 10": (FOREST, {"n_estimators": 10, "max_features": 3}, "adult", None),
    "bike hire: 100 boosted trees": (BOOSTING, {}, "bike hire", None),
}


def fitted(name, data, library=treelab, coded=lambda *tables: tables):
    """Return a model, its training data, and rows to predict: fresh ones, or a real table's own."""
    family, settings, kind, n = MODELS[name]
    (X, y), (X_new, y_new) = data(kind, n), data(kind, max(5000, (n or 0) // 3), 1)
    suffix = "Regressor" if y.dtype.kind == "f" else "Classifier"
    model = getattr(library, family + suffix)(**settings, random_state=0)
    X, X_new = coded(X, X_new)
    return model.fit(X, y), (X, y), (X_new, y_new) if n else (X, y)


def longest_wait(job):
    """Return the most ms that a job takes between two yields."""
    return 1000 * float(np.diff([time.perf_counter(), *(time.perf_counter() for _ in job)]).max())


def measure(name, data, best_time):
    """Return each job's ms for one model."""
    model, (X, y), (X_new, y_new) = fitted(name, data)
    times = {
        "one row": best_time(lambda: treelab.shap_values(model, X_new[:1]), 3),
        "50 rows": best_time(lambda: treelab.shap_values(model, X_new[:50]), 1),
        "wait": longest_wait(treelab.shap_slices(model, X_new[:10])),
        "predict": best_time(lambda: model.predict(X_new), 5),
    }
    if MODELS[name][0] == FOREST:
        held_out = X_new[: len(y) // 3], y_new[: len(y) // 3]
        times["fit"] = best_time(lambda: model.fit(X, y), 2)
        times["out of bag"] = best_time(
            lambda: treelab.permutation_importance(model, X, y, oob=True), 2
        )
        times["held out"] = best_time(lambda: treelab.permutation_importance(model, *held_out), 2)
    return times
