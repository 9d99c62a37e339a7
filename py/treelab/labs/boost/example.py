"""Boost, score the fit after one round, and end with that round's tree."""

from itertools import islice

import numpy as np

from treelab import (
    DivergedError,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    Table,
    load_dataset,
)

# The settings on screen.
table = load_dataset("curve", noise=1, seed=1, n_rows=200)
test = load_dataset("curve", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
model = GradientBoostingRegressor(max_depth=2, random_state=1, n_estimators=2000, cv=3)
round_asked = 1
class_number = 0

try:
    model.fit(X, y)
except DivergedError as divergence:  # the rounds before it are kept
    print("warning:", divergence)
best = model.n_estimators_  # by cross-validation
shown = round_asked or best


def error(X: Table, y: np.ndarray) -> float:
    """Return the mean squared error after the round shown, or for classes the log loss."""
    if isinstance(model, GradientBoostingClassifier):
        probabilities = next(islice(model.staged_predict_proba(X), shown - 1, None))
        return -np.mean(np.log(probabilities[y[:, None] == model.classes_]))
    fit = next(islice(model.staged_predict(X), shown - 1, None))
    return np.mean((y - fit) ** 2)


print("round:", shown)
print("best round:", best)
print("training error:", error(X, y))
if hasattr(model, "cv_errors_"):  # one row cannot be cross-validated
    print("CV error:", model.cv_errors_[shown - 1])
    if best == model.n_estimators:
        print("advice:", "the best round is the last, so more rounds may do better")
if X_test is not None:
    print("test error:", error(X_test, y_test))
model.estimator(shown - 1, class_number)
