"""Cross-validation and searches against scikit-learn's, and each library inside the other."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import base, compose, linear_model, metrics, pipeline, preprocessing, tree
from sklearn import model_selection as theirs

import treelab as tl
from treelab.models.scoring import SCORERS


def numbers(n_classes=0, n_rows=60):
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(n_rows, 3)).round(1)
    y = X[:, 0] + rng.normal(size=n_rows)
    return X, y.argsort().argsort() * n_classes // n_rows if n_classes else y


def loans():
    table = tl.load_dataset("loans", n_rows=90)
    return pd.DataFrame(table.drop("Outcome")), table["Outcome"]


def assert_same_search(model, grid, X, y, fit=None, **options):
    fit = fit or {}
    ours = tl.GridSearchCV(model, grid, error_score="raise", **options).fit(X, y, **fit)
    expected = theirs.GridSearchCV(model, grid, error_score="raise", **options).fit(X, y, **fit)
    assert list(ours.cv_results_) == list(expected.cv_results_)
    for key, column in expected.cv_results_.items():
        if key.startswith("param"):
            assert repr(list(ours.cv_results_[key])) == repr(list(column))
        elif not key.endswith("_time") and not key.startswith("rank"):
            np.testing.assert_allclose(ours.cv_results_[key], column, 1e-10, 1e-12, err_msg=key)
    return ours, expected


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_every_named_scoring_gives_scikit_learns_scores(n_classes):
    needs = {"numbers", "classes", "probabilities"} if n_classes else {"numbers"}
    names = [name for name, each in SCORERS.items() if each.needs in needs or n_classes == 2]
    X, y = numbers(n_classes)
    models = [tl.DecisionTreeRegressor(max_depth=2), linear_model.Ridge()]
    if n_classes:
        models = [tl.DecisionTreeClassifier(max_depth=2), linear_model.LogisticRegression()]
    cv = list(theirs.KFold(2, shuffle=True, random_state=0).split(X))
    for model in models:
        assert_same_search(model, {}, X, y, scoring=names, cv=cv, refit=False)


@pytest.mark.parametrize(
    "cv",
    [
        theirs.KFold(3),
        theirs.ShuffleSplit(2, train_size=0.5, test_size=0.3, random_state=0),
        theirs.TimeSeriesSplit(2),
        theirs.GroupKFold(2),
        [(np.arange(90) < 50, np.arange(90) > 40), ([0, 0, *range(40)], range(-20, 0))],
    ],
    ids=lambda cv: type(cv).__name__,
)
def test_any_splits_give_scikit_learns_scores(cv):
    X, y = loans()
    groups = np.arange(90) % 7 if isinstance(cv, theirs.GroupKFold) else None
    weights = {"sample_weight": np.random.default_rng(0).random(90)}
    model, options = tl.DecisionTreeClassifier(max_depth=3), {"cv": cv, "groups": groups}
    for params in (None, weights):
        expected = theirs.cross_val_score(model, X, y, params=params, **options)
        assert tl.cross_val_score(model, X, y, params=params, **options).tolist() == list(expected)


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (tl.DecisionTreeClassifier(), {"ccp_alpha": [0.02, 0, 0.01, 9], "max_depth": [2, None]}),
        (
            tl.DecisionTreeClassifier(max_features=2),
            {"max_depth": [2, None, 1, 4], "max_leaf_nodes": [None, 4]},
        ),
        (tl.DecisionTreeClassifier(ccp_alpha=0.02), {"max_depth": [1, 2, 3, None]}),
        (
            tl.GradientBoostingClassifier(n_iter_no_change=1, learning_rate=1),
            {"n_estimators": [1, 30, 40]},
        ),
        (tl.HistGradientBoostingClassifier(min_samples_leaf=5), {"max_iter": [2, 5]}),
        (tl.DecisionTreeClassifier(prune_by="misclassification"), {"ccp_alpha": [0.01, 1 / 45]}),
        (
            tl.RandomForestClassifier(),
            [{"n_estimators": [3, 1, 3]}, {"n_estimators": [2], "max_depth": [1]}],
        ),
        (tl.GradientBoostingClassifier(max_depth=1, subsample=0.7), {"n_estimators": [12, 3]}),
        (
            tl.GradientBoostingClassifier(max_depth=1, learning_rate=1, cv=2),
            {"n_estimators": [8, 4]},
        ),
        (
            tl.AdaBoostClassifier(tl.DecisionTreeClassifier()),
            {"n_estimators": [1, 4], "estimator__max_depth": [1, None]},
        ),
    ],
    ids=lambda each: type(each).__name__,
)
def test_one_fit_for_many_candidates_scores_as_fitting_each_does(model, grid):
    X, y = loans()
    options = {"scoring": ["accuracy", "roc_auc", "neg_log_loss"], "refit": "neg_log_loss"}
    fit = {"sample_weight": np.random.default_rng(1).random(90)} if model.takes_weights else {}
    ours, expected = assert_same_search(
        model, grid, X, y, fit, cv=theirs.KFold(2), return_train_score=True, **options
    )
    assert ours.best_params_ == expected.best_params_
    assert ours.score(X, y) == pytest.approx(expected.score(X, y))
    np.testing.assert_array_equal(ours.predict_proba(X), expected.predict_proba(X))


def test_coding_once_changes_nothing_where_a_fold_lacks_a_level_or_a_class():
    rng = np.random.default_rng(0)
    for model in (tl.GradientBoostingClassifier(3), tl.LogisticRegression()):
        for rare in ("A", "new", None):  # read as "a", pooled, and blank
            level = [rare, *rng.choice(["a", "b", "(other)", None], 29)]
            X, y = tl.Table({"level": level, "x": rng.random(30)}), rng.choice(["p", "q"], 30)
            y[20] = "o"
            as_given = lambda *rows: tl.get_scorer("neg_log_loss")(*rows)  # noqa: E731
            coded, given = (
                tl.cross_val_score(model, X, y, cv=np.arange(30) // 10, scoring=scoring)
                for scoring in ("neg_log_loss", as_given)
            )
            assert coded.tolist() == given.tolist()


def test_a_grid_may_change_which_columns_are_categories():
    X, y = numbers(2)
    model = tl.HistGradientBoostingClassifier(max_iter=2, min_samples_leaf=2)
    grid, options = (
        {"categorical_features": [None, [0]]},
        {"cv": theirs.KFold(2), "scoring": "neg_log_loss"},
    )
    ours, _ = assert_same_search(model, grid, X, y, **options)
    assert len(set(ours.cv_results_["mean_test_score"])) == 2


def test_a_pipeline_is_searched_as_scikit_learn_searches_it():
    X, y = loans()
    coding = compose.make_column_transformer(
        (
            preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            compose.make_column_selector(dtype_exclude="number"),
        ),
        remainder="passthrough",
    )
    steps = pipeline.Pipeline([("coding", coding), ("model", tl.DummyClassifier())])
    grid = {
        "model": [tl.DecisionTreeClassifier(), tree.DecisionTreeClassifier(random_state=0)],
        "model__max_depth": [1, 3],
    }
    scoring = metrics.make_scorer(metrics.cohen_kappa_score)
    ours, expected = assert_same_search(steps, grid, X, y, cv=theirs.KFold(2), scoring=scoring)
    np.testing.assert_array_equal(
        *(each.cv_results_["rank_test_score"] for each in (ours, expected))
    )
    assert ours.best_score_ == expected.best_score_
    assert not hasattr(grid["model"][0], "classes_")


def test_any_librarys_model_gets_the_same_folds():
    X, y = numbers(2)
    model = tl.DecisionTreeClassifier()
    X, y = np.vstack((X, X[:30])), np.append(y, y[:30])
    scores = [tl.cross_val_score(each, X, y) for each in (model, pipeline.make_pipeline(model))]
    np.testing.assert_array_equal(*scores)


def test_our_search_and_scorers_work_inside_scikit_learns_tools():
    X, y = numbers(2)
    search = tl.GridSearchCV(tl.DecisionTreeClassifier(), {"max_depth": [1, 2]}, cv=2)
    assert base.is_classifier(search)
    assert base.clone(search).set_params(estimator__max_depth=3).estimator.max_depth == 3
    cv = theirs.KFold(2)
    expected = tl.cross_val_score(search, X, y, cv=cv, scoring="roc_auc")
    for scoring in ("roc_auc", tl.get_scorer("roc_auc")):
        scaled = pipeline.make_pipeline(preprocessing.FunctionTransformer(), search)
        found = theirs.cross_val_score(scaled, X, y, cv=cv, scoring=scoring, error_score="raise")
        np.testing.assert_allclose(found, expected)
    assert theirs.cross_val_predict(search, X, y, cv=cv, method="predict_proba").shape == (60, 2)
    restored = pickle.loads(pickle.dumps(search.set_params(scoring="f1_macro").fit(X, y)))
    assert restored.score(X, y) == metrics.make_scorer(tl.f1_score, average="macro")(search, X, y)


def test_pruning_and_boosting_take_splits_that_test_each_row_once():
    X, y = numbers()
    folds, splitter = np.arange(60) // 20, theirs.KFold(3)
    curves = (
        lambda cv: tl.cross_validate_pruning(tl.DecisionTreeRegressor(), X, y, cv=cv).cv_error,
        lambda cv: tl.GradientBoostingRegressor(4, cv=cv).fit(X, y).cv_errors_,
    )
    for curve in curves:
        for cv in (splitter, splitter.split(X), list(splitter.split(X))):
            np.testing.assert_array_equal(curve(cv), curve(folds))
        with pytest.raises(tl.InputError, match=r"each row once.* row 0 is tested 0 times"):
            curve(theirs.TimeSeriesSplit(3))
        with pytest.raises(tl.InputError, match="split 0 does not train on exactly"):
            curve([(train[1:], test) for train, test in splitter.split(X)])
    grouped = tl.cross_validate_pruning(
        tl.DecisionTreeRegressor(), X, y, cv=theirs.GroupKFold(3), groups=np.arange(60) % 6
    )
    assert (grouped.folds.reshape(-1, 6) == grouped.folds[:6]).all()


def test_a_hold_out_has_scikit_learns_sizes_and_class_shares():
    rng = np.random.default_rng(0)
    for n_rows in rng.integers(20, 200, 12):
        rows, y = np.arange(n_rows), rng.permutation(n_rows) % 5 % 3
        for train_size, test_size in ((None, None), (0.7, None), (None, 0.3), (7, 0.4), (0.5, 6)):
            sizes = {"train_size": train_size, "test_size": test_size}
            for ours, expected in zip(
                tl.train_test_split(rows, shuffle=False, **sizes),
                theirs.train_test_split(rows, shuffle=False, **sizes),
                strict=True,
            ):
                np.testing.assert_array_equal(ours, expected)
            train, test = tl.train_test_split(rows, stratify=y, **sizes)
            assert [len(train), len(test)] == list(map(len, theirs.train_test_split(rows, **sizes)))
            assert not set(train) & set(test)
            fair = np.bincount(y) * len(test) / n_rows
            assert (np.abs(np.bincount(y[test], minlength=3) - fair) < 1).all()
