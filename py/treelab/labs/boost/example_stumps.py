"""Boost stumps, and regroup them into one curve for each predictor."""

from collections import Counter, defaultdict

import numpy as np

from treelab import DivergedError, GradientBoostingRegressor, load_dataset

# The settings on screen.
table = load_dataset("friedman", noise=1, seed=1, n_rows=200)
X, y = table.drop("y"), table["y"]
model = GradientBoostingRegressor(max_depth=1, n_estimators=100)
class_number = 0

try:
    model.fit(X, y)
except DivergedError as divergence:  # the rounds before it are kept
    print("warning:", divergence)

# Each curve is kept as its height at every training row. The fit is a constant plus their sum.
curves: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(y)))
n_stumps: Counter[str] = Counter()
for stump in model.estimators_[:, class_number]:
    if stump.get_n_leaves() > 1:
        name = X.columns[stump.tree_.feature[0]]
        curves[name] += model.learning_rate * stump.predict(X)
        n_stumps[name] += 1

print("predictors used:", len(curves))
for name, number in n_stumps.most_common():
    print(f"stumps on {name}:", number)
    print(f"height of the curve for {name}:", np.ptp(curves[name]))
