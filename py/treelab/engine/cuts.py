"""The candidate splits of a level, in a form that any criterion can score all at once."""

import numpy as np

from treelab.arrays import Array, Counts, Flags, Indices
from treelab.engine.cells import Cells
from treelab.engine.runs import Runs, flat, gather
from treelab.frozen import frozen

MAX_LEVELS_FOR_SUBSETS = 10
MAX_ORDERINGS = 10


@frozen
class SortedCuts:
    """A cut after every row of every line: (lines, open rows) candidates."""

    order: Indices  # (lines, open rows)
    runs: Runs

    def spread(self, per_node: Array) -> Array:
        """Give each candidate its node's value."""
        return self.runs.spread(per_node)

    def left_sum(self, per_row: Counts, per_node: Counts) -> Counts:
        """Sum a quantity over each candidate's left side, given its total in each node.

        Whole numbers add exactly (overflow cancels), so no rounding passes from node to node.
        """
        sums = gather(per_row, self.order)
        firsts = flat(self.runs.starts[1:], *sums.shape).ravel()
        sums.ravel()[firsts] -= np.tile(per_node[:-1], len(sums))  # so each node starts afresh
        return np.add.accumulate(sums, axis=1, out=sums)

    def sending_all_left(self) -> Indices:
        """Return the flat position of each pair's last candidate, which is no split."""
        return flat(self.runs.ends - 1, *self.order.shape).ravel()

    def highest(self, values: Counts) -> Counts:
        """Return the highest of the candidates' values in each node."""
        return np.maximum.reduceat(np.maximum.reduce(values, axis=0), self.runs.starts)

    def pairs_of(self, candidates: Indices) -> tuple[Indices, Indices]:
        """Return the line and the node of some candidates."""
        line, position = np.divmod(candidates, self.runs.length)
        return line, self.runs.owners()[position]


class CellCuts:
    """Ways to divide the cells of some pairs: a flat list of candidates.

    A pair's cells are cut in the order given, but for the last `n_free`, each of which is tried on
    both sides. So one free cell holds a number's missing values, and with all but the first free,
    every subset is tried. A candidate's number is its cut, and then a bit for each free cell.
    """

    def __init__(
        self,
        cells: Cells,
        order: Indices,  # some of the cells, pair after pair
        pairs: Runs,  # of those
        nodes: Indices,  # (pairs,)
        n_free: Indices,  # (pairs,)
    ) -> None:
        self.cells, self.order, self.pairs, self.nodes = cells, order, pairs, nodes
        self.n_free, self._most_free = n_free, int(n_free.max())
        self.candidates = Runs((pairs.sizes - n_free) << n_free) if self._most_free else pairs

    def only(self, kept: Indices) -> "CellCuts":
        """Return the candidates of the numbered pairs."""
        pairs = Runs(self.pairs.sizes[kept])
        order = self.order[pairs.places(self.pairs.starts[kept])]
        return CellCuts(self.cells, order, pairs, self.nodes[kept], self.n_free[kept])

    def spread(self, per_node: Array) -> Array:
        """Give each candidate its node's value."""
        return self.candidates.spread(per_node[self.nodes])

    def decoded(self) -> tuple[Indices, Indices]:
        """Return each candidate's cut, and its bits for the free cells."""
        return _decode(self.candidates.places(), self.candidates.spread(self.n_free))

    def left_sum(self, per_row: Counts, per_node: Counts) -> Counts:
        """Sum a quantity over each candidate's left side, given its total in each node."""
        per_cell = self.cells.total(per_row)[self.order]
        per_cell[self.pairs.starts[1:]] -= per_node[self.nodes[:-1]]  # so each pair starts afresh
        sums: Counts = np.add.accumulate(per_cell)
        if not self._most_free:
            return sums
        candidates = self.candidates
        cuts, free = self.decoded()
        sums = sums[candidates.spread(self.pairs.starts) + cuts]
        first_free = candidates.spread(self.pairs.ends - self.n_free)
        for bit in range(self._most_free):  # each is an earlier candidate and one more cell
            at = (free >> bit == 1).nonzero()[0]
            sums[at] = sums[at - 2**bit] + per_cell[first_free[at] + bit]
        return sums

    def sending_all_left(self) -> Indices:
        """Return the position of each pair's last candidate, which is no split."""
        return self.candidates.ends - 1

    def highest(self, values: Counts) -> Counts:
        """Return the highest of the candidates' values in each node of a whole level."""
        by_pair = np.maximum.reduceat(values, self.candidates.starts)
        return np.maximum.reduce(by_pair.reshape(-1, self.nodes[-1] + 1), axis=0)

    def pairs_of(self, candidates: Indices) -> tuple[Indices, Indices]:
        """Return the line and the node of some of a whole level's candidates."""
        return np.divmod(self.candidates.owners()[candidates], self.nodes[-1] + 1)

    def goes_left(self, numbers: Indices) -> Flags:
        """Return which cells, in order, go left under one numbered candidate of each pair."""
        pairs, places = self.pairs, self.pairs.places()
        cuts, free = _decode(numbers, self.n_free)
        is_left: Flags = places <= pairs.spread(cuts)
        if self._most_free:
            bits = places - pairs.spread(pairs.sizes - self.n_free)
            is_left |= (bits >= 0) & ((pairs.spread(free) >> np.maximum(bits, 0)) & 1 == 1)
        return is_left


def _decode(numbers: Indices, n_free: Indices) -> tuple[Indices, Indices]:
    """Return the last of the leading cells that go left, and a bit for each free one that does."""
    return numbers >> n_free, numbers & ((1 << n_free) - 1)


Cuts = SortedCuts | CellCuts
