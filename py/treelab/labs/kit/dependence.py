"""What labs share of dependence curves: their grids, the truth behind them, and interactions."""

import numpy as np

from treelab.arrays import Array, Floats
from treelab.jobs import Job
from treelab.labs.kit.study import Study

NOTICEABLE_INTERACTION = 0.1
"""Trees make less than this `interaction_share` by chance."""


def places_of(grid: Array) -> Floats:
    """Return a predictor's grid as coded values: levels count from 0."""
    return np.arange(float(len(grid))) if grid.dtype == object else grid


def true_curves(study: Study, X: Floats, column: int, grid: Floats) -> Job[Floats]:
    """Return (rows, grid, outputs): a simulation's truth as one column of some rows is moved."""
    moved, truths = X.copy(), []
    for value in grid:
        moved[:, column] = value
        truths.append(study.truth(moved[:, : study.training.X.shape[1]]))
        yield len(truths) / len(grid)
    return np.stack(truths, axis=1)


def interaction_share(surface: Floats) -> float:
    """Return the share of a surface's variance that is no sum of one curve for each axis."""
    centred = surface - surface.mean()
    left_over = centred - centred.mean(axis=0) - centred.mean(axis=1, keepdims=True)
    is_flat = np.ptp(surface) <= 1e-12 * np.abs(surface).max()
    return 0.0 if is_flat else float(np.square(left_over).sum() / np.square(centred).sum())
