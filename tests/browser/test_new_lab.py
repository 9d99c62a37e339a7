"""The manual's small lab, added to a copy of the project; and the types that join its two sides."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from support.browser import ROOT, served

MANUAL = (ROOT / "docs/architecture.md").read_text()
FILES = dict(re.findall(r"```\w+\n(?:#|//) (\S+/depth\S+)\n(.*?)```", MANUAL, re.DOTALL))
TSC = ("node_modules/.bin/tsc", "-p", ".")
MYPY = (sys.executable, "-m", "mypy", "py/treelab/labs/depth")
GENERATE = (sys.executable, "-m", "sitebuild.generate")


def run(project, command):
    environment = os.environ | {"PYTHONPATH": str(project / "py")}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def check(project, command):
    done = run(project, command)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("lab") / "project"
    skipped = shutil.ignore_patterns(
        ".git", ".cache", ".venv", "node_modules", "dist", "tests", "__pycache__"
    )
    shutil.copytree(ROOT, copy, ignore=skipped)
    for shared in ("node_modules", ".cache"):
        (copy / shared).symlink_to(ROOT / shared)
    for name, text in {**FILES, "py/treelab/labs/depth/__init__.py": ""}.items():
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text)
    index, line = copy / "app/labs/index.js", re.search(r'`(\["depth".*?\])`', MANUAL)[1]
    index.write_text(index.read_text().replace('  ["prune"', f'  {line},\n  ["prune"'))
    return copy


def test_the_manuals_lab_is_small_and_works(project, newcomer):
    assert sum(text.count("\n") for text in FILES.values()) < 150
    check(project, (sys.executable, "-m", "sitebuild"))
    with served(cwd=project / "py", env={}) as newcomer.site:
        student = newcomer.open(lab="depth")
        student.drag(student.point("errors", 2, 0.1), student.point("errors", 5, 0.1))
        error = student.facts["error"]
        assert f"is {error:.3f}, far below a stump's." in student.text(".lesson")
        student.press("Export")
        (project / "script.py").write_bytes(student.download("This lab as code", "Script"))
    printed = run(project, (sys.executable, "script.py")).stdout
    assert float(printed.removeprefix("test error:")) == pytest.approx(error)


def test_renaming_a_field_on_one_side_fails_a_type_check(project):
    def faults(checker, name, renamed):
        original = (project / name).read_text()
        (project / name).write_text(re.sub("|".join(renamed), r"\g<0>2", original))
        try:
            check(project, GENERATE)
            return run(project, checker).stdout
        finally:
            (project / name).write_text(original)

    for command in (GENERATE, TSC, MYPY):
        check(project, command)
    spec, page = "py/treelab/labs/depth/spec.py", "app/labs/depth/lab.js"
    for checker, name, fields, named in [
        (TSC, spec, ("deepest", "test_errors"), ("'deepest'", "'testErrors'")),
        (MYPY, spec, ("deepest", "test_errors"), ('"deepest"', '"test_errors"')),
        (TSC, page, ("deepest", "testErrors"), ("'deepest2'", "'testErrors2'")),
    ]:
        found = faults(checker, name, fields)
        assert all(field in found for field in named), found
