import re

import pytest

from support.student import assert_same


def test_the_lesson_quotes_native_pythons_numbers(student):
    bars = student.open(lab="importance").native()["bars"]
    assert f"x4 has {bars['impurity']['value'][0]:.0%}" in student.text(".lesson")
    assert f"{bars['falls']['value'][0]:.3f} ± {bars['falls']['spread'][0]:.3f}" in student.text(
        ".lesson"
    )

    student.next_step().canvas("impurity").click(position={"x": 60, "y": 80})
    (curve,) = student.ready().native()["dependence"]["average"]
    assert student.settings["predictor"] == bars["names"][1]
    assert f"between {curve.min():.1f} and {curve.max():.1f}" in student.text(".lesson")

    student.next_step()
    for values in ("many", "two"):
        student.control("decoy").select_option(values)
        bars = student.ready().native()["bars"]
        assert f"gets {bars['impurity']['value'][bars['noise']]:.1%}" in student.text(".lesson")

    bars = student.next_step().native()["bars"]
    assert f"its copy {bars['impurity']['value'][bars['copy']]:.0%}" in student.text(".lesson")

    doubts = student.next_step().native()["doubts"]
    assert f"the root in {doubts['rootShare']:.0%} of resamples" in student.text(".lesson")
    assert f"has error {doubts['unusedError']:.2f}" in student.text(".lesson")

    bars = student.next_step().native()["bars"]
    top = [bars["names"][place] for place in bars["falls"]["rank"].argsort()[:5]]
    assert f"of 1,000 predictors it leads with {', '.join(top)}" in student.text(".lesson")


def test_a_predictor_can_be_chosen_by_keyboard_or_by_finger(student, phone):
    names = student.open(lab="importance").result["bars"]["names"]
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
