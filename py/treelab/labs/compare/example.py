"""Fit each method to the same rows, and score it on the same unseen ones."""

from typing import Any

from treelab import (
    DecisionTreeRegressor,
    DummyRegressor,
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    LinearRegression,
    RandomForestRegressor,
    cross_validate_pruning,
    get_scorer,
    load_dataset,
)

# The settings on screen.
samples = {}
for seed in range(1, 2):
    table = load_dataset("friedman", noise=1, seed=seed, n_rows=300)
    test = load_dataset("friedman", noise=1, seed=seed, n_rows=5000, sample=1)
    samples[seed] = table, test
models = {
    "Baseline": DummyRegressor(),
    "Linear regression": LinearRegression(),
    "Pruned tree": DecisionTreeRegressor(),
    "Bagging, 300 trees": RandomForestRegressor(n_estimators=300, max_features=None),
    "Forest, m = 3, 300 trees": RandomForestRegressor(n_estimators=300, max_features=3),
    "Boosting, λ = 0.1, 1000 trees": GradientBoostingRegressor(max_depth=2, n_estimators=1000),
    "Boosting, λ = 1, 1000 trees": GradientBoostingRegressor(
        max_depth=2, n_estimators=1000, learning_rate=1
    ),
    "Boosting, λ = 0.01, 2000 trees": GradientBoostingRegressor(
        max_depth=2, n_estimators=2000, learning_rate=0.01
    ),
    "Stumps, λ = 0.1, 200 trees": GradientBoostingRegressor(max_depth=1, n_estimators=200),
    "Stumps, λ = 0.1, 2000 trees": GradientBoostingRegressor(max_depth=1, n_estimators=2000),
    "Histogram boosting, 100 trees": HistGradientBoostingRegressor(early_stopping=False),
}
pruned = {"Pruned tree": None}
response = "y"
scoring = "neg_mean_squared_error"
perfect = 0
chosen = "Boosting, λ = 0.01, 2000 trees"

fitted = {}
for name, unfitted in models.items():
    errors = []
    for seed, (table, test) in samples.items():
        X, y, y_test = table.drop(response), table[response], test[response]
        model: Any = type(unfitted)(**unfitted.get_params())
        if name in pruned:  # to at most so many leaves, or else to the lowest CV error
            curve, most = cross_validate_pruning(model, X, y, cv=5, random_state=seed), pruned[name]
            step = int((curve.n_leaves <= most).argmax()) if most else curve.best_index
            model = curve.estimator(step)
        elif hasattr(model, "n_estimators"):
            model.set_params(random_state=seed)
        fitted[name, seed] = model.fit(X, y)
        errors.append(perfect - get_scorer(scoring)(model, test.drop(response), y_test))
    print(f"{name}:", sum(errors) / len(errors))

fitted[chosen, min(samples)]
