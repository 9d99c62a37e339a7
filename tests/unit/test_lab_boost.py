import numpy as np
import pytest

from support.exports import (
    Exports,
    assert_dates_are_predicted_as_dates,
    assert_predictions_keep_the_file,
    links,
)
from support.labs import as_on_page, partial_screens, result_of, screen_of, study
from support.printed import printed_by
from support.student import assert_same
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs.boost.experiment import against_rivals
from treelab.labs.boost.frames import Frames
from treelab.labs.boost.params import BoostingParams
from treelab.labs.boost.runs import BoostingRun, run_of
from treelab.labs.kit.plane import Plane

SEEDS = range(5)


def run(**changes):
    return result_of("boost", **{"rounds": 50} | changes)


def finished(data, seed, **params):
    boosting = run_of(study(data, seed=seed), BoostingParams(**params))
    finish(boosting.advance())
    return boosting


def losses(data, seed, **params):
    return finished(data, seed, **params).losses


def test_a_round_adds_a_share_of_a_tree_fitted_to_the_residuals():
    result = run(data="ten-points", holdout=0, size=1, rate=0.5)
    (first, second), y = result.frames[:2], result.scene.points.value
    assert first.residuals == pytest.approx(y - 5.11)
    assert first.tree.value[1:] == pytest.approx([-2.87, 2.87])
    assert first.before.value == pytest.approx(5.11)
    assert first.fit.value[[0, -1]] == pytest.approx([3.675, 6.545])
    assert second.residuals == pytest.approx(y - np.repeat([3.675, 6.545], 5))
    assert result.curves.train[0] == pytest.approx(np.mean(second.residuals**2))


def test_every_round_on_the_curves_has_a_frame_that_follows_the_round_before():
    result, train = run(rounds=300, rate=0.03), losses("curve", 1, rounds=300, rate=0.03).train
    for number, frame in zip(result.curves.x[1:], result.frames[1:], strict=True):
        assert np.mean(frame.residuals**2) == pytest.approx(train[number - 2])


def test_a_round_that_was_passed_can_still_be_drawn():
    boosting = finished("curve", 1, rounds=50)
    late, direct = (Frames(boosting.model, Plane(boosting.study), 0) for _ in range(2))
    finish(late.of([50]))
    assert_same(*(as_on_page(finish(frames.of([1, 37, 50]))) for frames in (late, direct)))


@pytest.mark.parametrize("seed", SEEDS)
def test_late_rounds_learn_noise_and_cv_stops_in_time(seed):
    done = losses("curve", seed, rounds=1000, folds=3)
    assert np.all(np.diff(done.train) <= 0)
    assert done.best < 300
    assert done.test[done.best - 1] < min(1.1 * done.test.min(), done.test[-1] / 1.15)


@pytest.mark.parametrize("seed", SEEDS)
def test_slow_learning_takes_longer_and_gets_lower(seed):
    fast, slow = (losses("curve", seed, rate=rate, rounds=1000).test for rate in (1, 0.01))
    assert slow.min() < fast.min()
    assert slow.argmin() > 20 * fast.argmin()


@pytest.mark.parametrize("seed", SEEDS)
def test_stumps_cannot_learn_an_interaction_that_a_few_splits_can(seed):
    stumps = finished("interaction", seed, size=1, rounds=100)
    mixed = finished("interaction", seed, size=3, by_splits=True, rounds=100)
    assert mixed.model.estimator(0).get_n_leaves() == 4
    assert mixed.losses.test.min() < 0.6 * stumps.losses.test.min()


def rivals(data, **params):
    return [finish(against_rivals(finished(data, seed, **params))) for seed in SEEDS]


def test_one_small_tree_is_about_as_good_as_boosting_on_loans():
    found = rivals("loans", rounds=100, folds=3)
    assert np.mean([each.tree / each.boosting for each in found]) < 1.15
    assert all(each.leaves < each.trees for each in found)


def test_boosting_beats_both_rivals_on_wide_data():
    found = rivals("wide", size=1, rounds=200, folds=3)
    assert all(each.boosting < min(each.tree, each.line) for each in found)


