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
    assert column(student, 4)[:3] == ["", "7.42", "10.24"]
    assert f"The lowest error is {three(min(errors))}" in student.text(".lesson")

    fast = next(curve for curve in native["curves"] if curve["key"] == "fast")
    assert (
        f"“Boosting, λ = 1” is best with {fast['x'][fast['lowest']]} trees"
        in student.next_step().text(".lesson")
    )

    best = next(row for row in student.next_step().native()["rows"] if row["isWinner"])
    assert f"The lowest mean is {three(best['error'])}" in student.text(".lesson")
    assert f"won {best['wins']} of 5 samples" in student.text(".lesson")

    tree = student.next_step().native()["rows"][2]
    assert f"With {tree['leaves']:.0f} leaves" in student.text(".lesson")
    for verdict in ("an ensemble is the right instrument", "need something other than trees"):
        assert three(student.next_step().native()["rows"][1]["error"]) in student.text(".lesson")
        assert verdict in student.text(".lesson")


def test_keys_move_the_line_and_choose_a_method_without_a_refit(student):
    since = student.open(lab="compare", effort=5).lab.evaluate("lab => lab.session.run.started")
    for key in ("Home", "ArrowRight"):
        student.canvas("curves").press(key)
    bagging = student.result["curves"][0]["y"]
    assert f"at most 2 trees: Bagging: {three(bagging[1])}" in student.description("curves")
    for _ in range(3):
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
    assert column(student, 3)[1].startswith("7.")
    assert student.result["nSamples"] < 20


def test_stop_in_a_later_sample_leaves_the_table_of_the_finished_ones(student):
    student.open(lab="compare", data="hitters-full", effort=1)
    student.lab.evaluate("lab => lab.session.set({ samples: 20, effort: 50 })")
    student.page.get_by_text("2 samples").wait_for()
    result = student.press("Stop").result
    assert {len(row["errors"]) for row in result["rows"]} == {result["nSamples"]}
    assert f"· {result['nSamples']} samples" in student.text("[data-panel=table]")


def test_a_link_picks_out_its_method(student):
    assert student.open(lab="compare", effort=1, method=3).text("tr.chosen th") == "Bagging"
    assert student.open(lab="compare", effort=1, method=0).text("tr.chosen th") == "Baseline: mean"


def test_no_step_names_a_winner_when_nothing_beats_the_baseline(student):
    rows = (f"{row**1.1},{'Yes' if row % 20 == 10 else 'No'}\n" for row in range(400))
    student.open(lab="compare", effort=1).upload("rare.csv", f"x,y\n{''.join(rows)}".encode())
    student.use_table()
    for step in (1, 3, 4, 5, 6):
        student.open(lab="compare", step=step, data="own", effort=1, samples=1)
        assert "No method beats the baseline" in student.text(".lesson")
        assert "★" not in student.text("[data-panel=table]")
