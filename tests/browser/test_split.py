from decimal import Decimal

import numpy as np
import pytest

from support.student import assert_same

NO_POINTS = "_".join(["d0"] * 10)
IS_GREEN_AT = """(canvas, [x, y]) => {
  const { left, top, width } = canvas.getBoundingClientRect(), scale = canvas.width / width;
  const [red, green] = canvas.getContext("2d").getImageData(scale * (x - left), scale * (y - top), 1, 1).data;
  return green > red + 10;
}"""


def points_of(student):
    points = student.ready().result["scene"]["points"]
    return list(zip(points["x"], points["y"], strict=True))


def type_keys(student, panel, *keys):
    for key in keys:
        student.canvas(panel).press(key)
        student.ready()


def test_each_step_is_true_of_the_picture_once_its_action_is_done(student):
    student.open(lab="split")
    assert "The mean is 5.11." in student.description("data")
    assert student.text(".score") == "Score 83.029"
    student.drag(student.point("data", 3, 2.4), student.point("data", 3, 6))
    assert student.text(".score") == f"Score {student.native()['root']['score'][0]:.3f}"
    assert "83.029" not in student.text(".score")

    assert "It scores 58.849. Can you do better?" in student.next_step().text(".lesson")
    student.drag(student.point("data", 2.5, 4), student.point("data", 5.4, 4))
    assert "It scores 0.660. You found it: no cut does better." in student.text(".lesson")
    assert "means of 2.24 and 7.98" in student.description("data")
    assert "0.292 + 0.368 = 0.660" in student.text("[data-panel=tree]")

    assert "the lowest score, 0.660," in student.next_step().text(".lesson")
    assert student.text(".score") == "Score 0.660 With no cut 83.029"
    assert " ".join(student.page.locator(".cuts td:last-child").all_inner_texts()) == (
        "72.9622 58.8488 45.0552 24.6183 0.6600 26.3808 47.2343 59.1587 73.7489"
    )

    assert "3.5 only just beats the one at 7.5" in student.next_step().text(".lesson")
    assert "“The right cut” is right" in student.answer("The right cut").text(".question")
    assert "7.5 only just beats the one at 3.5" in student.text(".lesson")
    assert "The cut x < 7.5 " in student.description("data")
    student.still().drag(student.point("data", 5, 4.9), student.point("data", 5, 5.4))
    assert "The cut x < 3.5 " in student.description("data")

    assert "its middle value, the median" in student.next_step().text(".lesson")
    assert "medians of 2.20 and" in student.description("data")
    assert "but it is “Above”" in student.answer("Below").text(".question")
    assert "means of 3.56 and" in student.description("data")
    student.control("loss").select_option("absolute_error")
    assert "medians of 2.20 and" in student.ready().description("data")

    assert "Years takes 44.5% off" in student.next_step().text(".lesson")
    assert "207.15 − 115.06 = 92.09 (44.5%)" in student.text("[data-panel=tree]")
    student.control("x").select_option("Hits")
    assert "The best cut of Hits" in student.ready().text(".lesson")
    assert "The cut Hits < 117.5 " in student.description("data")
    assert_same(student.result, student.native())

    assert "83.029 − 0.660 = 82.369 (99.2%)" in student.next_step().text("[data-panel=tree]")


def test_nothing_marks_the_best_cut_until_the_student_has_found_it(student):
    def is_marked():
        return student.still().canvas("data").evaluate(IS_GREEN_AT, student.point("data", 5.2, 6.5))

    student.open(lab="split", step=2)
    assert student.page.locator("[data-panel=scores], [data-panel=table]").count() == 0
    assert not is_marked()
    student.drag(student.point("data", 2.5, 4), student.point("data", 5.4, 4))
    assert is_marked()


def drag_slowly(student, x, y, to_x, to_y):
    """Drag a point a pixel or two at a time. Yield after each move, with the button still down."""
    start, end = student.still().point("data", x, y), student.point("data", to_x, to_y)
    student.page.mouse.move(*start)
    student.page.mouse.down()
    for at in np.linspace(start, end, 25)[1:]:
        student.page.mouse.move(*at)
        student.ready().still()
        yield at
    student.page.mouse.up()


def assert_point_follows(student, row, to, watched):
    """Drag a point, and check that it stays under the pointer while some words above it change."""
    box, texts = student.still().canvas("data").bounding_box(), {student.text(watched)}
    for at in drag_slowly(student, *points_of(student)[row], *to):
        assert student.canvas("data").bounding_box() == pytest.approx(box, abs=0.5)
        assert student.point("data", *points_of(student)[row]) == pytest.approx(at, abs=5)
        texts.add(student.text(watched))
    assert len(texts) > 1
    assert points_of(student)[row] == pytest.approx(to, abs=0.11)


@pytest.fixture
def narrow(student):
    usual = student.page.viewport_size
    student.page.set_viewport_size({"width": 1280, "height": 720})
    yield student
    student.page.mouse.up()
    student.page.set_viewport_size(usual)


