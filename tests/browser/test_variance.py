import pytest

from support.student import assert_same


@pytest.mark.slow
def test_the_words_are_true_after_doing_what_each_step_says(student):
    assert student.open(lab="variance").text(".score") == "Variance 0.208 Floor 0.200"
    lesson = student.answer("A quarter of ρ").text(".lesson")
    for figure in ("leave 0.200", "leaves 0.0595", "is right"):
        assert figure in lesson
    student.canvas("curve").press("Home")
    student.canvas("curve").press("Shift+ArrowUp")
    lesson = student.ready().text(".lesson")
    for figure in ("leave 0.300", "leaves 1.00", "but it is “Endless trees”"):
        assert figure in lesson

    native = student.next_step().native()
    assert_same(student.result, native)
    bagging, _, random = by_m = native["measurement"]["byM"]
    assert f"Variance {bagging['variance']['value'][-1]:.2f}" in student.text(".score")
    student.canvas("curve").press("Home")
    assert f"formula {bagging['sigma2']['value'][0]:.1f}" in student.ready().description("curve")

    assert "is right. Meanwhile ρ falls" in student.next_step().answer("rise").text(".lesson")
    assert random["rho"]["value"] < bagging["rho"]["value"]
    best = min(by_m, key=lambda each: each["error"]["value"][-1])["m"]
    for each in by_m:
        assert student.press(f"m = {each['m']}").facts["rho"] == pytest.approx(
            each["rho"]["value"][0]
        )
        assert f"lowest here at m = {best}." in student.text(".lesson")

    native = student.next_step().answer("No").native()
    assert_same(student.result, native, rtol=1e-7)
    highest = max(native["spread"]["ratios"][-1]["value"])
    assert f"peaks at {highest:.1f} times" in student.text(".lesson")
    assert f"highest {highest:.1f}" in student.description("ratio")
    assert "into a ramp" in student.text(".lesson")

    ratios = student.next_step().native()["spread"]["ratios"]
    assert student.facts["harm"] == "none"
    assert f"moves {ratios[-1]['value'].mean():.2f} times" in student.text(".lesson")
    student.control("trees").press("Home")
    assert student.ready().facts["harm"] == "some"
    assert f"moves {ratios[0]['value'].mean():.1f} times" in student.text(".lesson")

    assert student.next_step().facts["trees"] == 10
    student.control("m").press("End")
    errors = student.ready().native()["measurement"]["byM"][0]["error"]["value"]
    assert errors[-1] < 0.85 * errors[0]
    assert "a clear gain" in student.text(".lesson")
    assert f"Test {errors[-1] + 1:#.3g}" in student.text(".score")
    student.next_step().page.get_by_role("link", name="A loan decision").click()
    student.page.wait_for_selector("[data-panel=tree]")
    assert student.ready().settings["data"] == "loans"


def test_both_levers_answer_the_mouse_and_the_keys(student):
    student.open(lab="variance")
    student.drag(student.point("curve", 100, 0.6), student.point("curve", 10, 0.6))
    x, y = student.point("curve", 1, 0.2)
    student.drag((x + 22, y), student.point("curve", 2, 0.5))
    assert "10 trees · variance 0.550" in student.description("curve")
    for key in ("ArrowRight", "Shift+ArrowDown"):
        student.canvas("curve").press(key)
    assert "20 trees · variance 0.430" in student.ready().description("curve")


def test_a_finger_drags_the_floor(phone):
    x, y = phone.open(lab="variance").point("curve", 1, 0.2)
    phone.swipe(((x + 22, y), (x + 22, phone.point("curve", 1, 0.6)[1])))
    assert phone.settings["rho"] == 0.6


def test_scrubbing_the_number_of_trees_refits_nothing(student):
    student.open(lab="variance", show="measure", sets=5)
    started = student.lab.evaluate("lab => lab.session.run.started")
    student.canvas("curve").press("Home")
    assert "At 1 tree:" in student.ready().description("curve")
    assert student.lab.evaluate("lab => lab.session.run.started") == started


def test_stop_keeps_the_data_sets_done_so_far(student):
    student.open(lab="variance", show="measure", sets=3, rows=1000)
    student.lab.evaluate("lab => lab.session.set({ sets: 500 })")
    student.page.wait_for_function(
        "document.querySelector('tree-lab').session.shown.result.sets > 3"
    )
    student.press("Stop")
    assert "Partial result" in student.text(".heading")
    assert 3 < student.result["sets"] < 500


def test_a_tree_that_never_varies_gives_a_sentence_and_no_gaps_in_the_text(student):
    student.open(lab="variance", step=4, noise=0, sets=5, all=1)
    assert "nothing to remove" in student.text(".lesson")
    assert "NaN" not in student.text(".app") + student.description("ratio")
