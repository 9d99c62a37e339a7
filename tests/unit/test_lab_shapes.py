import numpy as np
import pytest

from support.exports import Exports, links
from support.labs import (
    answered,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    step_readings,
    study,
)
from support.printed import printed_by
from support.student import assert_same
from treelab.labs.shapes.spec import TRUTHS
from treelab.lessons.numbers import written

SEEDS = range(1, 6)


def run(**changes):
    return result_of("shapes", **{"sets": 5} | changes)


def mean_errors(data, seed, n_sets=10):
    return run(data=data, seed=seed, sets=n_sets, trees=5).means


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
    assert line < tree < 0.15 * study("smooth").test.y.var()


@pytest.mark.parametrize("seed", SEEDS)
def test_rotating_the_box_makes_a_staircase_and_leaves_the_line_alone(seed):
    square, slanted = (
        run(data="box", seed=seed, rows=600, noise=0.25, angle=angle) for angle in (0, 45)
    )
    assert slanted.means[0] > 2 * square.means[0]
    assert slanted.leaves > square.leaves
    assert slanted.means[1] == pytest.approx(square.means[1], rel=1e-5)


def test_the_truth_turns_with_the_points():
    result = run(data="plane", angle=30, noise=0)
    points, stops = result.scene.points, result.stops
    across, up = (np.abs(getattr(points, axis)[:, None] - stops).argmin(axis=1) for axis in "xy")
    assert result.surfaces[0][up * len(stops) + across] == pytest.approx(points.value, abs=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_beyond_the_data_trees_stay_flat_while_the_line_goes_on(seed):
    result = run(seed=seed)
    beyond = result.stops > result.predictors[0].observed[1]
    tree, line, bagging = np.array(result.surfaces)[1:, beyond]
    assert np.ptp(tree) == np.ptp(bagging) == 0
    assert line[-1] == pytest.approx(1 + 0.5 * 13, abs=0.3)


def test_showing_another_set_keeps_the_errors_already_measured():
    first = run(sets=12)
    (again,) = (screen.result for screen in partial_screens("shapes", sets=12, shown=7))
    assert again.means == pytest.approx(first.means, abs=1e-12)
    assert again.shown_errors[1:].tolist() == [errors[6] for errors in first.errors]


@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize("data", TRUTHS)
def test_the_script_prints_the_numbers_on_screen(data, angle):
    settings = {"data": data, "angle": angle, "seed": 3, "sets": 4, "rows": 80, "shown": 2}
    printed, result = printed_by_script("shapes", **settings), run(**settings)
    assert list(printed)[2:4] == ["bagging", "tree, training set 2"]
    assert list(printed.values()) == pytest.approx([*result.means, *result.shown_errors[1:]])


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"rows": 1}, "only one row"),
        ({"rows": 2}, "single leaf"),
        ({"data": "box", "rows": 1, "noise": 0, "angle": 45, "shown": 99}, "only one row"),
    ],
)
def test_too_few_rows_give_a_picture_and_a_sentence(changes, sentence):
    result = run(**changes)
    assert sentence in result.notes[0]
    assert np.isfinite(result.surfaces).all()
    assert np.isfinite(result.errors).all()


@pytest.mark.parametrize("number", [1, 14])
def test_wherever_it_is_stopped_every_method_rests_on_the_training_sets_counted(number):
    values = {"data": "box", "seed": 4242 + number, "sets": 15, "trees": 5, "shown": number}
    *early, last = partial_screens("shapes", **values)
    assert len(early) > 1
    assert last.result.sets.tolist() == list(range(1, 16))
    for screen in (*early, last):
        result, facts = screen.result, screen.facts()
        errors = np.array(last.result.errors)[:, result.sets - 1]
        assert_same(result.errors, errors)
        assert_same(result.means, errors.mean(axis=1))
        assert facts["tree_wins"] + facts["line_wins"] == facts["sets"] == len(result.sets)
        assert printed_by(screen.script())["tree:"] == pytest.approx(facts["tree_error"])


@links({}, {"data": "box", "angle": 30, "shown": 2}, {"data": "interaction", "shown": 9})
def test_export_gives_the_three_fits_to_the_set_shown(changes):
    exports = Exports("shapes", sets=3, trees=5, **changes)
    assert exports.names[2] == f"Bagging, training set {min(changes.get('shown', 1), 3)}"
    errors = [exports.error("test", number) for number in range(3)]
    assert errors == pytest.approx(exports.result.shown_errors[1:])
    exports.assert_script_ends_with()


@pytest.mark.parametrize(("x", "y", "outside"), [(0.5, -0.25, None), (0.5, 2, "x2"), (-2, 1, "x1")])
def test_the_facts_read_the_surfaces_at_the_query(x, y, outside):
    facts = facts_of("shapes", data="plane", noise=0, sets=2, query_x=x, query_y=y)
    assert [facts.query_truth, facts.query_line] == pytest.approx(
        [1 + 2 * x - 1.5 * y] * 2, abs=1e-4
    )
    assert facts.outside == outside


