"""Pictures of single rounds. They are sent ahead, so that scrubbing asks nothing of Python."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.boost.params import Boosted
from treelab.labs.boost.spec import AdaBoostFrame, Frame
from treelab.labs.kit.pictures import Shades, shades, tree_picture
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.boosting import GradientBoosting
from treelab.models.tree import DecisionTree

MAX_POINTS = 1000
CELLS_ALONG_A_LINE = 400
CELLS_ALONG_A_SIDE = 40

Drawing = Callable[[], Frame | AdaBoostFrame]
"""Draws a round's frame. Most rounds are only passed through, and never drawn."""


class Frames:
    """The frames of one model on one plane. With a tree for each class, it follows one class."""

    def __init__(self, model: Boosted, plane: Plane, class_number: int) -> None:
        self.model, self.plane, self.class_number = model, plane, class_number
        study, n_rows = plane.study, len(plane.study.training.y)
        self._is_flat = plane.y.column == RESPONSE
        self.rows = np.arange(0, n_rows, -(-n_rows // MAX_POINTS))
        size = CELLS_ALONG_A_LINE if self._is_flat else CELLS_ALONG_A_SIDE
        # With a thousand predictors the grid is 13 MB, so it is made once, below the rows.
        self._X = plane.grid(size, below=study.training.X[self.rows])
        self._grid = self._X[len(self.rows) :]
        has_curve = self._is_flat and study.simulation and not study.is_classes
        self.scene, self.truth = plane.scene(), study.truth(self._grid)[:, 0] if has_curve else None
        self._drawn: dict[int, Frame | AdaBoostFrame] = {}
        self._rewind()

    def _rewind(self) -> None:
        self._n_passed = 0
        if isinstance(self.model, AdaBoostClassifier):
            self._rounds = self._weighted_rounds(self.model)
        else:
            self._rounds = self._residual_rounds(self.model)

    def of(self, rounds: list[int]) -> Job[list[Frame | AdaBoostFrame]]:
        """Return the frames of some rounds, drawing only those that are new."""
        lacking = set(rounds) - self._drawn.keys()
        if lacking and min(lacking) <= self._n_passed:
            self._rewind()
        while self._n_passed < max(lacking, default=0):
            draw, self._n_passed = next(self._rounds), self._n_passed + 1
            if self._n_passed in lacking:
                self._drawn[self._n_passed] = draw()
            yield self._n_passed / rounds[-1]
        return [self._drawn[number] for number in rounds]

    def _residual_rounds(self, model: GradientBoosting) -> Iterator[Drawing]:
        training, loss = self.plane.study.training, model.plan_.loss
        y, X = training.y[self.rows], self._X

        def residuals_of(scores: Floats) -> Floats:
            return loss.gradients(y, scores[:, : len(y)])[0][self.class_number]

        def fit_of(scores: Floats) -> Shades:
            return shades(loss.outputs(scores[:, len(y) :]).copy())

        def draw(number: int, before: Floats, after: Floats) -> Frame:
            tree = model.estimator(number, self.class_number).nodes_
            residuals = residuals_of(before)
            sizes = (residuals, first_residuals, tree.value)
            # The scale never falls below the first round's, so that residuals are seen to shrink.
            reach = 1.05 * max(float(np.abs(values).max()) for values in sizes) or 1.0
            plane = copy(self.plane)
            if self._is_flat:
                plane.y = replace(plane.y, domain=(-reach, reach))
            earlier = fit_of(before) if self._is_flat else None
            return Frame(fit_of(after), earlier, residuals, reach, tree_picture(tree, plane))

        before = model.init_score_[:, None].repeat(len(X), axis=1)
        first_residuals = residuals_of(before)
        for number, after in enumerate(each for block in model.staged_scores(X) for each in block):
            yield partial(draw, number, before, after)
            before = after

    def _weighted_rounds(self, model: AdaBoostClassifier) -> Iterator[Drawing]:
        def draw(number: int, weights: Floats, outputs: Floats) -> AdaBoostFrame:
            member = model.estimators_[number]
            assert isinstance(member, DecisionTree)
            return AdaBoostFrame(
                fit=shades(outputs),
                weights=len(weights) * weights[self.rows],
                heaviest_tenth=_heaviest_tenth(weights),
                tree=tree_picture(member.nodes_, self.plane),
                error=model.estimator_errors_[number],
                say=model.estimator_weights_[number],
            )

        all_weights = model.row_weights(self.plane.study.training)
        rounds = zip(all_weights, model.stages(self._grid), strict=True)
        for number, (weights, (outputs,)) in enumerate(rounds):
            yield partial(draw, number, weights, outputs)


def _heaviest_tenth(weights: Floats) -> float:
    """Return the share of the weight on the heaviest tenth of the rows, counting part of a row."""
    shares = np.append(0, np.sort(weights)[::-1].cumsum())
    return float(np.interp(len(weights) / 10, np.arange(len(shares)), shares))
