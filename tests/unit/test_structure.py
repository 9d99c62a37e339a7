"""Imports point one way. For Python, the contracts in pyproject.toml say how."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JAVASCRIPT = {
    "widgets": set(),
    "runtime": set(),
    "labs": {"widgets"},
    "shell": {"labs", "widgets", "runtime"},
}


@pytest.mark.parametrize(
    ("file", "line", "contract"),
    [
        ("reference/tree.py", "from ..engine import grow", "The reference imports nothing"),
        ("reference/tree.py", "from .. import arrays", "The reference imports nothing"),
        ("reference/tree.py", "import treelab", "The reference imports nothing"),
        ("engine/grow.py", "from ..models import tree", "Imports point one way"),
        ("engine/grow.py", "import treelab.data.table", "Imports point one way"),
        ("data/table.py", "from treelab import LinearRegression", "Imports point one way"),
        ("in_no_layer.py", "import numpy", "Imports point one way"),
        ("commands/fit.py", "from treelab.engine import grow", "The panel and the commands"),
    ],
)
def test_a_bad_python_import_fails_the_linter(tmp_path, file, line, contract):
    unneeded = shutil.ignore_patterns("__pycache__", "*.json")
    package = shutil.copytree(ROOT / "py/treelab", tmp_path / "treelab", ignore=unneeded)
    with (package / file).open("a") as source:
        source.write(f"{line}\n")
    linted = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), ROOT / "pyproject.toml"],
        cwd=tmp_path,
        env={"PYTHONPATH": tmp_path, "COLUMNS": "200"},
        capture_output=True,
        text=True,
    )
    assert linted.returncode == 1
    assert re.search(f"{contract}.* BROKEN", linted.stdout), linted.stdout


@pytest.mark.parametrize("layer", JAVASCRIPT)
def test_javascript_imports_only_from_beneath(layer):
    files = list((ROOT / "app" / layer).rglob("*.js"))
    assert files
    for file in files:
        for path in re.findall(r'(?:from |import\(?) ?"(\.[^"]+\.js)"', file.read_text()):
            folder = (file.parent / path).resolve().relative_to(ROOT / "app").parts[0]
            assert folder in JAVASCRIPT[layer] | {layer}, file
