"""What the release stored opens whole."""

import json

import pytest

from released.recorded import assert_contains, differences, load
from released.screen import follow, tables_on_screen
from support.coder import STEPS, code_in
from treelab.commands.export import write_site

STORED = load("stored.json")
RECORD = ".treelab-export.json"


@pytest.mark.parametrize("left_out", ["", "&file=houses.csv&columns=4n_1-3"])
def test_an_own_table_opens_with_its_corrected_kinds(returning, left_out):
    assert left_out in STORED["own"]["link"]
    link = STORED["own"]["link"].replace(left_out, "")
    assert_contains(follow(returning, link), STORED["own"]["values"])
    assert differences(tables_on_screen(returning), STORED["own"]["numbers"]) == {}


@pytest.mark.parametrize("edit", [edit for edit in STORED["edits"] if edit["tab"] == "This lab"])
def test_edited_code_is_in_its_tab(returning, edit):
    follow(returning, edit["link"])
    returning.ready().press("Python").press(edit["tab"])
    lines = returning.page.get_by_label("Your code", exact=True).inner_text().splitlines()
    returning.press("Close")
    assert lines == edit["code"].splitlines()


@pytest.mark.parametrize("edit", [edit for edit in STORED["edits"] if edit["tab"] != "This lab"])
def test_an_exercise_opens_in_the_coding_lab(returning, edit):
    name = {"1": "best_cut", "2": "weakest_link", "3": "boosting_update"}[edit["tab"][0]]
    follow(returning, f"lab=code&step={STEPS[name]}")
    assert code_in(returning.ready()) == edit["code"]


def test_each_claim_keeps_its_answer(returning):
    for claim, answer in STORED["answers"].items():
        follow(returning, f"lab=claims&claim={claim}")
        assert returning.ready().text(".answers [aria-pressed=true]") == answer, claim


def test_a_new_export_replaces_the_old_one_and_nothing_of_the_instructor(tmp_path):
    old = {name: "\n".join(lines) for name, lines in load("export.json").items()}
    site, folder = dict.fromkeys(("index.html", "embed.js"), b"newer"), tmp_path
    for name, text in old.items():
        (folder / name).write_text(text)

    (folder / "embed.js").write_text("the instructor's")
    with pytest.raises(ValueError, match=r"embed\.js was not written by"):
        write_site(site, folder)
    (folder / "embed.js").write_text(old["embed.js"])
    write_site(site, folder)
    assert (folder / "index.html").read_text() == (folder / "embed.js").read_text() == "newer"
    files = json.loads((folder / RECORD).read_text())["files"]
    assert files.keys() == json.loads(old[RECORD])["files"].keys()
