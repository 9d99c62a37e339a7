"""The ways in which files say that a value is missing."""

import re

_MARKS = {"", "?", "-", "--", "—", "–", ".", "..", ":"}
NO_LABEL = _MARKS | {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n"}
"""Spellings of missing in any column."""

BLANKS = NO_LABEL | {"none", "missing", "unknown", "nil", "nd", "nat"}
"""Among numbers and dates, these cannot be real labels either."""

_NOT_A_NUMBER = re.compile(r"[-+]?(?i:inf|infinity|∞)|\.[a-z]")  # .a to .z are Stata's


def is_error(cell: str) -> bool:
    """Return whether a cell is a spreadsheet's error, such as #DIV/0!, in any language."""
    return cell.startswith("#") and cell.endswith(("!", "?")) and cell.isupper()


def is_no_number(cell: str) -> bool:
    """Return whether a cell stands in for a number, and so does not make its column text."""
    return cell.lower() in BLANKS or is_error(cell) or bool(_NOT_A_NUMBER.fullmatch(cell))
