"""The files that Export makes from one of the models on screen."""

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.data.columns import is_text
from treelab.data.levels import POOLED
from treelab.data.roles import multiplied
from treelab.data.table import Table
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.models import ADDED, NamedModel, Part
from treelab.labs.kit.own import OwnTable
from treelab.labs.kit.rivals import outputs_on
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task
from treelab.models.estimator import Classifier, Estimator
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree

Columns = dict[str, Array]


@frozen
class Rules:
    """A tree in each format."""

    text: str
    dot: str
    json: str


@frozen
class ModelFiles:
    """The names of the models on screen, and the chosen one's files once they are made."""

    names: list[str]
    predictions: list[tuple[str, Array]] | None = None  # each column, with its heading
    rules: Rules | None = None


def model_files(screen: Screen, chosen: int, task: Task[ModelFiles]) -> Job[ModelFiles]:
    """Return the files of one of the models on screen."""
    found = yield from screen.models()
    names = [each.name for each in found]
    if not found:
        return ModelFiles([])
    task.show(ModelFiles(names))
    model = yield from found[chosen].fit()
    own = study_of(screen.settings).own if isinstance(screen.settings, DataSettings) else None
    columns = yield from _predictions(found[chosen], model, own)
    return ModelFiles(names, list(columns.items()), _rules(model))


def _rules(model: Estimator) -> Rules | None:
    if not isinstance(model, DecisionTree):
        return None
    return Rules(model.export_text(), model.export_graphviz(), model.export_json())


def _predictions(named: NamedModel, model: Estimator, own: OwnTable | None) -> Job[Columns]:
    """Return every row in the order of its file, with what the model predicts for it."""
    parts = named.parts()
    positions = np.concatenate([part.positions for part in parts])
    is_added = positions == ADDED
    about = {
        "row": np.where(is_added, np.nan, positions + 1),
        "part": np.concatenate([np.full(len(part.table), part.role, object) for part in parts]),
    }
    if parts[0].counts is not None:
        about["copies in the resample"] = _padded(parts[0].counts, len(positions))

    data = _data(parts, own.whole_file if own else Table({}), positions)
    X = np.vstack([model.encode(part.table[list(model.schema_.names)]) for part in parts])
    outputs = yield from outputs_on(model, X)
    predictions = prediction_columns(model, outputs, own)
    if named.more_columns:
        predictions |= named.more_columns(outputs)
    if isinstance(model, RandomForest) and model.oob_score:
        predictions["out-of-bag prediction"] = _padded(_out_of_bag(model), len(positions))
    predictions["model"] = np.full(len(positions), named.name, object)

    columns = apart_from(data, about) | data | apart_from(data, predictions)
    order = np.lexsort((positions, is_added))
    return {each: values[order] for each, values in columns.items()}


def _data(parts: list[Part], file: Table, positions: Indices) -> Columns:
    """Return all the columns of a user's file, as edited, and then any that only the model has."""
    data = {
        name: np.concatenate([shown_column(part.table, name) for part in parts])
        for name in parts[0].table.columns
    }
    for name in file.columns:
        in_file = shown_column(file, name)[positions]
        if name not in data:
            data[name] = np.where(positions == ADDED, np.array(None), in_file)
        elif is_text(in_file):
            data[name] = np.where(data[name] == POOLED, in_file, data[name])
    return {name: data[name] for name in [*file.columns, *data]}


def prediction_columns(model: Estimator, outputs: Floats, own: OwnTable | None) -> Columns:
    """Return the predictions that some outputs stand for, and any probabilities."""
    heading = multiplied("prediction", own.times if own else 1)
    columns = {heading: _written(model, model.decide(outputs))}
    if isinstance(model, Classifier):
        names = (f"probability of {label}" for label in model.classes_)
        columns.update(zip(names, outputs.T, strict=True))
    return columns


def _out_of_bag(forest: RandomForest) -> Array:
    """Return what each training row is told by the trees that left it out, if any did."""
    if not isinstance(forest, Classifier):
        return _written(forest, forest.oob_prediction_)
    shares = forest.oob_decision_function_
    return np.where(np.isnan(shares[:, 0]), np.array(None), forest.decide(shares))


def _padded(values: Array, n_rows: int) -> Array:
    """Return a column of the training rows, with blanks for all the rows after them."""
    blank = None if values.dtype == object else np.nan
    return np.append(values, np.full(n_rows - len(values), blank))


def _written(model: Estimator, predictions: Array) -> Array:
    return _date_texts(predictions) if model.schema_.response.is_date else predictions


def shown_column(table: Table, name: str) -> Array:
    """Return a column as a spreadsheet is to hold it."""
    return _date_texts(table[name]) if name in table.dates else table[name]


def _date_texts(days: Floats) -> Array:
    dates = (days * 86_400).round().astype("datetime64[s]").astype(str).tolist()
    return np.array([None if d == "NaT" else d.removesuffix("T00:00:00") for d in dates], object)


def apart_from(data: Columns, ours: Columns) -> Columns:
    """Return columns renamed, where need be, so that those of the data keep their names."""
    renamed = {}
    for name, values in ours.items():
        while name in data:
            name += "*"
        renamed[name] = values
    return renamed
