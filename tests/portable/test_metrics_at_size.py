"""Metrics and hold-outs where products of counts pass 32 bits, and the rows that a seed picks."""

import numpy as np

import treelab
from treelab import chance


def test_counts_do_not_overflow():
    y = np.arange(120_000) % 2
    assert treelab.roc_auc_score(y, np.arange(120_000)) == 60_001 / 120_000
    matrix = treelab.confusion_matrix(y, y, sample_weight=np.full(len(y), 100_000))
    assert matrix.tolist() == [[6 * 10**9, 0], [0, 6 * 10**9]]
    assert (
        np.bincount(treelab.train_test_split(y, test_size=0.5, stratify=y)[1]).tolist()
        == [30_000] * 2
    )


def test_a_seed_picks_the_rows_that_its_stream_puts_first():
    order = chance.shuffled(chance.key(7, "split"), 20)[0].tolist()
    assert treelab.train_test_split(range(20), random_state=7) == [order[5:], order[:5]]


def test_a_search_scores_the_folds_that_pruning_does():
    table = treelab.load_dataset("loans", n_rows=120)
    X, y, tree = table.drop("Outcome"), table["Outcome"], treelab.DecisionTreeClassifier()
    curve = treelab.cross_validate_pruning(tree, X, y, cv=4, random_state=3)
    between = np.sqrt(curve.ccp_alphas[:-1] * curve.ccp_alphas[1:])
    search = treelab.GridSearchCV(tree, {"ccp_alpha": between}, cv=4, random_state=3).fit(X, y)
    assert np.allclose(1 - search.cv_results_["mean_test_score"], curve.cv_error[:-1])
