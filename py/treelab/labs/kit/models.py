"""The models that a lab has on screen, each with its name and its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.data.columns import present
from treelab.data.table import Table
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.kit.edits import EditedStudy
from treelab.labs.kit.study import Study
from treelab.models.estimator import Estimator
from treelab.models.training import Training

Model = TypeVar("Model", bound=Estimator)

ADDED = -1
"""The position of a row that the student added, which the data set does not have."""


@frozen
class Part:
    """Rows that play one role, such as "training" or "test", as the model sees them."""

    role: str
    table: Table  # the predictors and the response
    positions: Indices  # of each row in its file or data set, from 0
    counts: Counts | None = None  # the copies of each row in a bootstrap resample

    def only(self, rows: Indices) -> "Part":
        """Return some of the rows."""
        counts = None if self.counts is None else self.counts[rows]
        return Part(self.role, self.table[rows], self.positions[rows], counts)


@frozen
class NamedModel:
    """A model on screen. It is fitted only if it is asked for, since a lab may show hundreds."""

    name: str
    fit: Callable[[], Job[Estimator]]
    parts: Callable[[], list[Part]]  # the training rows come first
    more_columns: Callable[[Floats], dict[str, Array]] | None = None  # from its (rows, outputs)


def at_hand(model: Model) -> Job[Model]:
    """Return a model that is fitted already, as work with nothing to do."""
    yield 1.0
    return model


def learned(model: Model, training: Training) -> Job[Model]:
    """Fit a model and return it."""
    yield from model.learn(training)
    return model


def parts_of(study: Study, counts: Counts | None = None) -> list[Part]:
    """Return a study's training rows, then any test rows, then any that have no response."""
    if isinstance(study, EditedStudy):
        training, *others = parts_of(study.original)
        # Edits keep the order of the rows, and put added ones last.
        is_added = np.logical_or.accumulate(np.diff([-1, *study.sources]) <= 0)
        positions = np.where(is_added, ADDED, training.positions[study.sources])
        return [Part("training", study.table, positions, counts), *others]
    if study.simulation:
        parts = numbered(training=study.table, test=study.sample(1, study.n_test_rows))
        return [replace(parts[0], counts=counts), parts[1]]

    source = study.own.file if study.own else study.whole
    has_response = present(source[study.own.response if study.own else study.dataset.response])
    # The row numbers are dealt just as the rows themselves were.
    numbers = Table({"row": has_response.nonzero()[0]}, origins=study.whole.origins)
    in_training, in_test = (
        side["row"].astype(np.intp) for side in study.holdout.split(numbers, study.seed)
    )
    parts = [Part("training", study.table, in_training, counts)]
    if study.held_out:
        parts.append(Part("test", study.held_out, in_test))
    if len(unanswered := (~has_response).nonzero()[0]):
        rows, response = source[unanswered], study.dataset.response
        if response not in rows:  # it was transformed
            rows = rows.replace({response: np.full(len(rows), np.nan)})
        parts.append(Part("no response", rows[study.table.columns], unanswered))
    return parts


def numbered(**tables: Table) -> list[Part]:
    """Return simulated tables by role, with their rows counted on from one to the next."""
    ends = np.cumsum([len(table) for table in tables.values()])
    return [
        Part(role, table, np.arange(end - len(table), end))
        for (role, table), end in zip(tables.items(), ends, strict=True)
    ]


def as_table(study: Study, rows: Training) -> Table:
    """Return coded rows of numbers as a table with a study's names."""
    predictors = dict(zip(rows.schema.names, rows.X.T, strict=True))
    return Table(predictors | {study.dataset.response: rows.y})
