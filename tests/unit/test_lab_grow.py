import numpy as np
import pytest

from support.student import run_natively
from treelab import bridge
from treelab.data.datasets import DATASETS
from treelab.labs import grow

USUAL = {
    "data": "hitters",
    "seed": 1,
    "splits": 1,
    "depth": None,
    "min_leaf": 1,
    "min_split": 2,
    "min_gain": 0,
    "cuts": "",
    "node": "",
    "predictor": "",
    "row": None,
    "edits": "",
}
SEEDS = range(1, 11)


def result(**settings):
    return run_natively("grow", USUAL | settings)


def stage(**settings):
    return result(**settings)["stage"]


def questions(stage):
    tree = stage["tree"]
    return [tree["condition"][tree["left"][node]] for node in stage["order"]]


def test_the_first_two_steps_on_hitters_are_the_textbooks():
    shown = stage(splits=2)
    assert questions(shown) == ["Years < 4.5", "Hits < 117.5"]
    assert shown["gain"][shown["order"]] == pytest.approx([92.095258, 23.728528])


def test_the_contest_on_ten_points_has_the_exact_scores():
    contest = stage(data="ten-points")["contest"]
    scores = [72.9622, 58.8488, 45.0552, 24.6183, 0.66, 26.3808, 47.2343, 59.1587, 73.7489]
    assert 83.029 - contest["curves"][0]["gain"] == pytest.approx(scores, abs=1e-4)
    assert contest["rival"] is None
    assert contest["challenger"]["text"] == "x < 4.5"
    assert contest["nextBest"]["margin"] == pytest.approx(24.6183 - 0.66, abs=1e-4)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_each_step_splits_the_leaf_marked_next_which_has_most_to_gain(seed):
    for splits in range(5):
        now, then = (stage(data="smooth", seed=seed, splits=n) for n in (splits, splits + 1))
        assert then["paths"][then["order"][-1]] == now["paths"][now["next"]]
        assert now["gain"][now["next"]] == now["gain"][now["tree"]["column"] < 0].max()


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_split_is_a_near_tie_when_its_runner_up_is_within_five_per_cent(seed):
    settings = {"data": "friedman", "seed": seed, "splits": 20}
    shown = stage(**settings)
    margins = {
        node: stage(**settings, node=shown["paths"][node])["contest"]["challenger"]["marginShare"]
        for node in shown["order"]
    }
    assert shown["nearTies"] == [node for node, margin in margins.items() if margin <= 0.05]
    assert shown["nearTies"]


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_taking_the_runner_up_rebuilds_the_tree_below_it(seed):
    settings = {"data": "smooth", "seed": seed, "splits": 5, "node": "root"}
    before = stage(**settings)
    rival = before["contest"]["challenger"]
    after = stage(**settings, cuts=f"5_1_root_{rival['rule']}")
    assert questions(after)[0] == rival["text"]
    assert after["gain"][0] == pytest.approx(rival["gain"])
    assert after["contest"]["challenger"]["isMade"]
    assert len(after["order"]) == 5
    assert questions(after)[1:] != questions(before)[1:]


