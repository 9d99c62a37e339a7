"""The experiment: boost, and measure the loss after every round."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.kit import rivals
from treelab.labs.kit.protocol import Picture
from treelab.labs.kit.stages import Follower, n_grown
from treelab.labs.kit.study import Study
from treelab.models.boosting import DivergedError, GradientBoosting


@dataclass(frozen=True)
class Recipe:
    """How to boost. A tree's size is its depth, or with `by_splits` its number of splits."""

    rate: float = 0.1
    size: int = 2
    by_splits: bool = False
    subsample: float = 1.0
    rounds: int = 2000
    folds: int | None = None

    def model(self, study: Study) -> GradientBoosting:
        """Return the unfitted model."""
        return study.boosting(
            n_estimators=self.rounds,
            learning_rate=self.rate,
            max_depth=None if self.by_splits else self.size,
            max_leaf_nodes=self.size + 1 if self.by_splits else None,
            subsample=self.subsample,
            cv=self.folds,
        )


class Course:
    """Boosting's mean squared error or log loss, round by round. Entry 0 is round 1.

    It can be read at any time, and left and taken up again: `advance` goes on where it stopped.
    """

    def __init__(self, study: Study, recipe: Recipe) -> None:
        self.study, self.recipe = study, recipe
        self._begin()

    def _begin(self) -> None:
        self.model = self.recipe.model(self.study)
        self.train: Floats = np.zeros(0)
        self.test: Floats | None = np.zeros(0) if self.study.test else None
        self.has_overflowed = False
        self._work = self._boost()

    def __len__(self) -> int:
        return len(self.train)

    def advance(self) -> Job["Course"]:
        """Do the remaining rounds, and return the finished course."""
        try:
            # Not `yield from`, which would close the work if this generator were dropped.
            while (share := next(self._work, None)) is not None:
                yield share
        except Exception:
            self._begin()
            raise
        return self

    @property
    def cv(self) -> Floats | None:
        """The cross-validated loss, if there are folds."""
        return self._validated("cv_errors_")

    @property
    def cv_se(self) -> Floats | None:
        """The standard error of the cross-validated loss."""
        return self._validated("cv_se_")

    @property
    def best(self) -> int:
        """The round of lowest cross-validated loss; without folds, the last."""
        return min(self.model.n_estimators_, len(self))

    @property
    def has_diverged(self) -> bool:
        """Whether the rounds have made even the training loss worse."""
        return self.has_overflowed or bool(self.train[-1] > 1.01 * self.train[0] + 1e-20)

    def _validated(self, name: str) -> Floats | None:
        losses: Floats | None = vars(self.model).get(name)
        return None if losses is None else losses[: len(self)]

    def _boost(self) -> Job[None]:
        parts = [part for part in (self.study.training, self.study.test) if part]
        follower = Follower(self.model.staged_scores, np.concatenate([part.X for part in parts]))
        try:
            for share in self.model.learn(self.study.training):
                yield from self._measure(follower, share)
                yield share
        except DivergedError:
            self.has_overflowed = True
            yield from self._measure(follower, 1.0)

    def _measure(self, follower: Follower, share: float) -> Job[None]:
        training, test = self.study.training, self.study.test
        n_rows, train_losses, test_losses = len(training.y), [], []
        for _, scores in follower.up_to(n_grown(self.model)):
            loss = self.model.plan_.loss
            train_losses.append(loss.of(training.y, scores[..., :n_rows]).mean(axis=1))
            if test:
                test_losses.append(loss.of(test.y, scores[..., n_rows:]).mean(axis=1))
            yield share
        if train_losses:
            self.train = np.concatenate([self.train, *train_losses])
            self.test = None if self.test is None else np.concatenate([self.test, *test_losses])


@lru_cache(maxsize=8)
def course_of(study: Study, recipe: Recipe) -> Course:
    """Return a course, with whatever rounds have been done already."""
    return Course(study, recipe)


def boost(study: Study, recipe: Recipe) -> Job[Course]:
    """Return a finished course."""
    return course_of(study, recipe).advance()


def against_rivals(course: Course) -> Job[Picture]:
    """Return the test errors of boosting at its best round, a pruned tree and a linear model."""
    study, line = course.study, course.study.linear()
    assert study.test
    tree = yield from rivals.pruned_tree(study, study.seed)
    yield from line.learn(study.training)
    errors = {}
    for name, model in {"boosting": course.model, "tree": tree, "line": line}.items():
        errors[name] = yield from rivals.error_on(model, study.test)
    return errors | {
        "trees": course.best * len(course.model.init_score_),
        "leaves": tree.get_n_leaves(),
        "lineName": rivals.linear_name(study),
    }
