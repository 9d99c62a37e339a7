import io
from functools import partial

import numpy as np
import pandas as pd
import pytest

from support.student import assert_same


def three(value):
    return f"{value:#.3g}"


def started(student):
    return student.lab.evaluate("lab => lab.session.run.started")


@pytest.mark.slow
def test_each_step_is_true_once_its_action_is_carried_out(student):
    student.open(lab="boost").press("Add 1 round").press("Add 1 round")
    native = student.native()
    assert_same(student.result, native, rtol=1e-7)
    curves, lesson = native["curves"], partial(student.text, ".lesson")
    assert f"Training error {three(curves['train'][2])}" in student.text(".score")
    assert native["frames"][2]["tree"]["condition"][1] in student.description("tree")

    student.next_step()
    assert student.text("[data-panel=fit] h2") == f"Fit after {curves['best']} rounds"
    assert student.page.locator("[data-panel=errors]").count() == 0
    assert "“Turned up” is right" in student.answer("Turned up").text(".question")
    assert student.text("[name=best]") == f"● Best by CV: round {curves['best']}"
    assert f"After round {curves['best']} the trees overfit" in lesson()
    assert f"Round 2,000 · CV {three(curves['cv'][-1])}" in student.description("errors")
    assert curves["cv"][-1] > 1.02 * curves["cv"].min()
    student.still().drag(student.point("errors", 2000, 0.5), student.point("errors", 10, 0.5))
    assert "the fit after 10 rounds" in lesson()

    student.next_step().answer("Small").control("size").press("Home")
    student.ready().page.locator("[name=more]").click()
    pins = student.ready().press("Pin curve").native()["pins"]
    labels = ["λ = 1, depth 2", "λ = 0.01, depth 2", "λ = 0.1, stumps"]
    for label, curve in zip(labels, (pin["curve"] for pin in pins), strict=True):
        low = f"lowest at round {curve['lowestAt']:,}: {three(curve['lowest'])}"
        assert f"With {label}, test error is {low}" in student.description("errors")
    assert pins[1]["curve"]["lowest"] < pins[0]["curve"]["lowest"]
    assert "“Small” is right" in lesson()

    rivals = student.next_step().native()["rivals"]
    assert f"with {rivals['trees']} trees" in lesson()
    assert f"tree of {rivals['leaves']} leaves" in lesson()
    assert "CV log loss is lowest" in student.description("errors")

    rivals = student.next_step().native()["rivals"]
    assert student.settings["data"] == "wide"
    assert three(rivals["boosting"]) in student.description("rivals")
    assert ("as here" in lesson()) == (
        rivals["boosting"] < 0.98 * min(rivals["tree"], rivals["line"])
    )

    student.next_step().control("size").press("ArrowRight")
    rivals = student.ready().native()["rivals"]
    assert (student.settings["data"], student.settings["size"]) == ("plane", 2)
    for error in (rivals["boosting"], rivals["line"]):
        assert three(error) in lesson()
        assert three(error) in student.description("rivals")
    assert ("The line wins" in lesson()) == (rivals["boosting"] > 1.02 * rivals["line"])


def test_more_rounds_end_the_word_that_the_best_is_the_last(student):
    student.open(lab="boost", step=7, rate=0.03, rounds=100)
    assert "The best round is the last" in student.text("[data-panel=errors]")
    assert student.control("rounds").get_attribute("max") == "10"  # the eleventh stop is 5,000
    for _ in range(3):
        student.control("rounds").press("ArrowRight")
    assert f"round {student.ready().facts['best_round']} of 500" in student.text(".lesson")
    assert "is the last" not in student.text("[data-panel=errors]")


def test_the_steps_on_stumps_weights_and_bins_are_true_once_carried_out(student):
    student.open(lab="boost", step=8).still()
    student.drag(student.point("errors", 3, 10), student.point("errors", 20, 10))
    effects = student.native()["effects"]
    assert f"plus {effects['nUsed'][19]} such curves" in student.text(".lesson")
    assert f"x4: {effects['curves'][0]['nStumps'][19]} stumps" in student.description("effects")

    assert "carry 10% of the weight" in student.next_step().text(".lesson")
    native = student.press("Add 1 round").press("Add 1 round").native()
    assert_same(student.result, native, rtol=1e-7)
    heaviest = f"carry {native['frames'][2]['heaviestTenth']:.0%}"
    assert heaviest in student.text(".lesson")
    assert heaviest in student.description("weights")

    student.next_step().control("bins").press("ArrowRight")
    assert "leaves 7 cuts to try" in student.ready().text(".lesson")
    assert_same(student.result, student.native(), ignore=["seconds", "timeShare"], rtol=1e-7)

    assert "keeps 100% of its mean" in student.next_step().text(".lesson")
    student.control("penalty").press("End")
    rows = student.ready().facts["smallest_leaf"]
    assert f"keeps {rows / (rows + 1000):.0%} of its mean" in student.text(".lesson")

    assert student.next_step().page.locator("[data-panel=exact]").count() == 0
    assert "“No” is right" in student.answer("No").text(".question")
    assert "Cuts: 310 vs 19," in student.description("exact")
    student.control("bins").press("Home")
    assert "but it is “Yes”" in student.ready().text(".question")


