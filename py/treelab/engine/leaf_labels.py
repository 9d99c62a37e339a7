"""Finding the leaves of many rows at once, by passing bitmaps of rows down the trees.

Every split is made for every row, but 64 rows at a time. That beats walking unless trees are large.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.engine.bitmaps import WORD, BitmapIndex
from treelab.engine.layers import descend, places_by_value
from treelab.engine.runs import Runs, narrowest
from treelab.engine.trees import Trees

WORDS_PER_BLOCK = 120_000
"""How many words of the leaves' bitmaps are worked on together."""

MAX_LABELS = 8_000_000
"""How many (tree, row) labels are held together."""


class LeafLabels:
    """Numbers each tree's leaves from 0, and finds the number of each row's leaf."""

    def __init__(self, trees: Trees) -> None:
        self._trees = trees
        self._nodes, levels = descend(trees, trees.roots, trees.is_split.__getitem__)
        self._owners, self._depths = np.arange(len(self._nodes)), np.zeros_like(self._nodes)
        for depth, (splits, children) in enumerate(levels, 1):
            self._owners[children].reshape(2, -1)[:] = self._owners[splits]
            self._depths[children] = depth
        tips = (trees.column[self._nodes] < 0).nonzero()[0]
        owners = self._owners[tips]
        # Each tree's leaves are one run of `_tips`, which holds their places among `_nodes`.
        self._tips = tips[narrowest(owners, len(trees)).argsort(kind="stable")]
        self._runs = Runs(np.bincount(owners))
        self.n_labels = max(2, int(self._runs.sizes.max()))

    def find(self, X: Floats, per_stage: int) -> Iterator[tuple[Indices, Array]]:
        """Yield (trees, labels) leaves and (trees, rows) labels, for whole stages of trees.

        The rows are padded to a multiple of 64.
        """
        index, n_trees = BitmapIndex(self._trees, X), len(self._trees)
        n_bitmaps = self.n_labels + len(self._trees.category_sets.keys) // (2 * n_trees)
        size = min(WORDS_PER_BLOCK // (n_bitmaps * index.n_words), MAX_LABELS // len(X))
        size = max(1, size // per_stage) * per_stage
        places = np.empty_like(self._nodes)  # of each node within its block
        for number, members in places_by_value(self._owners // size):
            block = slice(number * size, (number + 1) * size)
            starts, ends = self._runs.starts[block, None], self._runs.ends[block, None]
            at = starts + np.arange(self.n_labels)  # (trees, labels); small trees leave some unused
            tips = self._tips[np.minimum(at, ends - 1)]
            places[members] = np.arange(len(members))
            lines = np.where(at < ends, places[tips], len(members)).T
            chunks = [_labels(each.take(lines, axis=0)) for each in self._reaching(members, index)]
            yield self._nodes[tips], np.hstack(chunks)

    def _reaching(self, members: Indices, index: BitmapIndex) -> Iterator[Array]:
        """Yield (nodes + 1, words) for each chunk: the rows that reach each node, then none."""
        nodes, ends = self._nodes[members], np.bincount(self._depths[members]).cumsum().tolist()
        splits = (self._trees.column[nodes] >= 0).nonzero()[0]
        reaching = np.empty((len(nodes) + 1, index.n_words), WORD)
        reaching[: ends[0]], reaching[-1] = ~WORD.type(0), 0
        for sent_left in index.sent_left(nodes[splits]):
            for start, end in pairwise(ends):
                parents = slice((start - ends[0]) // 2, (end - ends[0]) // 2)
                left, right = reaching[start:end].reshape(2, -1, index.n_words)
                reaching[:start].take(splits[parents], axis=0, out=right, mode="clip")
                right ^= np.bitwise_and(right, sent_left[parents], out=left)
            yield reaching


def _labels(bitmaps: Array) -> Array:
    """Return (trees, rows) labels from (labels, trees, words) bitmaps, which it uses up."""
    n_labels, n_trees, n_words = bitmaps.shape
    labels = np.zeros((n_trees, 64 * n_words), np.min_scalar_type(n_labels - 1))
    several = labels.view(WORD)  # to shift and set several labels at a time
    for bit in reversed(range((n_labels - 1).bit_length())):
        # The upper labels have this bit. Laid over the lower ones, they leave the bits below it.
        bitmaps, upper = bitmaps[: 1 << bit], bitmaps[1 << bit :]
        bitmaps[: len(upper)] |= upper
        packed = np.bitwise_or.reduce(upper).view(np.uint8)
        has_bit = np.unpackbits(packed, axis=1, bitorder="little").astype(labels.dtype, copy=False)
        several += several
        several |= has_bit.view(WORD)
    return labels
