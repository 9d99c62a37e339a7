"""The first lab, natively."""

from dataclasses import replace

import numpy as np
import pytest

from support.exports import Exports, links
from support.labs import answered, facts_of, printed_by_script, result_of, screen_of, step_readings
from treelab import DecisionTreeClassifier
from treelab.labs.start.experiment import tables

SEEDS = range(20)


def test_three_leaves_get_78_percent_of_new_applicants_right_and_a_full_tree_66():
    facts = [facts_of("start", applicants=200, seed=seed) for seed in SEEDS]
    assert np.mean([each.small_accuracy for each in facts]) == pytest.approx(0.78, abs=0.01)
    assert np.mean([each.full_accuracy for each in facts]) == pytest.approx(0.66, abs=0.01)


@pytest.mark.parametrize("applicants", [120, 200])
def test_the_big_tree_learns_nearly_everyone_and_loses_on_new_applicants(applicants):
    answers = []
    for seed in SEEDS:
        facts, answer, _ = answered("start", "fresh", applicants=applicants, seed=seed)
        assert facts.training_accuracy >= 0.97
        assert facts.test_accuracy == facts.full_accuracy
        assert facts.overfits
        lead = round(100 * facts.small_accuracy) - round(100 * facts.full_accuracy)
        assert answer == ("Small tree" if lead > 0 else "Big tree" if lead < 0 else "A tie")
        answers.append(answer)
    assert answers.count("Small tree") >= 18


@pytest.mark.parametrize("seed", range(3))
def test_every_size_scores_as_a_tree_grown_to_that_size(seed):
    result, (earlier, new) = result_of("start", seed=seed), tables(120, seed)
    for leaves in range(2, len(result.test_accuracy) + 1):
        tree = DecisionTreeClassifier(max_leaf_nodes=leaves)
        tree.fit(earlier.drop("Outcome"), earlier["Outcome"])
        for table, curve in ((earlier, result.training_accuracy), (new, result.test_accuracy)):
            score = tree.score(table.drop("Outcome"), table["Outcome"])
            assert curve[leaves - 1] == pytest.approx(score)


@pytest.mark.parametrize("seed", range(3))
def test_a_line_is_right_for_the_majority_on_each_side(seed):
    screen, (earlier, _) = screen_of("start", seed=seed), tables(120, seed)
    repaid, counts, praised = earlier["Outcome"] == "repaid", [], []
    for line in screen.result.stump.starts:
        sides = repaid[earlier["Debt"] < line], repaid[earlier["Debt"] > line]
        counts.append(sum(max(side.sum(), (~side).sum()) for side in sides))
        facts = replace(screen, settings=replace(screen.settings, line=line)).facts()
        assert facts["n_correct"] == counts[-1]
        praised.append(facts["is_best_line"])
    assert praised == [count == max(counts) for count in counts]


def test_the_best_guess_is_the_commonest_outcome():
    answers = set()
    for seed in range(60):
        facts, answer, _ = answered("start", "guess", applicants=60, seed=seed)
        repaid = (tables(60, seed)[0]["Outcome"] == "repaid").sum()
        assert answer == ("Repaid" if repaid > 30 else "Defaulted" if repaid < 30 else "Neither")
        assert facts.n_correct == max(repaid, 60 - repaid)
        answers.add(answer)
    assert answers >= {"Repaid", "Neither"}


@pytest.mark.parametrize("step", range(1, 10))
def test_the_words_follow_the_picture(step):
    for settings, facts, words in step_readings(
        "start", step, seeds=SEEDS if step in (6, 8) else [1]
    ):
        assert (facts.test_accuracy is None) or settings.crowd == "test"
        if step == 6:
            assert ("Now every answer is right" in words) == (facts.training_accuracy == 1)
        assert ("luck does not repeat" in words) == (step == 8 and facts.overfits)


def test_a_tree_that_cannot_tell_two_applicants_apart_is_not_called_perfect():
    for seed in SEEDS:
        earlier, _ = tables(120, seed)
        places = list(zip(earlier["Income"], earlier["Debt"], strict=True))
        has_twins = len(set(places)) < len(set(zip(places, earlier["Outcome"], strict=True)))
        growth = facts_of("start", seed=seed, leaves=200).growth
        assert growth == ("stuck" if has_twins else "perfect")


@pytest.mark.parametrize(
    "values", [{}, {"leaves": 1}, {"leaves": 200, "seed": 4}, {"line": 45.5, "applicants": 60}]
)
def test_the_script_prints_the_facts(values):
    facts, printed = facts_of("start", crowd="test", **values), printed_by_script("start", **values)
    assert printed["right about earlier applicants"] == pytest.approx(facts.training_accuracy)
    assert printed["right about new applicants"] == pytest.approx(facts.test_accuracy)


@links({"leaves": 3}, {"leaves": 12, "seed": 2}, {"line": 39.5})
def test_export_gives_the_tree_on_screen(changes):
    exports = Exports("start", crowd="test", **changes)
    facts = exports.screen.facts()
    rows = exports.rows()
    shares = (rows["prediction"] == rows["Outcome"]).groupby(rows["part"]).mean()
    assert shares["training"] == pytest.approx(facts["training_accuracy"])
    assert shares["test"] == pytest.approx(facts["test_accuracy"])
    exports.assert_script_ends_with()
