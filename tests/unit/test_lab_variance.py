from functools import cache

import numpy as np
import pytest

from support.student import assert_same, run_natively
from treelab.data.datasets import DATASETS, load_dataset, simulation_of
from treelab.labs import variance
from treelab.labs.variance.estimates import (
    decompose,
    jackknife,
    squared_bias,
    variance_over_sets,
)

USUAL = {
    "show": "measure",
    "data": "friedman",
    "rows": None,
    "noise": 1,
    "seed": 1,
    "trees": 100,
    "rho": 0.2,
    "m": None,
    "depth": None,
    "sets": 40,
    "grown": 50,
}
QUICK = {"sets": 3, "grown": 3}
STUMPS = {"show": "spread", "data": "ten-points", "depth": 1, "sets": 300}
SEEDS = range(5)
ACCEPTED = ["ten-points"] + [
    name for name in DATASETS if simulation_of(name) and not simulation_of(name).classes
]


def run(**changes):
    return run_natively("variance", USUAL | changes)


@cache
def friedman(seed):
    return run(rows=200, sets=20, seed=seed)["byM"]


def made_up(rng, rho, n_sets, n_trees, n_points):
    """Return predictions with variance 4 and correlation ρ, around means that differ by point."""
    shared = rng.normal(size=(n_sets, 1, n_points))
    own = rng.normal(size=(n_sets, n_trees, n_points))
    return 10 * np.arange(n_points) + 2 * (np.sqrt(rho) * shared + np.sqrt(1 - rho) * own)


def assert_centred(values, expected):
    assert np.mean(values) == pytest.approx(expected, abs=4 * np.std(values) / np.sqrt(len(values)))


def test_a_quarter_of_the_correlation_buys_eighteen_times_what_endless_trees_do():
    formula = run(show="formula")["formula"]
    assert formula["variance"][99] == pytest.approx(0.208)
    assert formula["byTrees"][99] == pytest.approx(0.008)
    assert formula["lower"][99] == pytest.approx(0.0595)
    assert formula["times"][99] == pytest.approx(18.5625)


@pytest.mark.parametrize("rho", [0, 0.05, 0.5, 0.9])
@pytest.mark.parametrize(("n_sets", "n_trees"), [(3, 2), (5, 4), (30, 20)])
def test_a_known_correlation_is_recovered_even_from_few_data_sets(rho, n_sets, n_trees):
    rng = np.random.default_rng(0)
    parts = [decompose(made_up(rng, rho, n_sets, n_trees, 30)) for _ in range(600)]
    assert_centred([each.sigma2.value for each in parts], 4)
    assert_centred([jackknife(each.floor).value for each in parts], 4 * rho)
    assert_centred([each.rho.value for each in parts], rho)


def test_the_jackknife_removes_most_of_the_bias_of_a_ratio():
    rng = np.random.default_rng(0)
    parts = [decompose(made_up(rng, 0.5, 10, 4, 1)) for _ in range(3000)]
    plain = np.mean([each.floor[0] / (each.floor[0] + each.own[0]) for each in parts])
    assert plain < 0.47
    assert np.mean([each.rho.value for each in parts]) == pytest.approx(0.5, abs=0.012)


def test_standard_errors_match_the_scatter_of_repeated_experiments():
    rng = np.random.default_rng(0)
    # Neighbouring points move together, so each is here ten times and must not count as ten.
    parts = [decompose(made_up(rng, 0.2, 30, 5, 10).repeat(10, axis=2)) for _ in range(500)]
    for estimates in ([each.rho for each in parts], [each.sigma2 for each in parts]):
        scatter = np.std([each.value for each in estimates])
        assert np.mean([each.se for each in estimates]) == pytest.approx(scatter, rel=0.12)


def test_leaving_a_data_set_out_by_formula_is_the_same_as_by_hand():
    said = np.random.default_rng(0).normal(size=(6, 5))
    by_hand = [np.delete(said, row, 0).var(axis=0, ddof=1).mean() for row in range(6)]
    np.testing.assert_allclose(variance_over_sets(said)[1:], by_hand)


