"""Trees that are grown together on resamples are those that `fit` grows one at a time."""

import pytest

from treelab import DecisionTreeClassifier, DecisionTreeRegressor, InputError, finish, load_dataset


@pytest.mark.parametrize(
    ("data", "model"),
    [
        ("hitters", DecisionTreeRegressor(max_depth=1)),
        ("carseats", DecisionTreeRegressor(ccp_alpha=0.1, min_samples_leaf=0.02)),
        ("penguins", DecisionTreeClassifier(prune_by="misclassification", max_leaf_nodes=6)),
    ],
)
def test_each_tree_is_that_of_its_own_resample(data, model, monkeypatch):
    monkeypatch.setattr("treelab.models.tree.trees_per_batch", lambda *shape: 2)
    table = load_dataset(data)
    X, y = table.drop(table.response), table[table.response]
    resamples = [table.resample(number) for number in range(1, 6)]
    together = finish(model.fit_resamples(X, y, resamples))
    for tree, counts in zip(together, resamples, strict=True):
        alone = model.fit(X, y, sample_weight=counts)
        assert tree.export_text() == alone.export_text()


@pytest.mark.parametrize("resamples", [[], [[1, 1], [2, 1]]])
def test_no_resamples_or_ones_of_different_sizes_are_refused(resamples):
    with pytest.raises(InputError, match="same number of rows"):
        finish(DecisionTreeRegressor().fit_resamples([[0], [1]], [0, 1], resamples))
