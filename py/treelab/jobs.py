"""Long work as generators, so that whoever runs it can show its progress, or stop."""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

Result = TypeVar("Result")

Job: TypeAlias = Generator[float, None, Result]
"""Work that yields the share done so far, and returns its result."""


def finish(job: Generator[Any, None, Result]) -> Result:
    """Run a job to its end and return its result."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value


def scale_progress(job: Job[Result], start: float, end: float) -> Job[Result]:
    """Run a job as the part of a larger one between two shares of it."""
    try:
        while True:
            yield start + (end - start) * next(job)
    except StopIteration as stop:
        return stop.value
