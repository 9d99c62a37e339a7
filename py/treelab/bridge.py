"""The one door from JavaScript. Requests come as JSON, and answers go as JSON and a buffer."""

import json
import math
import re
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy as np

from treelab.labs.shared.protocol import Picture, Updates

Packet = tuple[str, bytes]

SLICE_SECONDS = 0.008
"""How long to work before looking for a newer request."""

FIRST_SLICE_SECONDS = 0.08
"""Longer at first, or a dragged slider would replace every request before it drew anything."""

_jobs: dict[int, Updates] = {}


def lab_named(name: str) -> ModuleType:
    """Return a lab's module, importing it on first use."""
    path = f"treelab.labs.{name}"
    if not re.fullmatch("[a-z]+", name) or not find_spec(path) or name == "shared":
        raise ValueError(f"There is no lab {name!r}.")
    return import_module(path)


def start(channel: int, lab: str, settings: str) -> Packet:
    """Replace a channel's job with a lab's, and do its first slice."""
    _jobs[channel] = lab_named(lab).run(json.loads(settings))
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
        answer["problem"] = str(problem) if isinstance(problem, ValueError) else _TOO_BIG
    drop(channel)
    return pack({**answer, "done": True})


_TOO_BIG = "This needs more memory than the browser can give. Use fewer rows or fewer trees."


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


async def run_code(code: str) -> Packet:
    """Run a student's code."""
    from treelab import console

    return pack(await console.run(code))
