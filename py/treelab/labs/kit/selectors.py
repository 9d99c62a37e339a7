"""Which item of a result is on screen, as a table from the view-only settings to its number.

An experiment builds the table once. The page looks it up on every frame of a drag, by `select` in
`app/labs/kit/selectors.js`, and the facts and exports look up the same one here.
"""

from typing import TypeAlias

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.frozen import frozen


@frozen
class ByNumber:
    """The item of the last start that a numeric setting has reached, or else of the first."""

    key: str
    starts: Floats  # ascending
    items: Indices
    blank: int | None = None  # the item when the setting is none

    @classmethod
    def counting(cls, key: str, n_items: int, blank: int | None = None) -> "ByNumber":
        """Return the selector for a setting that counts the items from 1."""
        return cls(key, np.arange(1.0, n_items + 1), np.arange(n_items), blank)


@frozen
class ByChoice:
    """The item, or a further selector, for each value of a choice. Any other selects none."""

    key: str
    cases: dict[str, "ByNumber | int"]


Selector: TypeAlias = ByChoice | ByNumber


def select_if_any(selector: Selector, settings: object) -> int | None:
    """Return the number of the item that some settings select, or None."""
    value = getattr(settings, selector.key)
    if isinstance(selector, ByChoice):
        case = selector.cases.get(value)
        return select_if_any(case, settings) if isinstance(case, ByNumber) else case
    if value is None:
        return selector.blank
    return int(selector.items[max(selector.starts.searchsorted(value, "right") - 1, 0)])


def select(selector: Selector, settings: object) -> int:
    """Return the number of the item that some settings select, when there always is one."""
    item = select_if_any(selector, settings)
    assert item is not None
    return item
