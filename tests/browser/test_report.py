"""The report is one file that says what was done, and whose script gives its numbers again."""

import re

import pytest

from support.student import Student


@pytest.fixture
def reader(browser):
    """Return a function that opens a report with no network, and gives its page."""
    with browser.new_context(offline=True) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))

        def read(report):
            page.set_content(report)
            return page

        yield read
        assert all(address.startswith("data:") for address in requests)


def report_of(student):
    with student.page.expect_download() as download:
        student.press("Download the report")
    return download.value.path().read_text()


def test_a_report_has_the_data_choices_scores_chosen_figures_and_script(student, reader, capsys):
    student.open(lab="prune", data="auto", train="first-300", log=1, columns="1n_2-5", choose="1se")
    scores = student.text(".score")
    student.press("Export").page.get_by_role("checkbox").first.uncheck()
    ticked = student.page.locator(".report label:has(:checked)").all_inner_texts()
    page = reader(report_of(student))
    assert student.accessibility_faults() == []
    student.press("Close")

    data, lab = page.inner_text(".data"), page.inner_text(".lab")
    assert "from 4 predictors. Training uses the first 300 rows. Testing uses 92 other rows" in data
    assert page.locator(".data tbody th").all_inner_texts() == [
        "log mpg",
        "cylinders",
        "displacement",
        "horsepower",
        "weight",
    ]
    assert "ISLP package" in data
    assert re.search(r"Seed\s+1\b", lab)
    assert all(number in lab for number in re.findall(r"\d[\d.]*\d", scores))
    pictures = page.eval_on_selector_all("img", "all => all.map(it => [it.alt, it.naturalWidth])")
    assert [name for name, width in pictures if width > 100] == ticked
    assert "textLength" in page.get_attribute("img", "src")  # or a wider typeface is cut off
    assert "first-300" in page.get_attribute("a", "href")
    assert Student(page, "").accessibility_faults() == []
    exec(page.inner_text("pre"), {})
    assert f"leaves: {student.facts['leaves']}\n" in capsys.readouterr().out


def test_a_report_gives_the_numbers_that_usual_settings_stand_for(student, reader):
    student.open(lab="explain", step=1, data="loans", rows=40, model="forest").press("Export")
    choices = " ".join(reader(report_of(student)).inner_text(".lab table").split())
    student.press("Close")
    assert "Trees 100 Depth unlimited Smallest leaf 1 Predictors tried, m 2" in choices


def test_kept_labs_outlast_a_reload_and_a_tables_text_stays_text(newcomer, reader):
    name, label = "<img src=x onerror=alert(1)>", "</pre><script>alert(2)</script>"
    rows = "".join(f"{n % 17},{n % 5},{label if n % 17 > 8 else 'b'}\n" for n in range(60))
    newcomer.open(lab="grow").upload("<b>.csv", f"z,{name},y\n{rows}".encode()).use_table()
    newcomer.press("Export").page.get_by_label("Your notes").fill("<i>One cut</i> is enough.")
    newcomer.press("Keep this, and add more later")
    newcomer.page.get_by_role("list", name="Kept for the report").wait_for()
    newcomer.press("Close").visit("prune").page.reload()
    newcomer.ready().press("Export").page.get_by_role("list", name="Kept for the report").wait_for()

    page = reader(report_of(newcomer))
    assert [page.locator(part).count() for part in (".data", ".lab")] == [1, 2]
    assert page.locator("script, b, i, [onerror]").count() == 0
    assert page.inner_text(".notes") == "<i>One cut</i> is enough."
    assert name in page.inner_text(".data")
    assert f"{label[:23]}…" in page.inner_text(".data")
    assert "this browser" not in page.inner_text(".data")

    newcomer.page.get_by_role("button", name=re.compile("^Remove “")).click()
    newcomer.page.get_by_role("list", name="Kept for the report").wait_for(state="detached")
    assert reader(report_of(newcomer)).locator(".lab").count() == 1
