"""Permutation importance takes short cuts, which must change nothing."""

import numpy as np
import pytest

from support.tables import out_of_bag_outputs
from treelab import chance, permutation_importance
from treelab.jobs import finish
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.models import inspection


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
