"""Two ways to keep a tree small at the same price of a split: stop early, or grow and prune."""

import numpy as np

from treelab.labs.kit.study import Study
from treelab.labs.tune.search import Candidates
from treelab.labs.tune.spec import Varied

PERCENTAGES = (0.1, 0.2, 0.5, 1, 2, 3, 5, 8, 12, 20)
RULES = {"Stopped early": "min_impurity_decrease", "Grown, then pruned": "ccp_alpha"}


def prices_with(price: float) -> Varied:
    """Return the prices to try, with the chosen one among them."""
    values = sorted({*PERCENTAGES, price})
    return Varied("price", "Price of a split", [*values], [f"{each:g}%" for each in values])


def trees_by_rule(study: Study, prices: Varied) -> dict[str, Candidates]:
    """Return each rule's tree at every price."""
    y = study.training.y
    root_impurity = 1 - np.square(np.bincount(y) / len(y)).sum() if study.is_classes else y.var()
    gains = [float(f"{(each or 0) / 100 * root_impurity:.6g}") for each in prices.values]
    return {
        name: Candidates.of([study.tree(**{parameter: gain}) for gain in gains])
        for name, parameter in RULES.items()
    }
