"""Leaving some of a test's cases to `./build.sh slow`."""

import pytest


def slow(cases, but=()):
    """Return some cases, all marked as slow but a few."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.slow] * (case not in but),
        )
        for case in cases
    ]
