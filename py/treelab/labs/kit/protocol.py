"""What a lab module provides.

    run(settings) -> Updates     the numbers behind the picture
    script(settings) -> str      short code that prints the same numbers by the public interface
    TEACHES                      the reference's functions to show beside that code

and in its file models.py, if it shows any model:

    models(settings) -> Job[list[NamedModel]]    those on screen, the one in focus first

Settings are declared in the lab's JavaScript file, and arrive checked, with every key present;
only `run` goes without the view-only ones.
"""

from collections.abc import Generator, Hashable, Mapping
from typing import Any, Generic, TypeAlias

from treelab.jobs import Job, Result

Settings: TypeAlias = Mapping[str, Any]

Picture: TypeAlias = dict[str, Any]
"""Numbers, text, arrays, and lists and dicts of them. `notes` are sentences for the student."""

Updates: TypeAlias = Generator[Picture | float, None, None]
"""A float is the share done. A dict is merged into the result, and the first must be drawable."""

SETTLED: Picture = {"settled": True}
"""Merge this in to say that the answer is on screen, though more (a check) is to come."""


class Recent(Generic[Result]):
    """The last few results of a job, so that a change of view need not refit."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: dict[Hashable, Result] = {}

    def get(self, key: Hashable, work: Job[Result]) -> Job[Result]:
        """Return the result kept under a key, doing the work only if there is none."""
        result = self._results.pop(key) if key in self._results else (yield from work)
        self._results[key] = result
        if len(self._results) > self._size:
            del self._results[next(iter(self._results))]
        return result
