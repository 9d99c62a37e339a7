"""Imports point one way."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BASE = {"arrays", "chance", "checks"}
PYTHON = {
    "reference": set(),
    "data": BASE,
    "engine": BASE,
    "models": BASE | {"data", "engine", "reference"},
    "commands": BASE | {"data", "models"},
    "panel": BASE | {"data", "reference", "models", "labs", "exercises"},
    "labs": BASE | {"data", "engine", "reference", "models"},
}
JAVASCRIPT = {
    "widgets": set(),
    "runtime": set(),
    "labs": {"widgets"},
    "shell": {"labs", "widgets", "runtime"},
}


@pytest.mark.parametrize("layer", PYTHON)
def test_python_imports_only_from_beneath(layer):
    files = list((ROOT / "py/treelab" / layer).rglob("*.py"))
    assert files
    for file in files:
        found = re.findall(
            r"^\s*(?:from|import) treelab(?:\.| import )(\w+)", file.read_text(), re.M
        )
        assert {name for name in found if name.islower() and "_" not in name} <= PYTHON[layer] | {
            layer
        }, file


@pytest.mark.parametrize("layer", JAVASCRIPT)
def test_javascript_imports_only_from_beneath(layer):
    files = list((ROOT / "app" / layer).rglob("*.js"))
    assert files
    for file in files:
        for path in re.findall(r'(?:from |import\(?) ?"(\.[^"]+\.js)"', file.read_text()):
            folder = (file.parent / path).resolve().relative_to(ROOT / "app").parts[0]
            assert folder in JAVASCRIPT[layer] | {layer}, file
