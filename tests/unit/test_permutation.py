"""Permutation importance takes short cuts, which must change nothing."""

import numpy as np
import pytest

import treelab
from support.tables import out_of_bag_outputs, xy
from treelab import chance, permutation_importance
from treelab.jobs import finish
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.models import inspection, path_cache


def falls_by_hand(model, rows, y, n_repeats, oob):
    def score(X):
        outputs = out_of_bag_outputs(model, X) if oob else model.outputs(X)
        known = ~np.isnan(outputs[:, 0])
        return model.score_predictions(model.decide(outputs[known]), y[known])

    falls = np.zeros((rows.shape[1], n_repeats))
    for column, repeat in np.ndindex(falls.shape):
        key, X = chance.branch(chance.key(0, "shuffle", column), repeat), rows.copy()
        X[:, column] = rows[chance.shuffled(key, len(X))[0], column]
        falls[column, repeat] = score(rows) - score(X)
    return falls


@pytest.mark.parametrize("data", ["friedman", "penguins", "loans", "carseats"])
@pytest.mark.parametrize(
    ("kind", "oob"), [("forest", True), ("forest", False), ("boosting", False)]
)
def test_importance_is_the_fall_in_score_from_predicting_afresh(data, kind, oob, monkeypatch):
    study = study_of(DataSettings(data=data, holdout=25))
    model, table = getattr(study, kind)(n_estimators=7), study.table if oob else study.whole[::3]
    finish(model.learn(study.training))
    X, y = table.drop(table.response), table[table.response]
    monkeypatch.setattr(
        inspection, "MAX_ALTERED_CELLS", 2 * len(X) * X.shape[1]
    )  # shuffles go 2, then 1
    found = permutation_importance(model, X, y, n_repeats=3, oob=oob).importances
    assert found.max() > 0.02
    np.testing.assert_allclose(found, falls_by_hand(model, model.encode(X), y, 3, oob), atol=1e-12)


def test_a_path_that_is_retraced_in_several_slices_counts_once(monkeypatch):
    X, y = xy("friedman")
    forest = treelab.RandomForestRegressor(4).fit(X, y)
    monkeypatch.setattr(path_cache, "QUESTIONS_PER_SLICE", 200)
    found = permutation_importance(forest, X, y, n_repeats=2, oob=True).importances
    np.testing.assert_allclose(
        found, falls_by_hand(forest, forest.encode(X), y, 2, True), atol=1e-12
    )


@pytest.mark.parametrize(
    ("model", "name", "scoring"),
    [
        (treelab.RandomForestRegressor(5), "carseats", None),
        (treelab.RandomForestRegressor(5), "carseats", "neg_mean_absolute_error"),
        (treelab.RandomForestClassifier(5), "penguins", None),
        (treelab.RandomForestClassifier(5), "penguins", "f1_macro"),
        (treelab.GradientBoostingClassifier(n_estimators=5), "loans", "roc_auc"),
        (treelab.AdaBoostClassifier(n_estimators=5), "loans", "roc_auc"),
        (treelab.LogisticRegression(), "loans", "neg_log_loss"),
    ],
)
def test_a_named_and_weighted_score_falls_as_the_same_function_does(model, name, scoring):
    X, y = xy(name)
    model.fit(X[::2], y[::2])
    options = {"n_repeats": 2, "sample_weight": np.arange(len(y)) % 4 / 3, "n_jobs": -1}

    def function(*given, **weights):
        return treelab.get_scorer(scoring)(*given, **weights)

    named = permutation_importance(model, X, y, scoring=scoring, **options).importances
    assert named.max() > 0.01
    afresh = permutation_importance(model, X, y, scoring=function, **options).importances
    np.testing.assert_allclose(named, afresh, atol=1e-12)


def test_out_of_bag_rows_are_scored_by_name_only():
    X, y = xy("moons")
    forest = treelab.RandomForestClassifier(3).fit(X, y)
    named = permutation_importance(forest, X, y, oob=True, scoring="accuracy").importances
    np.testing.assert_allclose(named, permutation_importance(forest, X, y, oob=True).importances)
    with pytest.raises(ValueError, match="scoring must be a name"):
        permutation_importance(forest, X, y, oob=True, scoring=lambda model, X, y: 0)
    with pytest.raises(ValueError, match="no scoring 'acuracy'"):
        permutation_importance(forest, X, y, scoring="acuracy")
