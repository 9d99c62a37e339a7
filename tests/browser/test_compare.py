import pytest

from support.student import assert_same


def three(value):
    return f"{value:#.3g}"


def column(student, number):
    return student.page.locator(f".methods tbody td:nth-child({number})").all_inner_texts()


@pytest.mark.slow
def test_each_step_is_true_once_the_student_has_done_what_it_says(student):
    native = student.open(lab="compare").native()
    assert_same(student.result, native, ignore=["seconds"], rtol=1e-7)
    errors = [row["error"] for row in native["rows"]]
    assert f"Test {three(min(errors))}" in student.text(".score")
    student.canvas("bars").press("ArrowDown")
    assert f"Test {three(errors[0])}" in student.ready().text(".score")
    student.press("Show everything")
    assert column(student, 3) == [three(error) for error in errors]
    assert column(student, 4)[:3] == ["", "7.42", "10.24"]
    assert student.text("tr.winner td:nth-child(3)") == three(min(errors))
    student.press("Show only this step")

    fast = next(curve for curve in native["curves"] if curve["key"] == "fast")
    best = int(fast["at"]["starts"][fast["errors"].argmin()])
    student.next_step().drag(student.point("curves", 30, 5), student.point("curves", best, 5))
    assert f"λ = 1: {three(fast['errors'].min())}" in student.description("curves")
    assert f"best with {best} trees, and ends clearly worse" in student.text(".lesson")

    student.next_step().control("samples").press("ArrowLeft")
    best = next(row for row in student.ready().native()["rows"] if row["isWinner"])
    assert f"“{best['label']}” has the lowest mean error" in student.text(".lesson")
    assert f"won {best['wins']} of 3." in student.text(".lesson")

    _, _, tree, *ensembles = (row["error"] for row in student.next_step().native()["rows"])
    assert f"Test {tree:.1%}" in student.text(".score")
    assert student.panel("bars").count() == 0
    student.answer("No").canvas("bars").press("ArrowDown")
    words = student.ready().text(".lesson")
    assert f"an error of {min(ensembles):.1%}, and the tree {tree:.1%}" in words
    assert ("has a price" in words) == (min(ensembles) < 0.85 * tree)

    for row, kind in {2: "Ensemble", 1: "Linear"}.items():
        assert student.next_step().panel("bars").count() == 0
        words = student.answer(kind).text(".lesson")
        assert three(student.native()["rows"][row]["error"]) in words
        assert f"“{kind}” is right" in words
    assert "Trees win on these data" in student.pick_data("step").text(".lesson")


def test_export_starts_on_the_winner(student):
    winner = student.open(lab="compare", effort=5).text("tr.winner th").removesuffix(" ★")
    student.press("Export")
    student.page.locator("dialog option:checked", has_text=winner).wait_for(state="attached")


def test_keys_move_the_line_and_choose_a_method_without_a_refit(student):
    since = student.open(lab="compare", effort=5).lab.evaluate("lab => lab.session.run.started")
    for key in ("Home", "ArrowRight"):
        student.canvas("curves").press(key)
    bagging = student.result["curves"][0]["errors"]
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
    student.until("lab.session.shown.result.rows[1].error")
    student.page.locator("[name=stop]").click()
    assert "Partial result" in student.text(".partial")
    assert column(student, 3)[1].startswith("7.")
    assert student.result["nSamples"] < 20


def test_stop_in_a_later_sample_leaves_the_table_of_the_finished_ones(student):
    student.open(lab="compare", data="hitters-full", effort=1)
    student.lab.evaluate("lab => lab.session.set({ samples: 20, effort: 15 })")
    student.until("lab.session.shown.result.nSamples >= 2")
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
    for step, answer in {1: None, 3: None, 4: "No", 5: "Baseline", 6: "Baseline"}.items():
        student.open(lab="compare", step=step, data="own", effort=1, samples=1, all=1)
        words = (student.answer(answer) if answer else student).text(".lesson")
        assert ("no better than ignoring" if step == 4 else "No method beats the baseline") in words
        assert "★" not in student.text("[data-panel=table]")


def test_every_bar_says_what_its_method_is(student):
    student.open(lab="compare", step=1, effort=5).canvas("bars").focus()
    for row in student.result["rows"]:
        student.page.keyboard.press("ArrowDown")
        name, meaning = student.ready().text(".meaning").split(": ")
        assert name == row["name"]
        assert meaning.endswith(".")
