import re

import pytest

from support.student import assert_same


def names_of_bars(result):
    return [result["names"][column] for column in result["bars"]]


def test_each_step_is_true_once_the_student_has_done_what_it_says(student):
    result = student.open(lab="importance").native()
    share, fall = result["impurity"]["value"][3], result["permutation"]["value"][3]
    assert f"x4 has {share:.1%} of the gains, and a fall of {fall:.3f}" in student.text(".lesson")
    assert f"Highest: x4 {share:.1%}" in student.description("impurity")
    assert f"Highest: x4 {fall:.3f}" in student.description("permutation")

    student.next_step().canvas("impurity").click(position={"x": 60, "y": 80})
    (curve,) = student.ready().native()["dependence"]["average"]
    assert student.settings["predictor"] == names_of_bars(result)[1]
    assert f"between {curve.min():.1f} and {curve.max():.1f}" in student.text(".lesson")

    student.next_step()
    for values in ("many", "two"):
        student.control("decoy").select_option(values)
        result = student.ready().native()
        assert f"gets {result['impurity']['value'][result['noise']]:.1%}" in student.text(".lesson")

    student.next_step().control("copy").click()
    assert "share their credit" not in student.ready().text(".lesson")
    student.control("copy").click()
    result = student.ready().native()
    before, after = result["impurity"]["before"], result["impurity"]["value"][result["original"]]
    words = student.text(".lesson")
    assert f"had {before:.1%} of the impurity importance; now it has {after:.1%}" in words
    assert "share their credit" in words

    check = student.next_step().native()["check"]
    assert f"the root in {check['rootShare']:.0%} of resamples" in student.text(".lesson")
    assert check["unusedError"] < 0.85 * check["baselineError"]
    assert "clearly beats the baseline" in student.text(".lesson")
    assert "also ranks first" in student.pick_data("loans").text(".lesson")

    result = student.next_step().native()
    top = ", ".join(result["names"][c] for c in (-result["permutation"]["value"]).argsort()[:5])
    assert f"Of 1,000 predictors, shuffling leads with {top}" in student.text(".lesson")
    assert "x1 to x5" not in student.pick_data("loans").text(".lesson")


def test_a_predictor_can_be_chosen_by_keyboard_or_by_finger(student, phone):
    names = names_of_bars(student.open(lab="importance").result)
    student.canvas("permutation").press("ArrowDown")
    assert f"against {names[1]}." in student.ready().description("dependence")
    phone.open(lab="importance").canvas("impurity").tap(position={"x": 60, "y": 60})
    assert f"against {names[2]}." in phone.ready().description("dependence")


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "penguins", "predictor": "island", "copy": 1, "scored": "test"},
        {"data": "line", "rows": 1},
        {"data": "moons", "rows": 2, "size": 1},
    ],
)
def test_every_step_reads_well_on_awkward_data(student, keys):
    for step in range(1, 7):
        student.open(lab="importance", step=step, **{"size": 10} | keys)
        assert not re.search(
            "NaN|undefined", student.text(".app") + student.description("permutation")
        )
    assert_same(student.result, student.native())
