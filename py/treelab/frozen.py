"""Frozen dataclasses that are quick to define.

`dataclass` writes and compiles each method anew for each class, which is much of the time that
importing treelab takes. These classes share their methods.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Class) -> Class:
    """Do what `@dataclass(frozen=True)` does, for plain fields with or without defaults."""
    dataclass(init=False, eq=False, repr=False)(cls)
    methods = {
        "__init__": _initializer(cls),
        "__setattr__": _refuse,
        "__delattr__": _refuse,
        "__eq__": _equals,
        "__hash__": _hash,
        "__repr__": _text,
    }
    for name, method in methods.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls


def _initializer(cls: Any) -> Callable[..., None]:
    names = [each.name for each in fields(cls)]
    defaults = {each.name: each.default for each in fields(cls) if each.default is not MISSING}
    factories = {
        each.name: make for each in fields(cls) if (make := each.default_factory) is not MISSING
    }
    wanted, check = set(names), getattr(cls, "__post_init__", None)

    def initialize(self: Any, /, *args: object, **kwargs: object) -> None:
        given = dict(zip(names, args, strict=False), **kwargs)
        made = {name: make() for name, make in factories.items() if name not in given}
        values = defaults | made | given
        if len(given) < len(args) + len(kwargs) or values.keys() != wanted:
            raise TypeError(
                f"{cls.__name__} was given {len(args)} by position and {list(kwargs)} by name, "
                f"but takes each of {names} once."
            )
        vars(self).update(values)
        if check:
            check(self)

    return initialize


def _refuse(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")


def _compared(self: Any) -> tuple[object, ...]:
    return tuple(getattr(self, each.name) for each in fields(self) if each.compare)


def _equals(self: Any, other: Any) -> Any:
    return _compared(self) == _compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(_compared(self))


def _text(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
