"""scikit-learn as an oracle, where it is a valid one, and as a host for our estimators."""

import pickle

import numpy as np
import pytest
from sklearn import ensemble, inspection, linear_model, tree
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import treelab
from support.tables import matrix, xy

ESTIMATORS = [
    treelab.DecisionTreeRegressor(),
    treelab.DecisionTreeClassifier(),
    treelab.RandomForestRegressor(n_estimators=10),
    treelab.RandomForestClassifier(n_estimators=10),
    treelab.GradientBoostingRegressor(n_estimators=30),
    treelab.GradientBoostingClassifier(n_estimators=10),
]

# Each is explained in docs/python.md.
DELIBERATE_DIFFERENCES = {
    "check_complex_data",
    "check_estimators_empty_data_messages",
    "check_estimators_unfitted",
    "check_n_features_in_after_fitting",
    "check_supervised_y_2d",
}


def exact_in_float32(seed, n=300):
    """scikit-learn rounds X to float32 and breaks ties at random, so give it cause for neither."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.permutation(n) for _ in range(4)]).astype(float)
    return X, np.sin(X[:, 0] / 50) + X[:, 1] / n + rng.normal(0, 0.3, n)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"max_depth": 4},
        {"max_leaf_nodes": 12},
        {"min_samples_leaf": 7},
        {"min_samples_split": 30},
        {"min_impurity_decrease": 0.002},
        {"ccp_alpha": 0.003},
    ],
)
def test_regression_trees_and_their_paths_agree(seed, settings):
    X, y = exact_in_float32(seed)
    ours, theirs = (m.DecisionTreeRegressor(**settings).fit(X, y) for m in (treelab, tree))
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    ours, theirs = (model.cost_complexity_pruning_path(X, y) for model in (ours, theirs))
    np.testing.assert_allclose(ours.ccp_alphas, theirs.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(ours.impurities, theirs.impurities, atol=1e-12)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("criterion", ["gini", "entropy", "absolute_error"])
def test_the_other_criteria_reach_the_same_impurity(seed, criterion):
    X, y = exact_in_float32(seed)
    X[np.random.default_rng(seed).random(X.shape) < 0.1 * (criterion != "absolute_error")] = np.nan
    kind = "DecisionTreeRegressor" if criterion == "absolute_error" else "DecisionTreeClassifier"
    y = y if criterion == "absolute_error" else np.digitize(y, [0, 0.6, 1.2])
    ours, theirs = (
        getattr(m, kind)(criterion=criterion, max_depth=1).fit(X, y).tree_ for m in (treelab, tree)
    )
    assert ours.impurity[0] == pytest.approx(theirs.impurity[0])
    assert ours.total_impurity[1:].sum() == pytest.approx(
        (theirs.impurity * theirs.n_node_samples)[1:].sum()
    )


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_boosting_agrees_on_the_training_rows(n_classes):
    X, y = exact_in_float32(n_classes)
    kind = "GradientBoostingClassifier" if n_classes else "GradientBoostingRegressor"
    y = np.digitize(y, [0.3, 1][: n_classes - 1]) if n_classes else y
    ours, theirs = (
        getattr(m, kind)(n_estimators=30, max_depth=1).fit(X, y) for m in (treelab, ensemble)
    )
    method = "predict_proba" if n_classes else "predict"
    np.testing.assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-9)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


def test_the_baselines_agree():
    X, y = xy("diabetes")
    X = matrix(X)
    np.testing.assert_allclose(
        *(m.LinearRegression().fit(X, y).predict(X) for m in (treelab, linear_model))
    )
    for classes in (y > 140, np.digitize(y, [100, 200])):
        theirs = make_pipeline(
            StandardScaler(), linear_model.LogisticRegression(tol=1e-10, max_iter=999)
        )
        chances = (
            m.fit(X, classes).predict_proba(X) for m in (treelab.LogisticRegression(), theirs)
        )
        np.testing.assert_allclose(*chances, atol=1e-5)


def test_partial_dependence_agrees():
    X, y = xy("diabetes")
    X = matrix(X)
    model = treelab.GradientBoostingRegressor(n_estimators=20).fit(X, y)
    ours = treelab.partial_dependence(model, X, [0])
    np.testing.assert_allclose(
        ours.average, inspection.partial_dependence(model, X, [0])["average"]
    )


@pytest.mark.parametrize("name", ["hitters-full", "carseats", "oj", "penguins", "diabetes"])
@pytest.mark.parametrize("family", ["RandomForest", "GradientBoosting"])
def test_accuracy_on_real_data_matches(name, family):
    X, y = xy(name)
    kind = family + ("Classifier" if y.dtype == object else "Regressor")
    ours = getattr(treelab, kind)(n_estimators=60, max_features=3)
    theirs = getattr(ensemble, kind)(n_estimators=60, max_features=3, random_state=0)
    coded = ours.prepare(X, y).X
    coded = np.where(np.isnan(coded), np.nanmedian(coded, axis=0), coded)
    folds = KFold(5, shuffle=True, random_state=0)
    scores = [cross_val_score(model, coded, y, cv=folds).mean() for model in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1], abs=0.03)


@pytest.mark.parametrize("model", ESTIMATORS, ids=repr)
def test_estimators_work_in_pipelines_searches_and_pickles(model):
    X, y = xy("penguins" if "Classifier" in repr(model) else "carseats")
    search = GridSearchCV(
        make_pipeline(clone(model)), {f"{type(model).__name__.lower()}__max_depth": [1, 4]}
    )
    best = search.fit(X, y).best_estimator_
    assert len(set(search.cv_results_["mean_test_score"])) == 2
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(best)).predict(X), best.predict(X))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", ESTIMATORS, ids=repr)
def test_only_the_deliberate_differences_fail_check_estimator(model):
    failed = {
        r["check_name"]: str(r["exception"])[:200]
        for r in check_estimator(model, on_fail=None)
        if r["status"] == "failed"
    }
    if hasattr(model, "bootstrap"):  # the check reorders the rows, and so changes the bags
        failed.pop("check_sample_weight_equivalence_on_dense_data")
    assert {name: why for name, why in failed.items() if name not in DELIBERATE_DIFFERENCES} == {}
