"""Regrow a tree on bootstrap resamples. Tally the first splits, and see how predictions move."""

from collections import Counter

import numpy as np

from treelab import DecisionTreeRegressor, load_dataset

# The settings on screen.
table = load_dataset("hitters")
X, y = table.drop("LogSalary"), table["LogSalary"]
is_classes = False
tree = DecisionTreeRegressor(max_leaf_nodes=6)
resamples = 200
seed = 1
row_stride = 1
opened = 0

first_predictors, predictions = [], []
for number in range(1, resamples + 1):
    tree.fit(X, y, sample_weight=table.resample(number, seed))
    if tree.get_n_leaves() > 1:
        first_predictors.append(X.columns[tree.tree_.column[0]])
    predictions.append(tree.predict(X)[::row_stride])

for name, count in Counter(first_predictors).most_common():
    print(f"first split on {name}:", count)
if is_classes:
    votes = [(np.array(predictions) == name).mean(axis=0) for name in set(y)]
    print("share of trees outvoted:", 1 - np.max(votes, axis=0).mean())
else:
    print("spread of predictions:", np.std(predictions, axis=0).mean())
tree.fit(X, y, sample_weight=table.resample(opened, seed) if opened else None)
