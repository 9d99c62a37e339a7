from support.student import assert_same


def test_the_lesson_quotes_native_pythons_numbers(student):
    lesson = student.open(lab="variance").text(".lesson")
    for figure in ("keep 0.208", "floor is 0.200", "keep 0.0595", "18.6 times"):
        assert figure in lesson

    native = student.next_step().native()
    assert_same(student.result, native)
    bagging, _, random = native["byM"]
    assert f"σ² is {bagging['sigma2']['value']:.1f} and ρ is {bagging['rho']['value']:.3f}" in (
        student.text(".lesson")
    )

    rhos = f"ρ falls from {bagging['rho']['value']:.3f} to {random['rho']['value']:.4f}"
    assert rhos in student.next_step().text(".lesson")
    assert student.press("m = 3").result["m"] == 3

    native = student.next_step().native()
    assert_same(student.result, native, rtol=1e-7)
    highest = native["spread"]["ratios"][-1]["summary"]["highest"]
    assert f"{highest:.2f} times at x" in student.text(".lesson")
    assert "into a ramp" in student.text(".lesson")

    mean = student.next_step().native()["spread"]["ratios"][-1]["summary"]["mean"]
    assert f"everywhere, with a mean spread ratio of {mean:.2f}" in student.text(".lesson")

    error = min(each["error"]["value"][-1] for each in student.next_step().native()["byM"])
    assert f"to {error:#.3g}." in student.text(".lesson")
    student.page.get_by_role("link", name="a loan decision").click()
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
        "document.querySelector('tree-lab').session.shown.result.byM[0].sets > 3"
    )
    student.press("Stop")
    assert "Partial result" in student.text(".heading")
    assert 3 < student.result["byM"][0]["sets"] < 500


def test_a_tree_that_never_varies_gives_a_sentence_and_no_gaps_in_the_text(student):
    student.open(lab="variance", step=4, noise=0, sets=5)
    assert "nothing to remove" in student.text(".lesson")
    assert "NaN" not in student.text(".app") + student.description("ratio")
