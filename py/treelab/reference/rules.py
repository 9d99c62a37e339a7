"""The settings of a tree."""

from dataclasses import dataclass

from treelab.reference.impurity import CRITERIA, Criterion


@dataclass(frozen=True)
class Rules:
    """How to grow a tree, and when to stop."""

    criterion: Criterion = CRITERIA["squared_error"]
    categorical: frozenset[int] = frozenset()  # the numbers of the categorical columns
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_gain: float = 0.0
