"""A date as the response is shown as dates, and its errors in days."""

import re

import numpy as np
import pytest

DAY_COUNT = r"\b19,?[789]\d\d\b"


def blooms(first, unit):
    frost = np.arange(60) * 7 % 30 + 0.5
    moments = np.datetime64(first) + np.arange(60).astype(f"m8[{unit}]") % np.timedelta64(4, unit)
    moments += (3 * frost).astype(f"m8[{unit}]")
    rows = (f"{x},{str(y).replace('T', ' ')}" for x, y in zip(frost, moments, strict=True))
    return "\n".join(["Frost,Bloom", *rows]).encode()


def drawn_text(student, row):
    student.press("Export")
    svg = student.download(row, "SVG").decode()
    student.page.keyboard.press("Escape")
    return " | ".join(re.findall(r">([^<>]+)</text>", svg))


@pytest.mark.parametrize(
    ("first", "unit", "legend", "tick", "leaf"),
    [
        ("2024-03-01", "D", "2024-03-02", r"2024-0\d-\d\d", r"2024-0\d-\d\d|(Mar|Apr|May) \d"),
        ("2024-03-01T06:00", "m", "2024-03-01 06:01", r"\| 0[67]:\d\d", r"0[67]:\d\d"),
    ],
)
def test_legend_axis_and_leaves_show_dates(newcomer, first, unit, legend, tick, leaf):
    newcomer.open().upload("bloom.csv", blooms(first, unit)).use_table().still()
    assert legend in newcomer.text(".legend")
    partition, tree = (drawn_text(newcomer, row) for row in ("Partition", "Tree"))
    assert re.search(tick, partition)
    assert re.search(leaf, tree)
    assert not re.search(f"{DAY_COUNT}|…", partition + tree)
    assert "Mean squared error (days²)" in drawn_text(newcomer, "Pruning path")


def test_a_point_moves_by_minutes_within_a_morning(newcomer):
    newcomer.open(lab="split").upload("bloom.csv", blooms("2024-03-01T06:00", "m")).use_table()
    points = newcomer.still().result["scene"]["points"]
    x, y = points["x"][0], points["y"][0]
    newcomer.drag(newcomer.point("data", x, y), newcomer.point("data", x, y + 30 / 1440))
    moved = np.subtract(newcomer.ready().result["scene"]["points"]["y"], points["y"])
    assert moved.sum() * 1440 == pytest.approx(30, abs=3)
    newcomer.press("Export").page.locator("dialog").get_by_text("Numbers").first.click()
    table = newcomer.text("dialog table")
    assert "2024-03-01 06:" in table
    assert not re.search(DAY_COUNT, table)
