"""Grow a forest, and score it on the rows that each tree left out and on test rows."""

from copy import copy

from treelab import RandomForestClassifier, RandomForestRegressor, load_dataset

# The settings on screen.
table = load_dataset("smooth", noise=1, seed=1, n_rows=200)
test = load_dataset("smooth", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
is_classes = False
forest = RandomForestRegressor(random_state=1, max_features=None, oob_score=True)
opened = 0
values_of_m = [2]


def report(model: RandomForestRegressor | RandomForestClassifier, name: str = "") -> None:
    """Fit a forest, and print its errors."""
    model.fit(X, y)
    print(f"out-of-bag error{name}:", model.oob_errors_[-1])
    if X_test is not None:
        predicted = model.predict(X_test)
        errors = predicted != y_test if is_classes else (predicted - y_test) ** 2
        print(f"test error{name}:", errors.mean())


report(forest)
for m in values_of_m[1:]:  # the pinned ones; the same seed gives each the same bags
    report(copy(forest).set_params(max_features=m), f" at m = {m}")

# Tree number k is the same in a forest of any size.
tree = forest.set_params(n_estimators=opened).fit(X, y).estimator(opened - 1) if opened else None
tree
