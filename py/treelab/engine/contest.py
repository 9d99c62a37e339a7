"""How close the contest at one node was. It scores that node again, so growing pays nothing."""

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.assemble import midpoint
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.cells import SortedCells
from treelab.engine.criterion import Criterion
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.lines import all_lines
from treelab.engine.runs import Runs
from treelab.engine.scores import Scorer
from treelab.frozen import frozen


@frozen
class Candidate:
    """One way to split a node. A categorical one has levels where a numeric one has a gap."""

    column: int
    gain: float
    threshold: float = np.nan
    low: float = np.nan
    high: float = np.nan
    missing_left: bool = False
    left_levels: tuple[int, ...] = ()
    right_levels: tuple[int, ...] = ()


class Contest:
    """Every allowed split of one node, by column and then by threshold."""

    def __init__(
        self,
        predictors: Predictors,
        y: Array,
        rows: Indices,
        counts: Counts,
        criterion: Criterion,
        min_samples_leaf: int = 1,
        weights: Floats | None = None,
        min_weight_leaf: float = 0.0,
    ) -> None:
        """`rows` are the node's rows in the table, `counts` their copies, `weights` each copy's."""
        runs = Runs(np.array([len(rows)], np.intp))
        node = criterion.summarise(y[rows], counts if weights is None else counts * weights, runs)
        self.impurity = float(node.impurity[0])
        cells = SortedCells(predictors, all_lines(predictors, rows, runs), runs, node.weights)
        min_share = min_weight_leaf / node.weight if min_weight_leaf else None
        scorer = Scorer(predictors, criterion, node, counts, min_samples_leaf, min_share)
        if self.impurity == 0:  # no scale to score by, and any will show which cuts are allowed
            scorer.nodes = scorer.nodes._replace(impurity=np.ones(1))
        self._cuts = cuts = scorer.cuts_of(cells)
        _, gain, parent_impurity = scorer.score_cells(cuts)
        allowed = (gain >= 0).nonzero()[0]
        self._categorical = predictors.categorical
        self._values = predictors.values_of(cells.pairs.owners(), cells.ranks)  # (cells,)

        # Each array below has an entry for each candidate.
        self.column: Indices = cuts.candidates.owners()[allowed]
        unit = self.impurity / parent_impurity[0] if self.impurity else 0.0
        self.gain: Floats = gain[allowed] * unit
        self._number = allowed - cuts.candidates.starts[self.column]
        is_numeric = ~predictors.categorical[self.column]
        last_left = cells.pairs.starts[self.column] + (self._number >> cuts.n_free[self.column])
        self.low = np.where(is_numeric, self._values[last_left], np.nan)
        self.high = np.where(is_numeric, self._values[last_left + 1], np.nan)
        self.threshold = np.where(is_numeric, midpoint(self.low, self.high), np.nan)

    def of_column(self, column: int) -> Indices:
        """Return the positions of one predictor's candidates."""
        return np.arange(*self.column.searchsorted([column, column + 1]))

    def candidate(self, index: int) -> Candidate:
        """Return the split at this position in the arrays."""
        column, gain = int(self.column[index]), float(self.gain[index])
        cuts = self._cuts.only(self.column[[index]])
        goes_left = cuts.goes_left(self._number[[index]])
        if self._categorical[column]:
            codes = np.nan_to_num(self._values[cuts.order], nan=MISSING_CODE).astype(np.int64)
            left, right = tuple(codes[goes_left].tolist()), tuple(codes[~goes_left].tolist())
            return Candidate(column, gain, left_levels=left, right_levels=right)
        low, high = float(self.low[index]), float(self.high[index])
        return Candidate(column, gain, float(self.threshold[index]), low, high, bool(goes_left[-1]))

    def best_among(self, eligible: Array) -> int | None:
        """Return the position of the winner among some candidates, by the grower's rule on ties."""
        if not eligible.any():
            return None
        cutoff = self.gain[eligible].max() - TOLERANCE * self.impurity
        return int((eligible & (self.gain >= cutoff)).argmax())

    def podium(self) -> "Podium":
        """Return the winner, the next best cut and the best cut on another predictor."""
        everyone = np.arange(len(self.gain))
        best = self.best_among(everyone >= 0)
        if best is None:
            return Podium(None, None, None)
        second = self.best_among(everyone != best)
        rival = self.best_among(self.column != self.column[best])
        return Podium(*(None if i is None else self.candidate(i) for i in (best, second, rival)))


@frozen
class Podium:
    """The leading splits of a node; None where there is no such split."""

    best: Candidate | None
    runner_up: Candidate | None  # on any predictor
    rival: Candidate | None  # on another predictor

    @property
    def challenger(self) -> Candidate | None:
        """The rival, or the runner-up where no other predictor has a cut."""
        return self.rival or self.runner_up

    @property
    def margin(self) -> float | None:
        """How much more the winner gains than the runner-up."""
        return (
            max(self.best.gain - self.runner_up.gain, 0) if self.best and self.runner_up else None
        )


def closeness(
    predictors: Predictors, y: Array, groups: list[Indices], criterion: Criterion, min_leaf: int
) -> Floats:
    """Return, for the rows of each of some impure nodes, its challenger's share of the best gain.

    The challenger is the best cut on another predictor or, if there is none, the next best cut.
    """
    rows, runs = np.concatenate(groups), Runs(np.array([len(group) for group in groups], np.intp))
    nodes = criterion.summarise(y[rows], np.ones(len(rows), np.int64), runs)
    scorer = Scorer(predictors, criterion, nodes, nodes.weights, min_leaf)
    cells = SortedCells(predictors, all_lines(predictors, rows, runs), runs, nodes.weights)
    cuts = scorer.cuts_of(cells)
    gain = scorer.score_cells(cuts).gain
    by_column = np.maximum.reduceat(gain, cuts.candidates.starts).reshape(-1, len(runs))
    winner, best = by_column.argmax(axis=0), by_column.max(axis=0)
    by_column[winner, np.arange(len(runs))] = -np.inf
    second = by_column.max(axis=0)
    for node in ((second < 0) & (best > 0)).nonzero()[0]:
        pair = winner[node] * len(runs) + node
        gains = gain[cuts.candidates.starts[pair] : cuts.candidates.ends[pair]]
        second[node] = np.delete(gains, gains.argmax()).max(initial=0)
    return np.maximum(second, 0) / np.where(best > 0, best, np.inf)
