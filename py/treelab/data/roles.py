"""Guessing what each column of a user's table is for, and readying the table for a model."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from treelab.arrays import Array
from treelab.checks import check_choice, check_number
from treelab.data.columns import as_label, is_text, present
from treelab.data.days import ResponseUnit
from treelab.data.levels import POOLED, beats_the_mean, has_many_levels, pooled, rare_levels
from treelab.data.table import Table
from treelab.errors import InputError

MAX_CLASSES = 100
MAX_CODES = 10
"""A response of up to this many whole numbers may be classes in disguise."""

_ID = re.compile(r"(?i:(^|[\W_])(id|uuid)$)|[a-z]I[dD]$")
_SERIAL = re.compile(r"(^|[\W_])(index|number|no|nr|unnamed: 0)\.?$", re.IGNORECASE)
_RESPONSE = re.compile(r"y|target|response|outcome|label|class(es)?|species", re.IGNORECASE)


def why_unsuited(table: Table, name: str) -> str | None:
    """Return why a column makes a poor predictor of anything, if it does."""
    values = table[name][present(table[name])]
    distinct = set(values.tolist())
    if len(distinct) <= (len(values) == len(table)):
        return "constant" if distinct else "empty"
    is_named_id = bool(_ID.search(name)) and len(distinct) > max(10, len(values) / 4)
    if is_text(values):
        n_words = np.mean([len(label.split()) for label in distinct])
        if n_words >= 4 and len(distinct) >= max(8, len(values) / 10):
            return "free text"
        return "identifier" if is_named_id or len(distinct) > max(10, 0.9 * len(values)) else None
    if name in table.dates or (values % 1).any():
        return None
    counts_up = values[:-1] + 1 == values[1:]
    # A short count may well be a dose or a week, unless it stands where row numbers do.
    is_long = len(values) >= (5 if name == table.columns[0] else 20)
    counts_rows = is_long and values[0] in (0, 1) and counts_up.all()
    is_named_id |= bool(_SERIAL.search(name)) and counts_up.sum() > max(10, 0.8 * len(values))
    return "identifier" if is_named_id or (counts_rows and len(table.columns) > 2) else None


def likely_response(table: Table) -> str:
    """Return the column most likely meant to be predicted: one named so, or else the last."""
    usable = [
        name for name in table.columns[-50:] if not why_unsuited(table, name)
    ] or table.columns
    named = [name for name in table.columns if _RESPONSE.fullmatch(name)]
    return (named or usable)[-1]


def looks_like_classes(values: Array) -> bool:
    """Return whether a response is text, or a number that takes only two values."""
    return is_text(values) or len(set(values[present(values)].tolist())) == 2


class Screening:
    """Which columns make poor predictors of one response, and which have levels to pool."""

    def __init__(
        self, file: Table, table: Table, names: Sequence[str], copies: bool | None = None
    ) -> None:
        """`table` is what `with_response` makes of `file`, in which row numbers have no gaps."""
        assert table.response
        self.unsuited = {name: why for name in names if (why := why_unsuited(file, name))}
        self.rare: dict[str, set[str]] = {}
        suited = [name for name in names if name not in self.unsuited]
        categories = [name for name in suited if has_many_levels(table[name])]
        if categories := [name for name in categories if name not in table.ordered]:
            # Copies of a row would pass for evidence that its level decides the response.
            groups = table[[*suited, table.response]].repeats(copies).groups
            cases = table[np.unique(groups, return_index=True)[1]]
            for name in categories:
                self._judge(name, cases[name], cases[table.response], len(categories))

    @property
    def notes(self) -> list[str]:
        """A sentence on each column that has levels to pool."""
        return [
            f"Pooled {len(rare):,} rare levels of column {name!r} as {POOLED}."
            for name, rare in self.rare.items()
        ]

    def _judge(self, name: str, labels: Array, y: Array, n_judged: int) -> None:
        rare = rare_levels(labels, y)
        labels = pooled(labels, rare)
        if not set(labels.tolist()) - {POOLED, None}:
            self.unsuited[name] = "too few rows for each level"
        elif not beats_the_mean(labels, y, n_judged):
            self.unsuited[name] = "many levels, and no sign that they matter"
        elif len(rare) > 1:
            self.rare[name] = rare


def with_response(table: Table, response: str, classes: bool | None = None) -> Table:
    """Return the rows that have a response. Classes are given as text."""
    rows = present(table[response])
    if not rows.any():
        raise InputError(f"Column {response!r} has no values to predict.")
    y = table[response][rows]
    if looks_like_classes(y) if classes is None else classes:
        if (n_classes := len(set(y.tolist()))) > MAX_CLASSES:
            raise InputError(
                f"Column {response!r} has {n_classes:,} classes; the limit is {MAX_CLASSES}."
            )
        write = ResponseUnit.of(y).text if response in table.dates else as_label
        y = y if is_text(y) else np.array([write(value) for value in y.tolist()], object)
        if n_classes == 1:
            raise InputError(f"Column {response!r} is always {y[0]!r}: there is only one class.")
    elif is_text(y):
        raise InputError(f"Column {response!r} holds text, so it can only be predicted as classes.")
    answered = table[rows].replace({response: y})
    answered.response = response
    if not rows.all():
        lacking = f"{(~rows).sum():,} of {len(rows):,} rows"
        answered.notes.append(f"Left out {lacking}, which have no {response!r}.")
    return answered


def transformed(table: Table, log: bool = False, above: float | None = None) -> Table:
    """Return a table with its response's logarithm in its place, or whether it is above a value."""
    name = table.response
    assert name
    if not log and above is None:
        return table
    if log and above is not None:
        raise InputError("Take the logarithm of the response or cut it into classes, not both.")
    y = table[name]
    if is_text(y) or name in table.dates:
        raise InputError(f"Column {name!r} must be predicted as a number to be cut or logged.")
    if above is None:
        if n_bad := int((y <= 0).sum()):
            raise InputError(
                f"Only positive numbers have a logarithm, but {name!r} is 0 or less in "
                f"{n_bad:,} of {len(y):,} rows."
            )
        # Rounded, because the last bit of a logarithm differs between platforms.
        new, values = f"log {name}", np.log(y).round(12)
    else:
        if not y.min() <= check_number("above", above, -math.inf) < y.max():
            raise InputError(
                f"Cutting {name!r} at {above:.10g} leaves one class: "
                f"its values run from {y.min():.10g} to {y.max():.10g}."
            )
        new, values = f"{name} above {above:.10g}", np.where(y > above, "Yes", "No")
    return _with_new_response(table, new, values)


