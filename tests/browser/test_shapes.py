import pytest

from support.student import assert_same


def assert_verdict(student, winner):
    race = student.native()["race"]
    tree, line, _ = race["means"]
    assert (
        f"tree {tree:#.3g}, line {line:#.3g}. The {winner} wins on {race[winner + 'Wins']} of 50"
        in student.text(".lesson")
    )


def test_the_lesson_quotes_native_pythons_numbers(student):
    student.open(lab="shapes").press("Next training set")
    assert student.text("[data-panel=fits] h2") == "Training set 2"
    assert_verdict(student, "line")
    assert_verdict(student.next_step(), "tree")
    assert_verdict(student.next_step(), "line")
    assert_verdict(student.pick_data("box"), "tree")

    student.next_step().control("angle").fill("9")
    assert student.ready().settings["angle"] == 45
    assert f"has {student.native()['shown']['leaves']} leaves" in student.text(".lesson")
    assert_verdict(student.next_step(), "tree")

    assert "outside" not in student.next_step().text(".lesson")
    student.drag(student.point("query", 9, 3), student.point("query", 12, 3))
    tree = student.native()["predictions"][0, -1]
    assert "x = 12.00 is outside the observed range of x" in student.text(".lesson")
    assert f"The tree says {tree:.2f}" in student.text(".lesson")
    assert "the truth is 7.00" in student.text(".lesson")


@pytest.mark.parametrize(
    "keys",
    [{"data": "curve"}, {"data": "interaction", "angle": 30}, {"data": "box", "rows": 1}],
    ids=str,
)
def test_the_picture_is_native_pythons(student, keys):
    student.open(lab="shapes", sets=5, **keys)
    assert_same(student.result, student.native())
    assert "NaN" not in student.text(".app") + student.description("fits")


def test_the_keyboard_moves_the_query_out_of_range_on_either_axis(student):
    student.open(lab="shapes", data="plane", sets=5)
    for key in ("ArrowRight", *["Shift+ArrowUp"] * 4):
        student.canvas("fits").press(key)
    assert "x1 = 0.05, x2 = 2.00, outside the observed range of x2" in student.description("query")
    assert "Truth −1.90" in student.description("query")


def test_a_finger_drags_the_query(phone):
    phone.open(lab="shapes", data="plane", sets=5)
    phone.swipe((phone.point("fits", 0, 0), phone.point("fits", 2, -1)))
    assert (phone.settings["query_x"], phone.settings["query_y"]) == pytest.approx(
        (2, -1), abs=0.06
    )
