"""Which levels go left at each categorical split."""

import numpy as np

from treelab.arrays import Array, Counts, Flags, Floats, Indices
from treelab.frozen import frozen

MISSING_CODE = 2**31 - 1
"""Missing counts as a level of its own, after all the others."""


@frozen
class CategorySets:
    """One entry for each level that a categorical split saw, so space follows the rows."""

    keys: Counts  # (entries,): node × 2³² + level code, ascending
    left: Flags  # (entries,)

    @classmethod
    def of(cls, nodes: Array, codes: Floats, left: Flags) -> "CategorySets":
        """Return the sets with these entries, given in any order; a missing level is NaN."""
        keys = _keys(nodes, codes)
        order = keys.argsort(kind="stable")
        return cls(keys[order], left[order])

    @classmethod
    def joined(cls, parts: list["CategorySets"]) -> "CategorySets":
        """Return the entries of several sets, whose nodes ascend from one to the next."""
        parts = [NO_CATEGORY_SETS, *parts]
        return cls(np.concatenate([p.keys for p in parts]), np.concatenate([p.left for p in parts]))

    @property
    def nodes(self) -> Indices:
        """The node of each entry."""
        return (self.keys >> 32).astype(np.intp)

    def renumbered(self, numbers: Array) -> "CategorySets":
        """Give the nodes new numbers in the same order, dropping those numbered −1."""
        nodes = numbers[self.nodes].astype(np.int64)
        keys = (nodes << 32) + (self.keys & MISSING_CODE)
        return CategorySets(keys[nodes >= 0], self.left[nodes >= 0])

    def at(self, node: int) -> tuple[list[int], list[int]]:
        """Return the codes that one node sends left, and those that it sends right."""
        start, end = self.keys.searchsorted(np.array([node, node + 1], np.int64) << 32)
        codes, left = self.keys[start:end] & MISSING_CODE, self.left[start:end]
        return codes[left].tolist(), codes[~left].tolist()

    def goes_left(self, nodes: Array, codes: Floats, if_unseen: Flags | bool) -> Flags:
        """Return the side for each code at its node."""
        keys = _keys(nodes, codes)
        found = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where(self.keys[found] == keys, self.left[found], if_unseen)


def _keys(nodes: Array, codes: Floats) -> Counts:
    known = np.where(np.isnan(codes), MISSING_CODE, codes)
    return (nodes.astype(np.int64) << 32) + known.astype(np.int64)


NO_CATEGORY_SETS = CategorySets(np.zeros(0, np.int64), np.zeros(0, bool))
