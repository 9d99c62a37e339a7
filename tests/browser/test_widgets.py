"""What every lab's figures share: touch, trees that can be read, tooltips and saved pictures."""

import re

import pytest

from support.student import PHONE, Student

# Draws a figure again, and returns its lines of text, each with its size in CSS pixels.
WRITTEN = """async (canvas) => {
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype, lines = [];
  prototype.fillText = function (text, x, y) {
    const { a, b } = this.getTransform(), size = +this.font.match(/([\\d.]+)px/)[1];
    if (this.canvas === canvas) lines.push({ text, size: (size * Math.hypot(a, b)) / devicePixelRatio });
    fillText.call(this, text, x, y);
  };
  canvas.parentElement.figure = canvas.parentElement.figure;
  await null;
  prototype.fillText = fillText;
  return lines;
}"""


def written(student, panel):
    canvas = student.canvas(panel)
    student.still()
    return [line["text"] for line in canvas.evaluate(WRITTEN)]


def resize(student, panel, width, height):
    style = f"flex: none; min-height: 0; width: {width}px; height: {height}px"
    student.canvas(panel).evaluate("(canvas, style) => canvas.parentElement.style = style", style)


def assert_all_labelled(student, n_leaves):
    assert not any("…" in text for text in written(student, "tree"))
    boxes = student.canvas("tree").evaluate("c => [...c.parentElement.memory.tree.labels.values()]")
    size = student.canvas("tree").bounding_box()
    assert len(boxes) == 2 * n_leaves - 1
    for i, a in enumerate(boxes):
        assert 0 <= a["left"] < a["right"] <= size["width"]
        assert 0 <= a["top"] < a["bottom"] <= size["height"]
        for b in boxes[:i]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert across <= 0 or min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"])


def upward(start):
    return start, (start[0] + 6, start[1] - 70)


def test_in_a_page_that_scrolls_a_vertical_swipe_scrolls_and_changes_nothing(browser, site):
    with browser.new_context(**PHONE, service_workers="block") as context:
        phone = Student(context.new_page(), site).open(lab="prune", leaves=6)
        phone.page.evaluate("document.body.style.paddingBottom = '2000px'")
        for keys, panel, place in (
            ({"lab": "prune", "leaves": 6}, "path", (6, 0.3)),
            ({"lab": "grow", "splits": 0, "tool": "down"}, "partition", (10, 60)),
            ({"lab": "grow", "splits": 0, "tool": "across"}, "partition", (10, 60)),
            ({"lab": "grow", "splits": 0, "tool": "move"}, "partition", (14, 81)),
        ):
            phone.open(**keys).panel(panel)
            phone.page.evaluate("scrollTo(0, 0)")
            before, start = phone.still().settings, phone.point(panel, *place)
            phone.page.evaluate(
                "window.scrolled = new Promise((go) => addEventListener('scrollend', () => go(scrollY))), 0"
            )
            phone.swipe(upward(start))
            assert phone.page.evaluate("scrolled") > 20, keys
            assert phone.settings == before, keys
        phone.page.evaluate("scrollTo(0, 0)")
        phone.still().swipe((start, (start[0] + 70, start[1] - 30)))
        assert phone.settings["edits"]  # a point still follows a finger that sets off sideways


def test_on_a_full_screen_a_vertical_swipe_moves_only_what_moves_vertically(phone):
    before = phone.open(lab="prune", choose="cv").still().settings
    assert phone.swipe(upward(phone.point("path", 7, 0.2))).settings == before
    for tool, n_leaves in (("down", "1 leaf"), ("across", "2 leaves")):
        phone.open(lab="grow", splits=0, tool=tool).still()
        phone.swipe((phone.point("partition", 10, 30), phone.point("partition", 10, 200)))
        assert n_leaves in phone.description("tree")


@pytest.mark.parametrize("data", ["hitters", "carseats", "loans"])
def test_a_tree_of_fourteen_leaves_is_read_without_zooming(student, data):
    student.open(lab="prune", data=data, choose="hand", leaves=14)
    assert_all_labelled(student, 14)


def test_a_phone_s_panel_holds_six_leaves_and_whole_titles(phone):
    phone.open(lab="prune", choose="hand", leaves=6)
    resize(phone, "tree", 360, 140)
    assert_all_labelled(phone, 6)
    resize(phone, "path", 360, 100)
    assert "Mean squared error" in " ".join(written(phone, "path"))
    phone.open(lab="split")  # so that the next test gets panels of their own size


def test_a_selected_split_shows_the_values_that_it_cuts(student):
    canvas = student.open(lab="prune", choose="hand", leaves=6).still().canvas("tree")
    root = "c => { const [{ x, y }] = c.parentElement.memory.tree.layout.places; return { x, y }; }"
    canvas.click(position=canvas.evaluate(root))
    student.page.mouse.move(0, 0)
    assert {"173 players", "1", "24"} <= set(written(student, "tree"))
    canvas.press("Escape")
    assert "173 players" not in written(student, "tree")


def test_a_tooltip_never_covers_the_ringed_point(student):
    scene = student.open(lab="prune", data="carseats").still().result["scene"]
    x, y = student.point("partition", *(scene["points"][k][scene["heldRow"]] for k in "xy"))
    ring = {"x": x - 5, "y": y - 5, "width": 10, "height": 10}
    student.page.mouse.move(0, 0)
    before = student.still().page.screenshot(clip=ring)
    student.page.mouse.move(x - 40, y - 25)
    assert any("predicts" in text for text in written(student, "partition"))
    assert student.page.screenshot(clip=ring) == before


def test_a_saved_partition_keeps_its_whole_footnotes(student):
    student.open(lab="prune", data="carseats", resample=1)
    on_slice, on_resample = student.panel("partition").locator(".body p.note").all_inner_texts()
    svg = student.press("Export").download("Partition", "SVG").decode()
    student.page.keyboard.press("Escape")
    words = " ".join(re.findall(r">([^<]+)</text>", svg))
    assert on_slice.split(".")[0] in words
    assert on_resample in words


def test_when_presenting_no_type_in_a_figure_is_smaller_than_the_page_s(student):
    student.open(lab="prune").press("Present").until("!!document.fullscreenElement")
    student.still()
    sizes = [line["size"] for line in student.canvas("path").evaluate(WRITTEN)]
    student.page.keyboard.press("Escape")
    student.until("!document.fullscreenElement")  # till then the next test could not resize it
    assert min(sizes) == pytest.approx(20)
