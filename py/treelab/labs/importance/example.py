"""Measure a forest's importances in two ways, and grow one small tree on the same rows."""

from treelab import (
    DecisionTreeRegressor,
    RandomForestRegressor,
    chance,
    load_dataset,
    permutation_importance,
)

# The settings on screen.
table = load_dataset("friedman", noise=1, seed=1, n_rows=300)
test = load_dataset("friedman", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
forest = RandomForestRegressor(random_state=1)
tree = DecisionTreeRegressor(max_depth=2)
seed = 1
test_rows = None
noise = ""
noise_values = 0
original = ""
copy = ""

# The last of these tables is shuffled: some test rows, or else the training rows, out of bag.
tables, y_scored = ([X, X_test[test_rows]], y_test[test_rows]) if test_rows else ([X], y)
for sample, rows in enumerate(tables):
    draws = chance.uniform(chance.key(seed, "noise", sample), len(rows))[0]
    added = {noise: draws * noise_values // 1} if noise else {}
    tables[sample] = rows.replace(added | ({copy: rows[original]} if copy else {}))
X = tables[0]

impurity = forest.fit(X, y).feature_importances_
falls = permutation_importance(
    forest, tables[-1], y_scored, oob=not test_rows, n_repeats=10, random_state=seed
)
for column in (-impurity).argsort(kind="stable")[:12]:
    print(f"impurity, {X.columns[column]}:", impurity[column])
    print(f"permutation, {X.columns[column]}:", falls.importances_mean[column])

tree.fit(X, y)
