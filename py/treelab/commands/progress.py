"""Slow work at the command line: a progress bar, and the use of every core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from treelab.jobs import Job

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

SECONDS_WORTH_SHARING = 3
"""Less work than this is done before other processes would have started."""

MAX_PROCESSES = 8


def _bar(activity: str, total: int, items: Iterable[Any] | None = None) -> Any:
    """Return a bar on standard error, which shows once the work has taken half a second."""
    from tqdm import tqdm

    return tqdm(
        items,
        activity,
        total,
        leave=False,
        delay=0.5,
        mininterval=0.1 if sys.stderr.isatty() else 2,
        bar_format="{l_bar}{bar:30}| {remaining} left",
    )


def finish_with_bar(activity: str, job: Job[Outcome]) -> Outcome:
    """Return what a job gives."""
    with _bar(activity, 100) as bar:
        try:
            while True:
                bar.update(max(int(100 * next(job)) - bar.n, 0))
        except StopIteration as stop:
            return stop.value


def map_with_bar(
    activity: str, work: Callable[[Item], Outcome], items: Sequence[Item]
) -> list[Outcome]:
    """Return what some work gives for each item, using several cores if the first was slow."""
    return list(_bar(activity, len(items), _outcomes(work, items)))


def _outcomes(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    start, others = monotonic(), items[1:]
    yield from map(work, items[:1])
    n_processes = min(os.cpu_count() or 1, len(others), MAX_PROCESSES)
    if n_processes < 2 or (monotonic() - start) * len(others) < SECONDS_WORTH_SHARING:
        yield from map(work, others)
        return
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the processes fill the cores already
    leave_interrupts_to_us = (signal.signal, (signal.SIGINT, signal.SIG_IGN))
    spawning = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(n_processes, spawning, *leave_interrupts_to_us)
    try:
        yield from pool.map(work, others)
    finally:
        pool.shutdown(cancel_futures=True)
