"""Every test in `portable/` again, under Pyodide."""

import pytest

from support.browser import ROOT

RUN_ALL = """
import sys
tests = [value for name, value in list(globals().items()) if name.startswith("test_")]
for test in tests:
    test()
print(sys.platform, len(tests))
"""


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/portable").glob("test_*.py")), ids=lambda f: f.stem
)
def test_the_browser_passes_it_too(student, file):
    source = file.read_text()
    printed = student.open().python(source + RUN_ALL)
    assert printed.split() == ["emscripten", str(source.count("\ndef test_"))]
