"""A value as it travels to the page: JSON, in which each numeric array is a place in one buffer.

`app/runtime/packets.js` undoes this.
"""

import json
import math
from dataclasses import fields
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from treelab.arrays import Array

Packet: TypeAlias = tuple[str, bytes]


def pack(value: object, before: object = None) -> Packet:
    """Return a value as a packet. What is the very same object as `before` is not sent again."""
    buffer = bytearray()
    return json.dumps(_plain(value, before, buffer)), bytes(buffer)


def camel_case(name: str) -> str:
    """Return a dataclass field's name as JavaScript spells it."""
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)


def _plain(item: Any, before: Any, buffer: bytearray) -> Any:
    if isinstance(item, (str, int)) or item is None:
        return item
    if isinstance(item, float):
        return item if math.isfinite(item) else {"$number": json.dumps(item)}
    if isinstance(item, np.generic):
        return _plain(item.item(), None, buffer)
    if isinstance(item, dict):
        earlier = before if isinstance(before, dict) else {}
        return {key: _plain(each, earlier.get(key), buffer) for key, each in item.items()}
    if isinstance(item, (list, tuple)):
        olds = before if isinstance(before, (list, tuple)) else ()
        return [
            _plain(each, olds[i] if i < len(olds) else None, buffer) for i, each in enumerate(item)
        ]
    if item is before:
        return {"$same": True}
    if isinstance(item, np.ndarray):
        return _array(item, buffer)
    old = before if type(before) is type(item) else None
    return {
        key: _plain(getattr(item, name), getattr(old, name, None), buffer)
        for name, key in _keys_of(item.__class__).items()
    }


@cache
def _keys_of(record: type) -> dict[str, str]:
    return {each.name: camel_case(each.name) for each in fields(record)}


def _array(item: Array, buffer: bytearray) -> Any:
    if item.ndim > 1 or item.dtype.kind not in "biuf":
        return [_plain(each, None, buffer) for each in item]
    kind = "f4" if item.dtype == np.float32 else "f8" if item.dtype.kind == "f" else "i4"
    place = {"$array": kind, "start": len(buffer), "length": len(item)}
    buffer.extend(item.astype(kind, copy=False).tobytes())
    buffer.extend(bytes(-len(buffer) % 8))
    return place
