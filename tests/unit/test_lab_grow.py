import numpy as np
import pytest

from support.exports import Exports, assert_predictions_keep_the_file, class_file, links
from support.labs import (
    answered,
    facts_of,
    printed_by_script,
    result_of,
    screen_of,
    study,
    texts_of,
)
from treelab.data.datasets import DATASETS
from treelab.labs.grow.groupings import smaller_sides
from treelab.labs.kit import own
from treelab.packets import pack

SEEDS = range(1, 11)


def result(**settings):
    return result_of("grow", **settings)


def stage(**settings):
    return result(**settings).stage


def questions(stage):
    tree = stage.tree
    return [tree.condition[tree.left[node]] for node in stage.order]


def test_the_first_two_steps_on_hitters_are_the_textbooks():
    shown = stage(splits=2)
    assert questions(shown) == ["Years < 4.5", "Hits < 117.5"]
    assert shown.gain[shown.order] == pytest.approx([92.095258, 23.728528])


def test_the_contest_on_ten_points_has_the_exact_scores():
    contest = stage(data="ten-points").contest
    scores = [72.9622, 58.8488, 45.0552, 24.6183, 0.66, 26.3808, 47.2343, 59.1587, 73.7489]
    assert 83.029 - contest.curves[0].gain == pytest.approx(scores, abs=1e-4)
    assert contest.rival is None
    assert contest.runner_up.text == "x < 4.5"
    assert contest.next_best.margin == pytest.approx(24.6183 - 0.66, abs=1e-4)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_each_step_splits_the_leaf_marked_next_which_has_most_to_gain(seed):
    for splits in range(5):
        now, then = (stage(data="smooth", seed=seed, splits=n) for n in (splits, splits + 1))
        assert then.paths[then.order[-1]] == now.paths[now.next]
        assert now.gain[now.next] == now.gain[now.tree.column < 0].max()


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_split_is_a_near_tie_when_its_runner_up_is_within_five_per_cent(seed):
    settings = {"data": "friedman", "seed": seed, "splits": 20}
    shown = stage(**settings)
    margins = {
        node: facts_of("grow", **settings, node=shown.paths[node]).runner_up_margin
        for node in shown.order
    }
    assert shown.near_ties == [node for node, margin in margins.items() if margin <= 0.05]
    assert shown.near_ties


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_taking_the_runner_up_rebuilds_the_tree_below_it(seed):
    settings = {"data": "smooth", "seed": seed, "splits": 5, "node": "root"}
    before = stage(**settings)
    rival = before.contest.runner_up
    after = stage(**settings, cuts=f"5_1_root_{rival.rule}")
    assert questions(after)[0] == rival.text
    assert after.gain[0] == pytest.approx(rival.gain)
    assert after.contest.runner_up.is_made
    assert len(after.order) == 5
    assert questions(after)[1:] != questions(before)[1:]


def test_on_xor_a_cut_down_the_middle_gains_little_and_then_beats_greedy():
    for seed in SEEDS:
        screen = screen_of("grow", data="xor", seed=seed, splits=3, cuts="0_1_root_0_0")
        shown, facts = screen.result.stage, screen.facts()
        assert shown.impurity[1] > 0.95 * shown.impurity[0]
        assert facts["impurity"] == shown.impurity[3] < 0.25 * shown.impurity[0]
        assert facts["greedy_impurity"] == facts["greedy_at_four"] == shown.greedy_impurity[3]
        assert facts["impurity"] < facts["greedy_impurity"]
        assert facts["race"] == "ahead"


@pytest.mark.parametrize("seed", SEEDS)
def test_on_salary_depth_two_finds_the_two_true_splits_and_one_of_noise(seed):
    shown = stage(data="salary", seed=seed, depth=2, splits=20)
    first, second, third = shown.order
    assert questions(shown)[0] == "Years < 4.5"
    assert (shown.tree.column[second], shown.paths[second]) == (1, "R")
    assert abs(shown.tree.threshold[second] - 117.5) < 6
    assert (shown.fit_truth, shown.fit_noise) == ([first, second], [third])
    assert shown.next is None


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"depth": 1}, "max_depth"),
        ({"min_leaf": 3}, "min_samples_leaf"),
        ({"min_split": 6}, "min_samples_split"),
        ({"min_gain": 1}, "min_impurity_decrease"),
        ({}, "pure"),
    ],
)
@pytest.mark.parametrize("cuts", ["", "0_1_root_0_5.5"])
def test_each_leaf_names_the_rule_that_stopped_it(settings, reason, cuts):
    assert set(stage(data="ten-points", splits=20, cuts=cuts, **settings).stop) == {"split", reason}


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_followed_row_answers_the_questions_on_its_path(seed):
    for row in range(1, 20):
        shown = stage(data="loans", seed=seed, splits=6, row=row)
        followed = shown.followed
        answers = "".join("L" if is_yes else "R" for _, is_yes, _ in followed.reasons)
        assert shown.paths[followed.leaf] == answers
    reasons = stage(splits=2, row=1).followed.reasons
    assert reasons == [("Years < 4.5", False, "Years is 14"), ("Hits < 117.5", True, "Hits is 81")]


