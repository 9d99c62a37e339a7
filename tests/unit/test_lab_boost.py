import numpy as np
import pytest

from support.printed import printed_by
from support.student import run_natively
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs import boost as lab
from treelab.labs.boost.course import Course, Recipe, against_rivals, boost, course_of
from treelab.labs.kit.study import study_of

USUAL = {
    "data": "curve",
    "seed": 1,
    "holdout": 25,
    "rate": 0.1,
    "size": 2,
    "size_by": "depth",
    "subsample": 100,
    "rounds": 50,
    "folds": 3,
    "pins": "",
    "rivals": False,
    "tree_for": 1,
    "round": None,
}
SEEDS = range(5)


def run(**changes):
    return run_natively("boost", USUAL | changes)


def course(data, seed, **recipe):
    return finish(boost(study_of({"data": data, "seed": seed}), Recipe(**recipe)))


def test_a_round_adds_a_share_of_a_tree_fitted_to_the_residuals():
    result = run(data="ten-points", holdout=0, size=1, rate=0.5)
    first, second, y = result["round 1"], result["round 2"], result["scene"]["points"]["value"]
    assert first["residuals"] == pytest.approx(y - 5.11)
    assert first["tree"]["value"][1:] == pytest.approx([-2.87, 2.87])
    assert first["before"]["value"] == pytest.approx(5.11)
    assert first["fit"]["value"][[0, -1]] == pytest.approx([3.675, 6.545])
    assert second["residuals"] == pytest.approx(y - np.repeat([3.675, 6.545], 5))
    assert result["curves"]["train"][0] == pytest.approx(np.mean(second["residuals"] ** 2))


def test_every_round_on_the_curves_has_a_frame_that_follows_the_round_before():
    result = run(rounds=300, rate=0.03)
    assert all(f"round {number}" in result for number in result["curves"]["x"])
    train = course("curve", 1, rounds=300, rate=0.03).train
    for number in result["curves"]["x"][1:]:
        residuals = result[f"round {number}"]["residuals"]
        assert np.mean(residuals**2) == pytest.approx(train[number - 2])


@pytest.mark.parametrize("seed", SEEDS)
def test_late_rounds_learn_noise_and_cv_stops_in_time(seed):
    done = course("curve", seed, rounds=1000, folds=3)
    assert np.all(np.diff(done.train) <= 0)
    assert done.best < 300
    assert done.test[done.best - 1] < min(1.1 * done.test.min(), done.test[-1] / 1.15)


@pytest.mark.parametrize("seed", SEEDS)
def test_slow_learning_takes_longer_and_gets_lower(seed):
    fast, slow = (course("curve", seed, rate=rate, rounds=1000).test for rate in (1, 0.01))
    assert slow.min() < fast.min()
    assert slow.argmin() > 20 * fast.argmin()


@pytest.mark.parametrize("seed", SEEDS)
def test_stumps_cannot_learn_an_interaction_that_a_few_splits_can(seed):
    stumps = course("interaction", seed, size=1, rounds=100)
    mixed = course("interaction", seed, size=3, by_splits=True, rounds=100)
    assert mixed.model.estimator(0).get_n_leaves() == 4
    assert mixed.test.min() < 0.6 * stumps.test.min()


def rivals(data, **recipe):
    return [finish(against_rivals(course(data, seed, **recipe))) for seed in SEEDS]


def test_one_small_tree_is_about_as_good_as_boosting_on_loans():
    found = rivals("loans", rounds=100, folds=3)
    assert np.mean([each["tree"] / each["boosting"] for each in found]) < 1.15
    assert all(each["leaves"] < each["trees"] for each in found)


def test_boosting_beats_both_rivals_on_wide_data():
    found = rivals("wide", size=1, rounds=200, folds=3)
    assert all(each["boosting"] < min(each["tree"], each["line"]) for each in found)


def test_a_line_beats_boosting_on_a_smooth_sum():
    assert all(
        each["line"] < each["boosting"] for each in rivals("plane", size=1, rounds=1000, folds=3)
    )


def test_a_pin_is_the_test_curve_of_its_own_settings():
    (pin,) = run(pins="0.5s3x50")["pins"]
    own = run(rate=0.5, size_by="splits", size=3, subsample=50)["curves"]["unseen"]
    assert pin["y"] == pytest.approx(own["y"])


def test_without_test_rows_a_pin_is_a_cv_curve():
    result = run(data="hitters", holdout=0, pins="1d1")
    assert (
        result["pins"][0]["lowest"]
        == run(data="hitters", holdout=0, rate=1, size=1)["curves"]["cv"].min()
    )
    assert "pins show CV error" in result["notes"][0]


def test_a_course_that_was_dropped_goes_on_where_it_stopped():
    study, recipe = study_of({"data": "curve", "seed": 77}), Recipe(rounds=200, folds=3)
    work = boost(study, recipe)
    while next(work) < 0.5:
        pass
    work.close()
    assert 0 < len(course_of(study, recipe)) < 200
    assert np.array_equal(
        finish(boost(study, recipe)).cv, finish(Course(study, recipe).advance()).cv
    )


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_gives_finite_curves(data):
    result = run(data=data, rounds=3, folds=2, rivals=True)
    assert all(np.isfinite(result["curves"][name]).all() for name in ("train", "cv", "test"))
    assert np.isfinite(result["round 3"]["fit"]["value"]).all()
    assert np.isfinite(result["rivals"]["boosting"])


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
    assert sentence in " ".join(result["notes"])
    assert np.isfinite(result["curves"]["train"]).all()
    assert np.isfinite(result[f"round {result['curves']['x'][-1]}"]["reach"])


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
    said, curves = printed_by(lab.script(USUAL | changes)), run(**changes)["curves"]
    wanted = changes.get("round")
    fixed = curves["x"][curves["isStop"] | (curves["x"] == curves["x"][-1])]
    assert said["round:"] == (fixed[fixed <= wanted][-1] if wanted else curves["best"])
    place = curves["x"].searchsorted(said["round:"])
    for label, name in {"training": "train", "CV": "cv", "test": "test"}.items():
        if curves[name] is not None:
            assert said[f"{label} error:"] == pytest.approx(curves[name][place])
