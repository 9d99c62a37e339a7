import re

import pytest

from support.student import assert_same


def click_in(student, panel, x, y):
    student.canvas(panel).click(position={"x": x, "y": y})
    return student.ready()


def test_each_step_is_true_after_doing_what_the_one_before_says(student):
    result = student.open(lab="forest").native()
    student.drag(student.point("errors", 3, 0.2), student.point("errors", 20, 0.2))
    one, many = result["single"]["error"], result["errors"]["test"][19]
    assert f"error is {one:.3f}; the average has {many:.3f}" in student.text(".lesson")
    opened = click_in(student, "gallery", 150, 40).native()["opened"]
    said = f"Tree 2 has {opened['leaves']} leaves, and {opened['leftOut']} points left out"
    assert said in student.description("plane")

    points = student.next_step().result["scene"]["points"]
    student.page.mouse.click(*student.point("plane", points["x"][6], points["y"][6]))
    average = student.ready().native()["point"]["oobAverage"]["value"][-1]
    assert f"they say {average:.2f}".replace("-", "−") in student.text(".lesson")

    errors = student.next_step().native()["errors"]
    assert (
        student.text(".score")
        == f"Out-of-bag error {errors['oob'][4]:#.3g} Test {errors['test'][4]:#.3g}"
    )
    assert "above the test error" in student.text(".lesson")
    student.drag(student.point("errors", 5, 5), student.point("errors", 1, 5))

    assert student.next_step().page.locator("[data-panel]").count() == 1
    error = student.answer("No").native()["errors"]["test"][-1]
    assert f"“No” is right. Its error is {error:.3f}" in student.text(".question")
    student.control("depth").press("End")
    assert "but it is “Yes”" in student.ready().text(".question")

    test = student.next_step().answer("Yes").native()["sweep"]["test"][-1]
    assert f"m = {test.argmin() + 1} does best" in student.text(".question")
    assert "no m gains much" in student.pick_data("friedman").text(".question")
    student.control("m").press("Home")

    assert student.ready().next_step().facts["m"] == 1000
    assert "buys nothing" not in student.text(".lesson")
    facts = student.pick_data("loans").facts
    assert f"error is {facts['pruned_error']:.1%}" in student.text(".lesson")
    assert ("buys nothing" in student.text(".lesson")) == (
        facts["error"] >= 0.98 * facts["pruned_error"]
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
    student.open(lab="forest", step=5, all=1).canvas("sweep").press("ArrowLeft")
    assert student.ready().settings["m"] == 9


def test_pins_stay_while_m_changes_and_the_lowest_m_is_named(student):
    student.open(lab="forest", step=7, size=10).press("Pin curve").control("m").press("ArrowRight")
    native = student.ready().press("Unpin m = 1").native()
    assert student.settings["pins"] == "all_3"
    for pin in native["pins"]:
        assert f"{pin['label']}: {pin['errors'][-1]:#.3g}" in student.description("pins")
    best = native["sweep"]["test"][-1].argmin() + 1
    assert f"Lowest test: m = {best}" in student.text("[data-panel=sweep]")
    assert f"at m = {best}." in student.text(".lesson")
    assert student.next_step().settings["pins"] == "all_3"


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
    student.open(lab="forest", look=look, step=5, all=1, **{"size": 10} | keys)
    assert_same(student.result, student.native(), rtol=1e-6)
    said = [canvas.get_attribute("aria-label") for canvas in student.page.locator("canvas").all()]
    assert not re.search("NaN|undefined", " ".join([student.text(".app"), *said]))
    assert student.text(".notice")
