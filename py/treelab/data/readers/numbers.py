"""Numbers as they are written: 1,234.5 or 1.234,5, with currency and per cent signs."""

import math
import re
from unicodedata import normalize

CURRENCIES = "$€£¥₹₩₽"
_CURRENCY = rf"[{CURRENCIES}]|USD|EUR|GBP|CHF"
_SIGNS = re.compile(rf"^(?:[A-Z]{{0,2}}{_CURRENCY}) *| ?(?:%|{_CURRENCY}|kr|zł)$")
_ACCOUNTING_ZERO = re.compile(r"[$€£¥] *-|- *[$€£¥]")
_TRAILING_MINUS = re.compile(r"[.,]\d+-$")  # with decimals, since 2- is a grade and 65- an age
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'"})


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    grouped += rf"|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(
        rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?", re.ASCII
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def read_number(cell: str, decimal: str) -> float | None:
    """Return the number in a cell, given its decimal mark, or None. 42% is 42, and (5) is −5."""
    if cell.isdigit() and cell.isascii() and len(cell) < 300:
        return float(cell)
    cell, sign = cell if cell.isascii() else normalize("NFKC", cell).translate(_PLAIN), 1.0
    if _ACCOUNTING_ZERO.fullmatch(cell):
        return 0.0
    if cell.startswith("(") and cell.endswith(")"):
        cell, sign = cell[1:-1], -1.0
    elif _TRAILING_MINUS.search(cell):
        cell, sign = cell[:-1], -1.0
    for _ in range(2):  # the sign may stand before the currency or after it
        if cell.startswith(("-", "+")):
            cell, sign = cell[1:], -1.0 if cell[0] == "-" else sign
        if _PATTERNS[decimal].fullmatch(cell):
            number = sign * float(cell.translate(_TO_PYTHON[decimal]))
            return number if math.isfinite(number) else None
        cell, n_signs = _SIGNS.subn("", cell)
        if not n_signs:
            break
    return None


def is_number(cell: str) -> bool:
    """Return whether a cell is a number under either decimal mark."""
    return any(read_number(cell.strip(), decimal) is not None for decimal in ".,")