@pytest.mark.parametrize("seed", SEEDS)
def test_the_dose_reverses_with_age_for_the_tree_and_never_for_the_line(seed):
    def effects(age):
        keys = {"data": "dose", "seed": seed, "sets": 2, "trees": 1, "query_y": age}
        low, high = (facts_of("shapes", query_x=dose, **keys) for dose in (25, 75))
        return [
            getattr(high, f) - getattr(low, f) for f in ("query_truth", "query_tree", "query_line")
        ]

    young, old = effects(35), effects(70)
    assert (young[0], old[0]) == pytest.approx((40, -40))
    assert young[1] > 0 > old[1]
    assert young[2] == pytest.approx(old[2])


@pytest.mark.parametrize("data", ["dose", "machine"])
def test_data_in_their_own_units_are_neither_rotated_nor_cut_aslant(data):
    usual, turned = run(data=data), run(data=data, angle=45, slanted=True)
    assert turned.means.tolist() == usual.means.tolist()
    assert turned.slanted is None
    assert turned.stops[0] >= 0


@pytest.mark.parametrize("seed", SEEDS)
def test_one_slanted_cut_finds_the_edge_and_beats_the_staircase(seed):
    result = run(data="slant", slanted=True, seed=seed, sets=2, trees=1)
    cuts = result.slanted.cuts
    best = cuts[result.slanted.chosen.blank]
    assert abs(best.tilt - 45) <= 5
    assert best.test_error < result.shown_errors[1] < cuts[0].test_error


@pytest.mark.parametrize(("rows", "angle"), [(1, 0), (2, 0), (25, 30)])
def test_each_slanted_cut_is_drawn_where_it_was_scored_and_no_other_place_is_better(rows, angle):
    result = run(data="slant", slanted=True, rows=rows, angle=angle, sets=2, trees=1)
    points = result.scene.points
    y = points.value
    for cut in result.slanted.cuts:
        along = cut.normal[0] * points.x + cut.normal[1] * points.y
        drawn = np.where(along < cut.threshold, cut.below, cut.above)
        by_hand = [
            sum(side.var() * len(side) for side in (y[along < at], y[along >= at]) if len(side))
            for at in along
        ]
        assert cut.training_error == pytest.approx(np.mean((drawn - y) ** 2), abs=1e-9)
        assert cut.training_error == pytest.approx(min(by_hand) / rows, abs=1e-9)


@pytest.mark.parametrize("tilt", [None, 122])
def test_the_script_prints_the_slanted_cuts_error(tilt):
    keys = {"data": "slant", "slanted": True, "tilt": tilt, "angle": 20, "sets": 2, "shown": 2}
    printed = printed_by_script("shapes", **keys)["slanted cut"]
    assert printed == pytest.approx(facts_of("shapes", **keys).slant_test_error)


def test_the_score_is_that_of_the_fits_on_screen():
    keys = {"data": "box", "angle": 30, "sets": 3, "trees": 2, "shown": 2}
    facts, exports = facts_of("shapes", **keys), Exports("shapes", **keys)
    errors = [exports.error(part, model) for model in (0, 1) for part in ("training", "test")]
    assert errors == pytest.approx(
        [
            facts.tree_train_error,
            facts.tree_test_error,
            facts.line_train_error,
            facts.line_test_error,
        ]
    )


@pytest.mark.parametrize(
    "changes", [{"seed": 1}, {"seed": 2}, {"rows": 1}, {"noise": 4, "rows": 9}]
)
def test_the_right_answers_follow_the_picture(changes):
    keys = {"sets": 3, "trees": 1} | changes
    for question in ("wave", "gentle"):
        facts, answer, why = answered("shapes", question, **keys)
        assert (answer == "The tree") == (facts.tree_error < 0.98 * facts.line_error)
        assert (answer == "The line") == (facts.tree_error > 1.02 * facts.line_error)
        assert f"{written(facts.tree_error)} for the tree" in why

    high, answer, _ = answered("shapes", "dose", **keys)
    rise = high.query_line - answered("shapes", "dose", query_x=30, **keys)[0].query_line
    assert answer == ("It helps" if rise > 1e-9 else "It harms" if rise < -1e-9 else "No effect")

    late, answer, why = answered("shapes", "machine", **keys)
    assert late.query_tree == facts_of("shapes", step=8, **keys).query_tree
    assert (answer, why[-20:]) == ("stay level", " the truth is 170.0.")


@pytest.mark.parametrize("step", range(1, 11))
def test_every_sentence_follows_the_facts(step):
    for settings, facts, words in step_readings("shapes", step, sets=2, trees=3, rows=60):
        assert (f"The tree says {written(facts.query_tree)}," in words) == (step == 6)
        if "does better than one" in words:
            assert facts.bagging_error < facts.tree_error
        if "does worse than one" in words:
            assert facts.bagging_error > facts.tree_error
        if "predicts better" in words:
            assert facts.slant_test_error < facts.tree_test_error
        if "predicts worse" in words:
            assert facts.slant_test_error > facts.tree_test_error
        if "the line wins" in words:
            assert facts.line_error < facts.tree_error
        can_turn = facts.n_predictors == 2 and settings.data != "dose"
        assert ("One cut draws" in words) == (step == 2 and settings.data == "step")
        assert ("staircase" in words) == (step == 4 and can_turn)
        assert ("outside the observed range" in words) == (step == 6 and bool(facts.outside))
        assert ("under 60" in words) == (step == 7 and settings.data == "dose")
        assert ("after 60 hours" in words) == (step == 8 and settings.data == "machine")
        assert ("Your one cut" in words) == (step == 9 and can_turn and settings.slanted)
