"""Measure a model's importances in two ways, and grow one small tree on the same rows."""

from treelab import (
    DecisionTreeRegressor,
    RandomForestRegressor,
    chance,
    load_dataset,
    partial_dependence,
    permutation_importance,
)

# The settings on screen.
table = load_dataset("friedman", noise=1, seed=1, n_rows=300)
test = load_dataset("friedman", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("y"), table["y"]
X_test, y_test = test.drop("y"), test["y"]
model = RandomForestRegressor(random_state=1)
tree = DecisionTreeRegressor(max_depth=2)
seed = 1
test_rows = None
scoring = None
pair = None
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

impurity = model.fit(X, y).feature_importances_
leaders = (-impurity).argsort(kind="stable")[:12]
for column in leaders:
    print(f"impurity, {X.columns[column]}:", impurity[column])

if test_rows or hasattr(model, "bootstrap"):  # a shuffle needs rows that the trees have not seen
    rows, oob = tables[-1], not test_rows
    falls = permutation_importance(
        model, rows, y_scored, oob=oob, scoring=scoring, n_repeats=10, random_state=seed
    )
    for column in leaders:
        print(f"permutation, {X.columns[column]}:", falls.importances_mean[column])

if pair:
    every = -(-len(X) // 25)
    surface = partial_dependence(model, X[::every], pair, grid_resolution=12).average[0]
    print("surface, lowest:", surface.min())
    print("surface, highest:", surface.max())

tree.fit(X, y)
