"""What the forest lab says, on several seeds."""

import re

import numpy as np
import pytest

from support.exports import (
    Exports,
    assert_dates_are_predicted_as_dates,
    assert_predictions_keep_the_file,
    links,
)
from support.labs import (
    answered,
    as_on_page,
    mean_over_seeds,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    settings_of,
    step_readings,
    study,
)
from support.student import assert_same
from support.tables import out_of_bag_outputs
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs.forest.experiment import forest_of, measure_forest, measure_tree
from treelab.labs.kit import pictures
from treelab.labs.kit.plane import Plane
from treelab.models.forest import RandomForest

SEEDS = range(5)


def errors(data, seed, **options):
    return finish(measure_forest(found := study(data, seed=seed), forest_of(found, **options)))


def one_tree(data, seed, depth=None):
    return finish(measure_tree(study(data, seed=seed), depth))


@pytest.mark.parametrize("seed", SEEDS)
def test_bagging_beats_one_tree(seed):
    assert errors("smooth", seed).test[-1] < 0.8 * one_tree("smooth", seed).error


def test_out_of_bag_error_runs_high_with_few_trees_and_the_gap_closes_with_more():
    found = [result_of("forest", data="friedman", seed=seed).errors for seed in range(8)]
    ratios = np.array([each.oob / each.test for each in found])
    assert ratios[:, 4].min() > 1.1
    assert (ratios[:, -1] - 1 < 0.5 * (ratios[:, 4] - 1)).all()
    assert found[0].oob_trees[-1] == pytest.approx(36.8, abs=0.8)


@pytest.mark.parametrize("seed", SEEDS)
def test_bagged_stumps_gain_little(seed):
    stumps = errors("curve", seed, depth=1).test[-1]
    assert stumps > 0.8 * one_tree("curve", seed, depth=1).error
    assert stumps > 2.5 * errors("curve", seed).test[-1]


def test_a_forest_beats_bagging_on_correlated_data_and_not_on_friedman():
    def forest_and_bagging(data, n_seeds):
        return mean_over_seeds(
            lambda s: [errors(data, s, m=m).test[-1] for m in (3, None)], n_seeds
        )

    forest, bagging = forest_and_bagging("correlated", 20)
    assert (forest, bagging) == pytest.approx((4.6, 4.8), abs=0.1)
    forest, bagging = forest_and_bagging("friedman", 5)
    assert forest > bagging + 0.3


def test_averaging_wins_on_wide_data_and_one_pruned_tree_is_enough_for_loans():
    def ratio(data, seed):
        return errors(data, seed, n_trees=50).test[-1] / one_tree(data, seed).pruned_error

    assert mean_over_seeds(lambda seed: ratio("wide", seed)) < 0.92
    assert mean_over_seeds(lambda seed: ratio("loans", seed)) > 1


def test_a_small_m_spreads_the_roots():
    def commonest(m):
        return np.array(result_of("forest", data="friedman", m=m).roots.tallies).T[-1]

    assert commonest(None).sum() == 100
    assert commonest(1).max() < 25 < 50 < commonest(None).max()


@pytest.mark.parametrize("data", ["hitters", "penguins"])
def test_the_pictures_are_those_of_a_forest_with_that_many_trees(data):
    result = result_of("forest", data=data, size=40, row=9, look="tree", tree=4)
    found = study(data, holdout=25)
    finish((forest := forest_of(found, 30)).learn(found.training))
    expected = forest.outputs(Plane(found, settings_of("forest", row=9)).grid(48))
    verdict = out_of_bag_outputs(forest, found.training.X)[8]
    shade = "share" if found.is_classes else "value"
    np.testing.assert_allclose(getattr(result.average[29], shade), expected.max(axis=1), rtol=1e-6)
    assert getattr(result.point.oob_average, shade)[29] == pytest.approx(verdict.max())
    bag = forest.estimators_samples_[3]
    assert result.opened.counts.tolist() == np.bincount(bag, minlength=len(found.table)).tolist()
    assert result.point.copies[3] == (bag == 8).sum()


