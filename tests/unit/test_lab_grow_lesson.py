"""What the lesson on growing a tree says."""

import re
from types import SimpleNamespace

import pytest

from support.exports import Exports
from support.labs import answered, facts_of, result_of, screen_of, step_readings, texts_of, words_of

SEEDS = range(1, 11)


def result(**settings):
    return result_of("grow", **settings)


def stage(**settings):
    return result(**settings).stage


def deleting(n_rows):
    return "_".join(["d0"] * n_rows)


def assert_true(facts, words):
    if "You lead" in words:
        assert facts.impurity < facts.greedy_impurity
    if "greedy leads" in words:
        assert facts.impurity > facts.greedy_impurity
    if "a draw" in words:
        assert facts.impurity == pytest.approx(facts.greedy_impurity)
    if " wins." in words:
        assert facts.cuts
    if "why it stopped" in words:
        assert 0 < facts.stopped_leaves <= facts.leaves
    if "only between neighbours" in words:
        assert 0 < facts.tried_groupings < facts.levels


@pytest.mark.parametrize("step", range(1, 10))
def test_every_sentence_follows_the_facts(step):
    for _, facts, words in step_readings("grow", step, rows=60):
        assert_true(facts, words)
        assert not re.search("You lead|your cut", words)


@pytest.mark.parametrize("step", range(1, 10))
def test_with_no_points_a_step_quotes_nothing(step):
    screen = screen_of("grow", step=step, data="ten-points", edits=deleting(10))
    assert not re.search(r"\d", words_of(screen))


def test_the_race_is_called_by_its_numbers():
    outcomes = set()
    for seed in SEEDS[:4]:
        greedys = stage(data="xor", seed=seed).contest.best.rule
        for rule, splits in [("0_0", 1), ("0_0", 3), (greedys, 3)]:
            screen = screen_of("grow", step=4, seed=seed, splits=splits, cuts=f"0_1_root_{rule}")
            assert_true(facts := SimpleNamespace(**screen.facts()), words_of(screen))
            outcomes.add(facts.race)
    assert outcomes == {"ahead", "behind", "level"}


def test_no_cut_is_said_to_win_in_a_pure_leaf():
    screen = screen_of("grow", step=2, data="ten-points", edits="m0,-1,3_m1,-1,3" + "_d2" * 8)
    assert screen.result.stage.contest.cuts == 1
    assert words_of(screen).endswith("No cut gains anything here.")


def test_a_category_is_named_only_if_its_cuts_are_drawn():
    assert facts_of("grow", step=6).category == "Home"
    screen = screen_of("grow", step=6, min_leaf=30)
    contest = screen.result.stage.contest
    assert contest.curves[contest.focus].best is None
    assert screen.facts()["category"] is None


def test_the_stopped_leaves_are_counted_and_not_said_to_have_captions():
    screen = screen_of("grow", step=5, depth=4)
    stopped = [why for why in screen.result.stage.stop if why in ("max_depth", "pure")]
    assert screen.facts()["stopped_leaves"] == len(stopped)
    assert "Tap a leaf to see why" in words_of(screen)


@pytest.mark.parametrize("data", ["hitters", "penguins"])
def test_the_score_is_that_of_the_tree_on_screen_on_the_rows_held_out(data):
    exports = Exports("grow", data=data, holdout=25, splits=3, cuts="0_1_root_1_45")
    facts = exports.screen.facts()
    assert facts["train_error"] == pytest.approx(exports.losses("training").mean())
    assert facts["test_error"] == pytest.approx(exports.losses("test").mean())
    assert f"Test {facts['test_error'].text}" in texts_of(exports.screen)["score"]
    assert "Test" not in texts_of(screen_of("grow", data=data))["score"]


def test_the_question_on_depth_is_marked_by_the_two_test_errors_on_screen():
    answers = set()
    for keys in [*({"seed": seed} for seed in SEEDS[:4]), {"data": "smooth"}]:
        before = facts_of("grow", step=5, **keys).test_error
        facts, answer, explanation = answered("grow", "deeper", **keys)
        assert f"was {before.text} at depth 2, and is now {facts.test_error.text}" in explanation
        assert (answer == "rise") == (facts.test_error > 1.02 * before)
        assert (answer == "fall") == (facts.test_error < 0.98 * before)
        answers.add(answer)
    assert answers >= {"rise", "fall"}
