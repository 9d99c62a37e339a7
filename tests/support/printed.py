"""What a script prints."""

import re

import pytest

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")


def printed_by(code):
    """Return the value that some code prints after each label."""
    printed = {}
    exec(code, {"__name__": "__main__", "print": printed.__setitem__})
    return printed


def assert_same_output(printed, expected):
    """Compare the words exactly, and the numbers to all but their last bits."""
    assert expected.strip()
    assert NUMBER.sub("#", printed).split() == NUMBER.sub("#", expected).split()
    numbers, wanted = ([*map(float, NUMBER.findall(text))] for text in (printed, expected))
    assert numbers == pytest.approx(wanted, rel=1e-9, abs=1e-12)
