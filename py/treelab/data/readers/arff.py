"""Weka's ARFF files, which declare each column's name and kind above the rows."""

import io
import re
from collections.abc import Iterator

from treelab.data.readers.grid import Grid, Refusal, check_size
from treelab.data.readers.layout import Body, named_body

_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\s{{}}]+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_ESCAPED = re.compile(r"""\\(['"%\\])""")
_KINDS = {"numeric": "number", "real": "number", "integer": "number", "string": "verbatim"}


def is_arff(text: str) -> bool:
    """Return whether the first line that is no comment opens an ARFF file."""
    return bool(re.match(r"(?:\s*+%[^\r\n]*+)*+\s*@relation\s", text, re.IGNORECASE))


def arff_body(text: str) -> Body:
    """Return the table. A column with a list of levels is text, even if they look like numbers."""
    lines = _lines(text)
    names, kinds, zeros = [], [], []  # a sparse row leaves out zeros, and first levels
    for _, line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.match(line):
            kind, *_ = _values(attribute[2]) or [""]
            has_levels = attribute[2].startswith("{")
            names.append(_unquoted(attribute[1]))
            kinds.append("verbatim" if has_levels else _KINDS.get(kind.lower()))
            zeros.append(kind if has_levels else "0")
    check_size(0, len(names), 0)
    grid = Grid().fill((number, _row(number, line, zeros)) for number, line in lines)
    if not grid.rows:
        raise Refusal("The ARFF file has no rows of data.")
    check_size(len(grid.rows), len(names), len(grid.rows) * len(names))
    body = named_body(names, list(map(list, zip(*grid.rows, strict=True))), grid.lines, [])
    body.kinds = {name: kind for name, kind in zip(body.names, kinds, strict=False) if kind}
    return body


def _lines(text: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, io.StringIO(text, newline="")), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("%"))


def _row(number: int, line: str, zeros: list[str]) -> list[str]:
    values = _values(line)
    if line.startswith("{"):  # sparse: each value follows its column's number
        given = dict(zip(values[::2], values[1::2], strict=False))
        row = [given.pop(str(column), zero) for column, zero in enumerate(zeros)]
        values = [*row, *given.values()]
    if len(values) != len(zeros):
        raise Refusal(f"Line {number} has {len(values)} values, for {len(zeros)} attributes.")
    return values


def _values(line: str) -> list[str]:
    return [
        value if value[0] not in "'\"?" else _unquoted(value)
        for value in _VALUE.findall(line)
        if value[0] != "%"
    ]


def _unquoted(value: str) -> str:
    if value[0] in "'\"" and value.endswith(value[0], 1):
        return _ESCAPED.sub(r"\1", value[1:-1]) if "\\" in value else value[1:-1]
    return "" if value == "?" else value
