"""Frozen dataclasses that are quick to define.

`dataclass` writes and compiles each method anew for each class, which is much of the time that
importing treelab takes. These classes share the three methods whose own speed does not matter.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Class) -> Class:
    """Do what `@dataclass(frozen=True)` does."""
    for name, method in {"__eq__": _equals, "__hash__": _hash, "__repr__": _text}.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    dataclass(frozen=True, eq=False, repr=False)(cls)
    return cls


def _compared(self: Any) -> tuple[object, ...]:
    return tuple(getattr(self, each.name) for each in fields(self) if each.compare)


def _equals(self: Any, other: Any) -> Any:
    return _compared(self) == _compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(_compared(self))


def _text(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
