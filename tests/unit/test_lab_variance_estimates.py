"""The estimates of variance, correlation and bias, on made-up predictions."""

import numpy as np
import pytest

from treelab.labs.variance.estimates import (
    correlation,
    decompose,
    jackknife,
    squared_bias,
    variance_over_sets,
)


def made_up(rng, rho, n_sets, n_trees, n_points):
    """Return predictions with variance 4 and correlation ρ, around means that differ by point."""
    shared = rng.normal(size=(n_sets, 1, n_points))
    own = rng.normal(size=(n_sets, n_trees, n_points))
    return 10 * np.arange(n_points) + 2 * (np.sqrt(rho) * shared + np.sqrt(1 - rho) * own)


def assert_centred(values, expected):
    assert np.mean(values) == pytest.approx(expected, abs=4 * np.std(values) / np.sqrt(len(values)))


@pytest.mark.parametrize("rho", [0, 0.05, 0.5, 0.9])
@pytest.mark.parametrize(("n_sets", "n_trees"), [(3, 2), (5, 4), (30, 20)])
def test_a_known_correlation_is_recovered_even_from_few_data_sets(rho, n_sets, n_trees):
    rng = np.random.default_rng(0)
    parts = [decompose(made_up(rng, rho, n_sets, n_trees, 30)) for _ in range(600)]
    assert_centred([jackknife(floor + own).value for floor, own in parts], 4)
    assert_centred([jackknife(floor).value for floor, _ in parts], 4 * rho)
    assert_centred([correlation(*each).value for each in parts], rho)


def test_the_jackknife_removes_most_of_the_bias_of_a_ratio():
    rng = np.random.default_rng(0)
    parts = [decompose(made_up(rng, 0.5, 10, 4, 1)) for _ in range(3000)]
    plain = np.mean([floor[0] / (floor[0] + own[0]) for floor, own in parts])
    assert plain < 0.47
    assert np.mean([correlation(*each).value for each in parts]) == pytest.approx(0.5, abs=0.012)


def test_standard_errors_match_the_scatter_of_repeated_experiments():
    rng = np.random.default_rng(0)
    # Neighbouring points move together, so each is here ten times and must not count as ten.
    parts = [decompose(made_up(rng, 0.2, 30, 5, 10).repeat(10, axis=2)) for _ in range(500)]
    for estimates in (
        [correlation(*each) for each in parts],
        [jackknife(sum(each)) for each in parts],
    ):
        scatter = np.std([each.value for each in estimates])
        assert np.mean([each.se for each in estimates]) == pytest.approx(scatter, rel=0.12)


def test_leaving_a_data_set_out_by_formula_is_the_same_as_by_hand():
    predictions = np.random.default_rng(0).normal(size=(6, 5))
    by_hand = [np.delete(predictions, row, 0).var(axis=0, ddof=1).mean() for row in range(6)]
    np.testing.assert_allclose(variance_over_sets(predictions)[1:], by_hand)


def test_noise_in_the_mean_prediction_is_not_counted_as_bias():
    rng = np.random.default_rng(0)
    found = [squared_bias(0.5 + 3 * rng.normal(size=(3, 50)), np.zeros(50))[0] for _ in range(500)]
    assert_centred(found, 0.25)
