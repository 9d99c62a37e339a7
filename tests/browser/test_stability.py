import pytest

from support.student import assert_same


def test_the_lesson_quotes_native_pythons_numbers(student):
    (root,) = student.open(lab="stability").native()["roots"]
    assert "is firm: Years in 200 of 200. The first split is Years < 4.5 in" in student.text(
        ".lesson"
    )
    student.control("resamples").press("End")
    root = student.ready().native()["roots"][0]
    assert f"Years in {root['count']:,} of 1,000" in student.text(".lesson")

    student.open(lab="stability", seed=4)
    survival = student.next_step().native()["survival"]
    assert f"The first split survives in {survival[0]:.0%}" in student.text(".lesson")

    shared = (student.next_step().native()["gallery"][0]["twin"] >= 0).sum()
    assert f"Resample 1 makes 5 splits, and shares {shared}" in student.text(".lesson")

    first, second = student.next_step().native()["roots"]
    assert (
        f"loose: {first['name']} in {first['count']} of 200, and {second['name']} in "
        f"{second['count']}" in student.text(".lesson")
    )

    movement = student.next_step().native()["movement"]
    assert f"of {movement['mean']:.2f} over the resamples" in student.text(".lesson")
    assert f"{movement['mean']:.2f} on average" in student.description("map")


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "carseats"},
        {"data": "penguins"},
        {"data": "loans"},
        {"data": "curve"},
        {"data": "line", "rows": 1},
        {"data": "moons", "rows": 2},
    ],
    ids=str,
)
def test_every_step_reads_plainly_on_every_kind_of_data(student, keys):
    for step in range(1, 6):
        student.open(lab="stability", step=step, resamples=20, **keys)
        said = student.text(".app") + student.description("map") + student.description("roots")
        assert "NaN" not in said
        assert "undefined" not in said
        assert student.overflow() == (0, 0)
    assert_same(student.result, student.native(), rtol=1e-7)


def test_the_keyboard_walks_the_gallery_without_a_refit(student):
    student.open(lab="stability").lab.evaluate("lab => { lab.session.run.isFirst = true }")
    for _ in range(3):
        student.canvas("gallery").press("ArrowRight")
    assert student.text("[data-panel=tree] h2") == "Tree of resample 3"
    assert student.lab.evaluate("lab => lab.session.run.isFirst")


def test_a_finger_opens_a_tree_and_turns_the_page(phone):
    phone.open(lab="stability").canvas("gallery").tap(position={"x": 170, "y": 70})
    assert phone.ready().text("[data-panel=tree] h2") == "Tree of resample 1"
    assert phone.press("Later pictures").settings["opened"] > 6
