"""Reading an ensemble's predictions, stage by stage, while it is still growing."""

from collections.abc import Callable, Iterator

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.models.boosting import GradientBoosting
from treelab.models.ensemble import Ensemble

_STRIDES = ((1, 30, 1), (35, 100, 5), (110, 200, 10), (225, 500, 25), (550, 1000, 50))
_STOPS = [n for low, high, stride in _STRIDES for n in range(low, high + 1, stride)]


def stops(n_stages: int) -> Indices:
    """Return the stages worth drawing on a log axis: each at first, then fewer, and the last."""
    return np.array(
        [n for n in (*_STOPS, *range(1100, n_stages, 100)) if n < n_stages] + [n_stages]
    )


def n_grown(model: Ensemble) -> int:
    """Return how many stages are ready: the trees of a forest, or the rounds of boosting."""
    n_trees = sum(map(len, vars(model).get("batches_", ())))
    is_in_rounds = n_trees and isinstance(model, GradientBoosting)
    return n_trees // len(vars(model)["init_score_"]) if is_in_rounds else n_trees


class Follower:
    """Takes blocks of stages from a model's lazy `stages` or `staged_scores`, never too soon."""

    def __init__(self, stages: Callable[[Floats], Iterator[Floats]], X: Floats) -> None:
        self._blocks = (block for rows in [X] for block in stages(rows))
        self.n_read = 0

    def up_to(self, n_stages: int) -> Iterator[tuple[Indices, Floats]]:
        """Yield the blocks not yet read, each with the numbers of its stages, counted from 1."""
        while self.n_read < n_stages:
            block = next(self._blocks)
            self.n_read += len(block)
            yield np.arange(self.n_read - len(block), self.n_read) + 1, block
