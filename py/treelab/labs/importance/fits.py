"""The chosen model and the small tree, on a study's predictors and any added columns."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from treelab import chance
from treelab.data.schema import Schema
from treelab.data.table import Table
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.importance.spec import Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.model_choice import fitted_model, unfitted_model
from treelab.labs.kit.models import learned
from treelab.labs.kit.rivals import error_on
from treelab.labs.kit.study import Study
from treelab.models.forest import RandomForest
from treelab.models.growing import TreeModel
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

SMALL_DEPTH = 2
NOISE_VALUES = {"none": 0, "two": 2, "ten": 10, "many": 1_000_000}


@frozen
class Extras:
    """Columns added to a study's predictors, after its own."""

    noise_values: int = 0  # how many values a column of pure noise may take; 0 for no such column
    copied: str | None = None  # the predictor to repeat

    def added_to(self, study: Study, table: Table, sample: int = 0) -> Table:
        """Return a table of the study's with the added columns. Each `sample` has its own noise."""
        noise, copy, columns = "Noise", f"{self.copied} copy", {}
        while noise in study.table or copy in study.table:
            noise, copy = f"{noise}*", f"{copy}*"
        if self.noise_values:
            draws = chance.uniform(chance.key(study.seed, "noise", sample), len(table))[0]
            columns[noise] = np.floor(self.noise_values * draws)
        if self.copied is not None:
            columns[copy] = table[self.copied]
        return table.replace(columns)


@dataclass(frozen=True, eq=False)
class ExtendedStudy(Study):
    """A study whose coded rows have the added columns too."""

    original: Study
    extras: Extras

    @cached_property
    def training(self) -> Training:
        """The training rows, coded."""
        schema, X = Schema.learn(self._predictors(self.table, 0))
        schema = replace(schema, response=self.original.training.schema.response)
        return replace(self.original.training, schema=schema, X=X)

    @cached_property
    def test(self) -> Training | None:
        """Any test rows, coded."""
        if not (test := self.original.test):
            return None
        schema, rows = self.training.schema, self.held_out or self.sample(1, self.n_test_rows)
        return replace(test, schema=schema, X=schema.encode(self._predictors(rows, 1)))

    def _predictors(self, table: Table, sample: int) -> Table:
        return self.extras.added_to(self, table, sample).drop(self.dataset.response)


@lru_cache(maxsize=4)
def extended(study: Study, extras: Extras) -> Study:
    """Return a study with any added columns."""
    if extras == Extras():
        return study
    given = {name: getattr(study, name) for name in Study.__dataclass_fields__}
    return ExtendedStudy(**given, original=study, extras=extras)


@dataclass(frozen=True, eq=False)
class Fit:
    """Both models, and the rows that they learned from."""

    study: Study
    extras: Extras
    training: Training
    model: TreeModel
    train_error: float  # the model's
    tree: DecisionTree
    before: "Fit | None"  # the same without the copy, if there is one


def fit_of(study: Study, settings: Settings) -> Job[Fit]:
    """Return the fit that some settings describe."""
    extras = Extras(NOISE_VALUES[settings.decoy])
    fit = yield from _fit_with(study, extras, settings, None)
    if not settings.copy:
        return fit
    names = study.training.schema.names
    strongest = names[fit.model.feature_importances_[: len(names)].argmax()]
    return (yield from _fit_with(study, replace(extras, copied=strongest), settings, fit))


def _fit_with(study: Study, extras: Extras, settings: Settings, before: Fit | None) -> Job[Fit]:
    data = extended(study, extras)
    model = unfitted_model(settings, data)
    if isinstance(model, RandomForest):
        model = yield from _grown(data, replace(model, oob_score=True))
    else:
        model = yield from fitted_model(settings, data)
    return (yield from _fit(study, extras, model, before))


@cached(keep=4)
def _grown(study: Study, forest: RandomForest) -> Job[RandomForest]:
    return learned(forest, study.training)


@cached(keep=4)
def _fit(study: Study, extras: Extras, model: TreeModel, before: Fit | None) -> Job[Fit]:
    training = extended(study, extras).training
    train_error = yield from error_on(model, training)
    tree = yield from learned(study.tree(max_depth=SMALL_DEPTH), training)
    return Fit(study, extras, training, model, train_error, tree, before)
