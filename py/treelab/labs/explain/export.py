"""What can be taken away: the model and the one tree, and the script that explains the case."""

from functools import partial

import numpy as np

from treelab.data.schema import Schema
from treelab.jobs import Job, finish
from treelab.labs.explain.cases import chosen_case, value_of
from treelab.labs.explain.experiment import models_of
from treelab.labs.explain.shapley import rows_to_explain
from treelab.labs.explain.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.labs.kit.study import study_of
from treelab.reference import shapley as reference

TEACHES = (reference.shapley_values, reference.expected)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the chosen model, and the tree beside it if that is another."""
    both = yield from models_of(settings, study := study_of(settings), result.is_first_look)
    named = {both.name: both.model, both.tree_name: both.tree}
    parts = partial(parts_of, study)
    return [NamedModel(name, partial(at_hand, model), parts) for name, model in named.items()]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    study = study_of(settings)
    schema, x = study.training.schema, finish(chosen_case(settings, study)).x
    both = finish(models_of(settings, study, result.is_first_look))
    changes = {
        each.name: _changed(schema, each.place - 1, each.cell) for each in result.decision.changes
    }
    values = {
        "model": both.model,
        "tree": both.tree,
        "case": {
            name: _plain(schema, column, x[column]) for column, name in enumerate(schema.names)
        },
        "change": changes,
        "many": rows_to_explain(study, both.model),
    }
    return Example(data_lines(study, test=True), values)


def _changed(schema: Schema, column: int, cell: str) -> float | str | None:
    return _plain(schema, column, value_of(schema, column, cell))


def _plain(schema: Schema, column: int, value: float | None) -> float | str | None:
    """Return a coded value as a table would hold it."""
    if value is None or np.isnan(value):
        return None
    if not (levels := schema.levels[column]):
        return float(value)
    return levels[int(value)] if value < len(levels) else "(a new level)"