def test_noise_in_the_mean_prediction_is_not_counted_as_bias():
    rng = np.random.default_rng(0)
    found = [squared_bias(0.5 + 3 * rng.normal(size=(3, 50)), np.zeros(50))[0] for _ in range(500)]
    assert_centred(found, 0.25)


def test_the_measured_variance_of_the_average_lies_on_the_curve():
    measured = [each for seed in SEEDS for each in friedman(seed)]
    ratios = np.array([each["variance"]["value"] / each["expected"]["value"] for each in measured])
    assert np.abs(ratios - 1).max() < 0.2
    assert np.abs(ratios.mean(axis=0) - 1).max() < 0.04
    assert np.abs(ratios - 1).min() > 1e-7  # different trees, so it is no identity


def test_friedman_gives_the_published_correlations_and_variances():
    def mean(name):
        return np.mean([[each[name]["value"] for each in friedman(seed)] for seed in SEEDS], axis=0)

    assert [each["m"] for each in friedman(0)] == [10, 3, 1]
    assert mean("rho") == pytest.approx([0.11, 0.04, 0.03], abs=0.008)
    assert mean("sigma2")[[0, 2]] == pytest.approx([11, 21], rel=0.05)


@pytest.mark.parametrize("seed", SEEDS)
def test_fewer_predictors_lower_the_correlation_but_raise_variance_and_bias(seed):
    bagging, _, random = friedman(seed)
    assert random["rho"]["high"] < bagging["rho"]["low"]
    assert random["sigma2"]["low"] > bagging["sigma2"]["high"]
    assert random["bias2"]["low"][-1] > bagging["bias2"]["high"][-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_bias_stays_while_variance_falls(seed):
    bagging = friedman(seed)[0]
    assert bagging["bias2"]["value"][-1] == pytest.approx(bagging["bias2"]["value"][0], rel=0.2)
    assert bagging["variance"]["value"][-1] < bagging["variance"]["value"][0] / 5


@pytest.mark.parametrize("seed", SEEDS)
def test_bagged_stumps_blur_a_clean_step_and_are_less_steady_beside_it(seed):
    spread = run(**STUMPS, seed=seed)["spread"]
    ratio, distance = spread["ratios"][-1]["value"], np.abs(spread["x"] - 5.5)
    assert ratio[distance > 2] == pytest.approx(1, abs=0.07)
    assert ratio[distance < 0.5].min() > 2
    assert spread["single"]["bias2"] < 0.001
    assert spread["averages"][-1]["bias2"] > 0.2


def test_the_ten_points_recipe_is_their_own_best_stump():
    y = load_dataset("ten-points")["y"].reshape(2, 5)
    assert y.mean(axis=1) == pytest.approx(variance.sources.STEP_LEVELS)
    assert np.sqrt(y.var(axis=1, ddof=1).mean()) == pytest.approx(variance.sources.STEP_NOISE, 0.02)


def test_depth_three_trees_gain_everywhere_on_a_curve_but_far_less_than_independent_ones():
    spreads = [run(show="spread", data="curve", depth=3, sets=200, seed=s)["spread"] for s in SEEDS]
    summaries = [spread["ratios"][-1]["summary"] for spread in spreads]
    assert max(summary["highest"] for summary in summaries) < 1
    assert np.mean([summary["mean"] for summary in summaries]) == pytest.approx(0.76, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_averaging_cuts_the_error_on_wide_data(seed):
    for measured in run(data="wide", sets=4, grown=10, seed=seed)["byM"]:
        assert measured["error"]["value"][-1] < 0.75 * measured["error"]["value"][0]


def is_finite(item):
    if isinstance(item, dict | list):
        return all(map(is_finite, item.values() if isinstance(item, dict) else item))
    return isinstance(item, str) or np.isfinite(item).all()


@pytest.mark.parametrize("show", ["measure", "spread"])
@pytest.mark.parametrize("data", ACCEPTED)
def test_every_data_set_with_a_recipe_can_be_measured(data, show):
    assert is_finite(run(data=data, show=show, **QUICK))


@pytest.mark.parametrize(
    "changes", [{"rows": 1}, {"grown": 1}, {"noise": 0}, {"depth": 1}], ids=str
)
def test_the_smallest_settings_give_numbers(changes):
    assert is_finite(run(**QUICK | changes))


def test_bad_input_gets_a_sentence():
    assert "so it is 2: bagging" in run(data="plane", m=7, **QUICK)["notes"][0]
    # Each data set is one row, which on most seeds is outside the box every time.
    tiny = [run(data="box", rows=1, noise=0, seed=seed, **QUICK)["notes"] for seed in range(10)]
    assert any("no variance" in note for notes in tiny for note in notes)
    assert any("outside 0 to 1" in note for notes in tiny for note in notes)
    still = run(**STUMPS | QUICK, noise=0)
    assert "no ratio" in still["notes"][0]
    assert still["spread"]["ratios"][-1]["summary"] is None
    with pytest.raises(ValueError, match="pick a simulation"):
        run(data="hitters")


def test_a_run_that_was_stopped_and_taken_up_again_gives_the_same_numbers():
    settings = USUAL | {"data": "plane", "sets": 12, "grown": 5, "seed": 77}
    updates = variance.run(settings)
    for _ in range(100):
        next(updates)
    resumed = run(**settings)["byM"][0]["rho"]
    variance.repeats._fitted.cache_clear()
    assert run(**settings)["byM"][0]["rho"] == resumed


@pytest.mark.parametrize("earlier", [None, {"m": 1, "sets": 5}, {"m": 2, "sets": 7}], ids=str)
def test_wherever_it_is_stopped_every_column_rests_on_the_data_sets_counted(earlier):
    settings = USUAL | {"rows": 30, "m": 2, "sets": 9, "grown": 3}
    variance.repeats._fitted.cache_clear()
    if earlier:
        run(**settings | earlier)
    pictures = [each for each in variance.run(settings) if isinstance(each, dict)]
    assert len({picture["byM"][0]["sets"] for picture in pictures}) > 1
    assert [(each["m"], each["sets"]) for each in pictures[-1]["byM"]] == [
        (m, 9) for m in (10, 3, 2, 1)
    ]
    for picture in pictures:
        (n_sets,) = {each["sets"] for each in picture["byM"]}
        finished = run(**settings | {"sets": n_sets})
        by_m = {each["m"]: each for each in finished["byM"]}
        assert_same(picture["byM"], [by_m[each["m"]] for each in picture["byM"]])
        assert_same(picture["pairs"], finished["pairs"])


def printed_by_script(capsys, **changes):
    exec(variance.script(USUAL | changes), {})
    lines = capsys.readouterr().out.splitlines()
    return {label: float(value) for label, value in (line.split(": ") for line in lines)}


def test_the_formulas_script_prints_the_exact_figures(capsys):
    printed = printed_by_script(capsys, show="formula")
    assert list(printed.values()) == pytest.approx([0.208, 0.2, 0.0595])


@pytest.mark.parametrize("data", ["friedman", "ten-points"])
def test_the_scripts_print_the_numbers_on_screen(capsys, data):
    changes = {"data": data, "m": 1, "sets": 5, "grown": 10, "trees": 7, "seed": 3, "noise": 2}
    printed, measured = printed_by_script(capsys, **changes), run(**changes)["byM"][-1]
    assert printed["sigma squared"] == pytest.approx(measured["sigma2"]["value"])
    assert printed["floor"] == pytest.approx(measured["floor"]["value"])
    assert printed["variance by the formula"] == pytest.approx(measured["expected"]["value"][3])
    assert printed["variance measured"] == pytest.approx(measured["variance"]["value"][3])

    printed = printed_by_script(capsys, **changes, show="spread")
    summary = run(**changes, show="spread")["spread"]["ratios"][3]["summary"]
    assert list(printed.values()) == pytest.approx([summary["mean"], summary["highest"]])
