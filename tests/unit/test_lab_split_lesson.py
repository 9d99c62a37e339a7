"""What the lesson on one split says, and the sums as they are written."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

from support.exports import Exports
from support.labs import answered, facts_of, screen_of, step_readings, texts_of, words_of
from treelab.data.datasets import DATASETS

LOSSES = ["squared_error", "absolute_error"]


def each(edit, rows=range(10)):
    return "_".join(edit.format(row) for row in rows)


def written(fact):
    return Decimal(fact.text.replace(",", "").replace("−", "-"))


def test_the_gain_on_hitters_is_the_difference_of_the_two_scores_beside_it():
    facts = facts_of("split", step=6)
    assert [facts.root_score.text, facts.score.text, facts.gain.text] == [
        "207.15",
        "115.06",
        "92.09",
    ]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    "settings",
    [
        *({"data": data} for data in DATASETS),
        *(
            {"edits": "_".join(f"m{row},-1,{row**2 % 7 / 3}e{power}" for row in range(10))}
            for power in (-4, -2, 4, 9)
        ),
    ],
    ids=lambda settings: str(*settings.values())[-12:],
)
def test_sums_add_up_as_written_and_are_right_to_the_last_digit_but_one(settings, loss):
    screen = screen_of("split", loss=loss, **settings)
    cuts, root, unit = screen.result.cuts, screen.result.root, 10.0**-screen.result.decimals
    for i in range(0, cuts.tried, cuts.tried // 20 + 1):
        facts = replace(screen, settings=replace(screen.settings, cut=cuts.threshold[i])).facts()
        names = ("root_score", "left_score", "right_score", "score", "gain")
        no_cut, left, right, score, gain = (written(facts[name]) for name in names)
        assert (left + right, no_cut - score) == (score, gain)
        assert min(left, right, gain) >= 0
        exact = [
            cuts.left.score[i],
            cuts.right.score[i],
            cuts.score[i],
            root.score[0] - cuts.score[i],
        ]
        assert [*map(float, (left, right, score, gain))] == pytest.approx(exact, abs=1.001 * unit)


def assert_words_are_true(screen):
    """Hold a step's words against the cuts themselves."""
    step, cuts, facts, words = (
        screen.settings.step,
        screen.result.cuts,
        screen.facts(),
        words_of(screen),
    )
    helps = cuts is not None and cuts.score.min() < (1 - 1e-9) * screen.result.root.score[0]
    assert ("No cut can improve" in words) == (step in (2, 3, 4) and not helps)
    assert ("no cut of" in words) == (step == 6 and not helps)
    if re.search("We predict|its own", words) or step == 5:
        assert ("Gini" in words or "commonest class" in words) == facts["is_classes"]
    if step == 2 and helps:
        assert ("bring it back" in words) == (screen.settings.choose == "none")
    if "It scores" in words:
        x = screen.result.scene.points.x
        (shown,) = np.flatnonzero(cuts.left.size == (x < float(written(facts["threshold"]))).sum())
        is_lowest = cuts.score[shown] == pytest.approx(cuts.score.min(), rel=1e-9)
        assert ("no cut does better" in words) == is_lowest != ("Can you do better" in words)
    if step == 3 and helps:
        assert facts["best_score"] == pytest.approx(
            cuts.score.min(), abs=10.0**-screen.result.decimals
        )
    if step == 4 and helps and cuts.tried > 1:
        best, second = screen.result.root.score[0] - np.sort(cuts.score)[:2]
        assert ("ties with" in words) == (second > (1 - 1e-9) * best)
        assert ("clearly beats" in words) == (second <= 0.95 * best)
    if step == 5 and not facts["is_classes"]:
        assert ("the median" in words) == (screen.settings.loss == "absolute_error")
    assert_answers_are_true(screen, helps)


def assert_answers_are_true(screen, helps):
    texts, cuts, points = texts_of(screen), screen.result.cuts, screen.result.scene.points
    if screen.settings.step == 4:
        assert bool(texts["winner ask"]) == (helps and cuts.tried > 1)
        if texts["winner ask"]:
            best, second = cuts.score.round(9).argsort(kind="stable")[:2]
            assert texts["winner answer"] == f"The {'left' if best < second else 'right'} cut"
    if screen.settings.step == 5 and texts["mean ask"]:
        left = points.y[points.x < screen.facts()["threshold"]]
        side = np.sign(round(left.mean() - np.median(left), 9))
        assert texts["mean answer"] == {1: "Above", 0: "The same", -1: "Below"}[side]


def test_the_predictions_come_out_as_the_lesson_means_them_to():
    assert facts_of("split", step=4).winner == "left"
    facts, answer, _ = answered("split", "winner")
    assert (facts.lead, answer) == ("close", "The right cut")
    facts, answer, _ = answered("split", "mean")
    assert (facts.left_prediction, answer) == (pytest.approx(3.56), "Above")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("data", ["step", "moons"])
def test_the_errors_in_sight_are_those_of_the_tree_on_screen(data, seed):
    for keys in ({"choose": "none"}, {"choose": "hand"}, {"choose": "best", "edits": "d0"}):
        values = {"data": data, "seed": seed, "rows": 30} | keys
        facts, exports = facts_of("split", **values), Exports("split", **values)
        assert facts.train_error == pytest.approx(exports.error("training"))
        assert facts.test_error == pytest.approx(exports.error("test"))


@pytest.mark.parametrize("step", range(1, 8))
def test_every_step_is_true_on_any_seed_data_and_setting(step):
    for settings, _, _ in step_readings("split", step):
        assert_words_are_true(screen_of("split", **vars(settings)))
    for seed in range(10):
        assert_words_are_true(
            screen_of("split", step=step, data="step", edits="", rows=8, seed=seed)
        )


@pytest.mark.parametrize("step", range(1, 8))
@pytest.mark.parametrize(
    "edits",
    [
        each("d0"),
        each("d0", range(9)),
        each("d0", range(8)),
        each("m{},-1,4"),
        each("m{},-1,4", range(1, 9)) + "_m0,-1,9_m9,-1,9",
    ],
    ids=["none", "one", "two", "level", "tie"],
)
def test_every_step_is_true_whatever_is_done_to_the_points(step, edits):
    assert_words_are_true(screen_of("split", step=step, data="ten-points", edits=edits))
