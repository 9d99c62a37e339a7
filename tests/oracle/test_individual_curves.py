"""Each row's own dependence curve, against scikit-learn's function on the same model."""

import numpy as np
import pytest
from sklearn import inspection

import treelab
from support.tables import matrix, xy


@pytest.mark.parametrize("features", [[0], [3, 1]])
@pytest.mark.parametrize("cuts", [None, [14], [12, 16]])
def test_individual_curves_agree(features, cuts):
    X, y = xy("friedman", n_rows=60)
    X = (3 * matrix(X)).round()
    model = treelab.RandomForestClassifier(4) if cuts else treelab.RandomForestRegressor(4)
    model.fit(X, np.digitize(y, cuts) if cuts else y)
    theirs = inspection.partial_dependence(model, X, features, kind="both")
    for kind, keys in (("both", theirs), ("individual", ["individual"]), ("average", ["average"])):
        ours = treelab.partial_dependence(model, X, features, kind=kind)
        for key in keys:
            np.testing.assert_allclose(ours[key], theirs[key], atol=1e-12, strict=True)
    with pytest.raises(ValueError, match="kind must be one of"):
        treelab.partial_dependence(model, X, features, kind="ice")
