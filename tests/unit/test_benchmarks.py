"""The benchmarks are run by hand, so this keeps them in step with what they import."""

import pkgutil
from importlib import import_module

import pytest

from support.browser import ROOT

SECTIONS = pkgutil.iter_modules([ROOT / "tests/benchmarks"])


@pytest.mark.parametrize("name", [each.name for each in SECTIONS if each.name[0] != "_"])
def test_a_benchmark_can_be_imported(name):
    assert callable(import_module(f"benchmarks.{name}").run)
