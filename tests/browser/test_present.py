"""Presenting: keys that always turn steps, and type that the back row can read."""

import pytest

from support.browser import LABS
from support.student import LAPTOP, Student
from treelab.lessons.reading import lesson_of

# Returns the type under 20 px, on the page or a canvas, and whatever lies beyond the screen.
FAULTS = """async (lab) => {
  const root = lab.shadowRoot, faults = new Set(), app = root.querySelector(".app");
  for (const node of root.querySelectorAll(".main :not(math *, sub, sup, option)")) {
    const hasText = [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    if (hasText && node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 19.95) faults.add(`small: ${node.textContent.trim()}`);
  }
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
  prototype.fillText = function (text, ...place) {
    const { a, b } = this.getTransform();
    if (this.font.match(/([\\d.]+)px/)[1] * Math.hypot(a, b) < 19.95) faults.add(`small: ${text}`);
    fillText.call(this, text, ...place);
  };
  for (const figure of root.querySelectorAll("tree-lab-figure")) figure.figure = figure.figure;
  await null;
  prototype.fillText = fillText;
  if (app.scrollWidth > app.clientWidth) faults.add("scrolls sideways");
  if (app.scrollHeight > app.clientHeight) faults.add("scrolls");
  return [...faults];
}"""


@pytest.fixture(scope="module")
def lecturer(browser, site):
    projector = LAPTOP | {"viewport": {"width": 1024, "height": 768}}
    with browser.new_context(**projector, service_workers="block") as context:
        yield Student(context.new_page(), site).open(lab="prune").tool("present")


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


@pytest.mark.parametrize("lab", LABS)
def test_every_step_fits_a_small_projector_in_type_of_20_px(lecturer, lab):
    steps = range(1, max(len(lesson_of(lab).steps), 1) + 1)
    faults = {step: lecturer.open(lab=lab, step=step).lab.evaluate(FAULTS) for step in steps}
    assert {step: found for step, found in faults.items() if found} == {}
