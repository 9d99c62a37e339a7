"""What the model on screen predicts for a file of new rows."""

import numpy as np

from treelab.arrays import Array
from treelab.data.new_rows import read_new_rows
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.kit.lab import Screen
from treelab.labs.kit.rivals import outputs_on
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task
from treelab.panel.results import apart_from, prediction_columns, shown_column

EXAMPLE_ROWS = 10


@frozen
class Predictions:
    """A model's name, an example of the rows that it takes, and what it makes of a file."""

    model: str
    response: str
    example: list[tuple[str, Array]]  # each column, with its heading
    columns: list[tuple[str, Array]]  # the file's, then the model's; none without a file
    n_added: int  # the model's columns
    notes: list[str]


def predict_file(screen: Screen, path: str, task: Task[Predictions]) -> Job[Predictions]:
    """Return the first model on screen's predictions for the file at a path, if one is given."""
    assert isinstance(screen.settings, DataSettings)
    study, (named, *_) = study_of(screen.settings), (yield from screen.models())
    model, response = (yield from named.fit()), study.dataset.response
    names, tables = model.schema_.names, {part.role: part.table for part in named.parts()}
    rows = tables.get("test", tables["training"])
    example = [(name, shown_column(rows[:EXAMPLE_ROWS], name)) for name in names]
    if not path:
        return Predictions(named.name, study.label(response), example, [], 0, [])

    own = study.own
    whole = (own.whole_file if own else study.whole).columns
    orders = [names, whole, [name for name in whole if name != (own.response if own else response)]]
    new = read_new_rows(path, model.schema_, orders, own.options.get("kinds", {}) if own else {})
    data = {name: shown_column(new.file, name) for name in new.file.columns}
    added = prediction_columns(model, (yield from outputs_on(model, new.X)), own)
    added["model"] = np.full(len(new.X), named.name, object)
    columns = list((data | apart_from(data, added)).items())
    return Predictions(named.name, study.label(response), example, columns, len(added), new.notes)
