"""Pictures of single rounds. They are sent ahead, so that scrubbing asks nothing of Python."""

from copy import copy
from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit.pictures import shades, tree_picture
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.protocol import Picture
from treelab.labs.kit.stages import Follower
from treelab.models.boosting import GradientBoosting

MAX_POINTS = 1000
CELLS_ALONG_A_LINE = 400
CELLS_ALONG_A_SIDE = 40


class Film:
    """The frames of one model on one plane. With a tree for each class, it follows one class."""

    def __init__(self, model: GradientBoosting, plane: Plane, class_number: int) -> None:
        self._model, self._plane, self._class = model, plane, class_number
        training = plane.study.training
        self._is_flat = plane.y.column == RESPONSE
        self._grid = plane.grid(CELLS_ALONG_A_LINE if self._is_flat else CELLS_ALONG_A_SIDE)
        self._rows = np.arange(0, len(training.y), -(-len(training.y) // MAX_POINTS))
        self._y, self._X = training.y[self._rows], np.vstack((training.X[self._rows], self._grid))
        self._follower = Follower(model.staged_scores, self._X)
        self._latest: Floats | None = None

    def picture(self) -> Picture:
        """Return what all frames share: the rows whose residuals they hold, and any true curve."""
        study = self._plane.study
        has_curve = self._is_flat and study.simulation and not study.is_classes
        truth = study.truth(self._grid)[:, 0] if has_curve else None
        return {"rows": self._rows, "truth": truth}

    def frames(self, rounds: set[int], up_to: int) -> Job[Picture]:
        """Return the frames of those rounds that have not been passed yet, keyed "round 12"."""
        frames = {}
        for numbers, scores in self._follower.up_to(up_to):
            before = self._start() if self._latest is None else self._latest
            for number, after in zip(numbers.tolist(), scores, strict=True):
                if number in rounds:
                    frames[f"round {number}"] = self._frame(number, before, after)
                    yield number / self._model.n_estimators
                before = after
            self._latest = before
            yield numbers[-1] / self._model.n_estimators
        return frames

    def _start(self) -> Floats:
        return self._model.init_score_[:, None].repeat(len(self._X), axis=1)

    def _residuals(self, scores: Floats) -> Floats:
        residuals, _ = self._model.plan_.loss.gradients(self._y, scores[:, : len(self._y)])
        return residuals[self._class]

    def _fit(self, scores: Floats) -> Picture:
        return shades(self._model.plan_.loss.outputs(scores[:, len(self._y) :]).copy())

    def _frame(self, number: int, before: Floats, after: Floats) -> Picture:
        tree, residuals = (
            self._model.estimator(number - 1, self._class).tree_,
            self._residuals(before),
        )
        # The scale never falls below the first round's, so that residuals are seen to shrink.
        sizes = (residuals, self._residuals(self._start()), tree.value)
        reach = 1.05 * max(float(np.abs(values).max()) for values in sizes) or 1.0
        plane = copy(self._plane)
        if self._is_flat:
            plane.y = replace(plane.y, domain=(-reach, reach))
        return {
            "fit": self._fit(after),
            "before": self._fit(before) if self._is_flat else None,
            "residuals": residuals,
            "reach": reach,
            "tree": tree_picture(tree, plane),
        }
