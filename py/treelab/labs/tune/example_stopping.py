"""Ask the same gain of a split in two ways: as the tree grows, or once it is grown."""

from treelab import DecisionTreeRegressor, cross_val_score, load_dataset

# The settings on screen.
table = load_dataset("xor")
X, y = table.drop("y"), table["y"]
stopped = DecisionTreeRegressor(min_impurity_decrease=0.05)
pruned = DecisionTreeRegressor(ccp_alpha=0.05)
scoring = "neg_mean_squared_error"
perfect = 0
folds = 5
seed = 1

for name, tree in {"stopped early": stopped, "grown, then pruned": pruned}.items():
    scores = cross_val_score(tree, X, y, scoring=scoring, cv=folds, random_state=seed)
    print(f"leaves, {name}:", tree.fit(X, y).get_n_leaves())
    print(f"CV error, {name}:", perfect - scores.mean())
pruned
