"""Metrics, searches and AdaBoost. It runs as it is in the browser, and on either library's names."""

import time

import numpy as np

import treelab


def jobs(library):
    """Return each job by name. It gives a score, so that the two libraries can be compared."""
    table = treelab.load_dataset("friedman", n_rows=5000)
    X, y = np.asarray(table.drop("y")).round(2), table["y"]
    labels = np.where(y > np.median(y), "high", "low")
    few, rest = slice(400), slice(400, None)
    splits = [((np.arange(400) % 5 != k).nonzero()[0], np.arange(k, 400, 5)) for k in range(5)]
    many = np.tile(labels, 20)
    scores = np.tile(-X[:, 3], 20) + np.arange(len(many)) * 1e-6
    predicted = np.where(scores > -0.5, "low", "high")

    def search(model, **grid):
        return lambda: library.GridSearchCV(model, grid, cv=splits).fit(X[few], y[few]).best_score_

    def adaboost(rows):
        return library.AdaBoostClassifier(n_estimators=100).fit(X[rows], labels[rows])

    tree, fitted = library.DecisionTreeRegressor(random_state=0), adaboost(few)
    return {
        "cross_val_score of a tree": lambda: library.cross_val_score(
            tree, X[few], y[few], cv=splits
        ).mean(),
        "Search: 8 depths": search(tree, max_depth=list(range(1, 9))),
        "Search: 30 values of ccp_alpha": search(tree, ccp_alpha=np.geomspace(0.01, 3, 30)),
        "Search: boosting, 2 rates × 5 lengths": search(
            library.GradientBoostingRegressor(max_depth=2),
            learning_rate=[0.1, 0.3],
            n_estimators=[20, 40, 60, 80, 100],
        ),
        "AdaBoost, 400 rows": lambda: adaboost(few).score(X[-400:], labels[-400:]),
        "AdaBoost, 4,600 rows": lambda: adaboost(rest).score(X[few], labels[few]),
        "AdaBoost: predicting 4,600 rows": lambda: np.mean(fitted.predict(X[rest]) == labels[rest]),
        "train_test_split, 5,000 rows": lambda: len(
            library.train_test_split(X, labels, stratify=labels)[1]
        ),
        "roc_auc_score, 100,000 rows": lambda: library.roc_auc_score(many, scores),
        "f1_score, 100,000 rows": lambda: library.f1_score(many, predicted, pos_label="high"),
    }


def time_jobs(library=treelab, repeats=2):
    """Return the least ms that each job takes, and its score."""
    results = {}
    for name, job in jobs(library).items():
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            score = float(job())
            times.append(1000 * (time.perf_counter() - start))
        results[name] = min(times), score
    return results
