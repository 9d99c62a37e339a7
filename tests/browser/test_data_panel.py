"""Preparing a table in the Data panel, as a student does."""

from playwright.sync_api import expect

from support.student import assert_same
from treelab import lab_facts


def alert_of(student):
    return student.page.locator("dialog [role=alert]")


def test_a_cut_and_a_count_of_rows_follow_the_student_and_are_in_the_link(student):
    student.open(lab="grow", data="carseats").prepare(above=8, train=200, without=["Age"])
    assert "Car seat sales, for Sales above 8" in student.control("data").inner_text()
    student.visit("prune").page.locator("[name=all]").click()
    facts = student.ready().facts
    assert [facts[name] for name in ("response", "n_rows", "n_predictors")] == [
        "Sales above 8",
        200,
        9,
    ]
    assert_same(facts, lab_facts(student.page.url))
    student.go_back().go_back().go_back()
    assert (student.facts["response"], student.facts["n_rows"]) == ("sales", 400)


def test_bad_choices_name_their_cause_and_leave_the_lab_as_it_was(student):
    before = student.open(lab="grow", data="carseats").open_data_panel().settings
    page, use = student.page, student.page.locator("[name=use]")
    page.locator("[name=form]").select_option("log")
    expect(alert_of(student)).to_contain_text("0 or less in 1 of 400 rows")
    page.locator("[name=form]").select_option("cut")
    page.locator("[name=above]").fill("99")
    use.click()
    expect(alert_of(student)).to_contain_text("leaves one class")
    page.locator("[name=form]").select_option("number")
    page.locator("[name=split]").select_option("count")
    page.locator("[name=train]").fill("1")
    use.click()
    expect(alert_of(student)).to_contain_text("at least 2 rows")
    assert student.accessibility_faults() == []
    assert student.press("Close").settings == before


def test_rows_are_sorted_and_paged(student):
    student.open(lab="grow", data="auto").open_data_panel().press("392 rows")
    first = student.page.locator(".rows tbody tr").first.locator("td")
    student.press("mpg")
    expect(first.nth(1)).to_have_text("9")
    student.press("mpg")
    expect(first.nth(1)).to_have_text("46.6")
    student.press("Row").press("Later rows")
    expect(first.first).to_have_text("51")
    assert student.accessibility_faults() == []
    student.press("Close")


def test_a_giveaway_in_an_own_table_is_pointed_out_and_the_choices_outlast_a_reload(newcomer):
    rows = "".join(f"{n * 7 % 11},{n * n % 97 + 1},{2 * (n * n % 97)}\n" for n in range(80))
    newcomer.open(lab="grow").upload("sales.csv", f"day,tax,price\n{rows}".encode()).use_table()
    newcomer.open_data_panel()
    expect(newcomer.page.locator(".giveaway")).to_contain_text("“tax” alone")
    newcomer.press("Close").prepare(above=90, first=60, without=["tax"]).page.reload()
    facts = newcomer.ready().facts
    assert (facts["response"], facts["n_rows"], facts["n_predictors"]) == ("price above 90", 60, 1)


def test_a_lab_for_classes_explains_a_link_to_numbers(student):
    student.open(lab="impurity", data="hitters")
    assert "classes" in student.text(".notices")
    assert student.facts["is_classes"]
