"""Opening each format in the page, and choosing a sheet or a separator in the preview."""

from playwright.sync_api import expect

from support import files

LAST_YEAR = [["age", "kept"], *([n, "yn"[n > 9]] for n in range(20))]
THIS_YEAR = [["dose", "pain"], *([n + 0.5, "ab"[n > 11]] for n in range(30))]


def field(student, name):
    return student.page.locator(f"dialog [name={name}]")


def status(student):
    return student.page.locator("dialog [role=status]")


def test_every_format_opens_in_the_page(newcomer):
    newcomer.open()
    for name, write in files.FORMATS.items():
        expect(status(newcomer.upload(f"trial.{name}", write(THIS_YEAR)))).to_contain_text(
            "30 rows, 2 columns"
        )
        newcomer.press("Close")


def test_the_preview_starts_on_the_active_sheet_and_a_link_keeps_it(newcomer):
    book = files.xlsx({"2023": LAST_YEAR, "Blank": [], "2024": THIS_YEAR}, active=2)
    newcomer.open().upload("years.xlsx", book)
    expect(field(newcomer, "sheet")).to_have_value("2024")

    field(newcomer, "sheet").select_option("Blank")
    expect(newcomer.page.locator("dialog [role=alert]")).to_contain_text("'Blank' is empty")
    expect(field(newcomer, "sheet")).to_have_value("2024")
    field(newcomer, "sheet").select_option("2023")
    expect(field(newcomer, "response")).to_have_value("kept")
    field(newcomer, "sheet").select_option("2024")
    expect(field(newcomer, "response")).to_have_value("pain")

    tree = newcomer.use_table().description("tree")
    assert "dose" in tree
    assert "read=sheet-3" in newcomer.page.url
    newcomer.page.reload()
    assert newcomer.ready().description("tree") == tree


def test_a_refused_sheet_leaves_the_others_to_choose(newcomer):
    stray = [*LAST_YEAR, [None] * 6000 + ["x"]]
    newcomer.open().upload("years.xlsx", files.xlsx({"2023": stray, "2024": THIS_YEAR}))
    assert "stray cells" in newcomer.text("dialog [role=alert]")
    field(newcomer, "sheet").select_option("2024")
    expect(status(newcomer)).to_contain_text("30 rows, 2 columns")


def test_a_separator_can_be_corrected_and_a_link_keeps_it(newcomer):
    text = "\n".join(f"{first}:{second}" for first, second in THIS_YEAR)
    newcomer.open().upload("trial.txt", text.encode())
    expect(status(newcomer)).to_contain_text("1 column.")
    field(newcomer, "separator").select_option(label="colon")
    expect(status(newcomer)).to_contain_text("30 rows, 2 columns")
    assert "dose" in newcomer.use_table().description("tree")
    assert "read=separator-58" in newcomer.page.url
