"""The importance lab's measurements, free of any picture."""

from dataclasses import dataclass, replace

import numpy as np

from treelab import chance
from treelab.arrays import Floats, Indices
from treelab.data.schema import Schema
from treelab.data.table import Table
from treelab.jobs import Job, scale_progress
from treelab.labs.forest.experiments import root_columns
from treelab.labs.kit.study import Study
from treelab.models.estimator import Training
from treelab.models.forest import RandomForest
from treelab.models.inspection import Importances, shuffle_columns
from treelab.models.tree import DecisionTree

SHUFFLES = 10
MAX_SCORED = 500
"""At most this many test rows are shuffled."""

SMALL_DEPTH = 2

NOISE_VALUES = {"none": 0, "two": 2, "ten": 10, "many": 1_000_000}


@dataclass(frozen=True)
class Extras:
    """Columns added to a study's predictors, after its own."""

    noise_values: int = 0  # how many values a column of pure noise may take; 0 for no such column
    copied: str | None = None  # the predictor to repeat

    def names(self, study: Study) -> tuple[str, str]:
        """Return names for the noise and the copy that the table does not already use."""
        noise, copy = "Noise", f"{self.copied} copy"
        while noise in study.table or copy in study.table:
            noise, copy = f"{noise}*", f"{copy}*"
        return noise, copy

    def added_to(self, study: Study, table: Table, sample: int = 0) -> Table:
        """Return a table of the study's with the added columns. Each `sample` has its own noise."""
        (noise, copy), columns = self.names(study), {}
        if self.noise_values:
            luck = chance.uniform(chance.key(study.seed, "noise", sample), len(table))[0]
            columns[noise] = np.floor(self.noise_values * luck)
        if self.copied is not None:
            columns[copy] = table[self.copied]
        return table.replace(columns)


@dataclass(frozen=True)
class Doubts:
    """Two reasons not to read one tree as a ranking."""

    root_share: float  # of bootstrap resamples whose tree starts with the same predictor
    unused: Indices  # the predictors that it never splits on
    unused_error: float  # out of bag, of a forest on those alone; NaN if there are none
    guess_error: float  # of always predicting the mean, or the commonest class


def training_with(study: Study, extras: Extras) -> Training:
    """Return the training rows with some added columns, coded."""
    if extras == Extras():
        return study.training
    table = extras.added_to(study, study.table).drop(study.dataset.response)
    schema, X = Schema.learn(table)
    return replace(study.training, schema=schema, X=X)


def grow_forest(study: Study, training: Training, n_trees: int = 100) -> Job[RandomForest]:
    """Return the textbook's forest. Its `feature_importances_` are the impurity importances."""
    forest = study.forest(n_estimators=n_trees, oob_score=True)
    yield from forest.learn(training)
    return forest


def strongest(study: Study, forest: RandomForest) -> str:
    """Return the study's own predictor with the greatest impurity importance."""
    names = study.training.schema.names
    return names[forest.feature_importances_[: len(names)].argmax()]


def scored_rows(study: Study) -> Table | None:
    """Return the test rows to be shuffled, if there are any."""
    if study.simulation:
        return study.sample(1, min(study.n_test_rows, MAX_SCORED))
    return study.held_out and study.held_out[:: -(-len(study.held_out) // MAX_SCORED)]


def shuffle(
    study: Study, extras: Extras, forest: RandomForest, test: Table | None = None
) -> Job[Importances | None]:
    """Return permutation importances on test rows, or else out of bag; None if no row is."""
    if not test and not forest.n_oob_rows_:
        return None
    table = extras.added_to(study, test, 1) if test else extras.added_to(study, study.table)
    X, y = forest.encode(table.drop(study.dataset.response)), table[study.dataset.response]
    return (yield from shuffle_columns(forest, X, y, SHUFFLES, study.seed, oob=not test))


def ranks(importances: Floats) -> Indices:
    """Return each predictor's place, from 1 for the most important."""
    return (-importances.round(12)).argsort(kind="stable").argsort(kind="stable") + 1


def grow_small_tree(study: Study, training: Training) -> Job[DecisionTree]:
    """Return a tree small enough to read at a glance."""
    tree = study.tree(max_depth=SMALL_DEPTH)
    yield from tree.learn(training)
    return tree


def question_tree(
    study: Study, training: Training, tree: DecisionTree, n_trees: int = 100
) -> Job[Doubts]:
    """Measure how firm a fitted tree's root is, and what the predictors that it ignores can do."""
    stumps = study.forest(n_estimators=n_trees, max_features=None, max_depth=1)
    yield from scale_progress(stumps.learn(training), 0, 0.3)
    root_share = float(np.mean(root_columns(stumps) == tree.tree_.column[0]))

    n_splits = np.bincount(tree.tree_.column + 1, minlength=training.X.shape[1] + 1)[1:]
    unused, error = (n_splits == 0).nonzero()[0], np.nan
    if len(unused):
        growing = grow_forest(study, _only(training, unused), n_trees)
        error = (yield from scale_progress(growing, 0.3, 1)).oob_errors_[-1]
    guess_error = tree.losses(tree.tree_.value[:1], training.y).mean()
    return Doubts(root_share, unused, error, guess_error)


def _only(training: Training, columns: Indices) -> Training:
    schema = training.schema
    names, levels = zip(*((schema.names[c], schema.levels[c]) for c in columns), strict=True)
    schema = replace(schema, names=names, levels=levels)
    return replace(training, schema=schema, X=training.X[:, columns])