def test_a_line_beats_boosting_on_a_smooth_sum():
    assert all(each.line < each.boosting for each in rivals("plane", size=1, rounds=1000, folds=3))


def test_a_pin_is_the_test_curve_of_its_own_settings():
    (pin,) = run(pins="0.5s3x50").pins
    own = run(rate=0.5, size_by="splits", size=3, subsample=50).curves.compared
    assert pin.curve.y == pytest.approx(own.y)
    assert pin.label == "λ = 0.5, 3 splits, 50%"


def test_without_test_rows_a_pin_is_a_cv_curve():
    result = run(data="hitters", holdout=0, pins="1d1")
    own = run(data="hitters", holdout=0, rate=1, size=1)
    assert result.pins[0].curve.lowest == own.curves.cv.min()
    assert "pins show CV error" in result.notes[0]


def test_a_run_that_was_dropped_goes_on_where_it_stopped():
    curve, params = study("curve", seed=77), BoostingParams(rounds=200, folds=3)
    job = run_of(curve, params).advance()
    while next(job) < 0.5:
        pass
    job.close()
    assert 0 < len(run_of(curve, params).losses) < 200
    afresh = finish(BoostingRun(curve, params).advance())
    assert np.array_equal(finish(run_of(curve, params).advance()).cv, afresh.cv)


def test_a_growing_run_is_a_shorter_run():
    values = {"seed": 4242, "rounds": 150, "pins": "0.01d2", "rivals": True, "round": None}
    screens = list(partial_screens("boost", **values))
    assert screens[0].result.curves.x[-1] < 150
    assert any(pin.curve and pin.curve.x[-1] < 150 for s in screens for pin in s.result.pins)
    for screen in screens:
        shown, facts = screen.result, screen.facts()
        shorter = run(seed=4242, rounds=int(shown.curves.x[-1]))
        for part in ("curves", "frames", "shown"):
            ours, theirs = (as_on_page(getattr(each, part)) for each in (shown, shorter))
            assert_same(ours, theirs, ignore=["isWhole"])
        assert not shown.rivals or shown.curves.x[-1] == 150
        assert facts["round"] == facts["best_round"] == printed_by(screen.script())["round:"]
        (pin,) = shown.pins
        assert (facts["lowest_curve"] is not None) == bool(pin.curve and pin.curve.x[-1] == 150)
        if pin.curve:
            alone = run(seed=4242, rounds=int(pin.curve.x[-1]), rate=0.01).curves.compared
            assert_same(as_on_page(pin.curve), as_on_page(alone), ignore=["isWhole"])


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_gives_finite_curves(data):
    result = run(data=data, rounds=3, folds=2, rivals=True)
    assert np.isfinite([result.curves.train, result.curves.cv, result.curves.test]).all()
    assert np.isfinite(result.frames[2].fit.value).all()
    assert np.isfinite(result.rivals.boosting)


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"rate": 2.5}, "diverges at λ = 2.5"),
        ({"rate": 5, "rounds": 500}, "overflowed after round"),
        ({"data": "moons", "rate": 5, "rounds": 500}, "diverges at λ = 5"),
        ({"rows": 1, "rivals": True, "pins": "1d1"}, "only one different row"),
        ({"data": "moons", "rows": 3, "rivals": True}, "some folds lack it"),
    ],
)
def test_bad_input_gets_a_picture_and_a_sentence(changes, sentence):
    result = run(**changes)
    assert sentence in " ".join(result.notes)
    assert np.isfinite(result.curves.train).all()
    assert np.isfinite(result.frames[-1].reach)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"round": 37, "subsample": 50, "size_by": "splits"},
        {"data": "penguins", "round": 7, "tree_for": 2, "rounds": 10},
        {"data": "moons", "rounds": 1},
        {"data": "hitters", "holdout": 0},
        {"rate": 5, "rounds": 500, "round": 500},
        {"rows": 1},
    ],
)
def test_the_script_prints_the_numbers_on_screen(changes):
    screen = screen_of("boost", **{"rounds": 50, "round": None} | changes)
    printed, facts, curves = printed_by(screen.script()), screen.facts(), screen.result.curves
    shown = {None: curves.best, 37: 35, 7: 7, 500: curves.x[-1]}[changes.get("round")]
    assert printed["round:"] == facts["round"] == shown
    assert printed["best round:"] == facts["best_round"]
    assert ("warning:" in printed) == (changes.get("rate") == 5)
    for label, name in {"training": "train", "CV": "cv", "test": "test"}.items():
        series = getattr(curves, name)
        drawn = None if series is None else series[curves.x.searchsorted(shown)]
        assert facts[f"{name}_loss"] == drawn
        assert printed.get(f"{label} error:") == pytest.approx(drawn)


