import csv
import json
from pathlib import Path

import pytest

from support.labs import facts_of, screen_of
from support.marks import slow
from support.student import LAPTOP, assert_same
from treelab.labs.claims.experiment import claims
from treelab.labs.kit.links import read_link

CLAIMS = claims()
KEY = "tree-lab:answers.v1"
BUTTONS = {"true": "True", "false": "False", "depends": "It depends"}

SCREENS = [("phone", 390, 664), ("column", 700, 760), ("wide", 940, 760), ("wide", 1366, 768)]

CRAMPED = """({ shadowRoot }) => [
  ...[...shadowRoot.querySelectorAll(".panel, .body")].filter((box) => box.scrollHeight > box.clientHeight + 1),
  ...[...shadowRoot.querySelectorAll("tree-lab-figure")].filter((figure) => figure.clientHeight < 150),
].map((box) => `${box.closest(".panel").dataset.panel}: ${box.clientHeight} px`)"""
HAS_MORE_SAMPLES = "n => document.querySelector('tree-lab').session.shown.facts.samples > n"
FOCUSED = "lab => lab.shadowRoot.activeElement?.textContent.trim()"


@pytest.fixture
def fresh(student):
    """The shared page, with no answers before or after."""
    student.open(lab="claims", claim=2).page.evaluate("localStorage.clear()")
    yield student.open(lab="claims")
    student.page.evaluate("localStorage.clear()")


def stored(student):
    return student.page.evaluate("key => localStorage.getItem(key)", KEY)


def assert_fits(student):
    """On a phone, in a 760 px frame and on a laptop, nothing scrolls and the pictures have room."""
    try:
        for size, width, height in SCREENS:
            student.page.set_viewport_size({"width": width, "height": height})
            student.page.wait_for_selector(f".app.{size}")
            assert student.overflow() == (0, 0), width
            assert student.lab.evaluate(CRAMPED) == [], width
    finally:
        student.page.set_viewport_size(LAPTOP["viewport"])
        student.page.wait_for_selector(".app.wide")


@pytest.mark.parametrize("claim", slow(CLAIMS, but=(1, 2, 3, 4, 5, 6, 13, 16)))
def test_a_claim_shows_native_pythons_numbers_and_links_to_them_in_a_lab(fresh, claim):
    assert "Judge this claim" in fresh.open(lab="claims", claim=claim).text("[data-panel=claim]")
    assert_fits(fresh.press(BUTTONS[CLAIMS[claim].usual]))
    native = fresh.native()
    assert_same(fresh.result, native, rtol=1e-6)
    assert "You were right" in fresh.text(".verdict")
    assert "[[" not in fresh.text(".verdict")
    for place, case in enumerate(native["cases"]):
        fresh.open(lab="claims", claim=claim, samples=1)
        cells = fresh.page.locator(".measured").nth(place).locator("td").all_inner_texts()
        numbers = list(case["first"]["numbers"].values())
        shown = [float(cell.replace(",", "").replace("−", "-")) for cell in cells]
        assert shown == pytest.approx(numbers, rel=0.006, abs=1e-9)

        fresh.page.locator(".way-in a").nth(place).click()
        fresh.ready()
        lab, settings = read_link(case["link"])
        state = fresh.lab.evaluate("lab => [lab.session.state.id, lab.session.problems]")
        assert state == [lab.name, []]
        assert not fresh.result.get("notes")
        assert fresh.settings.items() <= vars(settings).items()


def test_a_link_cannot_show_the_result_before_the_student_commits(fresh):
    fresh.open(lab="claims", claim=5, samples=1)
    assert fresh.page.locator("canvas").count() == 0
    assert "Verdict" not in fresh.text(".app")


def test_only_the_first_answer_counts_and_the_keyboard_can_give_it(fresh):
    fresh.page.get_by_role("button", name="True", exact=True).press("Enter")
    fresh.ready().page.keyboard.press("Tab")
    fresh.page.keyboard.press("Enter")
    assert "You said “true”" in fresh.ready().text(".verdict")
    assert fresh.text(".score") == "Score: 0 of 1"
    assert fresh.accessibility_faults() == []
    assert fresh.press("Next claim").settings["claim"] == 2


def test_no_button_drops_the_keyboards_focus(fresh):
    def enter(name):
        fresh.page.get_by_role("button", name=name, exact=True).press("Enter")
        return fresh.ready().lab.evaluate(FOCUSED)

    assert enter("False") == "False"
    assert enter("Next claim") == CLAIMS[2].statement
    fresh.page.keyboard.press("Tab")
    assert fresh.lab.evaluate(FOCUSED) == "True"
    fresh.open(lab="claims", claim=1)
    assert enter("Run the experiment") == CLAIMS[1].statement
    fresh.open(lab="claims", claim=3).press("False").open(lab="claims", claim=3, samples=20)
    assert (enter("More samples"), fresh.facts["samples"]) == ("More samples", 25)
    enter("Clear answers")
    assert enter("Yes, clear 2 answers") == CLAIMS[1].statement


