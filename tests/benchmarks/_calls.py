"""Every public call on mixed data of one size. It runs as it is natively and in the browser."""

import time

import treelab as tl


def time_calls(n_rows):
    """Return the ms that each call takes on `loans`, which has categories and blanks."""
    times = {}

    def timed(name, call):
        start = time.perf_counter()
        result = call()
        times[name] = 1000 * (time.perf_counter() - start)
        return result

    table = timed("load_dataset", lambda: tl.load_dataset("loans", n_rows=n_rows, seed=11))
    rows = zip(*(table[name].tolist() for name in table.columns), strict=True)
    text = "\n".join([",".join(table.columns), *(",".join(map(str, row)) for row in rows)]).encode()
    timed("read_table", lambda: tl.read_table(text))
    timed("for_predicting", lambda: tl.for_predicting(table, "Outcome"))
    X, y = table.drop("Outcome"), table["Outcome"]
    tree = timed("tree: fit", lambda: tl.DecisionTreeClassifier().fit(X, y))
    timed(
        "tree: fit by absolute error",
        lambda: tl.DecisionTreeRegressor(criterion="absolute_error").fit(
            X.drop("Income"), X["Income"]
        ),
    )
    timed("tree: predict", lambda: tree.predict(X))
    timed("tree: contest", lambda: tree.contest(X, y).podium())
    timed(
        "tree: text, Graphviz and JSON",
        lambda: (tree.export_text(), tree.export_graphviz(), tree.export_json()),
    )
    timed("tree: pruning path", lambda: tree.cost_complexity_pruning_path(X, y))
    timed("cross_validate_pruning", lambda: tl.cross_validate_pruning(tree, X, y))
    forest = timed(
        "forest of 20: fit",
        lambda: tl.RandomForestClassifier(n_estimators=20, oob_score=True).fit(X, y),
    )
    timed("forest: predict", lambda: forest.predict(X))
    timed("permutation_importance", lambda: tl.permutation_importance(forest, X, y, oob=True))
    model = timed(
        "boosting of 50: fit", lambda: tl.GradientBoostingClassifier(n_estimators=50).fit(X, y)
    )
    timed("boosting: staged_predict", lambda: sum(1 for _ in model.staged_predict(X)))
    timed(
        "partial_dependence, 10 values",
        lambda: tl.partial_dependence(model, X, "Income", grid_resolution=10),
    )
    ada = timed("AdaBoost of 20: fit", lambda: tl.AdaBoostClassifier(n_estimators=20).fit(X, y))
    chances = timed("AdaBoost: predict_proba", lambda: ada.predict_proba(X))
    predicted, positive = model.predict(X), {"pos_label": ada.classes_[1]}
    timed(
        "confusion matrix and F1",
        lambda: (tl.confusion_matrix(y, predicted), tl.f1_score(y, predicted, **positive)),
    )
    timed(
        "ROC area, calibration and log loss",
        lambda: (
            tl.roc_auc_score(y, chances[:, 1]),
            tl.calibration_curve(y, chances[:, 1], **positive),
            tl.log_loss(y, chances),
        ),
    )
    timed("train_test_split", lambda: tl.train_test_split(X, y, stratify=y))
    shallow, prices = tl.DecisionTreeClassifier(max_depth=6), [k / 2000 for k in range(20)]
    timed("cross_val_score", lambda: tl.cross_val_score(shallow, X, y))
    timed("search of 20 prices", lambda: tl.GridSearchCV(shallow, {"ccp_alpha": prices}).fit(X, y))
    timed("logistic regression: fit", lambda: tl.LogisticRegression().fit(X, y))
    return times
