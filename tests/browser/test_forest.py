import re

import pytest

from support.student import assert_same


def click_in(student, panel, x, y):
    student.canvas(panel).click(position={"x": x, "y": y})
    return student.ready()


def test_the_lesson_quotes_native_pythons_numbers(student):
    result = student.open(lab="forest").native()
    student.drag(student.point("errors", 3, 0.2), student.point("errors", 20, 0.2))
    one, many = result["single"]["error"], result["errors"]["test"][19]
    assert f"test error {one:.3f}; with 20 trees it is {many:.3f}" in student.text(".lesson")
    opened = click_in(student, "gallery", 150, 40).native()["opened"]
    assert (
        f"Tree 2 has {opened['leaves']} leaves, and {opened['leftOut']} points left out"
        in student.description("plane")
    )

    points = student.press("Back to the average").next_step().result["scene"]["points"]
    student.page.mouse.click(*student.point("plane", points["x"][6], points["y"][6]))
    point = student.ready().native()["point"]
    voters, verdict = point["voters"][-1], f"{point['verdict']['value'][-1]:.2f}".replace("-", "−")
    assert (
        f"Row 7 was left out by {voters} of 100 trees. Their average is {verdict}"
        in student.text(".lesson")
    )

    errors = student.next_step().native()["errors"]
    assert (
        f"{errors['oob'][4]:#.3g}, against a test error of {errors['test'][4]:#.3g}"
        in student.text(".lesson")
    )

    assert f"it is {student.next_step().native()['errors']['test'][-1]:.3f}" in student.text(
        ".lesson"
    )

    test = student.next_step().native()["sweep"]["test"][-1]
    assert (
        f"m = {test.argmin() + 1} beats bagging: test error {test.min():.2f} against {test[-1]:.2f}"
        in student.text(".lesson")
    )
    assert "no m clearly beats" in student.pick_data("friedman").text(".lesson")

    assert "% lower" in student.next_step().text(".lesson")
    single = student.pick_data("loans").native()["single"]
    assert (
        f"{single['pruned_leaves']} leaves has error {single['pruned_error']:.3f}"
        in student.text(".lesson")
    )


def test_scrubbing_redraws_the_average_without_asking_python(student):
    def state():
        started = student.lab.evaluate("lab => lab.session.run.started")
        return started, student.still().canvas("plane").evaluate("canvas => canvas.toDataURL()")

    student.open(lab="forest", data="moons")
    before = state()
    student.canvas("errors").press("End")
    assert student.ready().text("[data-panel=plane] h2") == "Average of 100 trees"
    assert [a == b for a, b in zip(before, state(), strict=True)] == [True, False]


def test_points_trees_and_m_can_be_chosen_by_keyboard(student):
    student.open(lab="forest", row=4, trees=100).canvas("plane").press("ArrowRight")
    assert student.ready().description("votes").startswith("Row 5 was left out")
    student.canvas("gallery").press("ArrowRight")
    assert student.press("Open it").result["opened"]["counts"][4] == 0
    student.open(lab="forest", step=5).canvas("sweep").press("ArrowLeft")
    assert student.ready().settings["m"] == 9


def test_a_finger_drags_the_number_of_trees(phone):
    phone.open(lab="forest")
    phone.swipe((phone.point("errors", 3, 0.2), phone.point("errors", 10, 0.2)))
    assert phone.settings["trees"] == 10


@pytest.mark.parametrize("look", ["tree", "point", "predictors"])
@pytest.mark.parametrize(
    "keys",
    [
        {"data": "penguins", "m": 50},
        {"data": "hitters", "holdout": 0, "size": 1},
        {"data": "line", "rows": 1},
        {"data": "moons", "rows": 1},
    ],
)
def test_awkward_data_give_native_pythons_picture_and_a_sentence(student, keys, look):
    student.open(lab="forest", look=look, step=5, **{"size": 10} | keys)
    assert_same(student.result, student.native(), rtol=1e-6)
    said = [canvas.get_attribute("aria-label") for canvas in student.page.locator("canvas").all()]
    assert not re.search("NaN|undefined", " ".join([student.text(".app"), *said]))
    assert student.text(".notice")
