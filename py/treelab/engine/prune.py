"""Weakest-link pruning: the α at which each split is cut away, found in one pass up the tree."""

from heapq import heappop, heappush

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.inputs import TOLERANCE
from treelab.engine.trees import Trees
from treelab.frozen import frozen
from treelab.jobs import Job, finish

SPLITS_AT_A_TIME = 5000


def misclassified(trees: Trees) -> Floats:
    """Return the rows, or their weight, that each node would get wrong as a leaf."""
    wrong = trees.weight * (1 - trees.value.max(axis=1))
    return wrong if trees.weight.dtype.kind == "f" else np.rint(wrong)


def collapse_alphas(trees: Trees, cost: Floats) -> Floats:
    """Return, for each split, the price per leaf at which it goes; −∞ for the leaves."""
    return finish(collapse_slices(trees, cost))


def collapse_slices(trees: Trees, cost: Floats) -> Job[Floats]:
    """Do the work of `collapse_alphas`, in slices.

    Splits that go together form a block, whose α is their mean gain. Working upwards, a split
    takes in the blocks below it that would outlast it, strongest first.
    """
    saved = trees.gains(cost)
    gains = np.where(saved > TOLERANCE * cost, saved, 0).tolist()
    left, right = trees.left.tolist(), trees.right.tolist()
    alphas = [-np.inf] * len(gains)
    blocks_below: dict[int, list[tuple[float, float, int]]] = {}  # heaps of (−α, gain, splits)
    splits = trees.is_split.nonzero()[0][::-1].tolist()
    for n_done, node in enumerate(splits):
        if n_done % SPLITS_AT_A_TIME == 0:
            yield n_done / len(splits)
        blocks, fewer = blocks_below.pop(left[node], []), blocks_below.pop(right[node], [])
        if len(fewer) > len(blocks):
            blocks, fewer = fewer, blocks
        for block in fewer:
            heappush(blocks, block)
        gain, n_splits = gains[node], 1
        while blocks and -blocks[0][0] * n_splits >= gain:
            _, more_gain, more_splits = heappop(blocks)
            gain, n_splits = gain + more_gain, n_splits + more_splits
        alphas[node] = gain / n_splits
        heappush(blocks, (-gain / n_splits, gain, n_splits))
        blocks_below[node] = blocks
    return trees.down_paths(np.minimum, np.array(alphas))


def first_step_as_leaf(node_alphas: Floats, prices: Floats) -> Indices:
    """Return the first of some rising prices at which each node has no children."""
    return (prices * (1 + TOLERANCE)).searchsorted(node_alphas)


@frozen
class PruningPath:
    """The nested subtrees of one tree, from the largest to the root alone."""

    alphas: Floats  # (steps,): the cost per leaf at which each becomes the best; the first is 0
    n_leaves: Indices  # (steps,)
    cost: Floats  # (steps,): summed over the training rows
    leaf_from: Indices  # (nodes,): the first step at which the node has no children


def pruning_path(tree: Trees, cost: Floats, node_alphas: Floats) -> PruningPath:
    """Return the path of a single tree, with tied links collapsed in one step."""
    alphas = [0.0]
    for alpha in np.sort(node_alphas[tree.is_split]).tolist():
        if alpha > alphas[-1] * (1 + TOLERANCE):
            alphas.append(alpha)
    leaf_from = first_step_as_leaf(node_alphas, np.array(alphas))
    n_leaves = sum_over_leaves(tree, leaf_from, np.ones(len(cost)), len(alphas)).astype(np.intp)
    costs = sum_over_leaves(tree, leaf_from, cost, len(alphas))
    return PruningPath(np.array(alphas), n_leaves, costs, leaf_from)


def sum_over_leaves(trees: Trees, leaf_from: Indices, amounts: Array, n_steps: int) -> Floats:
    """Sum an amount for each node over the nodes that are leaves at each step of pruning."""
    change = amounts - np.where(trees.is_split, amounts[trees.left] + amounts[trees.right], 0)
    totals: Floats = np.bincount(leaf_from, change, n_steps)[:n_steps].cumsum(dtype=np.float64)
    return np.maximum(totals, 0)
