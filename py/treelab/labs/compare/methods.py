"""The methods that are compared, and how one is measured on a sample."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from time import perf_counter

import numpy as np

from treelab.arrays import Floats
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job, finish
from treelab.labs.compare.spec import Kind, Settings
from treelab.labs.kit import model_choice, rivals
from treelab.labs.kit.intervals import Interval, copies_per_row
from treelab.labs.kit.metrics import Metric
from treelab.labs.kit.models import learned
from treelab.labs.kit.stages import Follower, n_grown, stops
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import SECONDS_BETWEEN_RESULTS
from treelab.models.boosting import GradientBoosting
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import Estimator
from treelab.models.forest import RandomForest
from treelab.models.growing import columns_to_draw
from treelab.models.tree import DecisionTree

TEST_ROWS = 5000  # more than in other labs, since close methods have to be told apart

LARGE_TABLE = 100_000
"""Rows × predictors of a fixed table, above which the slow ensembles have fewer trees."""

BAGGING_EFFORT, BOOSTING_EFFORT = 3_000_000, 10_000_000
"""There, the most that the percentage of the usual trees times the table's cells may come to."""

MIN_PERCENTAGE = 5

BEST_OF_MANY = 1.45
"""A 95% margin this much wider holds for the best of eleven methods (Bonferroni)."""


def sample_of(settings: Settings, number: int = 0) -> Study:
    """Return a numbered sample: fresh simulated rows, or another split of a fixed table."""
    for holdout in (settings.holdout, 25, 50):
        study = study_of(replace(settings, seed=settings.seed + number, holdout=holdout))
        if study.simulation:
            return replace(study, max_test_rows=TEST_ROWS)
        if study.held_out:
            return study
    raise InputError("Methods cannot be compared on one row: at least one must be held out.")


@dataclass
class Method:
    """An unfitted model, and what has been measured of it so far on one sample."""

    name: str
    kind: Kind
    model: Estimator
    counts: tuple[int, ...] = (1,)  # an ensemble has a table row at each of these numbers of trees
    is_pruned: bool = False  # to `max_leaves`, or without that by cross-validation
    max_leaves: int | None = None
    errors: dict[int, float] = field(default_factory=dict)  # by number of trees or rounds
    rows: dict[int, "Scores"] = field(default_factory=dict)  # by each of the `counts`
    seconds: float = 0  # spent fitting, not testing
    oob_error: float | None = None
    leaves: int | None = None  # of a single tree

    def unfitted(self, trees: int | None) -> Estimator:
        """Return a copy of the model, with some number of trees if it is an ensemble."""
        size = "max_iter" if "max_iter" in vars(self.model) else "n_estimators"
        return replace(self.model).set_params(**{size: trees} if self.kind == "ensemble" else {})

    def fitted(self, trees: int | None, sample: Study) -> Job[Estimator]:
        """Return the model, fitted to a sample."""
        model = self.unfitted(trees)
        if isinstance(model, DecisionTree) and self.is_pruned:
            curve = yield from rivals.pruning_curve(sample, model)
            return model_choice.subtree_of(curve, self.max_leaves)
        return (yield from learned(model, sample.training))


