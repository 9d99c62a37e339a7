"""The evaluation lab, and the model that follows the student to it."""

import pytest

from support.evaluating import matrix_on, slide, type_in
from support.student import assert_same
from treelab import lab_facts

QUICK = {"lab": "evaluate", "data": "oj", "size": 10, "leaf": 5}


def test_dragging_the_threshold_moves_every_panel_and_fits_nothing(student):
    assert_same(student.open(**QUICK).result, student.native())
    serial = student.ask("lab => lab.session.shown.serial")
    assert "flatter" not in student.text(".provenance")
    student.drag(student.point("piles", 0.5, 0.5), student.point("piles", 0.3, 0.5))
    facts = student.facts
    assert (facts["threshold"], student.ask("lab => lab.session.shown.serial")) == (0.3, serial)
    assert_same(facts, lab_facts(student.page.url))
    assert matrix_on(student) == [
        [facts["cleared"], facts["false_alarms"]],
        [facts["missed"], facts["caught"]],
    ]
    assert f"{facts['caught']} caught" in student.description("piles")
    assert f"{facts['recall']:.0%} of the class" in student.description("roc")
    assert f"precision is {facts['precision']:.0%}" in student.description("precision")
    assert "If you chose 30% on these rows, they flatter it" in student.text(".provenance")

    student.canvas("roc").press("ArrowRight")
    assert student.ready().facts["threshold"] == 0.29
    student.page.locator("[name=cheapest]").click()
    assert student.ready().facts["threshold"] == facts["cheapest"]
    assert "chosen out of bag" in student.text(".provenance")
    assert slide(student, "miss", "10").ready().facts["threshold"] < facts["cheapest"]


def test_a_steps_own_model_stays_in_the_step_and_the_students_follows_them(student):
    student.open(lab="evaluate", step=11, data="oj", model="boosting", size=10, train=300)
    theirs = {"data": "oj", "model": "boosting", "size": 10, "train": "300", "balanced": False}
    student.press("Back")
    assert (student.facts["data"], student.facts["leaves"]) == ("hospital", 4)
    student.control("balanced").uncheck()
    student.ready().page.keyboard.press("Escape")
    assert student.next_step().settings.items() >= theirs.items()
    slide(student, "depth", "2").ready().page.keyboard.press("Escape")
    assert student.visit("importance").settings.items() >= (theirs | {"depth": 2}).items()
    assert_same(student.facts, lab_facts(student.page.url))


def test_a_claims_link_only_lends_its_model(student):
    student.open(**QUICK).visit("claims")
    student.ask("lab => lab.session.set({ claim: 19 })")
    student.ready().press("False").page.locator(".way-in a").first.click()
    assert (student.ready().facts["data"], student.settings["size"]) == ("moons", None)
    assert student.visit("evaluate").settings.items() >= {"data": "oj", "size": 10}.items()
    student.page.evaluate("localStorage.clear()")


def test_a_model_that_is_chosen_for_a_labs_usual_data_takes_them_along(student):
    student.open(lab="importance", step=1)
    data = student.settings["data"]
    student.control("model").select_option("tree")
    student.ready().page.keyboard.press("Escape")
    assert student.visit("evaluate").settings.items() >= {"data": data, "model": "tree"}.items()


@pytest.mark.parametrize("keys", [{"step": 2}, {"log": 1}], ids=str)
def test_a_number_can_be_cut_into_classes_from_its_picture(student, keys):
    student.open(lab="evaluate", data="auto", size=5, **keys).canvas("fit").press("ArrowRight")
    above = student.ready().result["numbers"]["cutKeys"][10]
    student.page.get_by_role("link", name=f"Predict whether it is above {above:g}").click()
    student.until("lab.session.shown.facts.is_classes")
    assert student.ready().facts["response"] == f"mpg above {above:g}"
    assert (student.settings["size"], student.settings["all"]) == (5, "step" not in keys)
    assert student.canvas("piles").is_visible()


def test_a_class_is_picked_from_the_whole_matrix(student):
    result = student.open(lab="evaluate", step=9).press("Gentoo").result
    assert student.facts["positive"] == "Gentoo"
    assert sum(matrix_on(student)[1]) == sum(result["classes"]["matrix"][2])


def test_the_card_follows_the_threshold_and_loses_at_the_other_hospital(student):
    student.open(lab="evaluate", step=10)
    assert student.page.locator(".rule li").count() == 3
    assert student.text(".rule").count("Flag") == 3
    assert "“Fewer” is right" in student.answer("Fewer").text(".question")
    assert "Flag" not in type_in(student, "threshold", "100").ready().text(".rule")
    assert student.facts["caught"] == 0


def test_too_few_training_rows_get_a_message_and_the_picture_stays(student):
    before = student.open(**QUICK).description("piles")
    dialog = student.open_data_panel().page.locator("dialog")
    dialog.locator("[name=split]").select_option("count")
    dialog.locator("[name=train]").fill("4")
    dialog.locator("[name=use]").click()
    student.until("lab.getAttribute('state') === 'error'")
    assert "too few training rows: 4" in student.text("[role=alert]")
    assert student.description("piles") == before
