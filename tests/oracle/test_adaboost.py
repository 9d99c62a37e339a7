"""AdaBoost against scikit-learn's, on samples large enough that no two splits tie."""

import numpy as np
import pytest
from sklearn import ensemble, tree

import treelab as tl


def sample(seed, n_classes):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 4)).astype(np.float32).astype(float)
    ranks = (X[:, 0] + X[:, 1] ** 2 + rng.normal(size=300)).argsort().argsort()
    return X, np.array(list("abcd"))[ranks * n_classes // 300], rng.random(300) * (ranks % 9 > 0)


@pytest.mark.filterwarnings("ignore:divide by zero:RuntimeWarning:sklearn")
@pytest.mark.parametrize("n_classes", [2, 3, 4])
@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (2, 0.4)])
def test_every_round_is_scikit_learns(n_classes, depth, rate):
    X, y, weights = sample(depth, n_classes)
    limits, options = (
        {"max_depth": depth, "min_samples_leaf": 15},
        {"n_estimators": 10, "learning_rate": rate},
    )
    ours = tl.AdaBoostClassifier(tl.DecisionTreeClassifier(**limits), **options).fit(X, y, weights)
    theirs = ensemble.AdaBoostClassifier(tree.DecisionTreeClassifier(**limits), **options).fit(
        X, y, weights
    )
    for name in ("estimator_weights_", "estimator_errors_", "feature_importances_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-10)
    for name in ("decision_function", "predict_proba"):
        for method in (name, f"staged_{name}"):
            found, expected = (list(getattr(model, method)(X)) for model in (ours, theirs))
            np.testing.assert_allclose(found, expected, atol=1e-10)
    np.testing.assert_array_equal(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))
    np.testing.assert_allclose(
        *(list(model.staged_score(X, y, weights)) for model in (ours, theirs))
    )


def test_what_cannot_be_boosted_is_refused():
    X, y, _ = sample(0, 2)
    with pytest.raises(tl.InputError, match="must be a Tree Lab classifier"):
        tl.AdaBoostClassifier(tree.DecisionTreeClassifier()).fit(X, y)
    with pytest.raises(tl.InputError, match="no better than guessing"):
        tl.AdaBoostClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    with pytest.raises(tl.InputError, match="the very data"):
        list(tl.AdaBoostClassifier(n_estimators=2).fit(X, y).staged_sample_weights(X[9:], y[9:]))