def test_error_against_m_is_what_each_m_gives():
    sweep = result_of("forest", data="correlated", size=10, look="predictors").sweep
    assert sweep.m.tolist() == list(range(1, 11))
    assert [row[2] for row in sweep.test] == errors("correlated", 1, n_trees=10, m=3).test.tolist()


def test_picking_a_point_or_a_tree_refits_nothing_and_gives_one_picture(monkeypatch):
    result_of("forest", seed=77)
    monkeypatch.delattr(RandomForest, "learn")
    for changes in ({"look": "point", "row": 5}, {"look": "tree", "tree": 9}):
        assert len(list(partial_screens("forest", seed=77, **changes))) == 1


def test_a_growing_forest_is_a_smaller_forest():
    values = {"data": "friedman", "seed": 4242, "depth": 3}
    results = [screen.result for screen in partial_screens("forest", size=110, **values)]
    assert [len(result.average) for result in results[:2]] == [3, 28]
    for shown in results:
        finished = result_of("forest", size=len(shown.average), **values)
        for part in ("average", "errors", "point", "roots"):
            assert_same(*(as_on_page(getattr(each, part)) for each in (shown, finished)), rtol=1e-6)


def test_the_best_m_is_named_only_when_all_have_been_tried():
    screens = partial_screens("forest", data="friedman", seed=4242, size=5, look="predictors")
    *early, last = [screen for screen in screens if screen.result.sweep]
    assert [1, 10] in [screen.result.sweep.m.tolist() for screen in early]
    assert last.facts()["best_m"] == np.argmin(last.result.sweep.test[-1]) + 1
    for screen in early:
        assert screen.facts()["best_m"] is None
        assert_same(
            screen.result.sweep.test[-1], last.result.sweep.test[-1][screen.result.sweep.m - 1]
        )


def test_a_huge_tree_is_drawn_only_so_deep(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_NODES", 50)
    monkeypatch.setattr(pictures, "DRAWN_DEPTH", 2)
    opened = result_of("forest", size=5, look="tree").opened
    assert len(opened.tree.left) == 7 < opened.leaves


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_runs_and_its_script_prints_the_same_errors(data):
    settings = {"data": data, "size": 10, "m": 1, "look": "predictors"}
    result = result_of("forest", **settings)
    printed = printed_by_script("forest", **settings | {"trees": 7, "look": "tree", "tree": 9})
    expected = {
        "out-of-bag error": result.errors.oob[6],
        "test error": result.errors.test[6],
    }
    assert printed == pytest.approx(expected)
    assert np.isfinite(result.sweep.oob).all()


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"size": 1}, "nothing to average"),
        ({"size": 5}, "no out-of-bag prediction"),
        ({"data": "moons", "rows": 1}, "leaves out 1 of 1"),
        ({"m": 7}, "more than the number of predictors, 2"),
        ({"size": 5, "look": "tree", "tree": 8}, "no tree 8"),
        ({"data": "hitters", "holdout": 0}, "no test error"),
    ],
)
def test_odd_settings_give_a_picture_and_a_sentence(settings, sentence):
    result = result_of("forest", **settings)
    assert sentence in " ".join(result.notes)
    assert np.isfinite(result.average[-1].value).all()


@pytest.mark.parametrize("step", range(1, 9))
def test_the_moral_follows_the_errors(step):
    for _, facts, words in step_readings("forest", step, size=8, rows=60):
        if "The ring marks" in words:
            assert facts.best_m_error <= facts.lowest_pin_error <= facts.error
        if "clearly less" in words:
            assert facts.error < 0.85 * facts.tree_error
        if re.search("the better tool|predicts a little better", words):
            assert facts.error < 0.98 * facts.pruned_error
        if "buys nothing" in words:
            assert facts.error >= 0.98 * facts.pruned_error - 1e-12
        if "above the test error" in words:
            assert facts.oob_error > facts.test_error
        assert ("in every bag" in words) == (step == 2 and not facts.row_oob_trees)


