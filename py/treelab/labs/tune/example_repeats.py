"""Search on each of several samples, and score each winner on rows that its search never saw."""

import numpy as np

from treelab import DecisionTreeClassifier, GridSearchCV, get_scorer, load_dataset

# The settings on screen.
samples = [
    (load_dataset("coins", sample=k), load_dataset("coins", n_rows=400, sample=k + 1))
    for k in range(2, 42, 2)
]
response = "Side"
model = DecisionTreeClassifier()
candidates = [{"max_depth": 1}, {"max_depth": 2}, {"max_depth": 3}]
scoring = "accuracy"
perfect = 1
folds = 5
seed = 1

grid = [{name: [value] for name, value in each.items()} for each in candidates]
search = GridSearchCV(model, grid, scoring=scoring, cv=folds, random_state=seed, refit=False)
promised, delivered = [], []
for table, unseen in samples:
    X, y = table.drop(response), table[response]
    cv_errors = perfect - search.fit(X, y).cv_results_["mean_test_score"]
    winner = np.isclose(cv_errors, cv_errors.min(), rtol=1e-9, atol=0).argmax()
    model.set_params(**candidates[winner]).fit(X, y)
    promised.append(cv_errors[winner])
    delivered.append(perfect - get_scorer(scoring)(model, unseen.drop(response), unseen[response]))

print("winners' mean CV error:", np.mean(promised))
print("their mean error on unseen rows:", np.mean(delivered))
