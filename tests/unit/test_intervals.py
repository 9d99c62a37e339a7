"""The intervals that test scores come with."""

import numpy as np
import pytest
from scipy import stats

import treelab as tl
from treelab.labs.kit.intervals import (
    auc_interval,
    copies_per_row,
    error_interval,
    gain_interval,
    interval_fact,
    mean_interval,
    share_interval,
)


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 40), (7, 19), (87, 1456), (12, 12)])
def test_a_share_has_wilsons_interval(count, total):
    ours = share_interval(count, total)
    wilson = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert (ours.value, ours.low, ours.high) == pytest.approx((count / total, *wilson), abs=1e-12)


@pytest.mark.parametrize("n", [2, 3, 5, 30, 2000])
def test_a_mean_has_students_interval(n):
    values = np.random.default_rng(n).normal(size=n)
    ours, (low, high) = mean_interval(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert ours.high - ours.low == pytest.approx(high - low, rel=0.01)


def test_the_interval_of_a_mean_squared_error_holds_the_truth_about_95_times_in_100():
    samples = np.random.default_rng(0).normal(size=(2000, 60)) ** 2
    intervals = [error_interval(losses, is_rate=False) for losses in samples]
    assert np.mean([each.low <= 1 <= each.high for each in intervals]) == pytest.approx(
        0.95, abs=0.02
    )


@pytest.mark.parametrize("n", [1, 3, 20, 300])
def test_one_of_two_equal_classifiers_is_seldom_called_better(n):
    pairs = (np.random.default_rng(n).random((2000, 2, n)) < 0.3) * 1.0
    assert np.mean([gain_interval(*pair, True).against() == "better" for pair in pairs]) < 0.04


def test_a_real_gain_is_found_and_a_loss_too():
    few, many = np.arange(200) < 20, np.arange(200) < 40
    assert gain_interval(few * 1.0, many * 1.0, True).against() == "better"
    assert gain_interval(many * 2.0, few * 2.0, False).against() == "worse"


def test_copies_of_the_rows_make_an_interval_no_narrower():
    table = tl.load_dataset("hitters-full")
    thrice = table[np.tile(np.arange(len(table)), 3)].mark_copies(True)
    rows = tl.DummyRegressor().prepare(thrice.drop("LogSalary"), thrice["LogSalary"])
    assert copies_per_row(rows) == 3
    assert share_interval(30, 300, 3) == share_interval(10, 100)


def test_what_too_few_rows_cannot_tell_is_not_written():
    assert interval_fact(error_interval(np.array([2.0]), False), False) is None
    assert interval_fact(share_interval(0, 0), True) is None
    assert interval_fact(share_interval(10, 100), True) == "5.5% to 17.4%"


@pytest.mark.parametrize(("shift", "sizes"), [(0, (5, 200)), (1, (80, 1400)), (2.5, (30, 30))])
def test_the_interval_of_an_auc_holds_the_truth_at_least_about_95_times_in_100(shift, sizes):
    rng, truth, held = np.random.default_rng(0), stats.norm.cdf(shift / 2**0.5), []
    for _ in range(400):
        positive, negative = rng.normal(shift, size=sizes[0]), rng.normal(size=sizes[1])
        found = auc_interval((positive[:, None] > negative).mean(), *sizes)
        held.append(found.low <= truth <= found.high)
    assert 0.92 < np.mean(held) < 0.995
