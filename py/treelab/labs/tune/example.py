"""Cross-validate every candidate on the training rows. The test rows judge only the choice."""

import numpy as np

from treelab import DecisionTreeRegressor, GridSearchCV, get_scorer, load_dataset

# The settings on screen.
table = load_dataset("hitters")
table, test = table.split(0.25, seed=1)
X, y = table.drop("LogSalary"), table["LogSalary"]
X_test = y_test = None  # sealed until you commit
candidates: list[dict[str, float | None]] = [
    {"max_depth": 1},
    {"max_depth": 2},
    {"max_depth": 3},
    {"max_depth": 4},
    {"max_depth": 5},
    {"max_depth": 6},
    {"max_depth": 8},
    {"max_depth": 10},
    {"max_depth": None},
]
model = DecisionTreeRegressor()
scoring = "neg_mean_squared_error"
perfect = 0
folds = 5
seed = 1

grid = [{name: [value] for name, value in each.items()} for each in candidates]
search = GridSearchCV(model, grid, scoring=scoring, cv=folds, random_state=seed, refit=False)
cv_errors = perfect - search.fit(X, y).cv_results_["mean_test_score"]
for number, settings in enumerate(candidates):
    print(f"CV error of candidate {number}, {settings}:", cv_errors[number])
winner = np.isclose(cv_errors, cv_errors.min(), rtol=1e-9, atol=0).argmax()
print(f"lowest CV error, that of candidate {winner}:", cv_errors[winner])

score = get_scorer(scoring)
print("training error:", perfect - score(model.fit(X, y), X, y))
if X_test is not None:
    print("test error:", perfect - score(model, X_test, y_test))
model