def test_a_categorys_levels_are_in_order_of_mean():
    curve = stage(data="carseats").contest.curves[0]
    assert curve.levels == ["Bad", "Medium", "Good"]
    assert curve.means == pytest.approx([5.523, 7.307, 10.214], abs=1e-3)
    for seed in SEEDS:
        curves = stage(data="loans", seed=seed, splits=4).contest.curves
        means = [curve.means for curve in curves if curve.levels]
        assert means
        assert all((np.diff(each) >= 0).all() for each in means)


def test_any_of_a_thousand_predictors_can_have_its_curve_drawn():
    contest = stage(data="wide", predictor="x777").contest
    assert len(contest.curves) == 20
    assert contest.curves[contest.focus].name == "x777"


def test_a_later_move_replaces_those_at_its_node_and_below():
    shown = stage(splits=2, cuts="0_1_root_0_9.5,1_2_L_1_50,2_1_root_1_100")
    assert (shown.by_hand, shown.failed_cuts) == ([0], [])
    assert shown.tree.column[0] == 1


def test_growth_ends_at_a_hundred_splits_and_says_so():
    shown = result(splits=100)
    assert (len(shown.stage.order), shown.stage.next) == (100, None)
    assert "stops at 100 splits" in shown.notes[0]


def deleting(n_rows):
    return "_".join(["d0"] * n_rows)


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"edits": deleting(10)}, "no points"),
        ({"edits": deleting(9)}, "only one point"),
        ({"edits": "_".join(f"m{row},0,3" for row in range(10))}, "same predictors"),
        ({"edits": "_".join(f"m{row},-1,3" for row in range(10))}, "same response"),
        ({"data": "moons", "rows": 2, "edits": "m0,-1,0_m1,-1,0"}, "same class"),
        ({"edits": deleting(6) + "_m0,0,1,-1,3_m1,0,1,-1,7_m2,0,2,-1,7_m3,0,2,-1,3"}, "No single"),
        ({"min_leaf": 6}, "stopping rules"),
        ({"cuts": "0_1_root_0_99"}, "one side empty"),
    ],
)
def test_bad_input_gives_a_sentence_and_no_split(settings, sentence):
    settings = {"data": "ten-points"} | settings
    shown = result(**settings)
    assert sentence in " ".join(shown.notes)
    assert not (shown.stage and shown.stage.order)
    assert "NaN" not in pack(shown)[0]
    printed = printed_by_script("grow", **settings)
    assert printed["leaves"] == 1 if shown.stage else printed == {"rows": 0}


@pytest.mark.parametrize("cuts", ["0_1_root_7_1", "0_1_root_0_in0", "0_1_root_0_1.2.3"])
def test_a_cut_that_fits_no_predictor_is_skipped_with_a_sentence(cuts):
    shown = result(cuts=cuts)
    assert "does not fit" in shown.notes[0]
    assert questions(shown.stage) == ["Years < 4.5"]


@pytest.mark.parametrize("data", DATASETS)
def test_the_script_prints_the_numbers_on_screen(data):
    rule = stage(data=data, splits=2).contest
    path = stage(data=data, splits=2).paths[rule.node]
    by_hand = {"cuts": f"4_2_{path}_{rule.runner_up.rule}", "edits": "a0,0,1", "depth": 3}
    for changes in ({"splits": 0}, {"splits": 4, "min_gain": 0.5}, {"splits": 4, **by_hand}):
        facts = facts_of("grow", data=data, **changes)
        assert printed_by_script("grow", data=data, **changes) == pytest.approx(
            {"leaves": facts.leaves, facts.measure: facts.impurity}
        )


def test_the_script_makes_a_cut_of_present_against_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [f"{n if n < 6 else ''},{n * n}" for n in range(10)]
    (path := tmp_path / "blanks.csv").write_text("\n".join(["x,y", *lines]))
    own.register("blanks", str(path), {"response": "y", "classes": False})
    exports = Exports("grow", data="own", table="blanks", cuts="0_1_root_0_inf")
    assert (questions(exports.result.stage), exports.result.stage.by_hand) == (
        ["x is present"],
        [0],
    )
    exports.assert_script_ends_with()


