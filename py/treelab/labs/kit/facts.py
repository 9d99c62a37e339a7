"""The facts that every lab with data has, and the margins by which errors are judged."""

import math
from typing import Literal, TypeAlias

import numpy as np

from treelab.frozen import frozen
from treelab.labs.kit.study import Study
from treelab.lessons.numbers import Written, percent, significant

CLEAR_MARGIN = 0.15
"""An error that is lower by this share is clearly lower."""

SAME_MARGIN = 0.02
"""Errors within this share of each other are much the same."""

ROUNDING = 1e-13

Gain: TypeAlias = Literal["clear", "small", "none", "loss"]
HowMany: TypeAlias = Literal["all", "some", "none"]


@frozen
class DataFacts:
    """What is being predicted, and from what."""

    data: str  # the data set's key in a link, or "own" for any file
    response: str  # the name of what is predicted
    unit: str  # what one row is, such as "player"
    units: str  # the same in the plural
    n_rows: int  # training rows
    n_predictors: int  # columns to predict from
    is_classes: bool  # whether the response is a class
    is_simulated: bool  # whether fresh rows can be drawn, and the truth is known
    has_test_rows: bool  # whether there are fresh or held-out rows to test on
    guessing_error: float | None  # the error rate of always guessing the commonest class


def data_facts(study: Study) -> DataFacts:
    """Return the facts about a study's data."""
    dataset = study.dataset
    return DataFacts(
        data=study.name,
        response=study.label(dataset.response),
        unit=dataset.unit,
        units=f"{dataset.unit}s",
        n_rows=len(study.table),
        n_predictors=len(study.table.columns) - 1,
        is_classes=study.is_classes,
        is_simulated=study.simulation is not None,
        has_test_rows=bool(study.simulation or study.held_out),
        guessing_error=_guessing_error(study) if study.is_classes and study.table else None,
    )


def _guessing_error(study: Study) -> Written:
    """Return it for the test rows, or else for the training rows."""
    commonest = np.bincount(study.training.y).argmax()
    return percent(float(((study.test or study.training).y != commonest).mean()), 1)


def gain_of(error: float | None, before: float | None) -> Gain | None:
    """Return how much lower an error is than it was before, if both are known."""
    if error is None or before is None or math.isnan(error - before):
        return None
    if error < (1 - CLEAR_MARGIN) * before - ROUNDING:
        return "clear"
    if error < (1 - SAME_MARGIN) * before - ROUNDING:
        return "small"
    return "loss" if error > (1 + SAME_MARGIN) * before + ROUNDING else "none"


def how_many(count: int | None, total: int | None) -> HowMany | None:
    """Return a count in a word, if there is anything to count."""
    if not total:
        return None
    return "all" if count == total else "some" if count else "none"


def error_fact(error: float | None, is_rate: bool) -> Written | None:
    """Return an error as it is written: an error rate as a percentage. NaN becomes None."""
    if error is None or math.isnan(error):
        return None
    return percent(error, 1) if is_rate else significant(error)
