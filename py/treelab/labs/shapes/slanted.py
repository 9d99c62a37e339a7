"""One cut at any angle: an ordinary stump, grown on a weighted sum of the two predictors."""

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.shapes.fitting import RotatedStudy, mean_squared_error
from treelab.labs.shapes.spec import TILT_STEP, SlantedCut, SlantedCuts
from treelab.models.estimator import Training
from treelab.models.tree import DecisionTreeRegressor


@cached(keep=3)
def slanted_cuts(data: RotatedStudy, shown: int) -> Job[SlantedCuts]:
    """Return the best cut of a numbered training set at each tilt."""
    training, tilts, cuts = data.training_set(shown), np.arange(0, 180, TILT_STEP), []
    for tilt in tilts.tolist():
        cuts.append(_best_cut(training, data.test, tilt))
        yield len(cuts) / len(tilts)
    best = int(np.argmin([cut.training_error for cut in cuts]))
    return SlantedCuts(cuts, ByNumber("tilt", tilts.astype(float), np.arange(len(tilts)), best))


def _best_cut(training: Training, test: Training, tilt: int) -> SlantedCut:
    across, up = np.round([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))], 6)

    def along(rows: Training) -> Floats:
        return across * rows.X[:, :1] + up * rows.X[:, 1:]

    stump = DecisionTreeRegressor(max_depth=1).fit(along(training), training.y)
    tree = stump.nodes_
    is_split = tree.is_split[0]
    below, above = tree.value[[tree.left[0], tree.right[0]] if is_split else [0, 0], 0]
    training_error, test_error = (
        float(mean_squared_error(stump.outputs(along(rows))[:, 0], rows))
        for rows in (training, test)
    )
    threshold = float(tree.threshold[0]) if is_split else 0.0
    return SlantedCut(tilt, (across, up), threshold, below, above, training_error, test_error)
