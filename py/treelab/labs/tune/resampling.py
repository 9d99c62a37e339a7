"""The same candidates on other samples: how the winner fares, and bias against variance."""

import numpy as np

from treelab.arrays import Floats
from treelab.errors import InputError
from treelab.jobs import Job
from treelab.labs.kit.cache import cached
from treelab.labs.kit.intervals import mean_interval
from treelab.labs.kit.metrics import Metric
from treelab.labs.kit.rivals import folds_of
from treelab.labs.kit.study import Study
from treelab.labs.tune.search import Candidates, lowest
from treelab.labs.tune.spec import Decomposition, Repeats
from treelab.models.training import Training

FIRST_FREE_SAMPLE = 2
"""Samples 0 and 1 of a simulation are the training rows and the test rows."""

UNSEEN_ROWS = 400
UNSEEN_SHARE = 0.25
MAX_SAMPLES = 100


def other_sample(study: Study, number: int) -> tuple[Training, Training]:
    """Return rows to learn from and unseen ones: fresh, or else the training rows split in two."""
    if study.simulation:
        first = FIRST_FREE_SAMPLE + 2 * number
        tables = study.sample(first), study.sample(first + 1, UNSEEN_ROWS)
    else:
        tables = study.table.split(UNSEEN_SHARE, study.seed + number)
    if not len(tables[1]):
        raise InputError("There are too few training rows to keep some unseen. Use more rows.")
    return study.coded(tables[0]), study.coded(tables[1])


@cached(keep=MAX_SAMPLES)
def search_again(
    study: Study, candidates: Candidates, metric: Metric, n_folds: int, number: int
) -> Job[Floats]:
    """Return (2, candidates): the CV errors on another sample, and the errors on unseen rows."""
    training, unseen = other_sample(study, number)
    folds = [(training, unseen), *folds_of(training, n_folds, study.seed)]
    errors = np.empty((len(candidates.models), len(folds)))
    for family in candidates.families:
        errors[family.members] = yield from candidates.errors(family, folds, metric)
    return np.stack((errors[:, 1:].mean(axis=1), errors[:, 0]))


def repeats_of(searches: list[Floats], cell: int) -> Repeats:
    """Return what became of each search's winner, and of one cell that was fixed beforehand."""
    cv, unseen = np.array([each[:, lowest(each[0])] for each in searches]).T
    fixed_cv, fixed_unseen = np.mean(searches, axis=0)[:, cell]
    flattery = mean_interval(unseen - cv)
    return Repeats(cv, unseen, cv.mean(), unseen.mean(), flattery, fixed_cv, fixed_unseen)


@cached(keep=MAX_SAMPLES)
def misses(study: Study, candidates: Candidates, number: int) -> Job[Floats]:
    """Return (candidates, points): fitted to another sample, each one's predictions less the truth.

    Every sample is judged at the same points. With classes, each probability is a point.
    """
    training, X = other_sample(study, number)[0], other_sample(study, 0)[1].X
    outputs: dict[int, Floats] = {}
    for family in candidates.families:
        outputs |= yield from candidates.outputs(family, training, X)
    truth = study.truth(X)
    return np.array([(outputs[member] - truth).ravel() for member in sorted(outputs)])


def decompose(all_misses: list[Floats]) -> Decomposition:
    """Return bias² and variance, from the `misses` of two or more samples."""
    n_samples, table = len(all_misses), np.array(all_misses)
    variance = table.var(axis=0, ddof=1).mean(axis=1)
    # The mean of a few fits still holds some of their variance, which is no part of the bias.
    bias = np.maximum(np.square(table.mean(axis=0)).mean(axis=1) - variance / n_samples, 0)
    return Decomposition(bias, variance, bias + variance, n_samples)
