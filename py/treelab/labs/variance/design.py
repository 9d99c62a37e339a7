"""Where fresh data sets come from, what is fitted to each, and where the fits are compared."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from treelab import chance
from treelab.arrays import Floats, Indices
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.study import Study, study_of
from treelab.labs.variance.spec import RECIPES, Settings
from treelab.models.forest import RandomForest
from treelab.models.training import Training

SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)
N_POINTS, N_ALONG = 200, 90
FIRST_SAMPLE = 2  # 0 and 1 are the other labs' training and test rows

STEP_AT, STEP_LEVELS, STEP_NOISE = 5.5, (2.24, 7.98), 0.29
"""The ten points as a simulation: their best stump is the truth, and its residuals the noise."""


@frozen
class Design:
    """The trees to average on each data set, and the others that are grown beside them.

    With `is_along`, the other is one ordinary tree on all the rows. Otherwise they are some spare
    trees, from which σ² and ρ are estimated: the trees that are averaged would put the last
    measurement on the curve by algebra, whether or not the formula held.
    """

    study: Study
    noise: float
    m: int
    depth: int | None
    n_trees: int
    is_along: bool

    def draw(self, number: int) -> Training:
        """Return a numbered data set, independent of all the others."""
        study, X = self.study, self.study.training.X
        if study.simulation:
            return study.coded(study.sample(FIRST_SAMPLE + number))
        normal = chance.normal(chance.key(study.seed, study.name, number), len(X))[0]
        y = self.truth(X) + STEP_NOISE * self.noise * normal
        return replace(study.training, y=y.round(6))

    def truth(self, X: Floats) -> Floats:
        """Return the mean response at some rows."""
        if self.study.simulation:
            return self.study.truth(X)[:, 0]
        return np.where(X[:, 0] < STEP_AT, *STEP_LEVELS)

    @property
    def noise_variance(self) -> float:
        """The part of any model's test error that is noise."""
        simulation = self.study.simulation
        return float(self.noise * (simulation.noise if simulation else STEP_NOISE)) ** 2

    @property
    def column(self) -> int:
        """The predictor to go along."""
        names = self.study.training.schema.names
        return names.index((*self.study.dataset.axes, *names)[0])

    @cached_property
    def points(self) -> Floats:
        """Test rows drawn as the data are; or along a predictor, with the rest at their medians."""
        study = self.study
        X = (study.coded(study.sample(1, N_POINTS)) if study.simulation else study.training).X
        if not self.is_along:
            return X
        line, x = np.tile(np.median(X, axis=0), (N_ALONG, 1)), X[:, self.column]
        line[:, self.column] = x.min() + np.ptp(x) * (np.arange(N_ALONG) + 0.5) / N_ALONG
        return line

    @property
    def sizes(self) -> Indices:
        """The numbers of trees whose averages are kept."""
        return np.array([*(size for size in SIZES if size < self.n_trees), self.n_trees])

    @property
    def n_spare(self) -> int:
        """How many trees are grown besides those that are averaged."""
        return 0 if self.is_along else min(max(self.n_trees // 2, 4), 20)

    def forest(self, number: int) -> RandomForest:
        """Return a numbered data set's unfitted forest, which has random draws of its own."""
        return self.study.forest(
            n_estimators=self.n_trees + self.n_spare,
            max_features=self.m,
            max_depth=self.depth,
            random_state=1000 * self.study.seed + number,
        )


def design_of(settings: Settings) -> Design:
    """Return the design that some settings describe."""
    if settings.data not in RECIPES:
        raise InputError("Measuring variance needs fresh data sets of numbers: pick a simulation.")
    study, is_along = study_of(settings), settings.show == "spread"
    p = study.training.X.shape[1]
    m = min(settings.m or p, p)
    return Design(study, settings.noise, m, settings.depth, settings.grown, is_along)
