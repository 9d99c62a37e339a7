"""The grower with fractional weights."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.tables import CRITERIA, awkward_model, awkward_table
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import Limits, Samples
from treelab.jobs import finish
from treelab.models.growing import criterion_named
from treelab.models.parity import first_difference
from treelab.reference import impurity, rules, tree, weights

rngs = st.integers(0, 2**32).map(np.random.default_rng)
every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


def grown(training, criterion, counts, each, limits):
    samples, criterion = Samples.from_counts(counts, each), criterion_named(criterion, training)
    return finish(grow_trees(training.predictors, training.y, samples, criterion, limits))


def awkward_weights(rng, n):
    tied, smooth = rng.choice([0.1, 0.2, 0.3], n), 10 ** rng.uniform(-2, 2, n)
    return (tied if rng.random() < 0.5 else smooth) * 10.0 ** rng.integers(-20, 20)


@every_criterion
@given(rng=rngs)
def test_a_weighted_tree_is_the_references(criterion, rng):
    X, y, counts = awkward_table(rng, criterion, most_rows=30)
    model, each = awkward_model(rng, criterion), awkward_weights(rng, len(y))
    training = model.prepare(X, y)
    limits = replace(model.limits(len(y)), max_leaf_nodes=None)
    rows = np.arange(len(y)).repeat(counts)
    y = (
        training.y
        if training.classes is None
        else impurity.one_hot(training.y, training.y.max() + 1)
    )
    settings = rules.Rules(
        weights.CRITERIA[criterion],
        frozenset(training.schema.unordered.nonzero()[0].tolist()),
        limits.max_depth,
        limits.min_samples_split,
        limits.min_samples_leaf,
        limits.min_impurity_decrease * each[rows].sum(),
    )
    reference = tree.grow(training.X[rows], weights.weighted(y, each)[rows], settings)
    ours = grown(training, criterion, counts[None], each, limits)
    assert first_difference(ours, reference, training.schema) is None
    assert ours.total_impurity[0] == pytest.approx(reference.impurity, rel=1e-9, abs=0)


@every_criterion
@given(rng=rngs)
def test_weights_in_proportion_to_copies_make_the_same_splits(criterion, rng):
    X, y, counts = awkward_table(rng, criterion)
    training = awkward_model(rng, criterion).prepare(X, y)
    copied = grown(training, criterion, counts[None], None, Limits())
    weighted = grown(training, criterion, counts[None] > 0, counts / 7, Limits())
    np.testing.assert_array_equal(weighted.column, copied.column)
    np.testing.assert_array_equal(weighted.threshold, copied.threshold)
    np.testing.assert_allclose(weighted.value, copied.value, atol=1e-12)
    np.testing.assert_allclose(weighted.weight * 7, copied.weight)


@every_criterion
@given(rng=rngs)
def test_no_leaf_is_lighter_than_its_share_or_empty_however_uneven_the_weights(criterion, rng):
    X, y, counts = awkward_table(rng, criterion)
    training = awkward_model(rng, criterion).prepare(X, y)
    each, share = 10 ** rng.uniform(-rng.choice([1, 40]), 0, len(y)), rng.choice([0, 0.05, 0.3])
    ours = grown(training, criterion, counts[None], each, Limits(min_weight_fraction_leaf=share))
    assert ours.size.min() >= 1
    assert ours.weight.min() >= share * ours.weight[0] * (1 - 1e-8)
    assert np.isfinite(ours.value).all()
