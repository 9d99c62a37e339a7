import numpy as np
import pytest

from support.student import assert_same


def three(value):
    return f"{value:#.3g}"


def started(student):
    return student.lab.evaluate("lab => lab.session.run.started")


def test_the_lesson_quotes_native_pythons_numbers(student):
    student.open(lab="boost").press("Add 1 round").press("Add 1 round")
    native = student.native()
    assert_same(student.result, native, rtol=1e-7)
    curves = native["curves"]
    assert f"After 3 rounds, training error is {three(curves['train'][2])}" in student.text(
        ".lesson"
    )
    assert native["round 3"]["tree"]["condition"][1] in student.description("tree")

    student.next_step()
    assert (
        f"lowest at round {curves['best']}, {three(curves['cv'].min())}, and ends at {three(curves['cv'][-1])}: later trees learn noise"
        in student.text(".lesson")
    )
    assert student.text("[data-panel=fit] h2") == f"Fit after {curves['best']} rounds"

    fast, slow = student.next_step().native()["pins"]
    for pin, rate in ((fast, 1), (slow, 0.01)):
        assert (
            f"{three(pin['lowest'])} at round {pin['lowestAt']} (λ = {rate}, depth 2)"
            in student.text(".lesson")
        )

    rivals = student.next_step().native()["rivals"]
    assert f"with {rivals['trees']} trees" in student.text(".lesson")
    assert f"with one of {rivals['leaves']} leaves" in student.text(".lesson")
    for data in ("wide", "plane"):
        rivals = student.next_step().native()["rivals"]
        assert student.settings["data"] == data
        assert three(rivals["boosting"]) in student.text(".lesson")
        assert three(rivals["line"]) in student.text(".lesson")


def test_scrubbing_by_mouse_and_keys_changes_the_pictures_without_a_refit(student):
    since, before = started(student.open(lab="boost").still()), student.canvas("fit").screenshot()
    student.drag(student.point("errors", 1, 0.5), student.point("errors", 2000, 0.5))
    assert student.text("[data-panel=tree] h2") == "Tree 2,000"
    assert student.still().canvas("fit").screenshot() != before
    for key in ("Home", "ArrowRight", "Shift+ArrowRight"):
        student.canvas("errors").press(key)
    assert student.press("Undo").settings["round"] == 11
    assert started(student) == since


def test_a_finger_scrubs_the_rounds(phone):
    phone.open(lab="boost", rounds=200).still()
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
    assert np.allclose(student.ready().result["pins"][0]["y"], pinned["curves"]["unseen"]["y"])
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
        ({"rows": 1, "rounds": 1, "step": 2}, "only one different row"),
        ({"pins": "0d2", "rounds": 10}, "“pins” must be"),
    ],
)
def test_bad_input_gets_a_picture_and_a_sentence(student, keys, sentence):
    assert sentence in student.open(lab="boost", **keys).still().text(".notice")
    assert "NaN" not in student.text(".app") + student.description("errors") + student.description(
        "fit"
    )
