"""One run of an experiment: its progress, its partial results, and stopping it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from time import perf_counter
from typing import Generic, TypeVar

from treelab.jobs import Job

Result = TypeVar("Result")
Value = TypeVar("Value")

SECONDS_BETWEEN_RESULTS = 0.12


class Task(Generic[Result]):
    """An experiment says what it is doing, and the task tells the page.

    The experiment is a job that returns its result, and runs only within `advance`. So it is
    cancelled by never being advanced again.
    """

    def __init__(
        self,
        experiment: Callable[["Task[Result]"], Job[Result]],
        interval: float = SECONDS_BETWEEN_RESULTS,
    ) -> None:
        self.result: Result | None = None  # the latest, partial or whole
        self.activity, self.progress = "", 0.0
        self.is_settled = self.is_done = False
        self._job, self._interval = experiment(self), interval
        self._span = (0.0, 1.0)  # of the progress bar, for the present turn of any loops
        self._describe: Callable[[], Result | Job[Result | None] | None] | None = None
        self._steps = self._drive()

    # For the experiment.

    def run(self, activity: str, job: Job[Value]) -> Job[Value]:
        """Do a job, under a name such as "Growing the forest". The progress bar is its own."""
        self.activity = activity
        if self._span == (0.0, 1.0):
            self.progress = 0.0
        return (yield from job)

    def each(self, items: Sequence[Value]) -> Iterator[Value]:
        """Yield some items, and share the progress bar equally among the work done on them."""
        start, end = outer = self._span
        width = (end - start) / max(len(items), 1)
        if outer == (0.0, 1.0):
            self.progress = 0.0
        for number, item in enumerate(items):
            self._span = (start + number * width, start + (number + 1) * width)
            yield item
        self._span = outer

    def show(self, partial: Result) -> None:
        """Offer a partial result. The page gets it only if the rest has to be waited for."""
        self.result, self._describe = partial, None

    def follow(self, describe: Callable[[], Result | Job[Result | None] | None]) -> None:
        """Offer a way to describe the work so far, which is used every so often from now on.

        `describe` gives a partial result, or a job that makes one, or None if there is nothing new.
        """
        self._describe = describe

    def settle(self, result: Result) -> Job[None]:
        """Show the answer at once, though a check on it is still to come."""
        self.show(result)
        self.is_settled = True
        yield 1.0

    # For whoever runs it.

    def advance(self, seconds: float) -> bool:
        """Work until there is a new result or the time is up, and return which it was.

        The time is up as soon as another step like the last would overrun it.
        """
        now, before = perf_counter(), self.result
        deadline = now + seconds
        for _ in self._steps:
            began, now = now, perf_counter()
            if self.result is not before or now + (now - began) > deadline:
                break
        return self.result is not before

    def results(self) -> Iterator[Result]:
        """Yield each new result, until the answer is settled."""
        while not self.is_settled:
            if self.advance(float("inf")) and self.result is not None:
                yield self.result

    def close(self) -> None:
        """Drop the experiment. It refers to its task, so both would wait for garbage collection."""
        self._steps.close()
        self._job.close()
        self._describe = None

    def _drive(self) -> Job[None]:
        due = 0.0
        while True:
            try:
                share = next(self._job)
            except StopIteration as end:
                self.result, self.is_settled, self.is_done = end.value, True, True
                return
            start, stop = self._span
            self.progress = max(self.progress, start + share * (stop - start))
            if self._describe and (began := perf_counter()) >= due:
                partial = self._describe()
                if isinstance(partial, Generator):
                    partial = yield from partial
                if partial is not None:
                    # Describing may take a quarter of the time at most.
                    now, self.result = perf_counter(), partial
                    due = self._interval and now + max(self._interval, 3 * (now - began))
            yield share
