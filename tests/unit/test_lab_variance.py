import ast
from functools import cache
from inspect import unwrap
from pathlib import Path

import numpy as np
import pytest

from support.exports import Exports, links
from support.labs import (
    answered,
    as_on_page,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    step_readings,
    words_of,
)
from support.printed import printed_by
from support.student import assert_same
from treelab import InputError, load_dataset
from treelab.jobs import finish
from treelab.labs import variance
from treelab.labs.kit import study
from treelab.labs.kit.cache import interned
from treelab.labs.variance.design import STEP_LEVELS, STEP_NOISE, design_of
from treelab.labs.variance.experiment import predict
from treelab.labs.variance.spec import RECIPES

QUICK = {"sets": 3, "grown": 3}
STUMPS = {"show": "spread", "data": "ten-points", "depth": 1, "sets": 300}
SEEDS = range(5)


def run(**changes):
    return result_of("variance", **{"show": "measure"} | changes)


@cache
def friedman(seed):
    return run(rows=200, sets=20, seed=seed).measurement.by_m


def test_a_quarter_of_the_correlation_buys_eighteen_times_what_endless_trees_do():
    facts = facts_of("variance")
    assert (facts.formula_variance, facts.floor) == pytest.approx((0.208, 0.2))
    assert facts.lower_variance == pytest.approx(0.0595)
    assert (facts.formula_variance - facts.lower_variance) / 0.008 == pytest.approx(18.5625)


def test_the_measured_variance_of_the_average_lies_on_the_curve():
    measured = [each for seed in SEEDS for each in friedman(seed)]
    ratios = np.array([each.variance.value / each.expected.value for each in measured])
    assert np.abs(ratios - 1).max() < 0.2
    assert np.abs(ratios.mean(axis=0) - 1).max() < 0.04
    assert np.abs(ratios - 1).min() > 1e-7  # different trees, so it is no identity


def test_friedman_gives_the_published_correlations_and_variances():
    def mean(name):
        return np.mean(
            [[getattr(each, name).value[0] for each in friedman(seed)] for seed in SEEDS], axis=0
        )

    assert [each.m for each in friedman(0)] == [10, 3, 1]
    assert mean("rho") == pytest.approx([0.11, 0.04, 0.03], abs=0.008)
    assert mean("sigma2")[[0, 2]] == pytest.approx([11, 21], rel=0.05)


