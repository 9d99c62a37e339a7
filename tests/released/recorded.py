"""Reading the records, and holding today's numbers against them."""

import json
from pathlib import Path

import pytest

from released.screen import numeric_rows, thinned

HERE = Path(__file__).parent
HOUSES = HERE / "houses.csv"


def load(name):
    return json.loads((HERE / name).read_text())


def holds(row, numbers):
    """Say whether a row has some numbers in order, so that a table may gain columns."""
    rest = iter(row)
    return all(pytest.approx(number, rel=1e-7, abs=1e-9) in rest for number in numbers)


def differences(tables, recorded):
    """Return what is wrong with each recorded table that the screen no longer shows."""
    found = {}
    for name, then in recorded.items():
        rows = numeric_rows(tables.get(name, []))
        if len(rows) != then["length"]:
            found[name] = f"{len(rows)} rows, and was {then['length']}"
            continue
        pairs = zip(thinned(rows), then["rows"], strict=True)
        if wrong := [f"{now}, and was {was}" for now, was in pairs if not holds(now, was)]:
            found[name] = "; ".join(wrong)
    return found


def assert_contains(now, then, where=""):
    """Compare plain data with their record. Keys may have been added since."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key in then:
            assert_contains(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for place, pair in enumerate(zip(now, then, strict=True)):
            assert_contains(*pair, f"{where}[{place}]")
    else:
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then), where
