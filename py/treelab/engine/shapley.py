"""Path-dependent TreeSHAP: Shapley values of stored trees, without subsets or recursion.

On the path to a leaf of value v, let z be the share of the training weight that follows the splits
on one predictor, and o be 1 if the row follows them. Call z + (o − z) t that predictor's factor.
The leaf gives the predictor the integral, for t from 0 to 1, of

    v × (the product of all the factors) × (o − z) / (its own factor).

That is a polynomial, so a few Gauss–Legendre points integrate it exactly. As in Yu and others'
Linear TreeSHAP, leaves share the work: products are passed down the tree, and their sums passed up.
Each branch replaces the factor of the last branch above it on the same predictor.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.engine.layers import LeafOrder, descend
from treelab.engine.predict import Walker
from treelab.engine.trees import Trees
from treelab.jobs import Job

LEAVES_PER_BLOCK = 2048
CELLS_PER_BLOCK = 2**18
"""How many (node, row, point) cells are worked on together."""


def add_shapley_values(
    trees: Trees, roots: Indices, values: Floats, X: Floats, totals: Floats
) -> Job[Floats]:
    """Add the Shapley values of some trees' sum to (rows, predictors, outputs) totals.

    `values` is (nodes, outputs). Return (outputs,): the sum's mean over the training rows.
    """
    walker, leaves, mean = Walker(trees, X), LeafOrder(trees, roots), np.zeros(values.shape[1])
    most_factors = max(1, min(leaves.depth, X.shape[1]))
    n_together = max(1, min(LEAVES_PER_BLOCK, CELLS_PER_BLOCK // (4 * most_factors)))
    for first in range(0, leaves.count, n_together):
        end = min(first + n_together, leaves.count)
        block = Block(trees, roots, partial(leaves.overlaps, first, end), values)
        mean += block.mean
        step = max(1, CELLS_PER_BLOCK // block.cells_per_row)
        for start in range(0, len(X) if len(block.columns) else 0, step):
            rows = np.arange(start, min(start + step, len(X)))
            totals[start : start + step, block.columns] += block.shapley_values(walker, rows)
            yield (first + (end - first) * (start + len(rows)) / len(X)) / leaves.count
    return mean


class Block:
    """Some leaves and their ancestors. Whatever else hangs from those counts as a leaf of value 0.

    A node also stands for the branch that leads to it.
    """

    def __init__(
        self, trees: Trees, roots: Indices, is_within: Callable[[Indices], Flags], values: Floats
    ) -> None:
        nodes, self._levels = descend(
            trees, roots[is_within(roots)], lambda at: is_within(at) & (trees.column[at] >= 0)
        )
        parents = np.arange(len(nodes))
        for splits, children in self._levels:
            parents[children].reshape(2, -1)[:] = splits
        is_root = parents == np.arange(len(nodes))
        columns = np.where(is_root, -1, trees.column[nodes[parents]])
        self._nodes, self._parents = nodes[:, None], nodes[parents, None]
        self._earlier = _earlier_branches(parents, columns)

        weight = trees.weight[nodes].astype(np.float64)
        shares, reach = np.ones(len(nodes)), np.ones(len(nodes))
        z, n_factors = np.ones(len(nodes)), np.where(is_root[self._earlier] & ~is_root, 1, 0)
        for _, children in self._levels:
            siblings = weight[children].reshape(2, -1)
            shares[children] = (siblings / siblings.sum(axis=0)).ravel()
            reach[children] = shares[children] * reach[parents[children]]
            z[children] = shares[children] * z[self._earlier[children]]
            n_factors[children] += n_factors[parents[children]]
        self._ratios, self._credits = _tables(shares, z, z[self._earlier], int(n_factors.max()))

        is_counted = is_within(nodes) & (trees.column[nodes] < 0)
        self._values = np.where(is_counted, values[nodes].T, 0)  # (outputs, nodes)
        self.mean: Floats = (self._values * reach).sum(axis=1)
        self.cells_per_row = self._values.size * self._ratios.shape[1]
        self._by_column = columns.argsort(kind="stable")[np.count_nonzero(is_root) :]
        self.columns, self._starts = np.unique(columns[self._by_column], return_index=True)

    def shapley_values(self, walker: Walker, rows: Indices) -> Floats:
        """Return (rows, `columns`, outputs)."""
        cases = self._cases(walker, rows)
        products = self._ratios.take(cases, axis=0, mode="clip")  # (nodes, rows, points)
        for splits, children in self._levels:
            siblings = products[children].reshape(2, len(splits), len(rows), -1)
            siblings *= products.take(splits, axis=0)
        credits, found = self._credits.take(cases, axis=0, mode="clip"), []
        for values in self._values:
            sums = products * values[:, None, None]
            for splits, children in reversed(self._levels):
                sums[splits] = sums[children][: len(splits)] + sums[children][len(splits) :]
            by_branch = np.einsum("nrp,nrp->nr", sums, credits)
            found.append(np.add.reduceat(by_branch.take(self._by_column, axis=0), self._starts))
        return np.transpose(found)

    def _cases(self, walker: Walker, rows: Indices) -> Indices:
        """Return (nodes, rows): the line of the tables that holds for each branch and row."""
        follows = walker.children(self._parents, rows) == self._nodes
        follows[: self._levels[0][1].start] = True
        for _, children in self._levels:
            follows[children] &= follows.take(self._earlier[children], axis=0)
        cases = follows.view(np.uint8) + follows.take(self._earlier, axis=0)
        return 3 * np.arange(len(cases))[:, None] + cases


def _earlier_branches(parents: Indices, columns: Indices) -> Indices:
    """Return the last branch above each on the same column, or else the root, whose factor is 1."""
    earlier, seeking = parents.copy(), np.arange(len(parents))
    while len(seeking):
        met = columns[earlier[seeking]]
        seeking = seeking[(met != columns[seeking]) & (met >= 0)]
        earlier[seeking] = parents[earlier[seeking]]
    return earlier


def _tables(shares: Floats, z: Floats, z_before: Floats, n_factors: int) -> tuple[Floats, Floats]:
    """Return how a branch changes the product, and what its predictor is credited for each unit.

    Both are (branches × 3, points), for a row that left the predictor's branches earlier, that
    leaves them here, and that follows them still.
    """
    t, weights = _gauss_legendre(max(1, (n_factors + 1) // 2))
    z, z_before = z[:, None], z_before[:, None]
    factor, before = z + (1 - z) * t, z_before + (1 - z_before) * t
    credit_before = weights * (1 - z_before) / before
    ratios, credits = np.zeros((2, len(z), 3, len(t)))
    ratios[:, 0] = shares[:, None]
    ratios[:, 1], credits[:, 1] = z * (1 - t) / before, -weights / (1 - t) - credit_before
    ratios[:, 2], credits[:, 2] = factor / before, weights * (1 - z) / factor - credit_before
    return ratios.reshape(-1, len(t)), credits.reshape(-1, len(t))


@cache
def _gauss_legendre(n_points: int) -> tuple[Floats, Floats]:
    """Return points and weights on (0, 1), by Golub and Welsch's method.

    `numpy.polynomial` has them too, but the browser would have to download it.
    """
    k = np.arange(1.0, n_points)
    points, vectors = np.linalg.eigh(np.diag(k / np.sqrt(4 * k * k - 1), -1))
    return (points + 1) / 2, vectors[0] ** 2
