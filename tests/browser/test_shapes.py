import pytest

from support.student import assert_same


def assert_errors(student, winner):
    tree, line, _ = student.native()["means"]
    assert f"Pruned tree {tree:#.3g}, Linear regression {line:#.3g}" in student.description("race")
    assert winner == ("tree" if tree < line else "line")
    if student.settings["step"] in (2, 5):
        assert f"“The {winner}” is right" in student.text(".lesson")
        assert f"is {tree:#.3g} for the tree, and {line:#.3g} for" in student.text(".lesson")


@pytest.mark.slow
def test_the_words_are_true_after_doing_what_each_step_says(student):
    student.open(lab="shapes").press("Next training set")
    assert student.text("[data-panel=fits] h2") == "Training set 2"
    _, tree, line, _ = student.native()["shownErrors"]
    assert student.text(".score").endswith(f"Test: tree {tree:#.3g}, line {line:#.3g}")
    assert_errors(student.next_step().answer("The tree"), "tree")
    assert "follow a wave" in student.text(".lesson")
    assert_errors(student.next_step(), "line")
    assert_errors(student.pick_data("box"), "tree")
    student.control("angle").fill("3")

    assert student.ready().next_step().settings["angle"] == 0
    square = student.facts["leaves"]
    student.control("angle").fill("9")
    assert student.ready().settings["angle"] == 45
    assert (leaves := student.native()["leaves"]) > square
    assert f"has {leaves} leaves" in student.text(".lesson")
    assert f"has {leaves} leaves" in student.text("[data-panel=fits]")
    assert_errors(student.next_step().answer("The line"), "line")

    assert "outside" not in student.next_step().text(".lesson")
    student.drag(student.point("query", 9, 3), student.point("query", 12, 3))
    tree = student.native()["surfaces"][1][-1]
    assert "x = 12.00, outside the observed range of x" in student.description("query")
    assert f"Truth 7.00, Tree {tree:.2f}" in student.description("query")
    assert f"The tree says {tree:.2f}, and the truth is 7.00" in student.text(".lesson")
    assert "outside the observed range of x" in student.text(".lesson")

    assert "Dose = 70.0, Age = 35.0: Truth 66.0" in student.next_step().description("query")
    assert "Age = 70.0: Truth 34.0" in student.answer("It harms").description("query")
    assert "but it is “It helps”" in student.text(".lesson")

    assert student.next_step().page.locator("[data-panel]").count() == 1
    tree = student.answer("stay level").native()["surfaces"][1][-1]
    assert f"says {tree:.1f} µm, and the truth is 170.0" in student.text(".lesson")

    assert "predicts worse" in student.next_step().text(".lesson")
    student.drag(student.point("slant", 0, 2), student.point("slant", -1.5, 1.5))
    assert student.ready().settings["tilt"] == 45
    assert "predicts better" in student.text(".lesson")
    assert_same(student.result, student.native())
    student.canvas("slant").press("ArrowRight")
    assert "tilted 40°" in student.ready().description("slant")


def test_the_picker_draws_a_data_set_whose_points_it_fetches_when_opened(student):
    student.open(lab="shapes", sets=2).control("data").click()
    student.page.locator("dialog [value=dose] path").nth(99).wait_for()
    student.page.locator("dialog [value=dose]").click()
    assert student.ready().result["scene"]["x"]["title"] == "Dose (mg)"


def data_in(student, lab):
    return student.visit(lab).settings["data"]


@pytest.mark.parametrize(("step", "data"), [(2, "curve"), (3, "box"), (4, "xor"), (5, "smooth")])
def test_data_picked_for_a_step_stay_behind(student, step, data):
    assert student.open(lab="prune").settings["data"] == "hitters"
    assert (
        data_in(student.open(lab="shapes", step=step, sets=2).pick_data(data), "prune") == "hitters"
    )
    assert student.go_back().settings["data"] == data
    assert data_in(student, "prune") == "hitters"


def test_the_students_own_choice_outlasts_the_steps_data_and_a_reload(newcomer):
    newcomer.open(lab="shapes", sets=2).pick_data("xor").next_step().pick_data("curve")
    newcomer.page.reload()
    assert newcomer.ready().settings["data"] == "curve"
    assert data_in(newcomer, "prune") == "xor"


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
