"""Random awkward tables, and the data sets split into predictors and response."""

import numpy as np

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, Table, load_dataset

CRITERIA = ["squared_error", "absolute_error", "gini", "entropy", "misclassification"]


def xy(name, **options):
    table = load_dataset(name, **options)
    return table.drop(table.response), table[table.response]


def matrix(table):
    return np.column_stack([table[name] for name in table.columns])


def awkward_column(rng, n):
    kind = rng.choice(
        ["smooth", "tied", "few levels", "many levels", "constant"], p=[0.3, 0.3, 0.25, 0.1, 0.05]
    )
    blank = rng.random(n) < rng.choice([0, 0, 0.2])
    if "levels" in kind:
        codes = rng.integers(0, 5 if kind == "few levels" else 25, n)
        return [None if gone else f"level {code}" for code, gone in zip(codes, blank, strict=True)]
    values = {
        "smooth": rng.normal(size=n),
        "tied": rng.integers(0, 6, n) / 10,
        "constant": np.ones(n),
    }
    return np.where(blank, np.nan, values[kind])


def awkward_table(rng, criterion, most_rows=45):
    """Return X, y and copies of each row, with ties, categories and missing values."""
    n = int(rng.integers(2, most_rows))
    X = Table({f"c{j}": awkward_column(rng, n) for j in range(rng.integers(1, 5))})
    if criterion in CRITERIA[2:]:
        y = rng.integers(0, rng.choice([2, 2, 3, 4, 13]), n)
    else:
        y = rng.normal(size=n) if rng.random() < 0.5 else rng.integers(0, 4, n) * 0.1 + 3
    counts = np.ones(n, np.int64) if rng.random() < 0.5 else rng.multinomial(n, np.ones(n) / n)
    return X, y, counts


def awkward_model(rng, criterion):
    options = {
        "max_depth": [1, 2, 4],
        "min_samples_split": [3, 8],
        "min_samples_leaf": [2, 3],
        "max_leaf_nodes": [2, 3, 5, 9],
        "min_impurity_decrease": [0.001, 0.02],
    }
    settings = {
        name: rng.choice(values).item() for name, values in options.items() if rng.random() < 0.25
    }
    if criterion in CRITERIA[:2]:
        return DecisionTreeRegressor(criterion=criterion, **settings)
    prune_by = str(rng.choice(["impurity", "misclassification"]))
    return DecisionTreeClassifier(criterion=criterion, prune_by=prune_by, **settings)


def out_of_bag_outputs(forest, X):
    """Return each training row's mean output over the trees that never saw it; NaN if none."""
    votes = np.concatenate(list(forest.tree_outputs(X)))
    left_out = (forest.bag_counts(np.arange(len(votes))) == 0)[..., None]
    return (votes * left_out).sum(axis=0) / np.where(left_out.any(0), left_out.sum(0), np.nan)
