"""One cut at any angle: an ordinary stump, grown on a weighted sum of the two predictors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.stack import Stack
from treelab.labs.shapes.fitting import RotatedStudy, mean_squared_error
from treelab.labs.shapes.spec import TILT_STEP, SlantedCut, SlantedCuts
from treelab.models.training import Training


@cached(keep=3)
def slanted_cuts(data: RotatedStudy, shown: int) -> Job[SlantedCuts]:
    """Return the best cut of a numbered training set at each tilt."""
    training, tilts = data.training_set(shown), np.arange(0, 180, TILT_STEP)
    normals = np.round([np.cos(np.radians(tilts)), np.sin(np.radians(tilts))], 6).T.tolist()
    first = data.study.tree().prepare(_along(training, normals[0]), training.y)
    sets = [replace(first, X=_along(training, normal)) for normal in normals]
    stumps = yield from Stack(sets).grow_one_each(depth=1)
    cuts = []
    for tilt, (across, up), root in zip(tilts.tolist(), normals, stumps.roots, strict=True):
        below, above = stumps.value[[stumps.left[root], stumps.right[root]], 0]
        threshold, errors = float(stumps.threshold[root]) if stumps.is_split[root] else 0.0, []
        for rows in (training, data.test):
            is_below = _along(rows, (across, up))[:, 0] < threshold
            errors.append(float(mean_squared_error(np.where(is_below, below, above), rows)))
        cuts.append(SlantedCut(tilt, (across, up), threshold, below, above, *errors))
    best = int(np.argmin([cut.training_error for cut in cuts]))
    return SlantedCuts(cuts, ByNumber("tilt", tilts.astype(float), np.arange(len(tilts)), best))


def _along(rows: Training, normal: Sequence[float]) -> Floats:
    """Return (rows, 1): the weighted sum of the two predictors."""
    return normal[0] * rows.X[:, :1] + normal[1] * rows.X[:, 1:]
