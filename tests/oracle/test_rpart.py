"""R's rpart as an oracle for categories, pruning by errors, and cross-validation."""

import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from support.tables import xy
from treelab import DecisionTreeClassifier, DecisionTreeRegressor, cross_validate_pruning

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

SCRIPT = """
d <- read.csv(file("stdin"), stringsAsFactors = TRUE)
folds <- d$fold; d$fold <- NULL
fit <- rpart::rpart(y ~ ., d, cp = 0, minsplit = 40, minbucket = 20, maxsurrogate = 0, xval = folds)
write.csv(fit$cptable, row.names = FALSE)
"""


@pytest.mark.parametrize("name", ["hitters", "carseats", "diabetes", "oj"])
def test_the_cp_table_agrees(name):
    X, y = xy(name)
    folds = np.arange(len(y)) % 5 + 1
    csv = pd.DataFrame({**{c: X[c] for c in X.columns}, "y": y, "fold": folds}).to_csv(index=False)
    printed = subprocess.check_output(["Rscript", "-e", SCRIPT], input=csv, text=True)
    theirs = pd.read_csv(io.StringIO(printed))

    model = (
        DecisionTreeClassifier(prune_by="misclassification")
        if name == "oj"
        else DecisionTreeRegressor()
    )
    ours = cross_validate_pruning(model.set_params(min_samples_leaf=20), X, y, cv=folds)
    root = ours.train_error[-1]
    np.testing.assert_array_equal(ours.n_leaves[::-1] - 1, theirs["nsplit"])
    # rpart's own CP column is an approximation, so take each α from its errors and sizes.
    slopes = -np.diff(theirs["rel error"]) / np.diff(theirs["nsplit"])
    np.testing.assert_allclose(ours.ccp_alphas[:0:-1] / root, slopes)
    np.testing.assert_allclose(ours.train_error[::-1] / root, theirs["rel error"])
    if name != "oj":  # there the approximation shifts the α at which rpart cross-validates
        np.testing.assert_allclose(ours.cv_error[::-1] / root, theirs["xerror"])
        np.testing.assert_allclose(ours.cv_se[::-1] / root, theirs["xstd"])
