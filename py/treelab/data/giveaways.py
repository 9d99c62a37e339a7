"""Finding predictors that give the response away, as one made from it would."""

from collections.abc import Iterable

import numpy as np

from treelab import chance
from treelab.data.columns import is_text
from treelab.data.copies import ranks_of
from treelab.data.table import Table

MIN_ROWS, MAX_CELLS = 20, 200_000

SUSPICIOUS = 0.9
"""The share of the response's variation that one predictor must account for alone."""


def giveaways(table: Table, predictors: Iterable[str]) -> list[str]:
    """Return the predictors in whose order neighbouring rows nearly always share the response.

    This needs no model, and sees any shape of relation. Rows are shuffled, so that the order of the
    file counts for nothing among ties, and a row's copies count once.
    """
    assert table.response
    order = chance.shuffled(chance.key(0, "giveaways"), len(table))[0]
    sample = table[order[: max(MAX_CELLS // table.shape[1], 200)]]
    sample = sample[np.sort(np.unique(sample.repeats().groups, return_index=True)[1])]
    is_classes = is_text(y := sample[table.response])
    y = ranks_of(y) if is_classes else y
    # How far two rows taken at random differ.
    by_chance = 1 - np.square(np.bincount(y) / len(y)).sum() if is_classes else 2 * y.var()
    if len(y) < MIN_ROWS or by_chance == 0:
        return []

    def is_giveaway(name: str) -> bool:
        steps = np.diff(y[ranks_of(sample[name]).argsort(kind="stable")])
        between_neighbours = (steps != 0).mean() if is_classes else np.square(steps).mean()
        return bool(between_neighbours < (1 - SUSPICIOUS) * by_chance)

    return [name for name in predictors if is_giveaway(name)]
