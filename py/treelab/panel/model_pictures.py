"""A fitted model as the Python panel draws it: its partition of the data, and a tree's nodes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal
from weakref import finalize

import numpy as np

from treelab.arrays import Array, Floats
from treelab.data.datasets import Dataset
from treelab.data.schema import Schema
from treelab.data.table import Table, suggest
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.holdout import Holdout
from treelab.labs.kit.pictures import Shades, TreePicture, shades, tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.scene import Response, Scene
from treelab.labs.kit.study import Study
from treelab.models.estimator import Classifier, Estimator
from treelab.models.responses import flat_response
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

GRID_SIZE = 64

_fitted_on: dict[int, tuple[Floats, Array]] = {}
"""Coded X and y, by the identity of the schema that was learned from them."""


@frozen
class ModelPicture:
    """Only a tree has nodes. Without data, there is no scene and no surface."""

    title: str
    response: Response
    scene: Scene | None
    tree: TreePicture | None
    surface: Shades | None
    kind: Literal["model"] = "model"


def is_fitted(model: Estimator) -> bool:
    """Return whether a model has been fitted."""
    return "schema_" in vars(model)


@contextmanager
def remembering_data(is_wanted: bool) -> Iterator[None]:
    """Keep the rows that each model is fitted on meanwhile, for as long as the model lasts."""
    initialise = Training.__init__

    def initialise_and_keep(training: Training, *arguments: Any, **options: Any) -> None:
        initialise(training, *arguments, **options)
        if (key := id(training.schema)) not in _fitted_on:  # any later ones are folds or resamples
            _fitted_on[key] = (training.X, training.y)
            finalize(training.schema, _fitted_on.pop, key)

    setattr(Training, "__init__", initialise_and_keep if is_wanted else initialise)  # noqa: B010
    try:
        yield
    finally:
        setattr(Training, "__init__", initialise)  # noqa: B010


def model_picture(
    model: Estimator, X: Any = None, y: Any = None, axes: Sequence[str] = ()
) -> ModelPicture | None:
    """Return a model over some rows, by default its own; None if there is nothing to draw."""
    if not is_fitted(model):
        return None
    title, schema, classes = type(model).__name__, model.schema_, vars(model).get("classes_")
    rows = _fitted_on.get(id(schema)) if X is None else _coded(model, X, y)
    tree = model.nodes_ if isinstance(model, DecisionTree) else None
    if rows is None:
        if tree is None:
            return None
        names = None if classes is None else [str(label) for label in classes]
        response = Response("", names, (tree.value.min(), tree.value.max()))
        return ModelPicture(title, response, None, tree_picture(tree, schema), None)
    classes = None if classes is None else classes.astype(str)
    plane = _plane(Training(schema, *rows, classes), axes or _main_predictors(model))
    scene = plane.scene()
    nodes = None if tree is None else tree_picture(tree, plane)
    surface = shades(model.outputs(plane.grid(GRID_SIZE)))
    return ModelPicture(title, scene.response, scene, nodes, surface)


def _coded(model: Estimator, X: Any, y: Any) -> tuple[Floats, Array]:
    matrix = model.encode(X)
    if y is None:
        raise InputError("plot(model, X, y) needs y, to colour the points.")
    coded = model.encode_response(y, len(matrix))
    if isinstance(model, Classifier) and (is_unknown := coded < 0).any():
        label = flat_response(y, len(matrix)).item(is_unknown.argmax())
        raise InputError(f"y holds {label!r}, which is not one of the model's classes.")
    return matrix, coded


def _main_predictors(model: Estimator) -> list[str]:
    """Return the two most important predictors, in the order of their columns."""
    names = model.schema_.names
    importances = getattr(model, "feature_importances_", np.zeros(len(names)))
    return [names[column] for column in sorted(np.argsort(-importances, kind="stable")[:2])]


@dataclass(frozen=True, eq=False)
class _CodedStudy(Study):
    """A study whose rows a model has coded already."""

    rows: Training = field(kw_only=True)

    @property
    def training(self) -> Training:
        return self.rows


def _plane(training: Training, axes: Sequence[str]) -> Plane:
    _check_axes(axes, training.schema)
    dataset, nothing = Dataset("", "", unit="row", axes=tuple(axes)), Table({})
    study = _CodedStudy("", dataset, nothing, None, nothing, 1, 1, Holdout(), rows=training)
    return Plane(study)


def _check_axes(axes: Sequence[str], schema: Schema) -> None:
    if isinstance(axes, str) or len(axes) > 2:
        raise InputError(f"axes takes the names of two predictors, such as {schema.names[:2]}.")
    for name in axes:
        if name not in schema.names:
            raise InputError(f"There is no predictor {name!r}. {suggest(name, schema.names)}")
