"""A tree's splits in words. A rule, read back, sends the same rows left as the split does."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from treelab.data.schema import Schema
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import Candidate
from treelab.engine.trees import Trees

MAX_LEVELS_SHOWN = 6
"""On screen; exported rules list every level."""


def exact(number: float) -> str:
    """Return the shortest digits that read back as this very number."""
    return repr(float(number)).removesuffix(".0")


def brief(threshold: float, low: float, high: float) -> str:
    """Return a threshold in few digits: exact if that is short, and always inside its gap."""
    if len(exact(threshold).lstrip("-0.").replace(".", "")) > 6:
        for digits in range(4, 17):
            if low < (rounded := float(f"{threshold:.{digits}g}")) < high:
                return exact(rounded)
    return exact(threshold)


def as_date(days: float, low: float, high: float) -> str:
    """Return a threshold in days as a date, with a time only if no midnight lies in its gap."""
    if low < np.ceil(days) <= high and low % 1 == 0 == high % 1:
        return str(np.datetime64(int(np.ceil(days)), "D"))
    return str(np.datetime64(round(days * 86_400_000), "ms")).removesuffix(".000").replace("T", " ")


def cut_text(schema: Schema, column: int, threshold: float, low: float, high: float) -> str:
    """Return a threshold as the page shows it. In an ordered category it is the level above."""
    if levels := schema.levels[column]:
        return levels[math.ceil(threshold)]
    write = as_date if schema.names[column] in schema.dates else brief
    return write(threshold, low, high)


def level_set(
    levels: Sequence[str], codes: Sequence[int], max_levels: int | None = MAX_LEVELS_SHOWN
) -> str:
    """Return some levels in braces, quoting any that could be mistaken for something else."""
    shown = codes if len(codes) <= (max_levels or len(codes)) + 1 else codes[:max_levels]
    words = ", ".join(
        "missing" if code == MISSING_CODE else _spelled(levels[code]) for code in shown
    )
    more = f" and {len(codes) - len(shown):,} more" if len(shown) < len(codes) else ""
    return f"{{{words}{more}}}"


@lru_cache(maxsize=4096)  # a large tree names the same levels over and over
def _spelled(level: str) -> str:
    is_plain = level.isprintable() and level == level.strip() and not set(level) & set(',{}"')
    if is_plain and level not in ("", "missing"):
        return level
    quoted = json.dumps(level, ensure_ascii=False)
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in quoted)


def conditions(
    tree: Trees,
    node: int,
    schema: Schema,
    in_full: bool = False,
    max_levels: int | None = MAX_LEVELS_SHOWN,
) -> tuple[str, str]:
    """Return what is true of the rows that go left at a split, and of those that go right.

    `in_full` gives exact thresholds, and the side for a new level; and, if the predictor had
    missing values in training, their side even at a node that saw none. A long list of levels
    is cut short after `max_levels`.
    """
    column, threshold = tree.column[node], float(tree.threshold[node])
    name, levels = schema.names[column], schema.levels[column]
    if schema.is_unordered(column):
        left, right = (
            level_set(levels, codes, max_levels) for codes in tree.category_sets.at(node)
        )
        if not in_full:
            return f"{name} in {left}", f"{name} in {right}"
        if tree.default_left[node]:
            return f"{name} not in {right}", f"{name} in {right}"
        return f"{name} in {left}", f"{name} not in {left}"
    if threshold == np.inf:
        return f"{name} is present", f"{name} is missing"
    cut = cut_text(schema, column, threshold, tree.low[node], tree.high[node])
    if in_full and not levels and name not in schema.dates:
        cut = exact(threshold)
    sides = [f"{name} < {cut}", f"{name} {'>=' if in_full else '≥'} {cut}"]
    if tree.saw_missing[node] or (in_full and name in schema.with_missing):
        sides[0 if tree.default_left[node] else 1] += " or missing"
    return sides[0], sides[1]


def candidate_text(candidate: Candidate, schema: Schema) -> str:
    """Return what is true of the rows that a candidate split would send left."""
    column, threshold = candidate.column, candidate.threshold
    name, levels = schema.names[column], schema.levels[column]
    if schema.is_unordered(column):
        return f"{name} in {level_set(levels, sorted(candidate.left_levels))}"
    if threshold == np.inf:
        return f"{name} is present"
    cut = cut_text(schema, column, threshold, candidate.low, candidate.high)
    return f"{name} < {cut}{' or missing' if candidate.missing_left else ''}"


def value_text(schema: Schema, column: int, value: float) -> str:
    """Return one coded value of a predictor as its table has it."""
    if np.isnan(value):
        return "missing"
    if schema.levels[column]:
        return schema.levels[column][int(value)]
    return (
        as_date(value, value - 1, value) if schema.names[column] in schema.dates else exact(value)
    )