def rescaled(table: Table, times: float) -> Table:
    """Return a table with its response multiplied by a factor, and named so."""
    name = table.response
    assert name
    if check_number("times", times, 0, above=True) == 1:
        return table
    if is_text(table[name]) or name in table.dates:
        raise InputError(f"Column {name!r} must be predicted as a number to be multiplied.")
    return _with_new_response(table, multiplied(name, times), table[name] * times)


def multiplied(name: str, times: float) -> str:
    """Return a heading such as "charge × 1e9"."""
    factor = re.sub(r"e\+0*", "e", f"{times:g}")
    return name if times == 1 else f"{name} × {factor}"


def _with_new_response(table: Table, name: str, values: Array) -> Table:
    assert table.response
    if name in table:
        raise InputError(f"The table has a column {name!r} already. Predict that one instead.")
    table = table.replace({name: values}).drop(table.response)
    table.response = name
    return table


def for_predicting(
    table: Any,
    response: str,
    predictors: Sequence[str] | None = None,
    classes: bool | None = None,
    copies: bool | None = None,
    *,
    log: bool = False,
    above: float | None = None,
    times: float = 1,
) -> Table:
    """Return some predictors and a response, ready to learn from. The `notes` say what was done.

    By default the predictors are all the columns that suit, the response is classes if it is text
    or takes two values, and identical rows are copies if they are too many to be coincidence.
    With `log` or `above` the response is `transformed`, and with `times` it is then `rescaled`.
    The table's `response` is its new name.
    """
    if not isinstance(response, str) or isinstance(predictors, str):
        raise InputError("response must be a column's name, and predictors a list of names.")
    check_choice("classes", classes, (None, True, False))
    file, is_number = Table.of(table), log or above is not None or times != 1
    table = with_response(file, response, False if is_number else classes)
    is_chosen = predictors is not None
    offered = [
        name for name in (table.columns if predictors is None else predictors) if name != response
    ]
    table = rescaled(transformed(table, log, above), times)
    screening = Screening(file, table, offered, copies)
    names = [name for name in offered if is_chosen or name not in screening.unsuited]
    verdict = (
        "Kept column {!r}, as chosen, despite: {}." if is_chosen else "Left out column {!r}: {}."
    )
    notes = [verdict.format(name, why) for name, why in screening.unsuited.items()]
    if not names:
        raise InputError(" ".join([f"There is no column to predict {response!r} from.", *notes]))
    table.notes += [*notes, *screening.notes, *(task_notes(table) if classes is None else ())]
    columns = {name: pooled(table[name], rare) for name, rare in screening.rare.items()}
    return table[[*names, table.response]].replace(columns).mark_copies(copies)


def task_notes(table: Table) -> list[str]:
    """Return a hint if a response that is taken for a number may be codes for classes."""
    assert table.response
    y = table[table.response]
    if is_text(y) or table.response in table.dates or (y % 1).any():
        return []
    if not 2 < len(np.unique(y)) <= MAX_CODES:
        return []
    return [
        f"{table.response!r} is predicted as a number. If its few values are codes for classes, "
        "predict it as classes instead."
    ]
