"""TypeScript declarations for dataclasses, as `treelab.packets` sends them."""

import inspect
import json
import re
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from treelab.packets import camel_case

_PLAIN = {bool: "boolean", int: "number", float: "number", str: "string", NoneType: "null"}
_ANY_ARRAY = "(Float64Array | Float32Array | Int32Array)"


def comments_of(kind: type) -> dict[str, str]:
    """Return the comment at the end of each field's line, for a dataclass and its bases."""
    source = "".join(inspect.getsource(base) for base in kind.__mro__[-2::-1] if is_dataclass(base))
    return dict(re.findall(r"^    (\w+): .*?  # (.+)$", source, re.MULTILINE))


class Declarations:
    """The interfaces of one file. Those of another module's file are imported from it."""

    def __init__(self, package: str = "", shared: "Declarations | None" = None) -> None:
        """Dataclasses from outside a `package` are left to the `shared` file, kit.d.ts."""
        self._package, self._shared = package, shared
        self._kinds: dict[str, type] = {}
        self._texts: list[str] = []

    def declare(self, kind: type, keeps_names: bool = False) -> str:
        """Add a dataclass and all that it holds, and return its name."""
        if self._shared and not f"{kind.__module__}.".startswith(f"{self._package}."):
            return f'import("#generated/kit.js").{self._shared.declare(kind, keeps_names)}'
        name = kind.__name__
        if name not in self._kinds:
            self._kinds[name] = kind
            hints, comments = get_type_hints(kind), comments_of(kind)
            lines = [
                (f"  /** {comments[each.name]} */\n" if each.name in comments else "")
                + f"  {each.name if keeps_names else camel_case(each.name)}: "
                + f"{self._type_of(hints[each.name])};\n"
                for each in fields(kind)
            ]
            summary = (kind.__doc__ or "").partition("\n")[0]
            self._texts.append(
                f"/** {summary} */\nexport interface {name} {{\n{''.join(lines)}}}\n"
            )
        assert self._kinds[name] is kind, f"Two dataclasses are named {name}."
        return name

    def _type_of(self, hint: Any) -> str:
        hint = getattr(hint, "__value__", hint) if get_origin(hint) is None else hint
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return f"({' | '.join(dict.fromkeys(map(self._type_of, arguments)))})"
        if origin is Literal:
            return f"({' | '.join(map(json.dumps, arguments))})"
        if origin is np.ndarray or getattr(origin, "__name__", "") == "NDArray":
            return _array_type(arguments[-1])
        if origin is dict:
            return f"Record<string, {self._type_of(arguments[1])}>"
        if origin is tuple and arguments[-1] is not ...:
            return f"[{', '.join(map(self._type_of, arguments))}]"
        if origin in (list, tuple):
            return f"{self._type_of(arguments[0])}[]"
        if isinstance(hint, type) and is_dataclass(hint):
            return self.declare(hint)
        return _PLAIN[float if isinstance(hint, type) and issubclass(hint, float) else hint]

    def __str__(self) -> str:
        return "\n".join(self._texts)


def _array_type(dtype: Any) -> str:
    scalar = get_args(dtype)[0] if get_args(dtype) else dtype
    if scalar is Any:
        return _ANY_ARRAY
    return {np.float64: "Float64Array", np.float32: "Float32Array"}.get(scalar, "Int32Array")
