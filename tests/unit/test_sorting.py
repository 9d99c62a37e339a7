"""The radix sorts that the grower rests on, at sizes that small tables do not reach."""

import numpy as np
import pytest

from treelab.arrays import radix_order
from treelab.engine import runs as runs_module
from treelab.engine.inputs import Predictors
from treelab.engine.runs import Runs
from treelab.engine.sorting import order_within


@pytest.mark.parametrize("n_ranks", [2, 300, 5000, 65_536, 65_537, 2**20, 2**25])
@pytest.mark.parametrize(("n_runs", "longest"), [(1, 4000), (40, 400), (9000, 4)])
def test_rows_are_sorted_within_their_nodes_whatever_the_length_of_the_key(
    n_ranks, n_runs, longest
):
    rng = np.random.default_rng(n_ranks)
    runs = Runs(rng.integers(1, longest, n_runs))
    ranks = runs_module.narrowest(rng.integers(0, n_ranks, (3, runs.length)), n_ranks)
    expected = (runs.owners() * n_ranks + ranks.astype(np.int64)).argsort(axis=1, kind="stable")
    np.testing.assert_array_equal(order_within(runs, ranks, n_ranks), expected)


def test_ranks_follow_the_floats_whatever_their_sign_and_size():
    rng = np.random.default_rng(0)
    x = rng.choice([-1, 1], 500) * 10.0 ** rng.uniform(-320, 300, 500)
    x = np.concatenate((x, x[:50], np.nextafter(x[:50], 0), [0.0, -0.0, np.nan]))
    expected = np.unique(x[:-1], return_inverse=True)[1]
    predictors = Predictors(x[:, None])
    np.testing.assert_array_equal(predictors.ranks[0], [*expected, expected.max() + 1])


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int32, np.int64, np.float64])
@pytest.mark.parametrize("lines", [(), (3,)])
def test_the_browsers_way_to_repeat_values_gives_the_same(monkeypatch, dtype, lines):
    monkeypatch.setattr(runs_module, "_IN_BROWSER", True)
    rng = np.random.default_rng(0)
    runs, values = Runs(rng.integers(1, 9, 900)), (rng.random((*lines, 900)) * 99).astype(dtype)
    np.testing.assert_array_equal(runs.spread(values), values.repeat(runs.sizes, -1), strict=True)


@pytest.mark.parametrize("n_bits", [1, 16, 17, 40, 64])
@pytest.mark.parametrize("shape", [(0,), (5,), (700,), (3, 700)])
def test_whole_numbers_of_any_length_are_sorted_stably(n_bits, shape):
    keys = np.random.default_rng(n_bits).integers(0, 2**n_bits, shape, np.uint64)
    np.testing.assert_array_equal(radix_order(keys), keys.argsort(kind="stable"))
