"""Where fresh data sets come from, and the points at which their models are compared."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treelab import chance
from treelab.arrays import Floats
from treelab.errors import InputError
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import Study, study_of
from treelab.models.estimator import Training

N_POINTS = 200
N_ALONG = 90

FIRST_SAMPLE = 2
"""Samples 0 and 1 of a simulation are the other labs' training and test rows."""

STEP_AT, STEP_LEVELS, STEP_NOISE = 5.5, (2.24, 7.98), 0.29
"""The ten points as a simulation: their best stump is the truth, and its residuals the noise."""


@dataclass(frozen=True)
class Source:
    """A simulation, or the ten points with their noise drawn anew."""

    study: Study
    noise: float

    def draw(self, number: int) -> Training:
        """Return a numbered data set, independent of all the others."""
        study = self.study
        if study.simulation:
            return study.coded(study.sample(FIRST_SAMPLE + number))
        X = study.training.X
        luck = chance.normal(chance.key(study.seed, study.name, number), len(X))[0]
        return replace(study.training, y=(self.truth(X) + STEP_NOISE * self.noise * luck).round(6))

    def truth(self, X: Floats) -> Floats:
        """Return the mean response at some rows."""
        if self.study.simulation:
            return self.study.truth(X)[:, 0]
        return np.where(X[:, 0] < STEP_AT, *STEP_LEVELS)

    @cached_property
    def scattered(self) -> Floats:
        """Test points drawn as the data are."""
        study = self.study
        return (study.coded(study.sample(1, N_POINTS)) if study.simulation else study.training).X

    @property
    def column(self) -> int:
        """The predictor that `along` varies."""
        names = self.study.training.schema.names
        return names.index((*self.study.dataset.axes, *names)[0])

    @cached_property
    def along(self) -> Floats:
        """Points evenly along one predictor, with any others at their medians."""
        X, x = np.tile(np.median(self.scattered, 0), (N_ALONG, 1)), self.scattered[:, self.column]
        X[:, self.column] = x.min() + np.ptp(x) * (np.arange(N_ALONG) + 0.5) / N_ALONG
        return X


def source_of(settings: Settings) -> Source:
    """Return the source that the data settings describe."""
    study = study_of({**settings, "holdout": 0})
    if study.is_classes or not (study.simulation or study.name == "ten-points"):
        raise InputError("Measuring variance needs fresh data sets of numbers: pick a simulation.")
    return Source(study, settings.get("noise", 1))
