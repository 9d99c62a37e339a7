"""The experiment: fit each method to the same rows, and score it on the same unseen ones."""

from dataclasses import dataclass, field, fields
from time import perf_counter

import numpy as np

from treelab.arrays import Indices
from treelab.errors import InputError
from treelab.jobs import Job, Result, scale_progress
from treelab.labs.kit import rivals
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.stages import Follower, n_grown, stops
from treelab.labs.kit.study import MAX_SIMULATED_CELLS, Study, study_of
from treelab.models.boosting import GradientBoosting
from treelab.models.dummy import DummyClassifier, DummyRegressor
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import Estimator
from treelab.models.forest import RandomForest
from treelab.models.growing import columns_to_draw
from treelab.models.tree import DecisionTree

TEST_ROWS = 5000


class Trial(Study):
    """A study with a larger test set, since close methods have to be told apart."""

    @classmethod
    def of(cls, study: Study) -> "Trial":
        return cls(**{each.name: getattr(study, each.name) for each in fields(study)})

    @property
    def n_test_rows(self) -> int:
        return min(TEST_ROWS, MAX_SIMULATED_CELLS // len(self.table.columns))


def trial_of(settings: Settings, sample: int = 0) -> Trial:
    """Return a numbered sample: fresh simulated rows, or another split of a fixed table."""
    for holdout in (settings["holdout"], 25, 50):
        study = study_of({**settings, "seed": settings["seed"] + sample, "holdout": holdout})
        if study.simulation or study.held_out:
            return Trial.of(study)
    raise InputError("Methods cannot be compared on one row: at least one must be held out.")


@dataclass(frozen=True)
class Method:
    """A model to fit. An ensemble has a row of the table at each of its `counts` of stages."""

    name: str
    model: Estimator
    counts: tuple[int, ...] = (1,)

    @property
    def stages(self) -> Indices:
        """The numbers of trees or rounds at which its error is measured."""
        return np.union1d(stops(self.counts[-1]), self.counts)


def methods_for(study: Study, effort: float = 1.0) -> dict[str, Method]:
    """Return the methods by key, the baseline first, with a share of their usual trees."""

    def scaled(*counts: int) -> tuple[int, ...]:
        return tuple(max(1, round(effort * count)) for count in counts)

    def forest(name: str, m: int | None) -> Method:
        counts = scaled(300)
        model = study.forest(n_estimators=counts[-1], max_features=m, oob_score=True)
        return Method(name, model, counts)

    def boosting(depth: int, rate: float, *usual: int) -> Method:
        counts = scaled(*usual)
        model = study.boosting(n_estimators=counts[-1], max_depth=depth, learning_rate=rate)
        return Method(f"{'Stumps' if depth == 1 else 'Boosting'}, λ = {rate:g}", model, counts)

    m = columns_to_draw(study.forest().max_features, study.training.X.shape[1])
    return {
        "baseline": Method("Baseline", DummyClassifier() if study.is_classes else DummyRegressor()),
        "line": Method(rivals.linear_name(study), study.linear()),
        "tree": Method("Pruned tree", rivals.tree_to_prune(study)),
        "bagging": forest("Bagging", None),
        "forest": forest(f"Forest, m = {m}", m),
        "boosting": boosting(2, 0.1, 1000),
        "fast": boosting(2, 1, 1000),
        "slow": boosting(2, 0.01, 2000),
        "stumps": boosting(1, 0.1, 200, 2000),
    }


@dataclass
class Outcome:
    """What is known so far of one method on one sample, by number of trees or rounds."""

    errors: dict[int, float] = field(default_factory=dict)
    seconds: dict[int, float] = field(default_factory=dict)  # spent fitting, not testing
    out_of_bag: float | None = None
    leaves: int | None = None  # of a single tree


def measure(method: Method, study: Study, outcome: Outcome | None = None) -> Job[Outcome]:
    """Return a method's test errors. An `outcome` that is passed in can be read meanwhile."""
    assert study.test
    outcome, clock = outcome or Outcome(), Clock()
    model = type(method.model)(**method.model.get_params())
    if isinstance(model, Ensemble):
        yield from _measure_stages(model, set(method.stages.tolist()), study, outcome)
        return outcome
    if isinstance(model, DecisionTree):
        model = yield from scale_progress(clock.time(rivals.pruned_tree(study, study.seed)), 0, 0.9)
        outcome.leaves = model.get_n_leaves()
    else:
        yield from scale_progress(clock.time(model.learn(study.training)), 0, 0.9)
    outcome.errors[1] = yield from scale_progress(rivals.error_on(model, study.test), 0.9, 1)
    outcome.seconds[1] = clock.seconds
    return outcome


def _measure_stages(model: Ensemble, wanted: set[int], study: Study, outcome: Outcome) -> Job[None]:
    assert study.test
    clock = Clock()
    # Scores become probabilities only at the wanted rounds, which saves most of the work.
    stages = model.staged_scores if isinstance(model, GradientBoosting) else model.stages
    follower = Follower(stages, study.test.X)
    for share in clock.time(model.learn(study.training)):
        for numbers, block in follower.up_to(n_grown(model)):
            for number in sorted(wanted.intersection(numbers.tolist())):
                outputs = block[number - numbers[0]]
                if isinstance(model, GradientBoosting):
                    outputs = model.plan_.loss.outputs(outputs)
                outcome.errors[number] = float(model.losses(outputs, study.test.y).mean())
                outcome.seconds[number] = clock.seconds * number / n_grown(model)
            yield share
        yield share
    if isinstance(model, RandomForest) and model.n_oob_rows_:
        outcome.out_of_bag = float(model.oob_errors_[-1])


def noise_floor(study: Study) -> float | None:
    """Return the test error of the truth itself, if that is known."""
    if not (study.simulation and study.test):
        return None
    return float(study.linear().losses(study.truth(study.test.X), study.test.y).mean())


class Clock:
    """Adds up the time spent within a job, and none of that between its slices."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def time(self, work: Job[Result]) -> Job[Result]:
        """Run the work."""
        while True:
            start = perf_counter()
            try:
                share = next(work)
            except StopIteration as end:
                result: Result = end.value
                return result
            finally:
                self.seconds += perf_counter() - start
            yield share
