"""The truth and three fits to one training set, on a plane with room beyond the data."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.pictures import partition_of
from treelab.labs.kit.plane import Plane, domain_of
from treelab.labs.kit.scene import Points
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.shapes.fitting import RotatedStudy, mean_squared_error
from treelab.labs.shapes.spec import CELL, IN_OWN_UNITS, Predictor, Result
from treelab.models.forest import RandomForest

REACH = 0.8  # of the data's width, each way from their middle: enough at any angle
ONE_ROW = "With only one row, every method predicts that row’s response everywhere."
ONE_LEAF = "No split lowers the CV error on this training set, so the tree is a single leaf."


@cached(keep=3)
def examine(data: RotatedStudy, shown: int, n_trees: int) -> Job[tuple[Result, RandomForest]]:
    """Return the result as far as one numbered training set takes it, and that set's bagging."""
    fits = yield from data.fit(shown, n_trees)
    training, plane, unturned = data.training_set(shown), Plane(data.study), data.study.test
    assert unturned
    stops, cell = _stops(data.study.name, unturned.X)
    middle, has_units = len(stops) // 2, data.study.name in IN_OWN_UNITS
    predictors = []
    for axis, name, x in zip("xy", training.schema.names, training.X.T, strict=False):
        wide = replace(getattr(plane, axis), domain=(stops[0] - cell / 2, stops[-1] + cell / 2))
        setattr(plane, axis, replace(wide, name=name, title=name) if data.is_turned else wide)
        query = ByNumber(f"query_{axis}", stops - cell / 2, np.arange(len(stops)), blank=middle)
        is_outside = (stops < x.min()) | (stops > x.max())
        predictors.append(Predictor(name, query, (x.min(), x.max()), is_outside))

    grid = plane.grid(len(stops)).round(6)
    surfaces, errors = [data.truth(grid)], [data.test_errors(data.study.truth(unturned.X)[:, 0])]
    fitted, parts = [], (grid, training.X, data.test.X)
    X, ends = np.vstack(parts), np.cumsum([len(part) for part in parts])
    for model in fits:
        outputs = yield from model.output_slices(X)
        on_grid, on_training, on_test = np.split(outputs[:, 0], ends[:-1])
        surfaces.append(on_grid)
        fitted.append(on_training)
        errors.append(data.test_errors(on_test))

    scene, heights = plane.scene(), domain_of(np.hstack((training.y, *surfaces)))
    up, leaves = training.X[:, -1], fits[0].get_n_leaves()
    if len(predictors) == 1:
        scene, up = replace(scene, y=replace(scene.y, domain=heights)), training.y
    response = replace(scene.response, domain=(unturned.y.min(), unturned.y.max()))
    result = Result(
        scene=replace(scene, points=Points(training.X[:, 0], up, training.y), response=response),
        stops=stops,
        decimals=1 if has_units else 2,
        has_units=has_units,
        can_turn=data.can_turn,
        predictors=predictors,
        surfaces=surfaces,
        heights=heights,
        cuts=partition_of(fits[0].nodes_, plane)[1],
        leaves=leaves,
        shown=shown,
        shown_errors=np.array(errors),
        training_errors=mean_squared_error(np.array(fitted), training),
        sets=np.array([shown]),
        errors=[np.array([error]) for error in errors[1:]],
        means=np.array(errors[1:]),
        notes=[ONE_ROW] if len(up) == 1 else [ONE_LEAF] if leaves == 1 else [],
    )
    return result, fits[2]


def _stops(name: str, X: Floats) -> tuple[Floats, float]:
    """Return the places that the query can take along either axis, and the gap between them."""
    if name in IN_OWN_UNITS:
        first, last, cell = IN_OWN_UNITS[name]
        return np.arange(first, last + cell, cell), cell
    low, high = X.min().round(1), X.max().round(1)
    each_way = round(REACH * (high - low) / CELL)
    return ((low + high) / 2 + CELL * np.arange(-each_way, each_way + 1)).round(6), CELL
