"""The browser's usual integers have 32 bits, and overflow silently. None is handed to a user."""

import numpy as np

import treelab

X = np.column_stack((np.arange(40.0), np.arange(40.0) % 7))
Y = [70_000 * (row % 3 == 0) for row in range(40)]


def arrays_of_a_model(model):
    yield "predict", model.predict(X)
    yield from ((name, value) for name, value in vars(model).items() if name == "classes_")
    if hasattr(model, "apply"):
        yield "apply", model.apply(X)
    if hasattr(model, "staged_predict"):
        yield "staged_predict", next(iter(model.staged_predict(X)))
    if hasattr(model, "estimators_samples_"):
        yield "estimators_samples_", model.estimators_samples_[0]
        yield "decision_path", model.decision_path(X)[1]


def arrays_of_a_tree(tree):
    paths, curve = tree.decision_path(X), treelab.cross_validate_pruning(tree, X, Y)
    search = treelab.GridSearchCV(tree, {"max_depth": [1, 2]}, cv=2).fit(X, Y)
    for named in (vars(tree.tree_), vars(paths), vars(curve), search.cv_results_):
        yield from named.items()
    yield from tree.cost_complexity_pruning_path(X, Y).items()
    yield from enumerate((paths.data, paths.toarray(), paths.sum(0), *paths.nonzero()))
    yield "depths", tree.tree_.compute_node_depths()
    yield "cross_val_predict", treelab.cross_val_predict(tree, X, Y, cv=2)
    yield "confusion_matrix", treelab.confusion_matrix(Y, Y)
    yield "resample", treelab.load_dataset("hitters").resample()


def narrow(named):
    return [name for name, value in named if isinstance(value, np.ndarray) and value.dtype == "i4"]


def test_no_model_gives_32_bit_integers():
    for name in treelab.__all__:
        if name.endswith(("Classifier", "Regressor", "Regression")):
            model = getattr(treelab, name)()
            sizes = {"n_estimators", "max_iter"} & set(model.get_params())
            model.set_params(**dict.fromkeys(sizes if "Regression" not in name else (), 2))
            assert narrow(arrays_of_a_model(model.fit(X, Y))) == [], name


def test_nothing_about_a_tree_has_32_bit_integers():
    tree = treelab.DecisionTreeClassifier().fit(X, Y)
    assert narrow(arrays_of_a_tree(tree)) == []
    assert (tree.predict(X) ** 2).max() == 70_000**2
