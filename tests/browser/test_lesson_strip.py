"""The words above the pictures, and what the page says when Python fails."""

from playwright.sync_api import expect


def test_a_term_is_explained_at_a_tap_or_a_key(student):
    page = student.open(lab="prune").page
    page.get_by_role("button", name="leaves", exact=True).click()
    expect(page.locator(".definition")).to_contain_text("An end of the tree")
    page.keyboard.press("Escape")
    expect(page.locator(".definition")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".definition")).to_be_visible()
    student.next_step()
    expect(page.locator(".definition")).to_have_count(0)


def test_markup_stays_text_and_tex_is_typeset(newcomer):
    student = newcomer.open(lab="prune")
    text = r"**Go.** <img src=x> [no](javascript:alert(1)) ![a](b.png) $\frac{RSS}{n}$ of {leaves}."
    student.lab.evaluate(
        "(lab, text) => { lab.session.state.lab.steps[0].texts.step = text; lab.session.refresh(); }",
        text,
    )
    expect(student.page.locator(".lesson math mfrac")).to_have_text("RSSn")
    assert "<img src=x> [no](javascript:alert(1)) ![a](b.png)" in student.text(".lesson")
    assert student.text(".lesson .words").endswith("of 6.")
    assert not student.page.locator(".lesson :is(img, a)").count()


def test_a_bug_is_shown_as_one_with_its_traceback(newcomer):
    student = newcomer.open(lab="prune")
    student.lab.evaluate("lab => lab.session.set({ folds: 3, no_such_key: 1 })")
    expect(student.page.get_by_role("alert")).to_contain_text("This is a bug in Tree Lab")
    traceback = student.page.get_by_label("Traceback").input_value()
    assert "Traceback (most recent call last)" in traceback
    assert "no_such_key" in traceback
