"""The library's tree on the table in the picture. Does your own grow the same one?"""

from treelab import DecisionTreeRegressor, load_dataset

# The settings on screen.
table = load_dataset("curve", noise=1, seed=1, n_rows=200)
X, y = table.drop("y"), table["y"]
predictors = ["x"]
depth = 3

tree = DecisionTreeRegressor(max_depth=depth).fit(X[predictors], y)
print("leaves:", tree.get_n_leaves())
print("training error:", ((tree.predict(X[predictors]) - y) ** 2).mean())
tree
