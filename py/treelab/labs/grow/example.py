"""Grow a tree best split first, around any cuts made by hand, and see what impurity is left."""

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, fit_with_cuts, load_dataset

# The settings on screen.
table = load_dataset("hitters")
X, y = table.drop("LogSalary"), table["LogSalary"]
model = DecisionTreeRegressor()
cuts = ()
n_splits = 1

# With no cuts, this is the tree that max_leaf_nodes = n_splits + 1 gives.
tree = fit_with_cuts(model, X, y, cuts, n_splits)

print("leaves:", tree.get_n_leaves())
if isinstance(tree, DecisionTreeClassifier):
    print("Gini total:", (1 - (tree.predict_proba(X) ** 2).sum(axis=1)).sum())
else:
    print("RSS:", ((y - tree.predict(X)) ** 2).sum())
tree
