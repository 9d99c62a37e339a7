"""The one door from JavaScript. Requests come as JSON, and answers go as JSON and a buffer."""

import json
import math
import re
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy as np

from treelab.errors import InputError
from treelab.labs.kit import own
from treelab.labs.kit.catalogue import entry_of
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.labs.kit.study import study_of

Packet = tuple[str, bytes]

SLICE_SECONDS = 0.008
"""How long to work before looking for a newer request."""

FIRST_SLICE_SECONDS = 0.08
"""Longer at first, or a dragged slider would replace every request before it drew anything."""

_jobs: dict[int, Updates] = {}


def lab_named(name: str) -> ModuleType:
    """Return a lab's module, importing it on first use."""
    path = f"treelab.labs.{name}"
    if not re.fullmatch("[a-z]+", name) or not find_spec(path) or name == "kit":
        raise InputError(f"There is no lab {name!r}.")
    return import_module(path)


def start(channel: int, job: str, settings: str) -> Packet:
    """Replace a channel's job with a lab's or with "export", and do its first slice."""
    run = _export if job == "export" else lab_named(job).run
    _jobs[channel] = run(json.loads(settings))
    return advance(channel, FIRST_SLICE_SECONDS)


def advance(channel: int, seconds: float = SLICE_SECONDS) -> Packet:
    """Work until there is something new to draw, the job ends, or the slice is over."""
    deadline, answer = perf_counter() + seconds, dict[str, Any]()
    try:
        for update in _jobs[channel]:
            answer["update" if isinstance(update, dict) else "progress"] = update
            if "update" in answer or perf_counter() > deadline:
                return pack(answer)
    except (ValueError, MemoryError) as problem:
        answer["problem"] = _explain(problem)
    drop(channel)
    return pack({**answer, "done": True})


def drop(channel: int) -> None:
    """Forget a channel's job."""
    _jobs.pop(channel, None)


def pack(value: Picture) -> Packet:
    """Return JSON in which each numeric array is a place in one buffer: `unpack` in python.js."""
    buffer = bytearray()
    return json.dumps(_plain(value, buffer)), bytes(buffer)


def _plain(item: Any, buffer: bytearray) -> Any:
    if isinstance(item, str | bool | int) or item is None:
        return item
    if isinstance(item, float):
        return item if math.isfinite(item) else {"$number": json.dumps(item)}
    if isinstance(item, dict):
        return {key: _plain(each, buffer) for key, each in item.items()}
    if isinstance(item, np.generic):
        return _plain(item.item(), buffer)
    if not isinstance(item, np.ndarray) or item.ndim > 1 or item.dtype.kind not in "biuf":
        return [_plain(each, buffer) for each in item]
    kind = "f4" if item.dtype == np.float32 else "f8" if item.dtype.kind == "f" else "i4"
    place = {"$array": kind, "start": len(buffer), "length": len(item)}
    buffer.extend(item.astype(kind, copy=False).tobytes())
    buffer.extend(bytes(-len(buffer) % 8))
    return place


async def run_code(code: str, echo: Callable[[str], object]) -> Packet:
    """Run a student's code, passing on what it prints as it goes."""
    from treelab.panel import console

    return pack(await console.run(code, echo))


def lab_code(lab: str, settings: str) -> Packet:
    """Return a lab's script, the reference's source that it teaches, and the exercises."""
    from treelab.panel.code import lab_code

    return _answer(lambda: lab_code(lab_named(lab), json.loads(settings)))


def _export(request: Settings) -> Updates:
    """Yield the files of model number `chosen` among those that a `lab` shows at its `settings`."""
    from treelab.panel.results import model_files

    path = f"{lab_named(request['lab']).__name__}.models"
    if find_spec(path):
        yield from model_files(import_module(path).models, request["settings"], request["chosen"])
    else:
        yield {"names": []}


def preview_table(path: str, options: str) -> Packet:
    """Read a file that the page has put in place, and describe its columns."""
    return _answer(lambda: own.preview(path, json.loads(options)))


def advise_on_table(path: str, choices: str) -> Packet:
    """Judge a previewed file's columns as predictors of a response."""
    return _answer(lambda: own.advice(path, json.loads(choices)))


def use_table(token: str, path: str, choices: str) -> Packet:
    """Make a file a data set, which labs then get by the setting `table`."""

    def use() -> Picture:
        own.register(token, path, json.loads(choices))
        return entry_of(study_of({"data": "own", "table": token}))

    return _answer(use)


def forget_table(token: str) -> None:
    """Drop a user's table."""
    own.forget(token)


def _answer(work: Callable[[], Picture]) -> Packet:
    try:
        return pack(work())
    except (ValueError, MemoryError) as problem:
        return pack({"problem": _explain(problem)})


def _explain(problem: Exception) -> str:
    if isinstance(problem, MemoryError):
        return "This needs more memory than the browser can give. Use fewer rows or fewer trees."
    return str(problem)
