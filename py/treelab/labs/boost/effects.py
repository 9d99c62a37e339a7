"""Boosted stumps, regrouped: those that split one predictor add up to a curve for it."""

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.leaf_values import leaf_values
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.labs.boost.spec import Effect, Effects
from treelab.labs.kit.plane import Plane, axis_over
from treelab.models.boosting import GradientBoosting

MAX_CURVES = 6
CELLS = 120


def effects_of(
    model: GradientBoosting, plane: Plane, class_number: int, rounds: Indices
) -> Job[Effects]:
    """Return, after each of some rounds, the curves of the predictors whose stumps gain most."""
    batches, per_round = list(model.batches_), len(model.init_score_)
    followed = slice(class_number, rounds[-1] * per_round, per_round)
    columns = np.concatenate([trees.column[trees.roots] for trees in batches])[followed]
    gains = np.concatenate([trees.gains()[trees.roots] for trees in batches])[followed]
    means = np.concatenate([_mean_steps(model, trees) for trees in batches])[followed]

    used, first_rounds = np.unique(columns, return_index=True)
    used, first_rounds = used[used >= 0], first_rounds[used >= 0] + 1  # a lone leaf has no column
    totals = np.bincount(columns + 1, gains)[used + 1]
    strongest, training = used[np.argsort(-totals, kind="stable")], plane.study.training
    axes = [
        axis_over(plane.study, training.schema, column, training.X[:, column])
        for column in strongest[:MAX_CURVES].tolist()
    ]

    # A stump reads only its own column, so one table can run along every predictor at once.
    grid = np.tile(plane.held, (CELLS, 1))
    for axis in axes:
        grid[:, axis.column] = axis.grid(CELLS)
    blocks = []
    for block in leaf_values(grid, batches, model.steps, per_round):
        blocks.append(block[..., 0])
        yield 1.0
    steps = np.concatenate(blocks)[followed] - means[:, None]  # (rounds, cells)

    curves = []
    for axis in axes:
        is_its = columns == axis.column
        n_stumps = is_its.cumsum()[rounds - 1]
        sums = np.vstack((np.zeros(CELLS), steps[is_its].cumsum(axis=0)))  # of 0 stumps, 1, …
        curves.append(Effect(axis, list(sums[n_stumps]), n_stumps))
    return Effects(curves, n_used=np.sort(first_rounds).searchsorted(rounds, "right"))


def _mean_steps(model: GradientBoosting, stumps: Trees) -> Floats:
    """Return what each stump adds to its average row. Leaving that out centres the curves on 0."""
    totals, roots = model.steps(stumps)[:, 0] * stumps.size, stumps.roots
    return (totals[stumps.left[roots]] + totals[stumps.right[roots]]) / stumps.size[roots]
