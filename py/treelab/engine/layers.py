"""Stored trees in other orders: a depth at a time, and their leaves from left to right."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treelab.arrays import Array, Flags, Indices
from treelab.engine.runs import Runs, narrowest
from treelab.engine.trees import Trees


class Layers(NamedTuple):
    """Nodes in order of depth: the left children of the depth above, then its right children."""

    nodes: Indices  # their numbers in the stored trees
    levels: list[tuple[Indices, slice]]  # the places of each depth's splits, and of their children


def descend(trees: Trees, roots: Indices, is_opened: Callable[[Indices], Flags]) -> Layers:
    """Return some roots, the children of those that `is_opened` picks, and so on down."""
    layers, levels, start = [roots], [], 0
    while len(at := is_opened(layers[-1]).nonzero()[0]):
        splits, end = layers[-1][at], start + len(layers[-1])
        layers.append(np.concatenate((trees.left[splits], trees.right[splits]), dtype=np.intp))
        levels.append((start + at, slice(end, end + 2 * len(at))))
        start = end
    return Layers(np.concatenate(layers), levels)


class LeafOrder:
    """The leaves of some trees, numbered from left to right and from one tree to the next.

    Those below a node are the range from its entry in `firsts` to its entry in `ends`.
    """

    def __init__(self, trees: Trees, roots: Indices) -> None:
        nodes, levels = descend(trees, roots, lambda nodes: trees.column[nodes] >= 0)
        sizes, firsts = np.ones_like(nodes), np.zeros_like(nodes)
        for splits, children in reversed(levels):
            sizes[splits] = sizes[children].reshape(2, -1).sum(axis=0)
        firsts[1 : len(roots)] = sizes[: len(roots) - 1].cumsum()
        for splits, children in levels:
            on_the_left = sizes[children][: len(splits)]
            firsts[children] = np.append(firsts[splits], firsts[splits] + on_the_left)
        self.firsts, self.ends = np.zeros((2, len(trees.column)), np.intp)
        self.firsts[nodes], self.ends[nodes] = firsts, firsts + sizes
        self.count, self.depth = int(sizes[: len(roots)].sum()), len(levels)

    def overlaps(self, start: int, end: int, nodes: Indices) -> Flags:
        """Return which nodes are among a range of the leaves, or above one of them."""
        return (self.firsts[nodes] < end) & (self.ends[nodes] > start)


def places_by_value(numbers: Array) -> list[tuple[int, Indices]]:
    """Return each of some small whole numbers that occurs, with the places where it does."""
    sizes = np.bincount(numbers)
    order, runs = narrowest(numbers, len(sizes)).argsort(kind="stable"), Runs(sizes)
    return [(n, order[runs.starts[n] : runs.ends[n]]) for n in sizes.nonzero()[0].tolist()]
