import numpy as np
import pytest

from support.student import assert_same


def test_a_student_drags_to_the_lowest_cv_error_and_sees_that_tree(student):
    native = student.open(lab="tune", step=1).native()
    assert_same(student.result, native, rtol=1e-7)
    winner, depths = native["errors"]["winner"], native["across"]["values"]
    student.drag(
        student.point("search", len(depths) - 1, 0.3), student.point("search", winner, 0.3)
    )
    assert student.settings["depth"] == depths[winner]
    assert f"CV {native['errors']['cv'][winner]:.3f} Test sealed" in student.text(".score")
    assert f"One tree of {2 ** depths[winner]} leaves" in student.text("[data-panel=fit]")
    assert student.go_back().settings["depth"] is None


def test_commit_opens_the_test_rows_and_another_choice_seals_them_and_is_called_a_second_look(
    student,
):
    student.open(lab="tune", data="oj", also="leaf")
    assert "267 test rows, sealed" in student.text("[data-panel=test]")
    student.page.mouse.click(*student.point("search", 1, 2))
    assert [student.ready().settings[key] for key in ("depth", "leaf")] == [2, 5]
    assert student.result["errors"]["test"] is None

    facts = student.press("Commit").facts
    assert f"Test {facts['test_error']:.1%}" in student.text(".score")
    assert f"Winner: test {facts['winner_test_error']:.1%}" in student.description("test")
    assert f"{100 * abs(facts['flattery']):.1f} points" in student.text(".verdict")

    student.canvas("search").press("ArrowUp")
    assert student.ready().settings["leaf"] == 10
    assert "Test sealed" in student.text(".score")
    assert "no longer blind" in student.text("[data-panel=test]")
    assert "Look 2 at these rows" in student.press("Commit").text(".verdict")
    assert "No score on this page" in student.pick_data("auto").text("[data-panel=test]")


def test_each_model_offers_its_own_settings_and_the_others_stay_under_more(student):
    student.open(lab="tune", model="forest", size=2, vary="m")
    assert student.control("also").locator("option").all_inner_texts() == [
        "Nothing else",
        "Depth",
        "Smallest leaf",
        "Trees",
    ]
    assert student.control("size").count() == 1
    assert student.page.locator("[name=m], [name=rate]").count() == 0
    student.control("model").select_option("tree")
    assert student.ready().result["across"]["key"] == "depth"


def test_a_stopped_search_keeps_its_cells_and_goes_on_at_the_next_choice(student):
    student.open(lab="tune", data="diabetes", seed=7).ask(
        "lab => lab.session.set({ model: 'boosting', vary: 'rate', also: 'depth', size: 2000, rate: 0.001, depth: 1 })"
    )
    student.until("lab.session.shown.result.up && lab.session.shown.facts.n_measured")
    before = np.array(student.press("Stop").result["errors"]["cv"], float)
    assert student.facts["winner"] is None
    assert student.page.get_by_role("button", name="Lowest CV").is_disabled()
    student.canvas("search").press("ArrowRight")
    student.until("lab.session.isShowingRun && lab.session.shown.result.cell === 1")
    assert student.press("Stop").result["errors"]["cv"][0] == pytest.approx(before[0])


def test_a_finger_chooses_a_cell_and_drags_the_price(phone):
    phone.open(lab="tune", step=4).still()
    phone.page.touchscreen.tap(*phone.point("search", 2, 1))
    assert [phone.ready().settings[key] for key in ("depth", "leaf")] == [3, 2]
    phone.open(lab="tune", step=6).answer("better").still()
    phone.swipe((phone.point("prices", 6, 0.5), phone.point("prices", 0, 0.5)))
    assert phone.settings["price"] == 0.1
    assert phone.facts["stopped_leaves"] > 4


def test_the_chosen_model_its_table_and_its_test_rows_follow_through_the_navigation(student):
    student.open(lab="tune", step=7).pick_data("carseats-high").control("vary").select_option(
        "leaves"
    )
    student.ready().canvas("search").press("Home")
    student.canvas("search").press("ArrowRight")
    student.canvas("search").press("ArrowRight")
    tuned = student.ready().press("Commit").facts
    assert (tuned["chosen"], student.settings["leaves"]) == ("3 leaves", 3)
    assert student.visit("compare").facts["your_error"] == pytest.approx(tuned["test_error"])
