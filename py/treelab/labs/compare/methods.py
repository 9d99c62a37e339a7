"""The methods that are compared, and how one is measured on a sample."""

from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

from treelab.errors import InputError
from treelab.jobs import Job
from treelab.labs.compare.spec import Settings
from treelab.labs.kit import rivals
from treelab.labs.kit.models import learned
from treelab.labs.kit.stages import Follower, n_grown, stops
from treelab.labs.kit.study import Study, study_of
from treelab.models.boosting import GradientBoosting
from treelab.models.dummy import DummyClassifier, DummyRegressor
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import Estimator
from treelab.models.forest import RandomForest
from treelab.models.growing import columns_to_draw
from treelab.models.tree import DecisionTree

TEST_ROWS = 5000  # more than in other labs, since close methods have to be told apart


def sample_of(settings: Settings, number: int = 0) -> Study:
    """Return a numbered sample: fresh simulated rows, or another split of a fixed table."""
    for holdout in (settings.holdout, 25, 50):
        study = study_of(replace(settings, seed=settings.seed + number, holdout=holdout))
        if study.simulation or study.held_out:
            return replace(study, max_test_rows=TEST_ROWS)
    raise InputError("Methods cannot be compared on one row: at least one must be held out.")


@dataclass
class Method:
    """An unfitted model, and what has been measured of it so far on one sample."""

    name: str
    model: Estimator
    counts: tuple[int, ...] = (1,)  # an ensemble has a table row at each of these numbers of trees
    errors: dict[int, float] = field(default_factory=dict)  # by number of trees or rounds
    train_errors: dict[int, float] = field(default_factory=dict)  # likewise
    seconds: float = 0  # spent fitting, not testing
    oob_error: float | None = None
    leaves: int | None = None  # of a single tree

    def unfitted(self, trees: int | None) -> Estimator:
        """Return a copy of the model, with some number of trees if it is an ensemble."""
        is_ensemble = isinstance(self.model, Ensemble)
        return replace(self.model).set_params(**{"n_estimators": trees} if is_ensemble else {})


def methods_for(study: Study, effort: int, oob_score: bool = True) -> dict[str, Method]:
    """Return the methods by key, the baseline first, with a percentage of their usual trees."""

    def scaled(*counts: int) -> tuple[int, ...]:
        return tuple(max(1, round(effort / 100 * count)) for count in counts)

    def forest(name: str, m: int | None) -> Method:
        return Method(name, study.forest(max_features=m, oob_score=oob_score), scaled(300))

    def boosting(depth: int, rate: float, *usual: int) -> Method:
        name = f"{'Stumps' if depth == 1 else 'Boosting'}, λ = {rate:g}"
        return Method(name, study.boosting(max_depth=depth, learning_rate=rate), scaled(*usual))

    m = columns_to_draw(study.forest().max_features, study.training.X.shape[1])
    return {
        "baseline": Method("Baseline", DummyClassifier() if study.is_classes else DummyRegressor()),
        "linear": Method(rivals.linear_name(study), study.linear()),
        "tree": Method("Pruned tree", rivals.tree_to_prune(study)),
        "bagging": forest("Bagging", None),
        "forest": forest(f"Forest, m = {m}", m),
        "boosting": boosting(2, 0.1, 1000),
        "fast": boosting(2, 1, 1000),
        "slow": boosting(2, 0.01, 2000),
        "stumps": boosting(1, 0.1, 200, 2000),
    }


def fitted(model: Estimator, sample: Study) -> Job[Estimator]:
    """Fit a model to a sample. A single tree is pruned by cross-validation."""
    is_tree = isinstance(model, DecisionTree)
    return rivals.pruned_tree(sample) if is_tree else learned(model, sample.training)


def measure(method: Method, sample: Study) -> Job[None]:
    """Fit a method and note how it does. An ensemble is tested as it grows."""
    assert sample.test
    model, test, training = method.unfitted(method.counts[-1]), sample.test, sample.training
    if not isinstance(model, Ensemble):
        model = yield from _timed(fitted(model, sample), method)
        method.leaves = model.get_n_leaves() if isinstance(model, DecisionTree) else None
        method.train_errors[1] = yield from rivals.error_on(model, training)
        method.errors[1] = yield from rivals.error_on(model, test)
        return
    # Scores become probabilities only at the wanted rounds, which saves most of the work.
    stages = model.staged_scores if isinstance(model, GradientBoosting) else model.stages
    follower, y = Follower(stages, np.vstack([test.X, training.X])), np.append(test.y, training.y)
    wanted = {*stops(model.n_estimators), *method.counts}
    for share in _timed(fitted(model, sample), method):
        for numbers, block in follower.up_to(n_grown(model)):
            for number in sorted(wanted.intersection(numbers.tolist())):
                outputs = block[number - numbers[0]]
                if isinstance(model, GradientBoosting):
                    outputs = model.plan_.loss.outputs(outputs)
                losses = model.losses(outputs, y)
                method.errors[number] = float(losses[: len(test.y)].mean())
                method.train_errors[number] = float(losses[len(test.y) :].mean())
            yield share
        yield share
    if isinstance(model, RandomForest) and model.n_oob_rows_:
        method.oob_error = float(model.oob_errors_[-1])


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