def exported_loss(exports, part, chosen=0):
    if exports.settings.data != "penguins":
        return exports.error(part, chosen)
    rows = exports.rows(chosen).query("part == @part").to_dict("records")
    return -np.log([row[f"probability of {row['species']}"] for row in rows]).mean()


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({"round": 10}, 10),
        ({"round": 38, "data": "hitters", "subsample": 50}, 35),
        ({"round": None, "rate": 0.5}, "best"),
        ({"round": 7, "data": "penguins", "tree_for": 2}, 7),
        ({"round": 2000, "rounds": 2000, "rate": 5}, "last"),
    ],
)
def test_export_gives_the_round_on_screen_and_its_tree(changes, shown):
    exports = Exports("boost", **{"rounds": 60} | changes)
    curves = exports.result.curves
    shown = {"best": curves.best, "last": curves.x[-1]}.get(shown, shown)
    place = curves.x.tolist().index(shown)
    assert exports.names[0] == f"Boosting after {shown} rounds"
    assert exported_loss(exports, "training") == pytest.approx(curves.train[place])
    assert exported_loss(exports, "test") == pytest.approx(curves.test[place])
    exports.assert_tree_is(exports.result.frames[place].tree, 1)
    exports.assert_script_ends_with(1)


def test_export_gives_the_rivals_and_leaves_the_kept_model_at_its_best_round():
    exports = Exports("boost", rounds=60, rivals=True, data="moons")
    exports.rows()
    found = run(rounds=60, rivals=True, data="moons").rivals
    assert found == exports.result.rivals
    errors = [exports.error("test", number) for number in (2, 3, 4)]
    assert errors == pytest.approx([found.boosting, found.tree, found.line])


@links({}, {"data": "penguins"}, {"data": "hitters", "rivals": True})
def test_export_gives_each_pinned_curve_at_the_round_on_screen(changes):
    exports = Exports("boost", rounds=40, round=12, pins="1d1_0.5s3x50_0.1d2", **changes)
    labels = ("λ = 1, stumps", "λ = 0.5, 3 splits, 50%", "λ = 0.1, depth 2")
    assert exports.names[-3:] == [f"Pinned {label}, after 12 rounds" for label in labels]
    for chosen, pin in enumerate(exports.result.pins, len(exports.names) - 3):
        assert exported_loss(exports, "test", chosen) == pytest.approx(pin.curve.y[11])


def test_export_gives_a_pin_only_as_far_as_it_is_drawn():
    values = {"seed": 4343, "rounds": 150, "round": 150, "pins": "0.01d2"}
    screens = list(partial_screens("boost", **values))
    exports, ends = Exports("boost", **values), set()
    run_of.cache_clear()
    for exports.screen in screens:
        exports.names, (pin,) = exports.files().names, exports.screen.result.pins
        ends.add(end := pin.curve.x[-1] if pin.curve else 0)
        assert exports.names[2:] == [f"Pinned λ = 0.01, depth 2, after {end} rounds"] * bool(end)
        if pin.curve:
            assert exports.error("test", 2) == pytest.approx(pin.curve.y[-1])
    assert ends > {0, 150}


def test_predictions_keep_the_file_and_its_dates(tmp_path):
    assert_predictions_keep_the_file("boost", tmp_path, rounds=60)
    assert_dates_are_predicted_as_dates("boost", tmp_path, rounds=60, rate=1)
