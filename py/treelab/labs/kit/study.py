"""The data that a lab works on, as its data settings describe them."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from treelab.arrays import Counts, Floats
from treelab.data.columns import is_text
from treelab.data.datasets import DATASETS, Dataset, load_dataset, simulation_of
from treelab.data.simulations import Simulation
from treelab.data.table import Table
from treelab.jobs import Job
from treelab.labs.kit.cache import interned
from treelab.labs.kit.holdout import Holdout
from treelab.labs.kit.settings import DataSettings
from treelab.models.estimator import Estimator
from treelab.models.training import Training
from treelab.models.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor

if TYPE_CHECKING:  # these are imported on use, so that the first lab starts without them
    from treelab.labs.kit.own import OwnTable
    from treelab.models.boosting import GradientBoosting
    from treelab.models.forest import RandomForest

MAX_SIMULATED_CELLS = 400_000
"""Simulated tables are kept to this size, which only `wide` can reach."""

MAX_CELLS_AT_ONCE = 100_000
"""A table up to this size is coded and ranked without a pause."""

COPIES = {"auto": None, "yes": True, "no": False}


@dataclass(frozen=True, eq=False)
class Study:
    """A training table, and what is known besides. Equal settings give the very same object."""

    name: str
    dataset: Dataset
    table: Table  # the training rows, with the response
    held_out: Table | None  # the test rows of a fixed table
    whole: Table  # all the rows, from which levels and classes are learned
    seed: int
    noise: float
    holdout: Holdout
    own: "OwnTable | None" = field(default=None, kw_only=True)  # if a user gave or prepared it
    copies: bool | None = field(default=None, kw_only=True)  # as chosen; None goes by the evidence
    max_test_rows: int = field(default=2000, kw_only=True)  # of a simulation

    @property
    def simulation(self) -> Simulation | None:
        """The recipe, if the data are simulated."""
        return simulation_of(self.name)

    @property
    def is_classes(self) -> bool:
        """Whether the response is a class."""
        return is_text(self.whole[self.dataset.response])

    @cached_property
    def _coding(self) -> Training:
        coding = _coded_whole(self.whole, self.dataset.response)
        if self.simulation and self.is_classes:
            return replace(coding, classes=np.array(sorted(self.simulation.classes), object))
        return coding

    def coded(self, table: Table) -> Training:
        """Return any table with this study's columns, coded for its models."""
        schema, classes, y = self._coding.schema, self._coding.classes, table[self.dataset.response]
        X = self._coding.X if table is self.whole else schema.encode(table[list(schema.names)])
        if classes is not None:
            numbers = {label: number for number, label in enumerate(classes)}
            y = np.array([numbers[label] for label in y], np.intp)
        return Training(schema, X, y, classes, table.origins)

    @cached_property
    def training(self) -> Training:
        """The training rows, coded."""
        return self.coded(self.table)

    @cached_property
    def test(self) -> Training | None:
        """The test rows, coded: fresh ones if simulated, else those held out, if any."""
        if self.simulation:
            return self.coded(self.sample(1, self.n_test_rows))
        return self.coded(self.held_out) if self.held_out else None

    def get_ready(self) -> Job[None]:
        """Code and rank a large table a step at a time, so that no first use of it is slow."""
        if len(self.whole) * len(self.whole.columns) <= MAX_CELLS_AT_ONCE:
            return
        for part in ("_coding", "training", *(["test"] if self.held_out else [])):
            yield 0.0
            getattr(self, part)
        for part in ("predictors", "groups"):
            yield 0.0
            getattr(self.training, part)
        yield 0.0

    @property
    def n_test_rows(self) -> int:
        """How many fresh rows a simulation is tested on."""
        return min(self.max_test_rows, MAX_SIMULATED_CELLS // len(self.table.columns))

    def sample(self, number: int, n_rows: int | None = None) -> Table:
        """Return an independent draw of simulated data: 0 is the training set, 1 the test set."""
        n_rows = n_rows or len(self.table)
        return load_dataset(
            self.name, n_rows=n_rows, noise=self.noise, seed=self.seed, sample=number
        )

    def copies_in(self, resample: int = 0) -> Counts:
        """Return the copies of each row in a numbered resample; number 0 is the data themselves."""
        if resample:
            return self.table.resample(resample, self.seed)
        return np.ones(len(self.table), np.int64)

    def truth(self, X: Floats) -> Floats:
        """Return (rows, outputs) for coded rows of simulated data, as a perfect model would."""
        assert self.simulation
        schema, columns = self.training.schema, {}
        for name, levels, x in zip(schema.names, schema.levels, X.T, strict=True):
            columns[name] = np.array([*levels, ""], object)[x.astype(np.intp)] if levels else x
        truth = self.simulation.truth(columns, self.simulation.noise * self.noise)
        if not self.is_classes:
            return truth[:, None]
        return np.column_stack((1 - truth, truth))[:, np.argsort(self.simulation.classes)]

    def label(self, column: str) -> str:
        """Return a column's name as an axis or legend shows it."""
        return self.dataset.labels.get(column, column)

    def tree(self, **settings: Any) -> DecisionTree:
        """Return an unfitted tree of the kind that suits the response."""
        return (DecisionTreeClassifier if self.is_classes else DecisionTreeRegressor)(**settings)

    def forest(self, **settings: Any) -> "RandomForest":
        """Return an unfitted forest, with this study's seed."""
        from treelab.models.forest import RandomForestClassifier, RandomForestRegressor

        kind = RandomForestClassifier if self.is_classes else RandomForestRegressor
        return kind(**{"random_state": self.seed, **settings})

    @cached_property
    def listed_classes(self) -> dict[str, Any]:
        """The setting that tells a script's boosting of any class that the training rows lack."""
        classes = self.training.classes
        if classes is None or np.bincount(self.training.y, minlength=len(classes)).all():
            return {}
        return {"classes": tuple(classes)}

    def boosting(self, **settings: Any) -> "GradientBoosting":
        """Return unfitted boosting, with this study's seed."""
        from treelab.models.exact_boosting import (
            GradientBoostingClassifier,
            GradientBoostingRegressor,
        )

        kind = GradientBoostingClassifier if self.is_classes else GradientBoostingRegressor
        return kind(**{"random_state": self.seed, **self.listed_classes, **settings})

    def histogram_boosting(self, **settings: Any) -> "GradientBoosting":
        """Return unfitted histogram boosting, with this study's seed."""
        from treelab.models import histogram_boosting as models

        kind = (
            models.HistGradientBoostingClassifier
            if self.is_classes
            else models.HistGradientBoostingRegressor
        )
        return kind(**{"random_state": self.seed, **self.listed_classes, **settings})

    def baseline(self) -> Estimator:
        """Return the unfitted model that ignores the predictors."""
        from treelab.models.dummy import DummyClassifier, DummyRegressor

        return DummyClassifier() if self.is_classes else DummyRegressor()

    def linear(self) -> Estimator:
        """Return the unfitted straight-line baseline."""
        from treelab.models.linear import LinearRegression, LogisticRegression

        return LogisticRegression() if self.is_classes else LinearRegression()


def study_of(settings: DataSettings) -> Study:
    """Return the study that some settings describe."""
    name, seed = settings.data, settings.seed
    if simulation_of(name):
        return _simulated(name, seed, settings.rows, settings.noise)
    holdout, copies = Holdout.of(settings), COPIES[settings.copies]
    if name in DATASETS and not settings.table:
        return _fixed(name, seed, holdout, copies)
    from treelab.labs.kit.own import own_table

    return _fixed(own_table(settings.table), seed, holdout, copies)


@interned(keep=4)
def _simulated(name: str, seed: int, n_rows: int | None, noise: float) -> Study:
    n_rows = n_rows and min(n_rows, MAX_SIMULATED_CELLS // 1000 if name == "wide" else n_rows)
    table = load_dataset(name, n_rows=n_rows, noise=noise, seed=seed)
    return Study(name, DATASETS[name], table, None, table, seed, noise, Holdout())


@interned(keep=4)
def _fixed(source: "str | OwnTable", seed: int, holdout: Holdout, copies: bool | None) -> Study:
    if isinstance(source, str):
        name, dataset, own = source, DATASETS[source], None
    else:
        name, dataset, own = "own", source.dataset, source
    whole = _whole_table(source, copies)
    table, held_out = holdout.split(whole, seed)
    rows = table if held_out else whole
    return Study(
        name, dataset, rows, held_out or None, whole, seed, 1, holdout, own=own, copies=copies
    )


# A new seed or share deals the same rows again, so these two outlive a study.


@lru_cache(maxsize=2)
def _whole_table(source: "str | OwnTable", copies: bool | None) -> Table:
    whole = load_dataset(source) if isinstance(source, str) else source.table
    return whole.mark_copies(copies) if copies is not None or whole.origins is None else whole


@lru_cache(maxsize=2)
def _coded_whole(whole: Table, response: str) -> Training:
    kind = DecisionTreeClassifier if is_text(whole[response]) else DecisionTreeRegressor
    return kind().prepare(whole.drop(response), whole[response])