def test_a_slowly_dragged_point_does_not_jump_when_the_sentence_changes_length(narrow):
    assert_point_follows(narrow.open(lab="split", step=4), 4, (5, 3), ".lesson")


@pytest.mark.slow
def test_nor_at_a_width_where_the_sentence_gains_or_loses_a_line(narrow):
    def strip_height(width):
        narrow.page.set_viewport_size({"width": width, "height": 720})
        return narrow.still().page.locator(".lesson").bounding_box()["height"]

    at_best, widths = {"lab": "split", "step": 2, "cut": 5.5}, range(1280, 640, -20)
    narrow.open(**at_best)
    before = {width: strip_height(width) for width in widths}
    narrow.open(**at_best, edits="m4,-1,8")
    width = next(width for width in widths if strip_height(width) != before[width])
    assert_point_follows(narrow.open(**at_best), 4, (5, 8), ".lesson")
    assert strip_height(width) != before[width]  # once the point is let go


def test_nor_when_it_passes_the_cut_and_leaves_a_side_empty(narrow):
    narrow.open(lab="split", step=2, cut=1.5, all=1)
    assert_point_follows(narrow, 0, (2.5, 4), ".main")
    assert "leaves one side empty" in narrow.text(".main")


def test_nor_when_a_notice_goes(narrow):
    narrow.open(lab="split", step=3, edits="d0").next_step()
    assert "set aside" in narrow.text(".notices")
    assert_point_follows(narrow, 4, (5, 3), ".notices")


def test_nor_when_a_notice_comes(narrow):
    narrow.open(lab="split", step=3, edits="_".join(["d0"] * 8 + ["m0,0,9", "m1,0,10,-1,5"]))
    assert_point_follows(narrow, 0, (10, 3), ".notices")
    assert "Every point has the same x" in narrow.text(".notices.notice")


def test_a_step_that_says_to_drag_a_point_puts_the_move_tool_in_hand(student):
    student.open(lab="split", tool="add", step=1).next_step().next_step().next_step()
    student.drag(student.point("data", 5, 5.3), student.point("data", 5, 4.9))
    assert points_of(student)[4] == pytest.approx((5, 4.9), abs=0.05)
    assert student.settings["choose"] == "best"


def test_the_near_tie_sets_the_students_points_aside_and_stays_in_this_lab(student):
    student.open(lab="split", data="hitters", step=3, edits="d0", all=1).press("Near-tie")
    assert student.facts["lead"] == "close"
    student.press("Go back to them")
    assert (student.settings["data"], student.settings["edits"]) == ("hitters", "d0")
    student.press("Near-tie").visit("Prune and resample")
    student.page.wait_for_selector("[data-panel=path]")
    assert student.ready().settings["data"] == "hitters"


def test_edits_leave_the_axes_alone_survive_a_link_and_can_be_undone(student):
    before = student.open(lab="split", step=3, all=1).result["scene"]
    student.drag(student.point("data", 10, 8), student.point("data", 7, 4))
    assert points_of(student)[9] == pytest.approx((7, 4), abs=0.11)
    student.press("Add").page.mouse.click(*student.point("data", 2, 7))
    student.ready().press("Delete").page.mouse.click(*student.point("data", 1, 2.1))
    edited, scene = points_of(student), student.result["scene"]
    assert [x for x, _ in edited] == [2, 3, 4, 5, 6, 7, 8, 9, 7, 2]
    assert (scene["x"], scene["y"]) == (before["x"], before["y"])

    student.page.reload()
    assert points_of(student) == edited
    for _ in range(3):
        student.press("Undo")
    assert student.result["scene"] == before


def test_the_keyboard_moves_the_cut_and_edits_points(student):
    student.open(lab="split", step=2, all=1)
    type_keys(student, "scores", "ArrowRight", "ArrowRight")
    assert "x < 4.5" in student.description("data")
    type_keys(student, "data", "ArrowLeft", "n", "n", "ArrowUp", "ArrowUp")
    assert "x < 3.5" in student.description("data")
    assert points_of(student)[1] == (2, 2.24)
    type_keys(student, "data", "Delete", "a", "Shift+ArrowRight")
    assert [x for x, _ in points_of(student)] == [1, *range(3, 11), 6.5]
    assert "x < 8.5" in student.press("x < 8.5").description("data")


def test_a_finger_drags_the_cut_and_a_point(phone):
    phone.open(lab="split", step=2)
    phone.swipe((phone.point("data", 2.5, 5), phone.point("data", 7.5, 5)))
    assert "x < 7.5" in phone.description("data")
    phone.swipe((phone.point("data", 3, 2.4), phone.point("data", 3, 7)))
    assert points_of(phone)[2] == pytest.approx((3, 7), abs=0.11)