@pytest.mark.parametrize("q", range(2, 11))
def test_each_grouping_of_q_levels_is_listed_once(q):
    parts = [frozenset({frozenset(s), frozenset(range(q)) - set(s)}) for s in smaller_sides(q)]
    assert len(parts) == len(set(parts)) == 2 ** (q - 1) - 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_best_of_all_groupings_is_among_the_few_that_are_tried(seed):
    facts, answer, explanation = answered("grow", "groupings", seed=seed)
    assert (facts.levels, facts.all_groupings, facts.tried_groupings, answer) == (4, 7, 3, "Yes")
    assert "= 7 groupings" in explanation
    assert explanation.endswith("= 3.")


@pytest.mark.parametrize(
    ("data", "predictor", "n_ways", "n_tried"),
    [("loans", "Purpose", 7, 3), ("carseats", "ShelveLoc", 3, 2), ("penguins", "sex", 3, 3)],
)
def test_a_groupings_gain_is_that_of_cutting_there_by_hand(data, predictor, n_ways, n_tried):
    shown = stage(data=data, node="root", predictor=predictor, groupings=True)
    ways, schema = shown.groupings.ways, study(data).training.schema
    assert (len(ways), sum(way.is_marked for way in ways)) == (n_ways, n_tried)
    column = schema.names.index(predictor)
    codes = {name: str(code) for code, name in enumerate(schema.levels[column])} | {"missing": "m"}
    for way in ways:
        rule = ".".join(codes[name] for name in way.name.split(", "))
        by_hand = stage(data=data, cuts=f"0_1_root_{column}_in{rule}")
        assert by_hand.gain[0] == pytest.approx(way.gain)


def test_a_smallest_leaf_can_hide_the_best_allowed_grouping(tmp_path):
    rows = [*["a,0"] * 4, "b,1", *["c,2"] * 5, "d,30"]  # b with d is no cut in order
    (path := tmp_path / "levels.csv").write_text("\n".join(["x,y", *rows]))
    own.register("levels", str(path), {"response": "y", "classes": False})
    keys = {"data": "own", "table": "levels", "predictor": "x"}
    assert answered("grow", "groupings", **keys)[1] == "Yes"
    _, answer, explanation = answered("grow", "groupings", min_leaf=2, **keys)
    assert answer == "No"
    assert explanation.endswith("it tries 2. “Smallest leaf” got in the way.")


def test_the_blanks_join_the_side_that_gains_more_as_the_tree_shows():
    answers = set()
    for seed in SEEDS:
        shown = stage(step=8, seed=seed)
        facts, answer, _ = answered("grow", "blanks", seed=seed)
        best = max(shown.groupings.ways, key=lambda way: way.gain)
        assert (best.is_marked, best.name.title()) == (True, answer)
        assert best.gain == pytest.approx(shown.gain[0])
        assert questions(shown)[0].endswith("or missing") == (answer == "Below")
        assert facts.blanks == np.isnan(study("loans", seed=seed).table["YearsEmployed"]).sum()
        answers.add(answer)
    assert answers == {"Below", "Above"}


def test_a_number_with_no_blanks_has_no_groupings_and_no_question():
    for step, question in ((7, "groupings"), (8, "blanks")):
        screen = screen_of("grow", step=step, predictor="Income")
        assert screen.result.stage.groupings is None
        assert texts_of(screen)[f"{question} ask"] == ""


def test_the_rows_are_counted_after_the_edits():
    assert facts_of("grow", data="ten-points", edits=deleting(3)).n_rows == 7


@links({}, {"splits": 0}, {"cuts": "0_1_root_1_100", "edits": "d3_m5,-1,9"}, {"data": "carseats"})
def test_export_gives_the_tree_after_the_splits_shown(changes):
    exports = Exports("grow", **{"holdout": 25, "splits": 3} | changes)
    shown = exports.result.stage
    assert exports.losses("training").sum() == pytest.approx(shown.impurity[-1])
    exports.assert_tree_is(shown.tree)
    exports.assert_script_ends_with()


def test_with_no_points_export_offers_no_model():
    assert Exports("grow", data="ten-points", edits=deleting(10)).names == []


def test_predictions_keep_the_file(tmp_path):
    assert_predictions_keep_the_file("grow", tmp_path, splits=3)


def test_edited_rows_keep_their_numbers_and_added_ones_come_last(tmp_path):
    file = class_file(tmp_path)
    rows = Exports("grow", data="own", table="class", splits=3, edits="d0_m0,-1,9_a5,-1,7").rows()
    assert rows["row*"][:-1].tolist() == [1, *range(3, 301)]
    assert rows["id"][:-1].tolist() == file["id"].drop(1).tolist()
    assert (rows["y"][1], rows["y"].iloc[-1]) == (9, 7)
    assert rows[["row*", "id"]].iloc[-1].isna().all()