@links({}, {"trees": 3, "m": 1}, {"data": "oj", "trees": 5, "depth": 4})
def test_export_gives_the_trees_averaged_so_far_and_the_single_trees(changes):
    exports = Exports("forest", size=12, **changes)
    facts = exports.screen.facts()
    assert exports.names[0].endswith(f", {changes.get('trees', 12)} trees")
    assert exports.error("test") == pytest.approx(facts["test_error"])
    out_of_bag = exports.error("training", column="out-of-bag prediction")
    assert out_of_bag == pytest.approx(facts["oob_error"])
    assert exports.error("test", 1) == pytest.approx(facts["tree_error"])
    assert exports.error("test", 2) == pytest.approx(facts["pruned_error"])


@links({"tree": 7}, {"tree": 7, "trees": 3, "m": 1}, {"tree": 99, "data": "penguins"})
def test_export_gives_the_open_tree_with_its_bag(changes):
    exports = Exports("forest", size=12, look="tree", **changes)
    opened = exports.result.opened
    assert exports.names[0] == f"Tree {opened.number + 1}"
    exports.assert_tree_is(opened.tree)
    bag = exports.rows().query("part == 'training'")["copies in the resample"]
    assert bag.tolist() == opened.counts.tolist()
    exports.assert_script_ends_with()


def test_predictions_keep_the_file_and_its_dates(tmp_path):
    assert_predictions_keep_the_file("forest", tmp_path, size=12)
    assert_dates_are_predicted_as_dates("forest", tmp_path, size=12)


@pytest.mark.parametrize("seed", range(4))
def test_the_right_answers_follow_the_errors(seed):
    for depth in (1, None):
        facts, answer, _ = answered("forest", "stumps", seed=seed, depth=depth, size=25)
        assert (answer == "Yes") == (facts.error < 0.85 * facts.tree_error)
    for data in ("correlated", "friedman"):
        facts, answer, explanation = answered("forest", "m", seed=seed, data=data, size=10)
        assert (answer == "Yes") == (f"m = {facts.best_m} does best" in explanation)
        assert answer == "No" or facts.best_m < facts.n_predictors


@pytest.mark.parametrize("keys", [{"data": "friedman"}, {"data": "carseats-high", "holdout": 0}])
def test_a_pin_is_the_curve_of_its_own_m(keys):
    screen = screen_of("forest", size=12, trees=9, m=4, pins="all_2_2_70", **keys)
    pins, facts = screen.result.pins, screen.facts()
    assert [pin.label for pin in pins] == ["Bagging", "m = 2", "m = 70 (bagging)"]
    own = {m: result_of("forest", size=12, m=m, **keys).errors for m in (10, 2, 4)}
    curves = {m: each.test if "holdout" not in keys else each.oob for m, each in own.items()}
    for pin in pins:
        assert pin.errors == pytest.approx(curves[pin.m])
    lowest = min(curve[8] for curve in curves.values())
    assert facts["lowest_pin_error"] == curves[facts["lowest_pin_m"]][8] == lowest


def test_no_pin_is_called_lowest_before_all_are_grown():
    screens = list(partial_screens("forest", data="friedman", seed=515, size=12, pins="1_2"))
    grown = [sum(pin.errors is not None for pin in each.result.pins) for each in screens]
    assert set(grown) == {0, 1, 2}
    assert [each.facts()["lowest_pin_m"] is not None for each in screens] == [n == 2 for n in grown]


def test_the_script_and_export_give_each_pin_with_the_trees_on_screen():
    keys = {"data": "diabetes", "size": 12, "trees": 5, "pins": "2_all", "m": 5}
    exports, printed = Exports("forest", **keys), printed_by_script("forest", **keys)
    assert exports.names[-2:] == ["Pinned: Forest, m = 2, 5 trees", "Pinned: Bagging, 5 trees"]
    for chosen, pin in enumerate(exports.result.pins, len(exports.names) - 2):
        assert printed[f"test error at m = {pin.m}"] == pytest.approx(pin.errors[4])
        assert exports.error("test", chosen) == pytest.approx(pin.errors[4])
