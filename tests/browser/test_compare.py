from support.student import assert_same


def three(value):
    return f"{value:#.3g}"


def column(student, number):
    return student.page.locator(f".methods tbody td:nth-child({number})").all_inner_texts()


def test_the_lesson_quotes_native_pythons_numbers(student):
    native = student.open(lab="compare").native()
    assert_same(student.result, native, ignore=["seconds"], rtol=1e-7)
    errors = [row["error"] for row in native["rows"]]
    assert column(student, 3) == [three(error) for error in errors]
    assert column(student, 4)[:2] == ["7.42", "10.24"]
    assert f"The lowest error is {three(min(errors))}" in student.text(".lesson")

    fast = next(curve for curve in native["curves"] if curve["key"] == "fast")
    assert (
        f"“Boosting, λ = 1” is best with {fast['x'][fast['lowest']]} trees"
        in student.next_step().text(".lesson")
    )

    best = next(row for row in student.next_step().native()["rows"] if row["place"] == 1)
    assert f"The lowest mean is {three(best['error'])}" in student.text(".lesson")
    assert f"won {best['wins']} of 5 samples" in student.text(".lesson")

    tree = student.next_step().native()["rows"][1]
    assert f"With {tree['leaves']:.0f} leaves" in student.text(".lesson")
    for verdict in ("an ensemble is the right instrument", "need something other than trees"):
        assert three(student.next_step().native()["rows"][0]["error"]) in student.text(".lesson")
        assert verdict in student.text(".lesson")


def test_keys_move_the_line_and_choose_a_method_without_a_refit(student):
    since = student.open(lab="compare", effort=5).lab.evaluate("lab => lab.session.run.started")
    for key in ("Home", "ArrowRight"):
        student.canvas("curves").press(key)
    bagging = student.result["curves"][0]["y"]
    assert f"at most 2 trees: Bagging: {three(bagging[1])}" in student.description("curves")
    for _ in range(2):
        student.canvas("bars").press("ArrowDown")
    assert student.text("tr.chosen th") == "Pruned tree"
    assert student.lab.evaluate("lab => lab.session.run.started") == since


def test_a_finger_moves_the_line(phone):
    phone.open(lab="compare", effort=5).still()
    phone.swipe((phone.point("curves", 100, 5), phone.point("curves", 4, 5)))
    assert phone.settings["trees"] == 4


def test_stop_keeps_what_is_done_and_calls_it_partial(student):
    student.open(lab="compare", effort=5).lab.evaluate(
        "lab => lab.session.set({ samples: 20, effort: 100 })"
    )
    student.page.get_by_text("Published").wait_for()
    student.page.locator("[name=stop]").click()
    assert "Partial result" in student.text(".partial")
    assert column(student, 3)[0].startswith("7.")
    assert student.result["nSamples"] < 20