def test_a_threshold_is_written_briefly_yet_stays_within_its_gap(student):
    cuts = student.open(lab="split", data="friedman", step=3).native()["cuts"]
    written = student.text(".cuts .chosen button").removeprefix("x4 < ")
    assert len(written) <= 7
    assert cuts["low"][cuts["best"]] < float(written) < cuts["high"][cuts["best"]]


@pytest.mark.parametrize(
    "keys",
    [{"data": "hitters"}, {"data": "penguins"}, {"data": "diabetes"}, {"edits": "m0,-1,7e8"}],
)
def test_each_row_of_the_table_adds_up_as_written(student, keys):
    rows = (
        student.open(lab="split", step=3, **keys).page.locator(".cuts tbody tr").all_inner_texts()
    )
    assert len(rows) == 9
    for row in rows:
        left, right, score = map(Decimal, row.replace(",", "").split()[-3:])
        assert left + right == score


def test_every_cut_of_a_larger_table_can_be_listed(student):
    student.open(lab="split", data="hitters", step=3).press("Show all 20 cuts")
    assert student.page.locator("dialog tbody tr").count() == 20
    student.press("Close")


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"edits": NO_POINTS}, "There are no points"),
        ({"data": "line", "rows": 1}, "One point cannot be split"),
        ({"edits": "_".join(f"m{row},0,4" for row in range(10))}, "the same x"),
        ({"edits": "_".join(f"m{row},-1,4" for row in range(10))}, "the same height"),
        ({"cut": 50, "choose": "hand"}, "leaves one side empty"),
    ],
)
def test_awkward_points_give_a_picture_and_a_sentence(student, keys, sentence):
    for step in (1, 2, 3):
        page = student.open(lab="split", step=step, all=1, **keys).text(".app")
        said = page + student.description("data") + student.description("scores")
        assert sentence in page
        assert "NaN" not in said
        assert "undefined" not in said


def test_classes_are_scored_by_the_gini_total_and_cut_like_numbers(student):
    lesson = student.open(lab="split", data="penguins", step=1, all=1).text(".lesson")
    assert "we guess the commonest. The score, the Gini total," in lesson
    assert "The commonest class is Adelie (44%)" in student.description("data")
    assert f"Score {student.native()['root']['score'][0]:.2f}" in student.text(".score")
    assert student.page.locator("[name=loss]").count() == 0
    assert "its own commonest class" in student.next_step().text(".lesson")
    assert "the lowest score, 103.53," in student.next_step().text(".lesson")
    assert "217.57 − 103.53 = 114.04 (52.4%)" in student.text("[data-panel=tree]")
    assert "classes of Adelie (70%) and Gentoo (95%)" in student.description("data")
    assert "90.13 + 13.40 = 103.53" in student.text("[data-panel=tree]")
    assert_same(student.result, student.native())


def test_a_point_changes_class_when_dragged_or_nudged_into_another_band(student):
    student.open(lab="split", data="moons", rows=10, step=1)
    (x, y), before = points_of(student)[0], student.result["scene"]["points"]["value"][0]
    student.drag(student.point("data", x, y), student.point("data", x, 1 - before))
    assert student.result["scene"]["points"]["value"][0] == 1 - before
    type_keys(student, "data", "a", "ArrowDown")
    assert student.result["scene"]["points"]["value"][10] == 0


def own_classes(student, **columns):
    columns["Result"] = ["pass" if row > 11 else "fail" for row in range(30)]
    rows = [columns, *zip(*columns.values(), strict=True)]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return student.open(lab="split", step=3).upload("marks.csv", text.encode()).use_table()


def test_an_own_table_of_classes_is_cut_and_its_names_stay_out_of_the_link(newcomer):
    own_classes(newcomer, Hours=[row // 2 + 0.5 for row in range(30)], Sleep=[6.5, 7, 8.5] * 10)
    assert "Hours < 6 leaves commonest classes of fail (100%)" in newcomer.description("data")
    newcomer.control("x").select_option("Sleep")
    assert "Sleep <" in newcomer.ready().description("data")
    assert "Sleep" not in newcomer.page.url


def test_an_own_table_of_categories_alone_gets_a_picture_and_a_sentence(newcomer):
    own_classes(newcomer, Room=["east", "west", "north"] * 10)
    assert "no numeric predictor to cut" in newcomer.text(".app")
    assert "That needs a numeric predictor" in newcomer.text(".lesson")
    assert "The commonest class is pass (60%)" in newcomer.description("data")


def test_the_score_column_fits_when_presenting_on_a_small_projector(newcomer):
    newcomer.page.set_viewport_size({"width": 1024, "height": 768})
    newcomer.open(lab="split", step=3).press("Present")
    for data in ("ten-points", "hitters", "diabetes", "friedman", "penguins"):
        table = newcomer.open(lab="split", data=data, step=3).panel("table").locator(".cuts")
        assert newcomer.page.locator(".presenting").count()
        assert table.evaluate("table => table.offsetWidth <= table.parentElement.clientWidth"), data
