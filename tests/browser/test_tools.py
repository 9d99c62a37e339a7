"""Share, Present, the themes, and the dialog that tools open."""

import html

import pytest

from support.student import Student


def test_what_share_offers_opens_the_same_lab_with_the_chosen_parts_hidden(newcomer):
    page = newcomer.open(lab="prune", data="moons", leaves=4).page
    expected = newcomer.description("tree")
    newcomer.press("Share")
    for name in ("nav", "lesson", "path", "min_leaf"):
        page.locator(f"[name=hide-{name}]").check()
    page.wait_for_selector(".preview tree-lab[state=ready][hide*=min_leaf]")
    assert newcomer.accessibility_faults() == []
    link, frame, element = (
        page.get_by_label(name, exact=True).input_value() for name in ("Link", "Frame", "Element")
    )
    assert f'src="{link}"' in html.unescape(frame)
    page.context.route(
        "**/course.html", lambda route: route.fulfill(content_type="text/html", body=element)
    )
    for address in (link, newcomer.site + "course.html"):
        reader = Student(page.context.new_page(), newcomer.site)
        reader.page.goto(address)
        assert reader.ready().description("tree") == expected
        assert not reader.page.locator("nav, .lesson, [data-panel=path], [name=min_leaf]").count()
        assert reader.page.locator("[name=choose]").count()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_presenting_enlarges_everything_and_a_clicker_moves_the_steps(newcomer, size):
    newcomer.page.set_viewport_size({"width": size[0], "height": size[1]})
    newcomer.open(lab="prune").press("Present").page.wait_for_function("document.fullscreenElement")
    for key in ("PageDown", "ArrowRight", "ArrowRight", "PageUp"):
        newcomer.page.keyboard.press(key)
    assert newcomer.ready().still().settings["step"] == 3
    assert newcomer.canvas("tree").evaluate("canvas => canvas.parentElement.scale") > (
        1.6 if size[0] == 1024 else 2
    )
    assert newcomer.page.locator(".app").evaluate("app => app.scrollHeight - app.clientHeight") == 0
    newcomer.press("Leave").page.wait_for_selector("nav")


def test_the_dark_theme_follows_the_device_and_is_accessible(newcomer):
    light = newcomer.open(lab="prune", resample=1).still().canvas("path").screenshot()
    newcomer.page.emulate_media(color_scheme="dark")
    newcomer.page.wait_for_selector(".app.dark")
    assert newcomer.accessibility_faults() == []
    assert newcomer.still().canvas("path").screenshot() != light
    assert newcomer.press("Switch to the light theme").still().canvas("path").screenshot() == light


def test_with_reduced_motion_a_tree_changes_at_once(newcomer):
    def frames_differ():
        return newcomer.lab.evaluate("""async (lab) => {
          lab.session.set((now) => ({ leaves: now.leaves === 6 ? 3 : 6 }));
          const canvas = lab.shadowRoot.querySelector("[data-panel=tree] canvas"), seen = new Set();
          await lab.updateComplete;
          for (const _ of [0, 1, 2]) { await null; seen.add(canvas.toDataURL()); await new Promise(requestAnimationFrame); }
          return seen.size > 1;
        }""")

    newcomer.open(lab="prune").still()
    assert frames_differ()
    newcomer.still().page.emulate_media(reduced_motion="reduce")
    assert not frames_differ()


def test_each_chart_has_its_numbers_within_reach_of_the_keyboard(student):
    student.open(lab="prune").canvas("path").press("Tab")
    student.page.keyboard.press("Enter")
    assert "3 10.320 0.34726" in student.text("dialog table")
    student.page.keyboard.press("Escape")
    student.page.wait_for_selector("dialog", state="detached")


def test_at_200_percent_zoom_nothing_scrolls_sideways(newcomer):
    newcomer.page.set_viewport_size({"width": 640, "height": 384})
    assert newcomer.open(lab="prune").overflow()[0] == 0
    assert newcomer.accessibility_faults() == []


def test_a_dialog_stays_open_when_the_one_before_it_reports_its_closing(student):
    student.open(lab="prune", all=1).press("Share").page.wait_for_selector("dialog[open]")
    title = student.ask("""async (lab) => {
      const first = lab.shadowRoot.querySelector("dialog");
      const reported = new Promise((resolve) => first.addEventListener("close", resolve));
      first.querySelector("button").click();
      await lab.updateComplete;
      lab.shadowRoot.querySelector("[name=data]").click();
      await reported;
      return lab.dialog?.title;
    }""")
    assert title == "Choose a data set"
    student.page.keyboard.press("Escape")
    student.until("!lab.dialog")
