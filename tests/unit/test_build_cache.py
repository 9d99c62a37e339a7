"""The build's slow steps are kept until their own inputs change."""

import json
import os

import pytest

from sitebuild import openings, paths


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    for module in (paths, openings):
        monkeypatch.setattr(module, "CACHE", tmp_path / "cache")


def test_a_step_runs_once_for_each_input_and_only_old_results_are_deleted():
    made = []
    first, second, again = (paths.cached("step", [each], made.append) for each in ("a", b"b", "a"))
    assert (len(made), again) == (2, first)
    os.utime(second, (0, 0))
    paths.cached("step", ["c"], made.append)
    assert (first.exists(), second.exists()) == (True, False)


def test_an_opening_is_kept_until_a_file_that_it_read_changes(tmp_path, monkeypatch):
    def kept():
        openings._digest_of.cache_clear()
        return openings._kept("split")

    monkeypatch.setattr(openings, "PY", tmp_path)
    (tmp_path / "read.py").write_text("a = 1")
    inputs = json.dumps({"read.py": openings._digest_of("read.py")})
    folder = paths.cached("opening-split", [], lambda f: (f / "inputs.json").write_text(inputs))
    (tmp_path / "other.py").write_text("b = 1")
    assert kept() == folder
    (tmp_path / "read.py").write_text("a = 2")
    assert kept() is None
