"""Bagging and random forests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar
from zlib import crc32

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices, Keys
from treelab.checks import check_choice, check_number, check_whole
from treelab.engine.grow import grow_trees
from treelab.engine.inputs import trees_per_batch
from treelab.engine.leaf_values import leaf_values
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.bags import Bags
from treelab.models.ensemble import Ensemble, EnsembleClassifier, add_up, single_trees
from treelab.models.estimator import Regressor, likeliest, seed_of
from treelab.models.growing import (
    check_memory,
    columns_to_draw,
    criterion_named,
    draws_for,
    predictor_keys,
    pruned,
    samples_of,
)
from treelab.models.out_of_bag import OutOfBag
from treelab.models.training import Training
from treelab.models.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from treelab.models.warm_start import check_warm_start, source_of

if TYPE_CHECKING:
    from treelab.models.decision_paths import NodeIndicator


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForest(Ensemble):
    """Trees on bootstrap resamples, each split choosing among `max_features` random predictors."""

    criterion: str = ""
    max_features: int | float | str | None = None
    oob_score: Any = False  # or a metric, to use in place of `score`
    bootstrap: bool = True
    max_samples: int | float | None = None
    ccp_alpha: float = 0.0
    warm_start: bool = False
    n_jobs: int | None = None  # no result depends on it, and one core does the work
    verbose: int = 0

    takes_weights = True
    _member: ClassVar[type[DecisionTree]]

    def learn(
        self, training: Training, max_first: int = 2000, max_per_batch: int = 2000
    ) -> Job[None]:
        """Grow the trees in batches. Smaller ones show progress sooner, and change no result."""
        n_trees = check_whole("n_estimators", self.n_estimators, 1)
        n_drawn = columns_to_draw(self.max_features, training.X.shape[1])
        self._check_settings()
        # Class weights shape the trees. Scores, as `score` would, use the sample weights alone.
        weighted, bag_class_weight = self._class_weighted(training)
        criterion = criterion_named(self.criterion, training)
        limits = self.limits(int(weighted.counts.sum()))
        bags = Bags.of(weighted, self._seed(), self.bootstrap, self.max_samples)
        n_outputs = 1 if training.classes is None else len(training.classes)
        # A weighted node stores one more number: its weight, beside its size.
        floats_each = n_outputs + (weighted.weights is not None or bag_class_weight is not None)
        check_memory(n_trees, 1, bags.share_drawn * len(training.y), floats_each, limits)

        self._start(training, bags, n_trees)
        self.max_features_, tally = n_drawn, OutOfBag(self, training, n_outputs)
        for trees, counts in self.bagged_batches():
            self._score_out_of_bag(tally, trees, counts)
        rows_each = max(len(training.y), bags.n_draws or 0) * max(bags.share_drawn, 0.5)
        step = min(trees_per_batch(max(1, round(rows_each)), n_drawn), max_per_batch)
        while (start := self.n_estimators_) < n_trees:
            end = min(start + (step if start else min(step, max_first)), n_trees)
            counts = self.bag_counts(np.arange(start, end))
            samples = samples_of(weighted, counts, bag_class_weight)
            draws = draws_for(self.draw_keys(np.arange(start, end)), n_drawn, weighted.counts)
            growing = grow_trees(training.predictors, training.y, samples, criterion, limits, draws)
            trees = yield from scale_progress(growing, start / n_trees, end / n_trees)
            if self.ccp_alpha:
                trees = pruned(trees, trees.total_impurity, self.ccp_alpha)
            yield end / n_trees  # storing them and scoring them each take as long as a level
            self.batches_.append(trees)
            self._score_out_of_bag(tally, trees, counts)
            if self.verbose:
                print(f"Grew {end:,} of {n_trees:,} trees.")
            yield end / n_trees

    def _check_settings(self) -> None:
        if not callable(self.oob_score):
            check_choice("oob_score", self.oob_score, (False, True))
        if self.oob_score and not self.bootstrap:
            raise InputError("oob_score needs bootstrap=True, or no row is ever out of bag.")
        check_number("ccp_alpha", self.ccp_alpha, 0)
        check_choice("warm_start", self.warm_start, (False, True))
        if self.n_jobs is not None:
            check_whole("n_jobs", self.n_jobs, -1024, 1024)
        if not isinstance(self.verbose, bool):
            check_whole("verbose", self.verbose, 0)

    def _class_weighted(self, training: Training) -> tuple[Training, str | None]:
        """Return the rows with any fixed class weights, and those to work out bag by bag."""
        if isinstance(self._class_weight, str):
            check_choice("class_weight", self._class_weight, ("balanced", "balanced_subsample"))
            if self._class_weight == "balanced_subsample":
                return training, "balanced"
        return training.with_class_weight(self._class_weight), None

    @property
    def _is_warm(self) -> bool:
        return self.warm_start and bool(vars(self).get("batches_"))

    def _seed(self) -> int:
        """Return the seed. A warm start keeps one that was drawn."""
        if self._is_warm and not isinstance(self.random_state, int | np.integer):
            return self.bags_.seed
        return seed_of(self.random_state)

    def _start(self, training: Training, bags: Bags, n_trees: int) -> None:
        """Forget any earlier fit, but for the trees that a warm start keeps."""
        fingerprint = crc32(training.X.tobytes())
        source, kept = source_of(training, bags, fingerprint), []
        if self._is_warm:
            check_warm_start(self.source_, source, self.n_estimators_, n_trees)
            kept = self.batches_
        self._adopt(training.schema, training.classes)
        self.batches_ = list(kept)
        self.source_: dict[str, Any] = source
        self.bags_: Bags = bags
        self.seed_, self.n_rows_, self.fingerprint_ = bags.seed, len(training.y), fingerprint

    def _score_out_of_bag(self, tally: OutOfBag, trees: Trees, counts: Counts) -> None:
        if not self.oob_score:
            return
        tally.add(trees, self.votes(trees), counts)
        self.oob_errors_, self.n_oob_rows_ = tally.errors, int(tally.is_scored.sum())
        self.oob_score_ = tally.score(self.oob_score if callable(self.oob_score) else None)
        if self._classes is None:
            self.oob_prediction_ = self.schema_.response.restore(tally.outputs[:, 0])
        else:
            self.oob_decision_function_ = tally.outputs

    def votes(self, trees: Trees) -> Floats:
        """Return (nodes, outputs): what each node adds to the forest's tally."""
        return trees.value

    def stages(self, X: Floats) -> Iterator[Floats]:
        for n_trees, totals in self._totals(X):
            yield totals / np.arange(n_trees - len(totals) + 1.0, n_trees + 1)[:, None, None]

    def outputs(self, X: Floats) -> Floats:
        return finish(self.output_slices(X))

    def output_slices(self, X: Floats) -> Job[Floats]:
        n_grown = self.n_estimators_
        for n_trees, totals in self._totals(X):
            average: Floats = totals[-1] / n_trees
            yield n_trees / n_grown
        return average

    def _totals(self, X: Floats) -> Iterator[tuple[int, Floats]]:
        n_trees, total = 0, np.zeros(1)
        for block in self.tree_outputs(X):
            n_trees, total = n_trees + len(block), add_up(block, total)[-1]
            yield n_trees, block

    def tree_outputs(self, X: Floats) -> Iterator[Floats]:
        """Yield (trees, rows, outputs): what each tree says alone, a block of trees at a time."""
        return leaf_values(X, self.batches_, self.votes)

    def decision_path(self, X: Any) -> tuple["NodeIndicator", Indices]:
        """Return the nodes that each row passes in every tree, and where each tree's start."""
        from treelab.models.decision_paths import decision_paths

        return decision_paths((tree.nodes_ for tree in self.estimators_), self.encode(X))

    def bagged_batches(self) -> Iterator[tuple[Trees, Counts]]:
        """Yield each batch of trees with (trees, rows): the copies of each row in their bags."""
        start = 0
        for trees in self.batches_:
            yield trees, self.bag_counts(start + np.arange(len(trees)))
            start += len(trees)

    def bag_counts(self, trees: Indices) -> Counts:
        """Return (trees, rows): how often some numbered trees' bags hold each row."""
        return self.bags_.counts(trees)

    def draw_keys(self, trees: Indices) -> Keys:
        """Return the keys from which some numbered trees draw their predictors."""
        return predictor_keys(self.seed_, trees)

    @property
    def n_estimators_(self) -> int:
        """The number of trees grown."""
        return sum(map(len, self.batches_))

    def estimator(self, number: int) -> DecisionTree:
        """Return one tree as a fitted model."""
        return self._as_member(self._tree(number))

    @property
    def estimators_(self) -> list[DecisionTree]:
        """Every tree as a fitted model. They are made on first use."""
        if len(vars(self).get("members_", ())) != self.n_estimators_:
            self.members_ = [self._as_member(tree) for tree in single_trees(self.batches_)]
        return list(vars(self).get("members_", ()))

    def _as_member(self, tree: Trees) -> DecisionTree:
        member = self._member(
            criterion=self.criterion,
            max_features=self.max_features_,
            ccp_alpha=self.ccp_alpha,
            **self._tree_settings(),
        )
        return member.holding(tree, self.schema_, self._classes)

    def __len__(self) -> int:
        return self.n_estimators_

    def __getitem__(self, which: Any) -> Any:
        return self.estimators_[which]

    def __bool__(self) -> bool:
        """Be true even with no trees yet, as every other model is."""
        return True

    @property
    def estimators_samples_(self) -> list[Array]:
        """Each tree's bag, as row numbers with repeats."""
        rows, numbers = (
            np.arange(self.n_rows_, dtype=np.int64),
            np.arange(self.n_estimators_)[:, None],
        )
        return [rows.repeat(self.bag_counts(number)[0].astype(np.intp)) for number in numbers]

    @property
    def feature_importances_(self) -> Floats:
        """Each predictor's share of the impurity removed by all the trees together."""
        return self._importances(self.batches_)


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
    class_weight: Any = None

    _member = DecisionTreeClassifier

    def learn(
        self, training: Training, max_first: int = 2000, max_per_batch: int = 2000
    ) -> Job[None]:
        check_choice("voting", self.voting, ("soft", "hard"))
        return super().learn(training, max_first, max_per_batch)

    def votes(self, trees: Trees) -> Floats:
        if self.voting == "soft":
            return trees.value
        return np.eye(len(self.classes_)).take(likeliest(trees.value), axis=0)
