"""Pictures of single rounds. They are sent ahead, so that scrubbing asks nothing of Python."""

from copy import copy
from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.boost.spec import Frame
from treelab.labs.kit.pictures import Shades, shades, tree_picture
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.stages import Follower
from treelab.models.boosting import GradientBoosting

MAX_POINTS = 1000
CELLS_ALONG_A_LINE = 400
CELLS_ALONG_A_SIDE = 40


class Frames:
    """The frames of one model on one plane. With a tree for each class, it follows one class."""

    def __init__(self, model: GradientBoosting, plane: Plane, class_number: int) -> None:
        self._model, self.plane, self._class = model, plane, class_number
        study, training = plane.study, plane.study.training
        self._is_flat = plane.y.column == RESPONSE
        grid = plane.grid(CELLS_ALONG_A_LINE if self._is_flat else CELLS_ALONG_A_SIDE)
        has_curve = self._is_flat and study.simulation and not study.is_classes
        self.scene, self.truth = plane.scene(), study.truth(grid)[:, 0] if has_curve else None
        self.rows = np.arange(0, len(training.y), -(-len(training.y) // MAX_POINTS))
        self._y, self._X = training.y[self.rows], np.vstack((training.X[self.rows], grid))
        self._drawn: dict[int, Frame] = {}
        self._rewind()

    def _rewind(self) -> None:
        self._follower = Follower(self._model.staged_scores, self._X)
        self._latest: Floats | None = None

    def of(self, rounds: list[int]) -> Job[list[Frame]]:
        """Return the frames of some rounds, drawing only those that are new."""
        lacking = set(rounds) - self._drawn.keys()
        if lacking and min(lacking) <= self._follower.n_read:
            self._rewind()
        for numbers, scores in self._follower.up_to(max(lacking, default=0)):
            before = self._start() if self._latest is None else self._latest
            for number, after in zip(numbers.tolist(), scores, strict=True):
                if number in lacking:
                    self._drawn[number] = self._frame(number, before, after)
                    yield number / rounds[-1]
                before = after
            self._latest = before
            yield numbers[-1] / rounds[-1]
        return [self._drawn[number] for number in rounds]

    def _start(self) -> Floats:
        return self._model.init_score_[:, None].repeat(len(self._X), axis=1)

    def _residuals(self, scores: Floats) -> Floats:
        residuals, _ = self._model.plan_.loss.gradients(self._y, scores[:, : len(self._y)])
        return residuals[self._class]

    def _fit(self, scores: Floats) -> Shades:
        return shades(self._model.plan_.loss.outputs(scores[:, len(self._y) :]).copy())

    def _frame(self, number: int, before: Floats, after: Floats) -> Frame:
        tree = self._model.estimator(number - 1, self._class).nodes_
        residuals = self._residuals(before)
        # The scale never falls below the first round's, so that residuals are seen to shrink.
        sizes = (residuals, self._residuals(self._start()), tree.value)
        reach = 1.05 * max(float(np.abs(values).max()) for values in sizes) or 1.0
        plane = copy(self.plane)
        if self._is_flat:
            plane.y = replace(plane.y, domain=(-reach, reach))
        earlier = self._fit(before) if self._is_flat else None
        return Frame(self._fit(after), earlier, residuals, reach, tree_picture(tree, plane))
