"""Bagging and random forests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar
from zlib import crc32

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Floats, Indices, Keys
from treelab.checks import check_choice, check_whole
from treelab.data.copies import in_order_met
from treelab.engine.draws import Draws
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import Samples, trees_per_batch
from treelab.engine.predict import Walker
from treelab.engine.quickscorer import Rows
from treelab.engine.trees import Trees
from treelab.jobs import Job, scale_progress
from treelab.models.ensemble import Ensemble, EnsembleClassifier, add_up
from treelab.models.estimator import Regressor, Training, seed_of
from treelab.models.growing import check_memory, columns_to_draw, criterion_named
from treelab.models.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForest(Ensemble):
    """Trees on bootstrap resamples, each split choosing among `max_features` random predictors."""

    criterion: str = ""
    max_features: int | float | str | None = None
    oob_score: bool = False

    _member: ClassVar[type[DecisionTree]]

    def learn(self, training: Training, max_per_batch: int = 2000) -> Job[None]:
        """Grow the trees in batches. Smaller ones show progress sooner, and change no result."""
        n_rows, n_columns = training.X.shape
        n_trees = check_whole("n_estimators", self.n_estimators, 1)
        n_drawn, seed = columns_to_draw(self.max_features, n_columns), seed_of(self.random_state)
        check_choice("oob_score", self.oob_score, (False, True))
        if training.classes is None:
            check_choice("criterion", self.criterion, ["squared_error"])
        criterion, limits = criterion_named(self.criterion, training), self.limits(n_rows)
        n_outputs = 1 if training.classes is None else len(training.classes)
        check_memory(n_trees, 1, 0.64 * n_rows, n_outputs, limits)

        self._adopt(training.schema, training.classes)
        self.seed_, self.n_rows_, self.max_features_ = seed, n_rows, n_drawn
        self.cases_ = in_order_met(training.groups)
        self.fingerprint_ = crc32(training.X.tobytes())
        tally, errors = OutOfBag(n_rows, n_outputs), []
        step = min(trees_per_batch(max(1, round(0.632 * n_rows)), n_drawn), max_per_batch)
        for start in range(0, n_trees, step):
            numbers = np.arange(start, min(start + step, n_trees))
            counts = self.bag_counts(numbers)
            samples, draws = Samples.from_counts(counts), Draws(self.draw_keys(numbers), n_drawn)
            growing = grow_trees(training.predictors, training.y, samples, criterion, limits, draws)
            done = (start + len(numbers)) / n_trees
            self.batches_.append((yield from scale_progress(growing, start / n_trees, done)))
            if self.oob_score:
                staged = tally.add(
                    self.batches_[-1], self.votes(self.batches_[-1]), training.X, counts
                )
                errors.append(self._mean_losses(staged, training.y))
                self._report_out_of_bag(staged[-1], np.concatenate(errors), training)
            yield done

    def votes(self, trees: Trees) -> Floats:
        """Return (nodes, outputs): what each node adds to the forest's tally."""
        return trees.value

    def stages(self, X: Floats) -> Iterator[Floats]:
        for n_trees, totals in self._totals(X):
            yield totals / np.arange(n_trees - len(totals) + 1.0, n_trees + 1)[:, None, None]

    def outputs(self, X: Floats) -> Floats:
        for n_trees, totals in self._totals(X):
            average: Floats = totals[-1] / n_trees
        return average

    def _totals(self, X: Floats) -> Iterator[tuple[int, Floats]]:
        n_trees, total = 0, np.zeros(1)
        for block in self.tree_outputs(X):
            n_trees, total = n_trees + len(block), add_up(block, total)[-1]
            yield n_trees, block

    def tree_outputs(self, X: Floats) -> Iterator[Floats]:
        """Yield (trees, rows, outputs): what each tree says alone, a block of trees at a time."""
        rows = Rows(X)
        for trees in self.batches_:
            yield from rows.values(trees, self.votes(trees))

    def bagged_batches(self) -> Iterator[tuple[Trees, Counts]]:
        """Yield each batch of trees with (trees, rows): the copies of each row in their bags."""
        start = 0
        for trees in self.batches_:
            yield trees, self.bag_counts(start + np.arange(len(trees)))
            start += len(trees)

    def bag_counts(self, trees: Indices) -> Counts:
        """Return (trees, rows): how often some numbered trees' bags hold each row.

        Copies of a row are drawn together, or an out-of-bag row would seldom be new to a tree.
        """
        keys, n_cases = chance.branch(chance.key(self.seed_, "bags"), trees), self.cases_.max() + 1
        counts = chance.bootstrap(keys, int(n_cases))
        return counts if n_cases == self.n_rows_ else counts[:, self.cases_]

    def draw_keys(self, trees: Indices) -> Keys:
        """Return the keys from which some numbered trees draw their predictors."""
        return chance.branch(chance.key(self.seed_, "predictors"), trees)

    @property
    def n_estimators_(self) -> int:
        """The number of trees grown."""
        return sum(map(len, self.batches_))

    def estimator(self, number: int) -> DecisionTree:
        """Return one tree as a fitted model."""
        member = self._member(criterion=self.criterion, **self._tree_settings())
        return member.holding(self._tree(number), self.schema_, self._classes)

    @property
    def estimators_(self) -> list[DecisionTree]:
        """Every tree as a fitted model. They are made on each use, so keep the list."""
        return [self.estimator(number) for number in range(self.n_estimators_)]

    @property
    def estimators_samples_(self) -> list[Array]:
        """Each tree's bag, as row numbers with repeats."""
        rows, numbers = np.arange(self.n_rows_), np.arange(self.n_estimators_)[:, None]
        return [rows.repeat(self.bag_counts(number)[0].astype(np.intp)) for number in numbers]

    @property
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the impurity removed by all the trees together."""
        return self._importances(self.batches_)

    def _mean_losses(self, staged: Floats, y: Array) -> Floats:
        is_scored = ~np.isnan(staged[..., 0])
        totals = np.where(is_scored, self.losses(staged, y), 0).sum(axis=1)
        return totals / np.where(is_scored.any(axis=1), is_scored.sum(axis=1), np.nan)

    def _report_out_of_bag(self, outputs: Floats, errors: Floats, training: Training) -> None:
        is_scored = ~np.isnan(outputs[:, 0])
        self.oob_errors_, self.n_oob_rows_, self.oob_score_ = errors, int(is_scored.sum()), np.nan
        y = training.y[is_scored]
        if training.classes is None:
            self.oob_prediction_ = training.schema.response.restore(outputs[:, 0].copy())
        else:
            self.oob_decision_function_, y = outputs.copy(), training.classes[y]
        if len(y):
            self.oob_score_ = self.score_predictions(self.decide(outputs[is_scored]), y)


class OutOfBag:
    """The running tally of what each row is told by the trees that left it out."""

    def __init__(self, n_rows: int, n_outputs: int) -> None:
        self._total, self._voters = np.zeros((n_rows, n_outputs)), np.zeros((n_rows, 1))

    def add(self, trees: Trees, votes: Floats, X: Floats, counts: Counts) -> Floats:
        """Count more trees, and return (trees, rows, outputs): the averages after each."""
        left_out = counts == 0
        pairs = left_out.ravel().nonzero()[0]
        tree, row = np.divmod(pairs, len(X))
        predictions = np.zeros((counts.size, votes.shape[1]))
        predictions[pairs] = votes[Walker(trees, X).leaves(trees.roots[tree], row)]
        totals = add_up(predictions.reshape(*counts.shape, -1), self._total)
        voters = add_up(np.where(left_out, 1.0, 0.0)[..., None], self._voters)
        self._total, self._voters = totals[-1], voters[-1]
        return totals / np.where(voters > 0, voters, np.nan)


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestRegressor(RandomForest, Regressor):
    """The average of many regression trees. `max_features=None` is bagging."""

    criterion: str = "squared_error"
    max_features: int | float | str | None = "third"

    _member = DecisionTreeRegressor


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestClassifier(RandomForest, EnsembleClassifier):
    """The average of many classification trees. `max_features=None` is bagging.

    With `voting="hard"` each tree gives one whole vote to its leaf's commonest class.
    """

    criterion: str = "gini"
    max_features: int | float | str | None = "sqrt"
    voting: str = "soft"

    _member = DecisionTreeClassifier

    def learn(self, training: Training, max_per_batch: int = 2000) -> Job[None]:
        check_choice("voting", self.voting, ("soft", "hard"))
        return super().learn(training, max_per_batch)

    def votes(self, trees: Trees) -> Floats:
        if self.voting == "soft":
            return trees.value
        return np.eye(len(self.classes_)).take(trees.value.argmax(axis=1), axis=0)
