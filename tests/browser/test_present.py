"""Presenting: keys that always turn steps. `test_every_lab.py` checks the size of the type."""

import pytest

from support.browser import LABS
from treelab.lessons.reading import lesson_of


@pytest.fixture(scope="module")
def lecturer(tabs):
    with tabs.lasting() as student:
        student.page.set_viewport_size({"width": 1024, "height": 768})
        yield student.open(lab="prune").tool("present")


def place(student):
    return student.ready().lab.evaluate("({ session: { state } }) => [state.id, state.values.step]")


def after(student, *keys):
    for key in keys:
        student.page.keyboard.press(key)
    return place(student)


def test_keys_turn_steps_whatever_was_last_touched(lecturer):
    lecturer.open(lab="prune").still()
    lecturer.drag(lecturer.point("path", 6, 0.4), lecturer.point("path", 20, 0.4))
    assert after(lecturer, "ArrowRight") == ["prune", 2]
    lecturer.control("choose").focus()
    assert after(lecturer, "ArrowLeft") == ["prune", 1]
    lecturer.control("min_leaf").focus()
    assert after(lecturer, "ArrowRight", "Escape") == ["prune", 2]
    assert lecturer.settings["min_leaf"] == 1

    lecturer.open(lab="stability", step=3).canvas("gallery").click()
    assert after(lecturer, "PageDown") == ["stability", 4]


def test_a_clicker_turns_the_claims_and_leaves_them_backwards(lecturer):
    lecturer.open(lab="claims")
    assert after(lecturer, "PageDown", "PageDown", "PageUp")[0] == "claims"
    assert lecturer.settings["claim"] == 2
    assert after(lecturer, "PageUp", "PageUp") == [LABS[-2], len(lesson_of(LABS[-2]).steps)]
    lecturer.open(lab="claims", claim=20)
    assert after(lecturer, "PageDown")[0] == "claims"
    assert lecturer.settings["claim"] == 20


def test_with_shift_an_arrow_works_the_chart_or_the_slider(lecturer):
    lecturer.open(lab="prune").canvas("path").focus()
    assert after(lecturer, "Shift+ArrowRight") == ["prune", 1]
    assert lecturer.settings["leaves"] == min(n for n in lecturer.result["path"]["leaves"] if n > 6)
    lecturer.control("min_leaf").focus()
    assert after(lecturer, "Shift+ArrowRight", "Escape") == ["prune", 1]
    assert lecturer.settings["min_leaf"] == 2


def test_left_undoes_right_across_labs_however_quickly_it_follows(lecturer):
    last = len(lesson_of("prune").steps)
    before = lecturer.open(lab="prune", step=last).settings
    assert after(lecturer, "ArrowRight") == ["stability", 1]
    assert after(lecturer, "ArrowLeft") == ["prune", last]
    assert lecturer.settings == before
    lecturer.lab.evaluate(
        "({ session }) => Promise.all([1, 1, -1].map((way) => session.steps.turn(way, true)))"
    )
    assert place(lecturer) == ["stability", 1]


def test_only_the_steps_panels_show_and_the_theme_can_be_switched(lecturer):
    panels = lecturer.open(lab="start", step=1, all=1).page.locator("[data-panel]")
    shown = panels.evaluate_all("panels => panels.map((panel) => panel.dataset.panel)")
    assert shown == lesson_of("start").steps[0].show
    assert lecturer.press("Switch to the dark theme").page.locator(".app.dark").count()
    assert lecturer.accessibility_faults() == []
