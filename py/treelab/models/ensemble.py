"""What forests and boosting share: many trees, stored in batches and added up in order."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, widened
from treelab.data.schema import Schema
from treelab.engine.predict import find_leaves
from treelab.engine.trees import Trees
from treelab.models.estimator import Classifier
from treelab.models.growing import TreeModel


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(TreeModel):
    """Between the slices of `fit_slices`, it is a whole model of the trees grown so far."""

    n_estimators: int = field(default=100, kw_only=False)

    @abstractmethod
    def stages(self, X: Floats) -> Iterator[Floats]:
        """Yield (stages, rows, outputs) for coded rows, a block of consecutive stages at a time."""

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """Yield the predictions after the first tree or round, the second, and so on."""
        blocks = map(self.decide, self.stages(self.encode(X)))
        return (stage for block in blocks for stage in self.schema_.response.restore(block))

    def apply(self, X: Any) -> Array:
        """Return (rows, trees): the node number of each row's leaf in each tree."""
        coded = self.encode(X)
        leaves = [find_leaves(tree, coded)[0] for tree in single_trees(self.batches_)]
        return widened(np.column_stack(leaves))

    def _tree(self, number: int) -> Trees:
        """Return one stored tree by its place in the whole ensemble."""
        for trees in self.batches_:
            if 0 <= number < len(trees):
                return trees.take(number)
            number -= len(trees)
        raise IndexError("The ensemble has no such tree.")

    def _tree_settings(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(TreeModel)}

    def _adopt(self, schema: Schema, classes: Array | None) -> None:
        super()._adopt(schema, classes)
        self.batches_: list[Trees] = []


class EnsembleClassifier(Ensemble, Classifier):
    """An ensemble for classes."""

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        """Yield the probabilities after the first tree or round, the second, and so on."""
        return (stage for block in self.stages(self.encode(X)) for stage in block)


def single_trees(batches: Iterable[Trees]) -> list[Trees]:
    """Return each tree by itself. Halving a batch reads it log(trees) times, not once a tree."""
    singles, waiting = [], list(batches)[::-1]
    while waiting:
        trees = waiting.pop()
        if half := len(trees) // 2:
            waiting += [trees.take(slice(half, None)), trees.take(slice(half))]
        else:
            singles.append(trees)
    return singles


def add_up(steps: Floats, total: Floats | float) -> Floats:
    """Turn steps into running totals, in place. Strictly in order, so blocks change no bit."""
    if steps[0].size < 500:
        steps[0] += total
        return np.add.accumulate(steps, axis=0, out=steps)
    for step in steps:
        total = np.add(step, total, out=step)
    return steps
