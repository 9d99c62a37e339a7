"""Dates as they are written, turned into days since 1970."""

import datetime
import re

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_PART = r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{_PART}([-/. ]+){_PART}(?:[-/., ]+{_PART})?\.?"
    r"(?:(?:[t:]|,? +)([01]?\d|2[0-4]):([0-5]\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?"
    r" ?(?:z|utc|[a-z]{2,3}t)?(?:([-+]\d\d?):?(\d\d)?)?)?",
    re.ASCII,
)
_RUN_TOGETHER = re.compile(r"(\d\d?)([a-z]{3})(\d\d.*)")  # 01mar2024, from Stata and SAS
_EPOCH = datetime.date(1970, 1, 1).toordinal()


def read_date(cell: str, day_first: bool) -> float | None:
    """Return the date in a cell, or None. `day_first` matters only for the likes of 01/02/2024."""
    cell = cell.lower().replace("\N{NARROW NO-BREAK SPACE}", " ")
    if parts := _RUN_TOGETHER.fullmatch(cell):
        cell = " ".join(parts.groups())
    if not (match := _DATE.fullmatch(cell)):
        return None
    first, mark, second, third, hour, minute, seconds, half, zone, zone_minutes = match.groups()
    if third is None:  # a month, as in 2024-03 or March 2024
        year, month, day = (
            (first, second, "1") if len(first) == 4 and first.isdigit() else (second, first, "1")
        )
        if len(year) != 4 or (month.isdigit() and (mark not in ("-", "/") or len(month) != 2)):
            return None
    elif len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif second.isalpha() or (day_first and first.isdigit()):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    try:
        number = int(year) if len(year) == 4 else (int(year) - 69) % 100 + 1969
        days = datetime.date(number, _MONTH_NUMBERS.get(month) or int(month), int(day)).toordinal()
    except ValueError:
        return None
    if len(year) not in (2, 4) or not 1000 <= number < 3000:
        return None
    hours = int(hour or 0) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    offset = 60 * int(zone or 0) + int((zone or "+")[0] + (zone_minutes or "0"))
    minutes = 60 * hours + int(minute or 0) - offset
    return days - _EPOCH + (60 * minutes + float(seconds or 0)) / 86400
