"""The Python panel, Share, Present and the themes."""

import html
import re

import pytest

from support.student import Student


def type_and_run(student, code):
    student.page.get_by_label("Your code", exact=True).click()
    student.page.keyboard.press("Control+a")
    student.page.keyboard.insert_text(code)
    return student.press("Run")


def output(student):
    student.page.wait_for_selector(".printed[aria-busy=false]")
    return student.text(".printed")


def test_the_panel_reproduces_the_screen_and_survives_whatever_is_run_in_it(newcomer):
    newcomer.open(lab="prune", resample=2, leaves=4)
    path = newcomer.result["path"]
    step = next(i for i, n in enumerate(path["leaves"]) if n <= 4)
    assert f"CV error: {path['cv'][step]}" in output(newcomer.press("Python").press("Run"))
    assert f"{path['leaves'][step]} leaves" in newcomer.page.locator(
        ".printed canvas"
    ).get_attribute("aria-label")
    assert "def pruning_path(tree" in newcomer.text(".source")
    assert newcomer.accessibility_faults() == []

    said = output(type_and_run(newcomer, "import treelab\ntreelab.load_dataset('nope')"))
    assert re.match(
        r'File "<your code>", line 2, in <module> treelab.load_dataset\(.nope.\).*InputError: There is no data set',
        said,
    )
    assert "treelab.zip" not in said
    assert "more than 200,000 characters" in output(
        type_and_run(newcomer, "while True: print('again')")
    )
    assert (
        output(
            type_and_run(
                newcomer,
                "import micropip\nawait micropip.install('chardet')\nimport chardet\nchardet.__version__",
            )
        )
        == "'7.8.0'"
    )

    code = "import treelab.engine.grow as g; g.Grower = None\nprint('before')\nwhile True: pass"
    type_and_run(newcomer, code).page.locator(".printed", has_text="before").wait_for()
    assert output(newcomer.press("Stop")) == "before Stopped."
    assert output(type_and_run(newcomer, "while True: break\n1 + 1")) == "2"
    newcomer.press("Close").press("Bootstrap resample").page.reload()
    assert "while True: break" in newcomer.ready().press("Python").text(".cm-content")
    assert output(newcomer) == "Press Run."
    for key in ("Escape", "Tab"):
        newcomer.page.get_by_label("Your code", exact=True).press(key)
    assert newcomer.page.locator(".printed:focus").count()
    assert "resample = 3 " in newcomer.press("Reset").text(".cm-content")


def test_code_in_a_link_is_never_run(newcomer):
    newcomer.open(lab="prune", code="print(1)", python="print(1)")
    assert "“code” is not a setting" in newcomer.text(".notice")
    assert len(newcomer.page.workers) == 1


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
