"""The forest and the small tree, on a study's predictors and any added columns."""

from dataclasses import dataclass, replace

import numpy as np

from treelab import chance
from treelab.data.schema import Schema
from treelab.data.table import Table
from treelab.jobs import Job
from treelab.labs.importance.spec import Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.rivals import error_on
from treelab.labs.kit.study import Study
from treelab.models.estimator import Training
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree

SMALL_DEPTH = 2
NOISE_VALUES = {"none": 0, "two": 2, "ten": 10, "many": 1_000_000}


@dataclass(frozen=True)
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
class Fit:
    """Both models, and the rows that they learned from."""

    study: Study
    extras: Extras
    training: Training
    forest: RandomForest
    train_error: float  # the forest's
    tree: DecisionTree
    before: "Fit | None"  # the same without the copy, if there is one


def fit_of(study: Study, settings: Settings, n_trees: int) -> Job[Fit]:
    """Return the fit that some settings describe."""
    extras = Extras(NOISE_VALUES[settings.decoy])
    fit = yield from _fit(study, extras, n_trees, None)
    if not settings.copy:
        return fit
    names = study.training.schema.names
    strongest = names[fit.forest.feature_importances_[: len(names)].argmax()]
    return (yield from _fit(study, replace(extras, copied=strongest), n_trees, fit))


@cached(keep=4)
def _fit(study: Study, extras: Extras, n_trees: int, before: Fit | None) -> Job[Fit]:
    training = study.training
    if extras != Extras():
        schema, X = Schema.learn(extras.added_to(study, study.table).drop(study.dataset.response))
        training = replace(training, schema=schema, X=X)
    forest = yield from learned(study.forest(n_estimators=n_trees, oob_score=True), training)
    train_error = yield from error_on(forest, training)
    tree = yield from learned(study.tree(max_depth=SMALL_DEPTH), training)
    return Fit(study, extras, training, forest, train_error, tree, before)
