import re

import pytest

from support.student import assert_same


def names_of_bars(result):
    return [result["names"][column] for column in result["bars"]]


def test_each_step_is_true_once_the_student_has_done_what_it_says(student):
    result = student.open(lab="importance").native()
    share, fall = result["impurity"]["value"][3], result["permutation"]["value"][3]
    assert student.panel("permutation").count() == 0
    assert "both measures put x4 first" in student.answer("Yes").text(".lesson")
    assert f"Highest: x4 {share:.1%}" in student.description("impurity")
    assert f"Highest: x4 {fall:.3f}" in student.description("permutation")

    student.next_step().canvas("impurity").press("ArrowDown")
    (curve,) = student.ready().native()["dependence"]["average"]
    assert f"had the same {names_of_bars(result)[1]}." in student.text(".lesson")
    assert f"Model goes from {curve[0]:.1f} to {curve[-1]:.1f}" in student.description("dependence")

    assert student.next_step().panel("impurity").count() == 0
    student.answer("More")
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
    assert f"had {before:.1%} of the credit; now it has {after:.1%}" in words
    assert "share their credit" in words

    check = student.next_step().native()["check"]
    assert f"as it is in {check['rootShare']:.0%} of resamples" in student.text(".lesson")
    assert "“No” is right" in student.answer("No").text(".lesson")
    assert check["unusedError"] < 0.85 * check["baselineError"]
    assert "clearly beats the baseline" in student.text(".lesson")
    assert "also ranks first" in student.pick_data("loans").text(".lesson")

    result = student.next_step().native()
    top = ", ".join(result["names"][c] for c in (-result["permutation"]["value"]).argsort()[:5])
    assert f"Of 1,000 predictors, shuffling leads with {top}" in student.text(".lesson")
    assert "x1 to x5" not in student.pick_data("loans").text(".lesson")


def test_the_model_the_score_and_a_second_predictor_can_be_chosen(student):
    student.open(lab="importance", step=7).control("model").select_option("boosting")
    assert "Boosting of 100 trees" in student.ready().text("[data-panel=impurity] .note")
    assert f"gives {student.facts['strongest']} the most credit" in student.text(".lesson")
    assert student.facts["test_interval"] in student.text(".score")

    student.open(lab="importance", step=8, data="loans").control("metric").select_option("auc")
    assert "Fall in AUC" in student.ready().description("permutation")
    assert_same(student.result, student.native())

    assert "“No” is right" in student.open(lab="importance", step=9).answer("No").text(".lesson")
    assert "against DebtShare and Income" in student.description("dependence")
    student.open(lab="importance", data="loans", size=10, pair=1)
    student.control("second").select_option("Home")
    assert "and Home" in student.ready().description("dependence")


def test_a_predictor_can_be_chosen_by_keyboard_or_by_finger(student, phone):
    names = names_of_bars(student.open(lab="importance", all=1).result)
    student.canvas("permutation").press("ArrowDown")
    assert f"against {names[1]}." in student.ready().description("dependence")
    phone.open(lab="importance", step=2).canvas("impurity").tap(position={"x": 60, "y": 45})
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
    for step in range(1, 11):
        student.open(lab="importance", step=step, all=1, **{"size": 10} | keys)
        assert not re.search(
            "NaN|undefined", student.text(".app") + student.description("permutation")
        )
    assert_same(student.result, student.native())
