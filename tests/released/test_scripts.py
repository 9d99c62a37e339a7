"""The release's exported scripts print what they did."""

import json

import pytest

from released.corrections import corrected_output
from released.recorded import HERE, assert_contains, load
from support.printed import assert_same_output

SCRIPTS = load("scripts.json")


def run(link, monkeypatch):
    """Run a script beside the student's table, and return its variables."""
    monkeypatch.chdir(HERE)
    exec("\n".join(SCRIPTS[link]["script"]), variables := {})
    return variables


@pytest.mark.parametrize("link", SCRIPTS)
def test_a_script_prints_what_it_did(link, monkeypatch, capsys):
    run(link, monkeypatch)
    expected = corrected_output(link, SCRIPTS[link]["printed"])
    assert_same_output(capsys.readouterr().out, expected)


@pytest.mark.parametrize("link", [link for link in SCRIPTS if "tree" in SCRIPTS[link]])
def test_a_tree_is_saved_as_the_same_json(link, monkeypatch):
    saved = run(link, monkeypatch)["tree"].export_json()
    assert_contains(json.loads(saved), SCRIPTS[link]["tree"])
