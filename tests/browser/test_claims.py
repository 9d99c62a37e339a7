import csv
import json
from pathlib import Path

import pytest

from support.student import assert_same, run_natively
from treelab.labs import claims
from treelab.labs.claims.catalogue import CLAIMS

KEY = "tree-lab:answers.v1"
BUTTONS = {"true": "True", "false": "False", "depends": "It depends"}

# Where a lab's own result holds one of the numbers that a case of a claim reports.
IN_THE_LAB = {
    "prune": lambda result: result["path"]["test"][result["path"]["best"]],
    "split": lambda result: min(result["cuts"]["score"]),
    "forest": lambda result: result["errors"]["test"][-1],
    "variance": lambda result: result["byM"][0]["variance"]["value"][-1],
    "boost": lambda result: result["curves"]["unseen"]["lowest"],
}


@pytest.fixture
def fresh(student):
    """The shared page, with no answers before or after."""
    student.open(lab="claims", claim=2).page.evaluate("localStorage.clear()")
    yield student.open(lab="claims")
    student.page.evaluate("localStorage.clear()")


def stored(student):
    return student.page.evaluate("key => localStorage.getItem(key)", KEY)


@pytest.mark.parametrize("claim", range(1, len(CLAIMS) + 1))
def test_a_claim_shows_native_pythons_numbers_and_links_to_them_in_a_lab(fresh, claim):
    fresh.open(lab="claims", claim=claim).press(BUTTONS[CLAIMS[claim - 1].usual])
    native = fresh.native()
    assert_same(fresh.result, native, rtol=1e-6)
    assert "You were right" in fresh.text(".verdict")
    assert fresh.overflow()[0] == 0
    for place, case in enumerate(native["cases"]):
        fresh.open(lab="claims", claim=claim, samples=1)
        cells = fresh.page.locator(".measured").nth(place).locator("td").all_inner_texts()
        numbers = [number["first"] for number in case["numbers"]]
        shown = [float(cell.replace(",", "").replace("−", "-")) for cell in cells]
        assert shown == pytest.approx(numbers, rel=0.006, abs=1e-9)

        fresh.page.locator(".way-in a").nth(place).click()
        fresh.ready()
        assert fresh.lab.evaluate("lab => [lab.session.state.id, lab.session.problems]") == [
            case["lab"],
            [],
        ]
        result = fresh.result
        assert not result.get("notes")
        assert case["settings"].items() <= fresh.settings.items()
        if find := IN_THE_LAB.get(case["lab"]):
            assert pytest.approx(find(result)) in numbers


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


def test_an_unusual_sample_is_called_so_and_more_samples_settle_it(fresh):
    def verdict(seed, samples):
        return run_natively("claims", {"claim": 11, "samples": samples, "seed": seed})["verdict"]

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


def test_a_finger_can_answer_and_choose_a_claim(phone):
    phone.open(lab="claims").page.locator(".claims [value='12']").tap()
    phone.ready().page.get_by_role("button", name="It depends").tap()
    assert "You were right" in phone.ready().text(".verdict")
    assert phone.overflow()[0] == 0
    phone.page.evaluate("localStorage.clear()")


def test_the_browsers_python_can_show_and_run_an_experiments_source(student):
    settings = {"claim": 2, "samples": 1, "seed": 1}
    code = student.open(lab="claims").python(
        f"from treelab.labs import claims\nprint(claims.script({settings}))"
    )
    assert code.strip() == claims.script(settings).strip()
    assert "the claim holds: False" in student.python(code)
