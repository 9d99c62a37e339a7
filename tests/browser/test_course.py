"""The labs as a course: folding parts, ticks, carrying on, the progress file and the glossary."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import LABS
from support.student import NO_STORAGE, PHONE, Student
from treelab.lessons.reading import glossary, lesson_of

STORAGE = "() => ({ ...localStorage })"
SAVED = {
    "format": "tree-lab-progress",
    "version": 1,
    "progress": {
        "version": 1,
        "answers": {"prune/survive": "None", "later/question": "Yes"},
        "seen": {"prune": [1, 5], "split": [1]},
        "done": ["split"],
        "place": {"lab": "prune", "step": 5},
    },
    "claims": {"a-claim": "depends"},
}


def restore(student, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    with student.page.expect_file_chooser() as chooser:
        student.press("Restore from a file…")
    chooser.value.set_files({"name": "p.json", "mimeType": "", "buffer": content})
    return student.page.locator("dialog [role=status]")


def downloaded(student):
    with student.page.expect_download() as download:
        student.press("Download")
    return json.loads(download.value.path().read_text())


def ticked(student):
    links = student.page.locator("nav a:has(.tick)")
    return links.evaluate_all("links => links.map((link) => link.hash.slice(5))")


def test_parts_fold_by_keyboard_and_the_present_one_is_open(student):
    page = student.open(lab="boost").page
    assert page.locator("nav [open] summary").all_inner_texts() == ["Many trees"]
    expect(page.get_by_role("link", name="Impurity")).to_be_hidden()
    page.locator("summary", has_text="One tree").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "lab=split" in student.ready().page.url
    assert page.locator("nav [open] summary").all_inner_texts() == ["One tree"]


def test_a_lab_is_ticked_once_every_step_is_seen_and_the_next_visit_offers_to_carry_on(newcomer):
    page, n_steps = newcomer.page, len(lesson_of("prune").steps)
    assert ticked(newcomer.open(lab="prune", step=n_steps)) == []
    assert not page.locator("[name=carry-on]").count()
    for _ in range(n_steps - 1):
        newcomer.press("Back")
    assert ticked(newcomer) == ["prune"]

    newcomer.upload("secret.csv", b"dose,pain\n1,2\n2,3\n3,9\n4,9").use_table().next_step()
    assert "secret" in page.url
    assert "secret" not in str(page.evaluate(STORAGE))
    page.goto(newcomer.site)
    assert (newcomer.ready().page.url, newcomer.settings["step"]) == (newcomer.site, 1)
    assert newcomer.accessibility_faults() == []
    newcomer.press("Carry on Prune and resample, step 2")
    assert [newcomer.settings[key] for key in ("step", "choose", "data")] == [2, "cv", "hitters"]
    assert not page.locator("[name=carry-on]").count()
    assert newcomer.go_back().page.url == newcomer.site


def test_restoring_merges_and_a_bad_file_changes_nothing(newcomer):
    page = newcomer.open(lab="claims").press("True").page
    newcomer.open(lab="prune", step=3).answer("Some").press("Your progress")
    ours, before = downloaded(newcomer), page.evaluate(STORAGE)
    assert list(ours["claims"].values()) == ["true"]
    for content, cause in (
        (b"\x89PNG", "not a progress file"),
        (json.dumps(SAVED).encode()[:-9], "damaged"),
        (SAVED | {"version": 2}, "newer version"),
        (SAVED | {"claims": {"a-claim": "maybe"}}, "damaged"),
        (b"null", "not a progress file"),
        (SAVED | {"progress": SAVED["progress"] | {"seen": {"prune": "all"}}}, "damaged"),
    ):
        expect(restore(newcomer, content)).to_contain_text(cause)
        assert page.evaluate(STORAGE) == before

    theirs = SAVED | {"claims": SAVED["claims"] | dict.fromkeys(ours["claims"], "false")}
    expect(restore(newcomer, theirs)).to_contain_text("Restored")
    both = downloaded(newcomer)
    assert both["claims"] == SAVED["claims"] | ours["claims"]
    assert both["progress"]["answers"] == {"prune/survive": "Some", "later/question": "Yes"}
    assert sorted(both["progress"]["seen"]["prune"]) == [1, 3, 5]
    assert ticked(newcomer.press("Close")) == ["split"]
    assert newcomer.press("Carry on Prune and resample, step 5").settings["data"] == "smooth"


def test_the_claims_are_ticked_once_all_are_answered(newcomer):
    _, *others = (claim["id"] for claim in newcomer.open(lab="claims").result["claims"])
    saved = SAVED | {"claims": dict.fromkeys(others, "true")}
    expect(restore(newcomer.press("Your progress"), saved)).to_contain_text("Restored")
    assert "claims" not in ticked(newcomer.press("Close"))
    assert "claims" in ticked(newcomer.press("True"))


def test_it_all_works_in_a_phones_drawer_with_storage_blocked(browser, site):
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.add_init_script(NO_STORAGE)
        student = Student(context.new_page(), site)
        student.page.goto(site)
        student.ready().press("Labs").press("Your progress")
        expect(restore(student, SAVED)).to_contain_text("Restored")
        assert "not storing your progress" in student.text("dialog")
        assert downloaded(student)["claims"] == SAVED["claims"]
        assert student.accessibility_faults() == []
        assert ticked(student.press("Close").press("Labs")) == ["split"]
        assert student.accessibility_faults() == []
        student.page.keyboard.press("Escape")
        assert student.overflow() == (0, 0)
        assert student.press("Carry on Prune and resample, step 5").settings["step"] == 5
        assert "lab=claims" in student.visit("Claims, checked").page.url
        expect(student.page.locator("nav")).to_have_count(0)
        expect(student.page.locator(".menu")).to_be_focused()


def test_the_glossary_lists_every_term_and_finds_one_by_any_form(student):
    page = student.open(lab="prune").press("Glossary").page
    expect(page.locator("dt")).to_have_count(len(glossary()))
    assert set(page.locator("dt").all_inner_texts()) == set(glossary())
    assert student.accessibility_faults() == []
    page.get_by_label("Find").fill("Bagged")
    assert page.locator("dd").all_inner_texts() == [glossary()["bagging"]["meaning"]]
    page.keyboard.press("Escape")
    expect(page.locator("[name=glossary]")).to_be_focused()


@pytest.mark.parametrize("lab", [LABS[0], "prune"])
def test_a_lab_leads_to_its_page_of_the_manual_and_back(student, lab):
    link = student.open(lab=lab).page.get_by_role("link", name="About this lab")
    with student.page.expect_popup() as popup:
        link.click()
    back = popup.value.get_by_role("link", name="Open this lab")
    assert back.evaluate("link => link.href") == f"{student.site}index.html#lab={lab}"
    popup.value.close()
