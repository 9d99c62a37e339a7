"""The resample that each tree of a forest learns from."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Counts, Indices
from treelab.checks import check_choice, check_number, check_whole, is_fraction
from treelab.data.copies import in_order_met
from treelab.errors import InputError
from treelab.models.training import Training
from treelab.models.weights import MAX_COPIES


@dataclass(frozen=True, eq=False)
class Bags:
    """Bootstrap resamples of cases. A case is a row with all its copies.

    Copies are drawn together, or an out-of-bag row would seldom be new to a tree.
    """

    seed: int
    cases: Indices  # (rows,): the case that each row belongs to; any, for a row with no copies
    copies: Counts  # (rows,)
    n_draws: int | None  # None puts every case in every bag once

    @classmethod
    def of(cls, training: Training, seed: int, bootstrap: Any, max_samples: Any) -> "Bags":
        """Return the bags that a forest's settings ask for."""
        cases, is_present = np.zeros(len(training.y), np.intp), training.counts > 0
        if not check_choice("bootstrap", bootstrap, (False, True)):
            if max_samples is not None:
                raise InputError("max_samples is the size of a resample. It needs bootstrap=True.")
            return cls(seed, cases, training.counts, None)
        cases[is_present] = in_order_met(training.groups[is_present])
        n_draws = n_cases = int(cases.max()) + 1
        most = max(n_cases, MAX_COPIES * n_cases // int(training.counts.sum()))
        if is_fraction(max_samples):
            share = check_number("max_samples", max_samples, 0, most / n_cases, above=True)
            n_draws = max(1, int(share * n_cases))
        elif max_samples is not None:
            n_draws = check_whole("max_samples", max_samples, 1, most)
        return cls(seed, cases, training.counts, n_draws)

    @property
    def n_cases(self) -> int:
        """The number of cases to draw from."""
        return int(self.cases.max()) + 1

    @property
    def share_drawn(self) -> float:
        """The share of the rows that a bag holds, on average: 63% for the usual bootstrap."""
        return 1.0 if self.n_draws is None else -math.expm1(-self.n_draws / self.n_cases)

    def counts(self, trees: Indices) -> Counts:
        """Return (trees, rows): how often some numbered trees' bags hold each row."""
        if self.n_draws is None:
            return np.tile(self.copies, (len(trees), 1))
        keys = chance.branch(chance.key(self.seed, "bags"), trees)
        drawn = chance.bootstrap(keys, self.n_cases, self.n_draws)
        if self.n_cases < len(self.cases):
            drawn = drawn[:, self.cases]
        drawn *= self.copies
        return drawn
