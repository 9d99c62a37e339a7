"""The truth and three fits to one training set, on a plane with room beyond the data."""

from dataclasses import replace

import numpy as np

from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.pictures import partition_of
from treelab.labs.kit.plane import Plane, domain_of
from treelab.labs.kit.scene import Points
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.shapes.fitting import RotatedStudy
from treelab.labs.shapes.spec import CELL, Predictor, Result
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
    low, high = unturned.X.min().round(1), unturned.X.max().round(1)
    middle = round(REACH * (high - low) / CELL)
    stops = ((low + high) / 2 + CELL * np.arange(-middle, middle + 1)).round(6)
    predictors = []
    for axis, name, x in zip("xy", training.schema.names, training.X.T, strict=False):
        wide = replace(getattr(plane, axis), domain=(stops[0] - CELL / 2, stops[-1] + CELL / 2))
        setattr(plane, axis, replace(wide, name=name, title=name) if data.is_turned else wide)
        query = ByNumber(f"query_{axis}", stops - CELL / 2, np.arange(len(stops)), blank=middle)
        is_outside = (stops < x.min()) | (stops > x.max())
        predictors.append(Predictor(name, query, (x.min(), x.max()), is_outside))

    grid = plane.grid(len(stops)).round(6)
    surfaces, errors = [data.truth(grid)], [data.test_errors(data.study.truth(unturned.X)[:, 0])]
    for number, model in enumerate(fits):
        yield number / len(fits)
        surfaces.append(model.outputs(grid)[:, 0])
        errors.append(data.test_errors(model.outputs(data.test.X)[:, 0]))

    scene, heights = plane.scene(), domain_of(np.hstack((training.y, *surfaces)))
    up, leaves = training.X[:, -1], fits[0].get_n_leaves()
    if len(predictors) == 1:
        scene, up = replace(scene, y=replace(scene.y, domain=heights)), training.y
    response = replace(scene.response, domain=(unturned.y.min(), unturned.y.max()))
    result = Result(
        scene=replace(scene, points=Points(training.X[:, 0], up, training.y), response=response),
        stops=stops,
        predictors=predictors,
        surfaces=surfaces,
        heights=heights,
        cuts=partition_of(fits[0].tree_, plane)[1],
        leaves=leaves,
        shown=shown,
        shown_errors=np.array(errors),
        sets=np.array([shown]),
        errors=[np.array([error]) for error in errors[1:]],
        means=np.array(errors[1:]),
        notes=[ONE_ROW] if len(up) == 1 else [ONE_LEAF] if leaves == 1 else [],
    )
    return result, fits[2]
