"""Boost with bins and with every cut, and end with the last tree that the bins gave."""

from time import perf_counter
from typing import Any

import numpy as np

from treelab import (
    DivergedError,
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    Table,
    load_dataset,
    mean_squared_error,
)

# The settings on screen.
table = load_dataset("curve", noise=1, seed=1, n_rows=200)
test = load_dataset("curve", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
model = HistGradientBoostingRegressor(max_depth=2, max_bins=8, min_samples_leaf=1)
exact = GradientBoostingRegressor(max_depth=2)
class_number = 0


def error(fitted: Any, X: Table, y: np.ndarray) -> float:
    """Return the mean squared error, or for classes the log loss."""
    if hasattr(fitted, "predict_proba"):
        return -np.mean(np.log(fitted.predict_proba(X)[y[:, None] == fitted.classes_]))
    return mean_squared_error(y, fitted.predict(X))


for name, each in {"": model, "exact ": exact}.items():
    began = perf_counter()
    try:
        each.fit(X, y)
    except DivergedError as divergence:  # the rounds before it are kept
        print("warning:", divergence)
    print(f"{name}seconds:", perf_counter() - began)
    print(f"{name}training error:", error(each, X, y))
    if X_test is not None:
        print(f"{name}test error:", error(each, X_test, y_test))
model.estimator(model.n_iter_ - 1, class_number)