def test_on_xor_a_cut_down_the_middle_gains_little_and_then_beats_greedy():
    for seed in SEEDS:
        race = stage(data="xor", seed=seed, splits=3, cuts="0_1_root_0_0")["race"]
        assert race["mine"][1] > 0.95 * race["mine"][0]
        assert race["mine"][3] < 0.25 * race["mine"][0]
        assert race["lead"] == pytest.approx(race["greedy"][3] - race["mine"][3])
        assert race["lead"] > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_on_salary_depth_two_finds_the_two_true_splits_and_one_of_noise(seed):
    shown = stage(data="salary", seed=seed, depth=2, splits=20)
    first, second, third = shown["order"]
    assert questions(shown)[0] == "Years < 4.5"
    assert (shown["tree"]["column"][second], shown["paths"][second]) == (1, "R")
    assert abs(shown["tree"]["threshold"][second] - 117.5) < 6
    assert (shown["fitTruth"], shown["fitNoise"]) == ([first, second], [third])
    assert not shown["canGrow"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"depth": 1}, "depth"),
        ({"min_leaf": 3}, "min_leaf"),
        ({"min_split": 6}, "min_split"),
        ({"min_gain": 1}, "min_gain"),
        ({}, "pure"),
    ],
)
@pytest.mark.parametrize("cuts", ["", "0_1_root_0_5.5"])
def test_each_leaf_names_the_rule_that_stopped_it(settings, reason, cuts):
    assert set(stage(data="ten-points", splits=20, cuts=cuts, **settings)["stop"]) == {"", reason}


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_followed_row_answers_the_questions_on_its_path(seed):
    for row in range(1, 20):
        shown = stage(data="loans", seed=seed, splits=6, row=row)
        followed = shown["followed"]
        answers = "".join("L" if reason["isYes"] else "R" for reason in followed["reasons"])
        assert shown["paths"][followed["leaf"]] == answers
    reasons = stage(splits=2, row=1)["followed"]["reasons"]
    assert [(reason["fact"], reason["isYes"]) for reason in reasons] == [
        ("Years is 14", False),
        ("Hits is 81", True),
    ]


def test_a_categorys_levels_are_in_order_of_mean():
    curve = stage(data="carseats")["contest"]["curves"][0]
    assert curve["levels"] == ["Bad", "Medium", "Good"]
    assert curve["means"] == pytest.approx([5.523, 7.307, 10.214], abs=1e-3)
    for seed in SEEDS:
        curves = stage(data="loans", seed=seed, splits=4)["contest"]["curves"]
        means = [curve["means"] for curve in curves if curve["kind"] == "levels"]
        assert means
        assert all((np.diff(each) >= 0).all() for each in means)


def test_any_of_a_thousand_predictors_can_have_its_curve_drawn():
    contest = stage(data="wide", predictor="x777")["contest"]
    assert len(contest["curves"]) == 20
    assert contest["curves"][contest["focus"]]["name"] == "x777"


def test_a_later_move_replaces_those_at_its_node_and_below():
    shown = stage(splits=2, cuts="0_1_root_0_9.5,1_2_L_1_50,2_1_root_1_100")
    assert (shown["byHand"], shown["failedCuts"]) == ([0], [])
    assert shown["tree"]["column"][0] == 1


def test_growth_ends_at_a_hundred_splits_and_says_so():
    shown = result(splits=100)
    assert (len(shown["stage"]["order"]), shown["stage"]["canGrow"]) == (100, False)
    assert "stops at 100 splits" in shown["notes"][0]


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
    settings = USUAL | {"data": "ten-points"} | settings
    shown = result(**settings)
    assert sentence in " ".join(shown["notes"])
    assert not (shown["stage"] and shown["stage"]["order"])
    assert "NaN" not in bridge.pack(shown)[0]
    exec(grow.script(settings), {})


@pytest.mark.parametrize("cuts", ["0_1_root_7_1", "0_1_root_0_in0", "0_1_root_0_1.2.3"])
def test_a_cut_that_fits_no_predictor_is_skipped_with_a_sentence(cuts):
    shown = result(cuts=cuts)
    assert "does not fit" in shown["notes"][0]
    assert questions(shown["stage"]) == ["Years < 4.5"]


@pytest.mark.parametrize("data", DATASETS)
def test_the_script_prints_the_numbers_on_screen(data, capsys):
    rule = stage(data=data, splits=2)["contest"]
    path = stage(data=data, splits=2)["paths"][rule["node"]]
    by_hand = {"cuts": f"4_2_{path}_{rule['challenger']['rule']}", "edits": "a0,0,1", "depth": 3}
    for changes in ({"splits": 0}, {"splits": 4, "min_gain": 0.5}, {"splits": 4, **by_hand}):
        shown = stage(data=data, **changes)
        exec(grow.script(USUAL | {"data": data} | changes), {})
        printed = [float(line.split(": ")[1]) for line in capsys.readouterr().out.splitlines()]
        assert printed == pytest.approx([len(shown["order"]) + 1, shown["race"]["mine"][-1]])
