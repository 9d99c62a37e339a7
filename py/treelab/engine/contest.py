"""How close the contest at one node was. It scores that node again, so growing pays nothing."""

from dataclasses import dataclass

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.engine.assemble import midpoint
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.criterion import Criterion
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.engine.runs import Runs
from treelab.engine.scores import CategoricalScores, Scorer
from treelab.engine.sorted_indices import sort_by_all


@dataclass(frozen=True)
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
        self._X, indices = predictors.X[rows], sort_by_all(predictors, rows, runs)
        min_share = min_weight_leaf / node.weight if min_weight_leaf else None
        scorer = Scorer(predictors, criterion, node, counts, min_samples_leaf, min_share)
        if self.impurity == 0:  # no scale to score by, and any will show which cuts are allowed
            scorer.nodes = scorer.nodes._replace(impurity=np.ones(1))
        scores = scorer.score(indices)
        self._categorical = scores.categorical

        column, place = ((scores.gain >= 0) & ~predictors.categorical[:, None]).nonzero()
        gain = scores.gain[column, place]
        self._missing_left = scores.missing and scores.missing.goes_left
        if scores.categorical:
            candidates = scores.categorical.cuts.candidates
            allowed = scores.categorical.gain >= 0
            column = np.append(column, candidates.spread(scores.categorical.lines)[allowed])
            place = np.append(place, candidates.places()[allowed])
            gain = np.append(gain, scores.categorical.gain[allowed])
        order = column.argsort(kind="stable")
        self.column: Indices = column[order]  # (candidates,), as are the arrays below
        unit = self.impurity / scores.parent_impurity[0] if self.impurity else 0.0
        self.gain: Floats = gain[order] * unit
        self._place = place[order]
        is_numeric = ~predictors.categorical[self.column]
        place = np.where(is_numeric, self._place, 0)
        below, above = indices.order[self.column, place], indices.order[self.column, place + 1]
        self.low = np.where(is_numeric, self._X[below, self.column], np.nan)
        self.high = np.where(is_numeric, self._X[above, self.column], np.nan)
        self.threshold = np.where(is_numeric, midpoint(self.low, self.high), np.nan)

    def of_column(self, column: int) -> Indices:
        """Return the positions of one predictor's candidates."""
        return np.arange(*self.column.searchsorted([column, column + 1]))

    def candidate(self, index: int) -> Candidate:
        """Return the split at this position in the arrays."""
        column, place, gain = int(self.column[index]), self._place[index], float(self.gain[index])
        if self._categorical and np.isnan(self.threshold[index]):
            left, right = self._sides(self._categorical, column, place)
            return Candidate(column, gain, left_levels=left, right_levels=right)
        missing_left = self._missing_left is not None and bool(self._missing_left[column, place])
        low, high = float(self.low[index]), float(self.high[index])
        return Candidate(column, gain, float(self.threshold[index]), low, high, missing_left)

    def _sides(
        self, scores: CategoricalScores, column: int, number: int
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        cuts = scores.cuts
        cells = cuts.cell_order[cuts.pairs.spread(scores.lines == column)]
        left = cuts.cells_left(np.where(scores.lines == column, number, 0))[cells]
        codes = self._X[cuts.members[cuts.cells.starts[cells]], column]
        codes = np.nan_to_num(codes, nan=MISSING_CODE).astype(np.int64)
        return tuple(codes[left].tolist()), tuple(codes[~left].tolist())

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


@dataclass(frozen=True)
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
    scores = scorer.score(sort_by_all(predictors, rows, runs))
    by_column = np.maximum.reduceat(scores.gain, runs.starts, axis=1)  # (predictors, nodes)
    winner, best = by_column.argmax(axis=0), by_column.max(axis=0)
    by_column[winner, np.arange(len(runs))] = -np.inf
    second = by_column.max(axis=0)
    for node in ((second < 0) & (best > 0)).nonzero()[0]:
        # A run's last place is no new cut, though it may mirror "present against missing".
        gains = scores.gain[winner[node], runs.starts[node] : runs.ends[node] - 1]
        if scores.categorical and predictors.categorical[winner[node]]:
            cuts = scores.categorical.cuts
            is_pair = (scores.categorical.lines == winner[node]) & (cuts.nodes == node)
            gains = scores.categorical.gain[cuts.candidates.spread(is_pair)]
        second[node] = np.delete(gains, gains.argmax()).max(initial=0)
    return np.maximum(second, 0) / np.where(best > 0, best, np.inf)
