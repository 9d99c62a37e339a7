"""How a fact is written in a sentence, to the same digits as `app/widgets/format.js` draws it."""

import math

import numpy as np

from treelab.data.days import FARTHEST_DAY


class Written(float):
    """A number that knows how it is written. Anywhere but in a sentence, it is a plain float."""

    text: str

    def __new__(cls, value: float, text: str = "") -> "Written":
        self = super().__new__(cls, value)
        self.text = text
        return self


def written(fact: object) -> str:
    """Return any fact as text. A plain float gets three significant digits."""
    if isinstance(fact, float):
        return (fact if isinstance(fact, Written) else significant(fact)).text
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, int):
        return fixed(fact, 0).text
    return "–" if fact is None else str(fact)


def fixed(value: float, decimals: int) -> Written:
    """Return a number to some decimals."""
    if not math.isfinite(value):
        return Written(value, "–" if math.isnan(value) else "∞" if value > 0 else "−∞")
    size = abs(value)
    if size % 1 * 2 ** (decimals + 1) % 2 == 1:  # exactly halfway, which the page rounds up
        size = math.nextafter(size, math.inf)
    digits = f"{size:,.{decimals}f}"
    return Written(value, f"−{digits}" if value < 0 and digits.strip("0.") else digits)


def significant(value: float, digits: int = 3) -> Written:
    """Return a number to some significant digits, or whole if it has more than those."""
    if not math.isfinite(value) or abs(value) < 1e-13:
        return fixed(value, 0)
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if 1e-4 <= abs(value) < 1e7:
        return fixed(value, max(digits - 1 - int(exponent), 0))
    return Written(
        value, f"{float(mantissa):g}e{int(exponent):+}".replace("-", "−", int(value < 0))
    )


def percent(share: float, decimals: int = 0) -> Written:
    """Return a share, which is written as a percentage."""
    return Written(share, f"{fixed(100 * share, decimals).text}%" if math.isfinite(share) else "–")


def date(days: float) -> Written:
    """Return days since 1970, written as a date. A count too large for any date stays a number."""
    if not abs(days) <= FARTHEST_DAY:
        return significant(days)
    return Written(days, str(np.datetime64(math.floor(days), "D")))


def counted(number: float, one: str, many: str = "") -> str:
    """Return words such as "1 tree" and "6 trees". `many` is for a plural that is irregular."""
    return f"{number:,.10g} {one if number == 1 else many or f'{one}s'}"
