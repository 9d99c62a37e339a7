"""Run AdaBoost up to one round, and end with that round's tree."""

from collections import deque

import numpy as np

from treelab import AdaBoostClassifier, DecisionTreeClassifier, load_dataset

# The settings on screen.
table = load_dataset("moons", noise=1, seed=1, n_rows=200)
test = load_dataset("moons", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("class"), table["class"]
X_test, y_test = test.drop("class"), test["class"]
model = AdaBoostClassifier(estimator=DecisionTreeClassifier(max_depth=1), n_estimators=1)

model.fit(X, y)
print("round:", len(model.estimators_))
print("training error:", 1 - model.score(X, y))
if X_test is not None:
    print("test error:", 1 - model.score(X_test, y_test))

# The last tree learned from these weights. The fewer of them it got wrong, the greater its say.
(weights,) = deque(model.staged_sample_weights(X, y), maxlen=1)
tree = model.estimators_[-1]
print("weighted error:", np.sum(weights[tree.predict(X) != y]))
print("say:", model.estimator_weights_[-1])
tree
