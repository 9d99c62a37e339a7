import numpy as np
import pytest

from support.student import run_natively
from treelab.jobs import finish
from treelab.labs import shapes
from treelab.labs.kit.study import study_of
from treelab.labs.shapes.experiment import Experiment, race

USUAL = {"data": "line", "seed": 1, "angle": 0, "sets": 5, "trees": 25, "shown": 1}
SEEDS = range(1, 6)


def result_of(**changes):
    return run_natively("shapes", USUAL | changes)


def mean_errors(data, seed, degrees=0, n_sets=10, **options):
    study = study_of({"data": data, "seed": seed, **options})
    return finish(race(Experiment(study, degrees, n_trees=5), n_sets)).mean(axis=0)


@pytest.mark.parametrize(("data", "tree", "line"), [("plane", 0.42, 0.162), ("box", 0.209, 0.682)])
def test_the_published_errors_are_reproduced_on_average(data, tree, line):
    measured = np.mean([mean_errors(data, seed) for seed in range(15)], axis=0)
    assert measured[0] == pytest.approx(tree, abs=0.035)
    assert measured[1] == pytest.approx(line, rel=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_model_shaped_like_the_truth_wins(seed):
    for data in ("line", "plane", "step", "curve", "box", "interaction", "xor"):
        tree, line, _ = mean_errors(data, seed)
        assert (line < tree) == (data in ("line", "plane")), data


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_beats_a_tree_on_a_truth_that_is_only_gently_curved(seed):
    tree, line, _ = mean_errors("smooth", seed, n_sets=20)
    assert line < tree < 0.15 * study_of({"data": "smooth"}).test.y.var()


@pytest.mark.parametrize("seed", SEEDS)
def test_rotating_the_box_makes_a_staircase_and_leaves_the_line_alone(seed):
    square, slanted = (
        result_of(data="box", seed=seed, rows=600, noise=0.25, angle=angle) for angle in (0, 45)
    )
    assert slanted["race"]["means"][0] > 2 * square["race"]["means"][0]
    assert slanted["shown"]["leaves"] > square["shown"]["leaves"]
    assert slanted["race"]["means"][1] == pytest.approx(square["race"]["means"][1], rel=1e-5)


def test_the_truth_turns_with_the_points():
    result = result_of(data="plane", angle=30, noise=0)
    points, stops = result["scene"]["points"], result["stops"]
    across, up = (np.abs(points[axis][:, None] - stops).argmin(axis=1) for axis in "xy")
    assert result["truth"][up * len(stops) + across] == pytest.approx(points["value"], abs=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_beyond_the_data_trees_stay_flat_while_the_line_goes_on(seed):
    result = result_of(seed=seed)
    beyond = result["stops"] > result["observed"]["high"][0]
    tree, line, bagging = result["predictions"][:, beyond]
    assert np.ptp(tree) == np.ptp(bagging) == 0
    assert line[-1] == pytest.approx(1 + 0.5 * 13, abs=0.3)


def test_showing_another_set_keeps_the_errors_already_measured():
    first = result_of(sets=12)
    (again,) = (u for u in shapes.run(USUAL | {"sets": 12, "shown": 7}) if isinstance(u, dict))
    assert again["race"]["means"].tolist() == first["race"]["means"].tolist()
    assert again["shown"]["errors"].tolist() == first["race"]["errors"][:, 6].tolist()


@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize(
    "data", ["step", "line", "curve", "plane", "box", "interaction", "xor", "smooth"]
)
def test_the_script_prints_the_numbers_on_screen(data, angle, capsys):
    settings = USUAL | {"data": data, "angle": angle, "seed": 3, "sets": 4, "rows": 80, "shown": 2}
    exec(shapes.script(settings), {})
    printed = [float(line.split(": ")[1]) for line in capsys.readouterr().out.splitlines()]
    result = run_natively("shapes", settings)
    assert printed == pytest.approx([*result["race"]["means"], *result["shown"]["errors"]])


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"rows": 1}, "only one row"),
        ({"rows": 2}, "single leaf"),
        ({"data": "box", "rows": 1, "noise": 0, "angle": 45, "shown": 99}, "only one row"),
    ],
)
def test_too_few_rows_give_a_picture_and_a_sentence(changes, sentence):
    result = result_of(**changes)
    assert sentence in result["notes"][0]
    assert np.isfinite(result["predictions"]).all()
    assert np.isfinite(result["race"]["errors"]).all()