@pytest.mark.parametrize(("answer", "score"), [("false", 1), ("depends", 1), ("true", 0)])
def test_a_stored_answer_on_learning_fast_is_right_if_the_cases_bear_it_out(fresh, answer, score):
    text = json.dumps({"version": 1, "answers": {"learning-rate": answer}})
    fresh.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    assert fresh.open(lab="claims", claim=8, samples=1).text(".score") == f"Score: {score} of 1"
    assert f"Verdict: it depends. {'✗✓'[score]}" in fresh.text(".verdict")
    assert stored(fresh) == text


def test_an_experiment_can_be_stopped_and_run_again(fresh):
    fresh.open(lab="claims", claim=10, seed=77).press("It depends")
    fresh.lab.evaluate("lab => lab.session.set({ samples: 25 })")
    fresh.page.wait_for_function(HAS_MORE_SAMPLES, arg=1)
    fresh.page.locator("[name=stop]").click()
    assert "Partial result" in fresh.ready().text(".partial")
    n_samples = fresh.facts["samples"]
    assert 2 <= n_samples < 25
    assert all(
        f"of {n_samples} samples" in t for t in fresh.page.locator(".finding").all_inner_texts()
    )
    fresh.page.locator("[name=rerun]").click()
    fresh.page.wait_for_function(HAS_MORE_SAMPLES, arg=n_samples)


def test_a_term_in_the_verdict_opens_its_meaning(fresh):
    fresh.press("False").press("root")
    assert "The top of a tree" in fresh.text(".definition")
    fresh.page.keyboard.press("Escape")


def test_an_unusual_sample_is_called_so_and_more_samples_settle_it(fresh):
    def verdict(seed, samples):
        return facts_of("claims", claim=11, samples=samples, seed=seed).verdict

    seed = next(s for s in range(60) if verdict(s, 1) == "false" and verdict(s, 5) == "true")
    fresh.open(lab="claims", claim=11, seed=seed).press("True")
    assert "Verdict on 1 sample: false. That is unusual" in fresh.text(".verdict")
    assert fresh.text(".score") == "Score: 1 of 1"
    assert "Verdict: true." in fresh.press("More samples").text(".verdict")
    assert f"holds in {fresh.native()['cases'][0]['held']} of 5" in fresh.text(".finding")


def test_answers_survive_a_reload_and_can_be_downloaded_and_cleared(newcomer):
    newcomer.open(lab="claims").press("False").press("Next claim").press("It depends")
    newcomer.page.reload()
    assert newcomer.ready().text(".score") == "Score: 1 of 2"
    assert json.loads(stored(newcomer)) == {
        "version": 1,
        "answers": {"region": "false", "squares": "depends"},
    }

    with newcomer.page.expect_download() as download:
        newcomer.press("Download answers")
    rows = list(csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [row[2:] for row in rows[1:4]] == [
        ["False", "False", "1"],
        ["It depends", "False", "0"],
        ["", "", ""],
    ]
    assert (len(rows), rows[-1][-1]) == (len(CLAIMS) + 2, "1")

    assert newcomer.press("Clear answers").press("Keep them").text(".score") == "Score: 1 of 2"
    newcomer.press("Clear answers").press("Yes, clear 2 answers")
    assert (newcomer.text(".score"), stored(newcomer)) == ("Score: 0 of 0", None)


@pytest.mark.parametrize(
    "text", ["{cut off", '{"version":2,"answers":{}}', '{"version":1,"answers":{"region":7}}']
)
def test_stored_data_that_cannot_be_read_are_left_alone(fresh, text):
    fresh.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    assert fresh.press("False").text(".score") == "Score: 1 of 1"
    assert "cannot be read" in fresh.text(".app")
    assert fresh.press("Clear answers").press("Yes, clear 1 answer").text(".score").endswith("of 0")
    assert stored(fresh) == text


def test_answers_last_for_the_visit_when_storage_is_blocked(newcomer):
    newcomer.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
    )
    newcomer.open(lab="claims").press("False").press("Next claim").press("False")
    assert newcomer.text(".score") == "Score: 2 of 2"
    assert "not storing your answers" in newcomer.text(".app")


@pytest.mark.slow
def test_the_claims_need_no_further_part_of_python(newcomer):
    requests = []
    newcomer.page.context.on("request", lambda request: requests.append(request.url))
    for claim in CLAIMS:
        newcomer.open(lab="claims", claim=claim, samples=1)
    assert any("core" in url for url in requests)
    assert not any("extras" in url for url in requests)


def test_a_finger_can_answer_and_choose_a_claim(phone):
    phone.open(lab="claims").page.locator(".claim-menu").select_option("12")
    phone.ready().page.get_by_role("button", name="It depends").tap()
    assert "You were right" in phone.ready().text(".verdict")
    assert phone.panel("measured").locator(".way-in a").count() == 2
    assert phone.overflow() == (0, 0)
    assert phone.accessibility_faults() == []
    phone.page.evaluate("localStorage.clear()")


def test_a_link_that_hides_the_list_offers_no_menu_instead(phone):
    assert phone.open(lab="claims", hide="list").page.locator(".claim-menu").count() == 0


def test_the_python_panel_runs_the_experiments_own_script(student):
    student.open(lab="claims", claim=2).press("Python")
    student.page.get_by_text("Does every player who meets").wait_for()
    student.press("Close")
    script = screen_of("claims", claim=2).script()
    assert "Ten points, the claim holds: False" in student.python(script)