@pytest.mark.parametrize("seed", SEEDS)
def test_fewer_predictors_lower_the_correlation_but_raise_variance_and_bias(seed):
    bagging, _, random = friedman(seed)
    assert random.rho.high < bagging.rho.low
    assert random.sigma2.low > bagging.sigma2.high
    assert random.bias2.low[-1] > bagging.bias2.high[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_bias_stays_while_variance_falls(seed):
    bagging = friedman(seed)[0]
    assert bagging.bias2.value[-1] == pytest.approx(bagging.bias2.value[0], rel=0.2)
    assert bagging.variance.value[-1] < bagging.variance.value[0] / 5


@pytest.mark.parametrize("seed", SEEDS)
def test_bagged_stumps_blur_a_clean_step_and_are_less_steady_beside_it(seed):
    spread = run(**STUMPS, seed=seed).spread
    ratio, distance = spread.ratios[-1].value, np.abs(spread.x - 5.5)
    assert ratio[distance > 2] == pytest.approx(1, abs=0.07)
    assert ratio[distance < 0.5].min() > 2
    assert spread.single.bias2 < 0.001
    assert spread.averages[-1].bias2 > 0.2


def test_the_ten_points_recipe_is_their_own_best_stump():
    y = load_dataset("ten-points")["y"].reshape(2, 5)
    assert y.mean(axis=1) == pytest.approx(STEP_LEVELS)
    assert np.sqrt(y.var(axis=1, ddof=1).mean()) == pytest.approx(STEP_NOISE, 0.02)


def test_depth_three_trees_gain_everywhere_on_a_curve_but_far_less_than_independent_ones():
    values = {"show": "spread", "data": "curve", "depth": 3, "sets": 200}
    found = [facts_of("variance", **values, seed=seed) for seed in SEEDS]
    assert max(facts.highest_ratio for facts in found) < 1
    assert np.mean([facts.mean_ratio for facts in found]) == pytest.approx(0.76, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_averaging_cuts_the_error_on_wide_data(seed):
    for measured in run(data="wide", sets=4, grown=10, seed=seed).measurement.by_m:
        assert measured.error.value[-1] < 0.75 * measured.error.value[0]


def is_finite(item):
    if isinstance(item, dict | list):
        return all(map(is_finite, item.values() if isinstance(item, dict) else item))
    return item is None or isinstance(item, str) or np.isfinite(item).all()


@pytest.mark.parametrize("show", ["measure", "spread"])
@pytest.mark.parametrize("data", RECIPES)
def test_every_data_set_with_a_recipe_can_be_measured(data, show):
    assert is_finite(as_on_page(run(data=data, show=show, **QUICK)))


@pytest.mark.parametrize(
    "changes", [{"rows": 1}, {"grown": 1}, {"noise": 0}, {"depth": 1}], ids=str
)
def test_the_smallest_settings_give_numbers(changes):
    assert is_finite(as_on_page(run(**QUICK | changes)))


def test_bad_input_gets_a_sentence():
    assert "so it is 2: bagging" in run(data="plane", m=7, **QUICK).notes[0]
    # Each data set is one row, which on most seeds is outside the box every time.
    tiny = [run(data="box", rows=1, noise=0, seed=seed, **QUICK).notes for seed in range(10)]
    assert any("no variance" in note for notes in tiny for note in notes)
    assert any("outside 0 to 1" in note for notes in tiny for note in notes)
    still = run(**STUMPS | QUICK, noise=0)
    assert "no ratio" in still.notes[0]
    assert facts_of("variance", **STUMPS | QUICK, noise=0).mean_ratio is None
    with pytest.raises(InputError, match="pick a simulation"):
        run(data="hitters")


def test_a_run_that_was_stopped_and_taken_up_again_gives_the_same_numbers():
    values = {"show": "measure", "data": "plane", "sets": 12, "grown": 5, "seed": 77}
    stopped = next(each for each in partial_screens("variance", **values) if each.result.sets > 3)
    assert stopped.result.sets < 12
    resumed = as_on_page(run(**values))
    forget_studies()
    assert_same(as_on_page(run(**values)), resumed, rtol=0)


def forget_studies():
    """Fits are kept by study, so a study that is made afresh has none."""
    study._simulated = interned(keep=4)(unwrap(study._simulated))


@pytest.mark.parametrize("earlier", [None, {"m": 1, "sets": 5}, {"m": 2, "sets": 7}], ids=str)
def test_wherever_it_is_stopped_every_column_rests_on_the_data_sets_counted(earlier):
    values = {"show": "measure", "rows": 30, "m": 2, "sets": 9, "grown": 3}
    forget_studies()
    if earlier:
        run(**values | earlier)
    screens = list(partial_screens("variance", **values))
    assert len({screen.result.sets for screen in screens}) > 1
    assert screens[-1].result.sets == 9
    assert [each.m for each in screens[-1].result.measurement.by_m] == [10, 3, 2, 1]
    for screen in screens:
        shown, finished = (
            screen.result.measurement,
            run(**values | {"sets": screen.result.sets}).measurement,
        )
        by_m = {each.m: each for each in finished.by_m}
        assert_same(as_on_page(shown.by_m), as_on_page([by_m[each.m] for each in shown.by_m]))
        assert_same(shown.pairs, finished.pairs)
        assert shown.by_m[shown.chosen].m == 2
        assert (screen.facts()["best_m"] is None) == (len(shown.by_m) < 4)
    printed = printed_by(screens[0].script())
    assert printed["variance measured:"] == pytest.approx(screens[0].facts()["variance"])


def test_the_formulas_script_prints_the_exact_figures():
    assert list(printed_by_script("variance").values()) == pytest.approx([0.208, 0.2, 0.0595])


@pytest.mark.parametrize("data", RECIPES)
def test_the_scripts_print_the_numbers_on_screen(data):
    values = {"data": data, "m": 1, "sets": 5, "grown": 10, "trees": 7, "seed": 3, "noise": 2}
    printed, facts = (
        read("variance", show="measure", **values) for read in (printed_by_script, facts_of)
    )
    assert facts.trees == 5
    assert printed["sigma squared"] == pytest.approx(facts.sigma2)
    assert printed["floor"] == pytest.approx(facts.floor)
    assert printed["variance by the formula"] == pytest.approx(facts.formula_variance)
    assert printed["variance measured"] == pytest.approx(facts.variance)

    printed, facts = (
        read("variance", show="spread", **values) for read in (printed_by_script, facts_of)
    )
    assert list(printed.values()) == pytest.approx([facts.mean_ratio, facts.highest_ratio])


@pytest.mark.parametrize("show", ["measure", "spread"])
def test_each_views_file_is_its_script_at_the_default_settings(show):
    source = Path(variance.__path__[0], f"example_{show}.py").read_text()
    script = screen_of("variance", show=show).script()
    assert ast.dump(ast.parse(script)) == ast.dump(ast.parse(source))


@links({}, {"trees": 4, "data": "friedman", "m": 2}, {"data": "ten-points", "depth": 1})
def test_export_gives_the_fits_that_are_drawn(changes):
    exports = Exports("variance", show="spread", sets=3, grown=6, **{"data": "curve"} | changes)
    spread, place = (
        exports.result.spread,
        (exports.result.sizes <= exports.settings.trees).sum() - 1,
    )
    drawn = [*spread.averages[place].fits, *spread.single.fits]
    assert len(exports.names) == len(drawn)
    for number, fit in enumerate(drawn):
        along = exports.rows(number).query("part == 'truth'")
        assert along["prediction"].tolist() == pytest.approx(fit)
        assert along["y"].tolist() == pytest.approx(spread.truth)


@pytest.mark.parametrize("show", ["formula", "measure"])
def test_a_view_that_draws_no_model_exports_none(show):
    assert Exports("variance", show=show, **QUICK).names == []


def test_a_squared_bias_is_never_negative_and_the_last_row_is_the_sum():
    measured = [
        run(data="curve", rows=200, sets=5, grown=5, seed=seed).measurement.by_m[0]
        for seed in range(8)
    ]
    assert any((each.bias2.value == 0).any() for each in measured)
    for each in measured:
        assert 0 <= each.bias2.low.min() <= each.bias2.value.min()
        assert each.error.value == pytest.approx(each.variance.value + each.bias2.value)
    spreads = [run(show="spread", data="line", **QUICK, seed=seed).spread for seed in range(8)]
    assert min(fits.bias2 for each in spreads for fits in (each.single, *each.averages)) == 0


def test_one_tree_is_not_compared_with_itself():
    words = words_of(screen_of("variance", step=6, trees=1, **QUICK))
    assert "nothing to average" in words
    assert "for the average" not in words


@pytest.mark.parametrize("step", range(1, 8))
def test_every_sentence_follows_the_facts(step):
    own_view = ["formula", "measure", "measure", "spread", "spread", "measure", None][step - 1]
    for settings, facts, words in step_readings("variance", step, sets=4, grown=5, rows=40):
        assert ("set Show" in words) == (own_view not in (settings.show, None))
        if "share the same rows" in words:
            assert facts.mean_ratio > facts.independent_ratio
        if "gain over one tree" in words and "no real" not in words:
            assert facts.error < facts.tree_error
        if "a loss" in words:
            assert facts.error > facts.tree_error
        if "thousand predictors" in words:
            assert facts.n_predictors == 1000


@pytest.mark.parametrize("trees", [1, 2, 4, 100, 1000])
@pytest.mark.parametrize("rho", [0, 0.2, 1])
def test_the_better_lever_is_the_one_that_leaves_less(rho, trees):
    _, answer, _ = answered("variance", "lever", rho=rho, trees=trees)
    lower = rho / 4 + (1 - rho / 4) / trees
    assert (answer == "A quarter of ρ") == (lower < 0.98 * rho)
    assert (answer == "Endless trees") == (lower > 1.02 * rho)


@pytest.mark.parametrize("changes", [{"seed": 0}, {"seed": 1}, {"rows": 10}, {"trees": 1}])
def test_the_price_of_a_small_m_is_read_from_the_table(changes):
    keys = {"sets": 8, "grown": 5} | changes
    facts, answer, why = answered("variance", "price", **keys)
    bagging, *_, random = result_of("variance", step=3, **keys).measurement.by_m
    place = 0 if facts.trees == 1 else -1
    assert (answer == "rise") == (random.bias2.low[place] > bagging.bias2.high[place])
    assert (answer == "fall") == (random.bias2.high[place] < bagging.bias2.low[place])
    assert ("ρ falls" in why) == (random.rho.high[0] < bagging.rho.low[0])


@pytest.mark.parametrize("changes", [{"seed": 0}, {"trees": 1}, {"data": "curve", "depth": 3}])
def test_bagging_is_called_steady_only_if_no_ratio_is_above_one(changes):
    facts, answer, why = answered("variance", "harm", sets=30, **changes)
    assert (answer == "Yes") == (facts.highest_ratio <= 1)
    assert ("into a ramp" in why) == ("seed" in changes)


@pytest.mark.parametrize("show", ["measure", "spread"])
def test_the_scores_test_error_is_the_mean_squared_miss_of_fresh_responses(show):
    keys = {"show": show, "data": "curve", "noise": 2, "sets": 4, "grown": 3}
    screen = screen_of("variance", **keys)
    design = design_of(screen.settings)
    averages = finish(predict(design, range(4)))[:, len(design.sizes) - 1]
    noise = np.random.default_rng(0).normal(0, 0.8, (500, 1, len(design.points)))
    misses = averages - design.truth(design.points) - noise
    assert screen.facts()["test_error"] == pytest.approx(np.mean(misses**2), rel=0.03)


@pytest.mark.parametrize(("data", "m"), [("friedman", 3), ("salary", None), ("dose", 1)])
def test_data_sets_that_are_fitted_together_each_get_the_forest_that_they_would_alone(data, m):
    keys = {"show": "measure", "data": data, "rows": 40, "m": m, "sets": 3, "grown": 2}
    design = design_of(screen_of("variance", **keys).settings)
    for number, together in enumerate(finish(predict(design, range(5, 9))), 5):
        forest = design.forest(number)
        finish(forest.learn(design.draw(number)))
        alone = np.concatenate(list(forest.tree_outputs(design.points)))[..., 0]
        np.testing.assert_array_equal(together, [alone[0], alone[:2].mean(axis=0), *alone[2:]])


def test_a_first_look_has_fewer_trees_on_the_same_axis_and_gives_no_verdict_on_m():
    forget_studies()
    first, *_, last = partial_screens("variance", show="measure", rows=200, sets=3, grown=5)
    assert (first.facts()["trees"], last.facts()["trees"]) == (2, 5)
    assert first.result.measurement.curve_trees[-1] == 5
    assert first.facts()["best_m"] is None
