"""Grow a forest, and score it on the rows that each tree left out and on test rows."""

from treelab import RandomForestRegressor, load_dataset

# The settings on screen.
table = load_dataset("smooth", noise=1, seed=1, n_rows=200)
test = load_dataset("smooth", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
is_classes = False
forest = RandomForestRegressor(random_state=1, max_features=None, oob_score=True)
opened = 0

forest.fit(X, y)
print("out-of-bag error:", forest.oob_errors_[-1])
if X_test is not None:
    predicted = forest.predict(X_test)
    errors = predicted != y_test if is_classes else (predicted - y_test) ** 2
    print("test error:", errors.mean())

# Tree number k is the same in a forest of any size.
tree = forest.set_params(n_estimators=opened).fit(X, y).estimator(opened - 1) if opened else None
tree
