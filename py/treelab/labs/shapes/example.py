"""Test a pruned tree, a straight line and bagging on many training sets from one truth."""

import numpy as np

from treelab import (
    DecisionTreeRegressor,
    LinearRegression,
    RandomForestRegressor,
    Table,
    cross_validate_pruning,
    load_dataset,
)

# The settings on screen.
data = "line"
noise = 1.0
seed = 1
angle = 0
tilt = None
rows = 200
sets = 50
shown = 1
bagging = RandomForestRegressor(random_state=1, n_estimators=25, max_features=None)


def draw(sample: int, n_rows: int) -> tuple[Table, np.ndarray]:
    """Return the predictors, turned by the angle, and the response."""
    table = load_dataset(data, n_rows=n_rows, noise=noise, seed=seed, sample=sample)
    response = table.columns[-1]
    X = table.drop(response)
    if angle:
        z = (X[X.columns[0]] + 1j * X[X.columns[1]]) * np.exp(1j * np.radians(angle))
        X = Table({"x1": z.real.round(6), "x2": z.imag.round(6)})
    return X, table[response]


X_test, y_test = draw(1, 2000)
errors = {}
for number in sorted({*range(1, sets + 1), shown}):
    X, y = draw(0 if number == 1 else number, rows)  # sample 1 is the test set
    curve = cross_validate_pruning(DecisionTreeRegressor(), X, y, cv=5, random_state=seed)
    models = curve.best_estimator, LinearRegression().fit(X, y), bagging.fit(X, y)
    errors[number] = [np.mean((model.predict(X_test) - y_test) ** 2) for model in models]
    if number == shown:
        tree = curve.best_estimator

names = "tree", "line", "bagging"
for name, error in zip(names, np.mean(list(errors.values()), axis=0), strict=True):
    print(f"{name}:", error)
for name, error in zip(names, errors[shown], strict=True):
    print(f"{name}, training set {shown}:", error)

if tilt is not None:  # a slanted cut is an ordinary one, on a weighted sum of the predictors
    normal = np.round([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))], 6)
    X, y = draw(0 if shown == 1 else shown, rows)
    along, along_test = (
        (normal[0] * each[each.columns[0]] + normal[1] * each[each.columns[1]])[:, None]
        for each in (X, X_test)
    )
    stump = DecisionTreeRegressor(max_depth=1).fit(along, y)
    print("slanted cut:", np.mean((stump.predict(along_test) - y_test) ** 2))
tree
