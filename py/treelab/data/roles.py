"""Guessing what each column of a user's table is for, and readying the table for a model."""

import re
from collections.abc import Sequence

import numpy as np

from treelab.arrays import Array
from treelab.data.columns import as_label, is_text
from treelab.data.table import Table

MOST_CLASSES = 100

_ID = re.compile(r"(?i:(^|[\W_])(id|uuid)$)|[a-z]I[dD]$")
_SERIAL = re.compile(r"(^|[\W_])(index|number|no|nr|unnamed: 0)\.?$", re.IGNORECASE)
_RESPONSE = re.compile(r"y|target|response|outcome|label|class(es)?|species", re.IGNORECASE)


def present(values: Array) -> Array:
    """Return which cells of a column are not missing."""
    return np.not_equal(values, np.array(None)) if is_text(values) else ~np.isnan(values)


def why_unsuited(table: Table, name: str) -> str | None:
    """Return why a column makes a poor predictor, if it does."""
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
    counts_up = np.diff(values) == 1
    counts_rows = len(values) >= 20 and values[0] in (0, 1) and counts_up.all()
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


def for_predicting(
    table: Table,
    response: str,
    predictors: Sequence[str] | None = None,
    classes: bool | None = None,
) -> Table:
    """Return some predictors and a response, without the rows that have no response.

    By default the predictors are all the columns that suit, and the response is classes if it is
    text or takes two values. Classes are given as text. The `notes` say what was left out.
    """
    y, notes = table[response], list(table.notes)
    if predictors is None:
        reasons = {name: why_unsuited(table, name) for name in table.columns if name != response}
        predictors = [name for name, reason in reasons.items() if not reason]
        notes += [f"Left out column {name!r}: {why}." for name, why in reasons.items() if why]
    names = [name for name in predictors if name != response]
    if not names:
        raise ValueError(f"There is no column to predict {response!r} from.")
    rows = present(y)
    if not rows.any():
        raise ValueError(f"Column {response!r} has no values to predict.")
    if not rows.all():
        notes.append(f"Left out {(~rows).sum():,} of {len(y):,} rows, which have no {response!r}.")
    y = y[rows]
    if looks_like_classes(y) if classes is None else classes:
        if (n_classes := len(set(y.tolist()))) > MOST_CLASSES:
            raise ValueError(
                f"Column {response!r} has {n_classes:,} classes; the limit is {MOST_CLASSES}."
            )
        y = y if is_text(y) else np.array([as_label(value) for value in y.tolist()], object)
    elif is_text(y):
        raise ValueError(f"Column {response!r} holds text, so it can only be predicted as classes.")
    columns = {name: table[name][rows] for name in names} | {response: y}
    return Table(columns, response=response, dates=table.dates - {response}, notes=notes)