def test_a_dots_area_follows_its_weight(student):
    student.open(lab="boost", step=9, rows=40, rounds=5, round=5).still()
    sizes = (
        student.panel("weights")
        .locator("tree-lab-figure")
        .evaluate(
            """async (figure) => {
          const { prototype } = CanvasRenderingContext2D, { arc } = prototype, radii = [];
          prototype.arc = function (...args) { radii.push(args[2]); arc.apply(this, args); };
          figure.figure = figure.figure;
          await null;
          prototype.arc = arc;
          return radii;
        }"""
        )
    )
    result = student.result
    is_round = np.equal(result["scene"]["points"]["value"], 0)
    weights = np.array(result["frames"][4]["weights"])[is_round].clip(0.15)
    assert weights.max() > 2 * weights.min()
    assert np.square(sizes) / weights == pytest.approx(sizes[0] ** 2 / weights[0])


def test_the_students_pins_outlast_the_step_that_brings_its_own(student):
    student.open(lab="boost", rounds=50).press("Pin curve").control("size").press("Home")
    student.ready().press("Pin curve").next_step().next_step()
    assert [pin["name"] for pin in student.result["pins"]] == ["0.1d2", "0.1d1"]


def test_a_fifth_pin_says_that_it_replaces_the_first(student):
    student.open(lab="boost", rounds=10, pins="1d1_1d2_1d3_1d4").press("Replace first pin")
    assert student.settings["pins"] == "1d2_1d3_1d4_0.1d2"


def test_a_pinned_curve_can_be_exported(student):
    (pin,) = student.open(lab="boost", rounds=50, round=10, pins="0.5d1").result["pins"]
    choice = student.press("Export").page.get_by_role("combobox", name="The model", exact=True)
    choice.select_option("Pinned λ = 0.5, stumps, after 10 rounds")
    rows = pd.read_csv(io.BytesIO(student.download("Predictions", "CSV"))).query("part == 'test'")
    student.press("Close")
    assert np.mean((rows["y"] - rows["prediction"]) ** 2) == pytest.approx(pin["curve"]["y"][9])


def test_scrubbing_by_mouse_and_keys_changes_the_pictures_without_a_refit(student):
    since, before = (
        started(student.open(lab="boost", all=1).still()),
        student.canvas("fit").screenshot(),
    )
    student.drag(student.point("errors", 1, 0.5), student.point("errors", 2000, 0.5))
    assert student.text("[data-panel=tree] h2") == "Tree 2,000"
    assert student.still().canvas("fit").screenshot() != before
    for key in ("Home", "ArrowRight", "Shift+ArrowRight"):
        student.canvas("errors").press(key)
    assert student.press("Undo").settings["round"] == 11
    assert started(student) == since


def test_a_finger_scrubs_the_rounds(phone):
    phone.open(lab="boost", step=13, rounds=200, round=1).still()
    phone.swipe((phone.point("errors", 1, 0.5), phone.point("errors", 10, 0.5)))
    assert phone.settings["round"] == 10


def test_pins_live_in_the_link(student):
    pinned = (
        student.open(lab="boost", rounds=100, rate=0.5, size_by="splits", size=3)
        .press("Pin curve")
        .result
    )
    student.control("rate").press("Home")
    assert "pins=0.5s3" in student.ready().page.url
    student.page.reload()
    assert np.allclose(
        student.ready().result["pins"][0]["curve"]["y"], pinned["curves"]["compared"]["y"]
    )
    assert "With λ = 0.5, 3 splits, test error is lowest" in student.description("errors")
    assert student.press("Unpin λ = 0.5, 3 splits").result["pins"] == []


def test_three_classes_have_a_tree_each(student):
    student.open(lab="boost", data="penguins", rounds=10).control("tree_for").select_option(
        "Gentoo"
    )
    assert "for Gentoo" in student.ready().description("residuals")
    assert_same(student.result, student.native(), rtol=1e-7)


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"rate": 2.5, "round": 2000}, "diverges at λ = 2.5"),
        ({"data": "moons", "rate": 5, "rounds": 100, "round": 100}, "diverges at λ = 5"),
        ({"rows": 1, "rounds": 1, "step": 2, "all": 1}, "only one different row"),
        ({"method": "adaboost", "rounds": 5}, "AdaBoost needs classes"),
        (
            {
                "method": "histogram",
                "effects": 1,
                "size": 1,
                "data": "hitters",
                "holdout": 0,
                "rounds": 5,
                "pins": "1d1",
            },
            "pins show CV error",
        ),
        ({"pins": "0d2", "rounds": 10}, "“pins” must be"),
    ],
)
def test_bad_input_gets_a_picture_and_a_sentence(student, keys, sentence):
    assert sentence in student.open(lab="boost", **keys).still().text(".notice")
    assert "NaN" not in student.text(".app") + student.description("errors") + student.description(
        "fit"
    )
