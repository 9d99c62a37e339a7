import pytest
from playwright.sync_api import expect

from support.student import assert_same


def test_each_step_is_true_of_the_picture_once_it_is_carried_out(student):
    assert "Years is split first in 200 of 200" in student.open(lab="stability").text(".lesson")
    years = student.canvas("roots").evaluate(
        "canvas => canvas.parentElement.memory['part 1'].scales.x.domain()"
    )
    assert 24 <= years[1] < 26  # the longest career is 24 years
    student.control("resamples").press("End")
    root = student.ready().native()["roots"][0]
    assert f"first in {root['count']:,} of 1,000" in student.text(".lesson")
    assert f"1,000 resamples. Years in {root['count']:,}" in student.description("roots")

    student.open(lab="stability", step=1, seed=4, map="movement")
    survival = student.next_step().native()["survival"]
    assert not student.page.locator("[data-panel=tree]").count()
    student.answer("Some").canvas("tree").press("ArrowDown")
    assert f"is right. The first survives in {survival[0]:.0%}" in student.text(".lesson")
    assert f"Years < 4.5 survives in {survival[0]:.0%}" in student.description("tree")
    assert student.text("[data-panel=map] h2") == "All the cuts"

    matches = student.next_step().native()["matches"]
    for number in (1, 2):
        assert student.ready().text("[data-panel=tree] h2") == f"Tree of resample {number}"
        shared = f"makes 5 splits, and shares {(matches[number] >= 0).sum() or 'none'}"
        expect(student.page.locator(".lesson").first).to_contain_text(shared)
        student.canvas("gallery").press("ArrowRight")

    student.ready().next_step().answer("Yes")
    for seed, verdict in [(5, "✓"), (4, "✗")]:
        student.control("seed").fill(str(seed))
        student.control("seed").press("Enter")
        result = student.ready().native()
        first = result["roots"][0]
        name = result["scene"]["columns"][first["column"]]
        assert verdict in student.text(".question")
        assert f"{name} comes first in {first['count']} of" in student.text(".question")
        assert f"{name} in {first['count']}" in student.description("roots")

    movement = student.next_step().native()["movement"]
    student.page.mouse.move(*student.point("map", 1.5, 1.5))
    assert f"move by about {movement:.2f}" in student.text(".lesson")
    assert f"{movement:.2f} on average" in student.description("map")


def test_a_link_beyond_the_gallery_shows_and_exports_the_original(student):
    student.open(lab="stability", step=3, resamples=10, opened=11)
    assert student.text("[data-panel=tree] h2") == "Original tree"
    assert "This is the original tree" in student.text(".lesson")
    chosen = student.press("Export").page.locator("dialog select option:checked").first
    expect(chosen).to_have_text("Original tree")


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "carseats"},
        {"data": "penguins"},
        {"data": "loans"},
        {"data": "curve"},
        {"data": "line", "rows": 1},
        {"data": "moons", "rows": 2},
    ],
    ids=str,
)
def test_every_step_reads_plainly_on_every_kind_of_data(student, keys):
    for step in range(1, 6):
        student.open(lab="stability", step=step, all=1, resamples=20, **keys)
        shown = student.text(".app") + student.description("map") + student.description("roots")
        assert "NaN" not in shown
        assert "undefined" not in shown
        assert student.overflow() == (0, 0)
    assert_same(student.result, student.native(), rtol=1e-7)


def test_the_keyboard_walks_the_gallery_without_a_refit(student):
    student.open(lab="stability", all=1).lab.evaluate("lab => { lab.session.run.isFirst = true }")
    for _ in range(3):
        student.canvas("gallery").press("ArrowRight")
    assert student.text("[data-panel=tree] h2") == "Tree of resample 3"
    assert student.lab.evaluate("lab => lab.session.run.isFirst")


def test_a_finger_opens_a_tree_and_turns_the_page(phone):
    phone.open(lab="stability", step=3, opened=0).canvas("gallery").tap(
        position={"x": 170, "y": 70}
    )
    assert phone.ready().text("[data-panel=tree] h2") == "Tree of resample 1"
    assert phone.press("Later pictures").settings["opened"] == 4  # three to a page
