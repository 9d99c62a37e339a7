"""Sending a picture in parts, but only when the rest would keep the student waiting."""

from collections.abc import Generator

from treelab.jobs import Job, Result
from treelab.labs.kit.protocol import Picture


def meanwhile(unsent: Picture, work: Job[Result]) -> Generator[Picture | float, None, Result]:
    """Run a job. Unless its result is at hand, yield an unsent picture and empty it.

    A change that needs no new fit then gives one whole picture, with nothing blinking out.
    """
    try:
        while True:
            done = next(work)
            if unsent:
                yield dict(unsent)
                unsent.clear()
            yield done
    except StopIteration as end:
        return end.value
