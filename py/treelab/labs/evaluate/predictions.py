"""The rows that judge a model, and what it says of them."""

from copy import copy
from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.data.datasets import load_dataset
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.evaluate.spec import Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.rivals import FOLDS, outputs_on
from treelab.labs.kit.study import Study, study_of
from treelab.lessons.numbers import counted
from treelab.models.folds import deal_folds
from treelab.models.forest import RandomForest, RandomForestClassifier
from treelab.models.growing import TreeModel
from treelab.models.out_of_bag import OutOfBag
from treelab.models.out_of_fold import out_of_fold
from treelab.models.training import Training

USUAL_HOLDOUT = 25
OTHER_HOSPITAL = {"hospital": "hospital-other", "hospital-other": "hospital"}


@frozen
class Predictions:
    """A model's (rows, outputs) for each set of rows."""

    test_rows: Training
    test: Floats
    training: Floats
    home: Floats | None  # for its own hospital's test rows, if it is tested on the other's
    other_voting: Floats | None  # for the test rows, if a forest's trees voted the other way


def tested_study(settings: Settings) -> Study:
    """Return the study, with test rows held out even if none were asked for."""
    study = study_of(settings)
    if study.simulation or study.held_out:
        return study
    return study_of(replace(settings, holdout=USUAL_HOLDOUT))


def check_rows(study: Study) -> None:
    """Refuse training rows from which nothing can be learned."""
    y, classes = study.training.y, study.training.classes
    if len(y) < FOLDS or not study.test:
        raise InputError(
            f"There are too few training rows: {len(y)}. This lab needs at least {FOLDS}, and one "
            "more to test on."
        )
    if classes is not None and (y == y[0]).all():
        raise InputError(
            f"All {counted(len(y), 'training row')} are “{classes[y[0]]}”, so "
            "there is nothing to tell apart. Train on more rows, or cut the response elsewhere."
        )


def class_to_find(settings: Settings, study: Study) -> int:
    """Return the number of the class that was picked, or else of the last of the rarest."""
    y, classes = study.training.y, study.training.classes
    assert classes is not None
    tallies = np.bincount(y, minlength=len(classes))
    if not settings.positive:
        return int((tallies == tallies[tallies > 0].min()).nonzero()[0][-1])
    if settings.positive > len(classes):
        raise InputError(f"There is no class number {settings.positive}, only {len(classes)}.")
    if not tallies[picked := settings.positive - 1]:
        raise InputError(f"No training row is “{classes[picked]}”, so no model can find it.")
    return picked


def other_site(settings: Settings) -> str | None:
    """Return the data set that the test rows come from, if it is not the training rows' own."""
    return OTHER_HOSPITAL.get(settings.data) if settings.site == "other" else None


def patients_at(site: str, study: Study) -> Table:
    """Return the test rows of another hospital."""
    return load_dataset(
        site, n_rows=study.n_test_rows, noise=study.noise, seed=study.seed, sample=1
    )


def predict(study: Study, model: TreeModel, site: str | None) -> Job[Predictions]:
    """Return what a fitted model says, even one that is still growing."""
    assert study.test
    rows = study.coded(patients_at(site, study)) if site else study.test
    other_voting = None
    if isinstance(model, RandomForestClassifier):
        twin = copy(model).set_params(voting="hard" if model.voting == "soft" else "soft")
        other_voting = yield from outputs_on(twin, rows.X)
    return Predictions(
        test_rows=rows,
        test=(yield from outputs_on(model, rows.X)),
        training=(yield from outputs_on(model, study.training.X)),
        home=(yield from outputs_on(model, study.test.X)) if site else None,
        other_voting=other_voting,
    )


predictions_of = cached(keep=4)(predict)


@cached(keep=4)
def held_out_outputs(study: Study, model: TreeModel) -> Job[Floats]:
    """Return (rows, classes): the chances of the training rows, by trees that never saw them.

    A row that is in every bag of a forest has NaN.
    """
    training = study.training
    if not isinstance(model, RandomForest):
        folds = deal_folds(training, training.counts, FOLDS, study.seed)
        return (yield from out_of_fold(model, training, folds))
    tally = OutOfBag(model, training, model.n_classes_)
    for trees, counts in model.bagged_batches():
        tally.add(trees, model.votes(trees), counts)
        yield len(tally.errors) / model.n_estimators_
    return tally.outputs


def probabilities_of(outputs: Floats, positive: int) -> Floats:
    """Return one class's chances. Rounding in a sum must not lift one over a threshold."""
    return np.round(outputs[:, positive], 12)
