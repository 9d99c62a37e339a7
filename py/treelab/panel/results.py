"""The files that can be taken away from the model that a lab's script fits."""

import io
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from treelab.data.table import Table
from treelab.labs.shared.protocol import Picture
from treelab.models.estimator import Classifier, Estimator
from treelab.models.tree import DecisionTree

USUAL_NAMES = ("tree", "model", "forest")


def model_files(script: str) -> Picture:
    """Return the script's tree in each format, if it has one, and its model's predictions."""
    namespace: dict[str, Any] = {}
    with redirect_stdout(io.StringIO()):
        exec(script, namespace)
    values = [*map(namespace.get, USUAL_NAMES), *reversed(namespace.values())]
    models = [each for each in values if isinstance(each, Estimator) and hasattr(each, "schema_")]
    tables = {"training": namespace.get("table"), "test": namespace.get("test")}
    files: Picture = {}
    if tree := next((model for model in models if isinstance(model, DecisionTree)), None):
        files = {
            "text": tree.export_text(),
            "dot": tree.export_graphviz(),
            "json": tree.export_json(),
        }
    model = next(iter(models), None)
    parts = {part: table for part, table in tables.items() if isinstance(table, Table)}
    if model and parts and all(name in t for name in model.schema_.names for t in parts.values()):
        files["predictions"] = _predictions(model, parts)
    return files


def _predictions(model: Estimator, parts: dict[str, Table]) -> Picture:
    """Return the names and the columns of a table with each row and what is predicted for it."""
    head, blocks = [], []
    for part, table in parts.items():
        X = table[list(model.schema_.names)]
        columns = [("part", np.full(len(table), part, object))]
        columns += [(name, _shown(table, name)) for name in table.columns]
        columns.append(("prediction", model.predict(X)))
        if isinstance(model, Classifier):
            names = (f"probability of {label}" for label in model.classes_)
            columns += zip(names, model.predict_proba(X).T, strict=True)
        head = [name for name, _ in columns]
        blocks.append([values for _, values in columns])
    return {"head": head, "columns": [np.concatenate(each) for each in zip(*blocks, strict=True)]}


def _shown(table: Table, name: str) -> Any:
    if name not in table.dates:
        return table[name]
    dates = (table[name] * 86_400).round().astype("datetime64[s]").astype(str).tolist()
    return np.array([None if d == "NaT" else d.removesuffix("T00:00:00") for d in dates], object)