def percentages(study: Study, settings: Settings) -> tuple[float, float]:
    """Return the percentage of their usual trees that forests get, and that exact boosting gets."""
    cells = study.training.X.size
    if settings.full or study.simulation or cells <= LARGE_TABLE:
        return settings.effort, settings.effort
    bagging, boosting = (
        min(settings.effort, max(effort // cells, MIN_PERCENTAGE))
        for effort in (BAGGING_EFFORT, BOOSTING_EFFORT)
    )
    return bagging, boosting


def methods_for(study: Study, settings: Settings, oob_score: bool = True) -> dict[str, Method]:
    """Return the methods by key: the baseline first, and the student's model last."""
    of_forests, of_boosting = percentages(study, settings)

    def scaled(percentage: float, *counts: int) -> tuple[int, ...]:
        return tuple(max(1, round(percentage / 100 * count)) for count in counts)

    def forest(name: str, m: int | None) -> Method:
        model = study.forest(max_features=m, oob_score=oob_score)
        return Method(name, "ensemble", model, scaled(of_forests, 300))

    def boosting(depth: int, rate: float, *usual: int) -> Method:
        name = f"{'Stumps' if depth == 1 else 'Boosting'}, λ = {rate:g}"
        model = study.boosting(max_depth=depth, learning_rate=rate)
        return Method(name, "ensemble", model, scaled(of_boosting, *usual))

    m = columns_to_draw(study.forest().max_features, study.training.X.shape[1])
    histogram = study.histogram_boosting(early_stopping=False)
    methods = {
        "baseline": Method("Baseline", "baseline", study.baseline()),
        "linear": Method(rivals.linear_name(study), "linear", study.linear()),
        "tree": Method("Pruned tree", "tree", rivals.tree_to_prune(study), is_pruned=True),
        "bagging": forest("Bagging", None),
        "forest": forest(f"Forest, m = {m}", m),
        "boosting": boosting(2, 0.1, 1000),
        "fast": boosting(2, 1, 1000),
        "slow": boosting(2, 0.01, 2000),
        "stumps": boosting(1, 0.1, 200, 2000),
        "histogram": Method(
            "Histogram boosting", "ensemble", histogram, scaled(settings.effort, 100)
        ),
    }
    yours = _students(study, settings)
    is_by_cv = yours.is_pruned and not yours.max_leaves
    is_there = is_by_cv and repr(yours.model) == repr(methods["tree"].model)
    return methods if is_there else methods | {"yours": yours}


def _students(study: Study, settings: Settings) -> Method:
    model = model_choice.unfitted_model(settings, study)
    is_pruned = model_choice.is_pruned(settings)
    if isinstance(model, DecisionTree):
        return Method("Your tree", "tree", model, is_pruned=is_pruned, max_leaves=settings.leaves)
    name = f"Your {'boosting' if isinstance(model, GradientBoosting) else settings.model}"
    return Method(name, "ensemble", model, (model_choice.n_trees(settings, study),))


@frozen
class Scores:
    """What a row of the table says of one sample."""

    test: Interval
    train: float
    is_clear: bool  # whether it beats the baseline by more than the best method would by luck


@frozen
class Judge:
    """Scores outputs for a sample's test rows followed by its training rows."""

    sample: Study
    metric: Metric

    @cached_property
    def X(self) -> Floats:
        """The rows to predict."""
        assert self.sample.test
        return np.vstack([self.sample.test.X, self.sample.training.X])

    @cached_property
    def _baseline(self) -> tuple[Floats, float]:
        """The baseline's outputs for the test rows, and the copies of each of those rows."""
        sample, test = self.sample, self.sample.test
        assert test
        baseline = finish(learned(sample.baseline(), sample.training))
        return baseline.outputs(test.X), 1 if sample.simulation else copies_per_row(test)

    def note(self, method: Method, count: int, outputs: Floats) -> None:
        """Note a method's test error with some number of trees, and any row that it has there."""
        test, training = self.sample.test, self.sample.training
        assert test
        tested, trained = outputs[: len(test.y)], outputs[len(test.y) :]
        method.errors[count] = self.metric.error(tested, test.y)
        if count in method.counts:
            guesses, copies = self._baseline
            gain = self.metric.gain(tested, guesses, test, copies)
            method.rows[count] = Scores(
                self.metric.interval(tested, test, copies),
                self.metric.error(trained, training.y),
                gain.value > BEST_OF_MANY * (gain.value - gain.low),
            )


def measure(method: Method, judge: Judge) -> Job[None]:
    """Fit a method and note how it does. An ensemble is tested as it grows."""
    model = method.unfitted(last := method.counts[-1])
    if not isinstance(model, Ensemble):
        model = yield from _timed(method.fitted(None, judge.sample), method)
        method.leaves = model.get_n_leaves() if isinstance(model, DecisionTree) else None
        judge.note(method, 1, (yield from rivals.outputs_on(model, judge.X)))
        return
    # Scores become probabilities only at the wanted rounds, which saves most of the work.
    stages = model.staged_scores if isinstance(model, GradientBoosting) else model.stages
    follower, wanted = Follower(stages, judge.X), {*stops(last).tolist(), *method.counts}
    due = perf_counter() + SECONDS_BETWEEN_RESULTS
    for share in chain(_timed(learned(model, judge.sample.training), method), [1.0]):
        # Batches that are tested together share one index of the rows.
        if share == 1 or perf_counter() >= due:
            for numbers, block in follower.up_to(n_grown(model)):
                for number in sorted(wanted.intersection(numbers.tolist())):
                    judge.note(method, number, _outputs(model, block[number - numbers[0]]))
                yield share
            due = perf_counter() + SECONDS_BETWEEN_RESULTS
        yield share
    # If it stopped early, more rounds would have left it as it is.
    for number in sorted(wanted - method.errors.keys()):
        judge.note(method, number, _outputs(model, block[-1]))
    if isinstance(model, RandomForest) and model.oob_score and model.n_oob_rows_:
        method.oob_error = float(model.oob_errors_[-1])


def _outputs(model: Ensemble, stage: Floats) -> Floats:
    return model.plan_.loss.outputs(stage) if isinstance(model, GradientBoosting) else stage


def _timed(fitting: Job[Estimator], method: Method) -> Job[Estimator]:
    """Add up the time spent within a job, and none of that between its slices."""
    while True:
        start = perf_counter()
        try:
            share = next(fitting)
        except StopIteration as end:
            return end.value
        finally:
            method.seconds += perf_counter() - start
        yield share
