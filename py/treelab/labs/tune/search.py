"""Cross-validating some candidate models. What has been measured is kept, so a search goes on."""

from collections.abc import Sequence
from dataclasses import field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.frozen import frozen
from treelab.jobs import Job, scale_progress
from treelab.labs.kit.metrics import Metric
from treelab.labs.kit.rivals import Fold, folds_of
from treelab.labs.kit.study import Study
from treelab.labs.tune.spec import Errors
from treelab.models.estimator import Estimator
from treelab.models.nested_fits import Family, families_of, outputs_along
from treelab.models.training import Training

"""The rows to learn from, and those to score."""


@frozen
class Candidates:
    """Unfitted models of one kind. Two lists with the same settings are equal."""

    names: tuple[str, ...]
    models: Sequence[Estimator] = field(compare=False)

    @classmethod
    def of(cls, models: Sequence[Estimator]) -> "Candidates":
        """Return some models as candidates."""
        return cls(tuple(map(repr, models)), models)

    @cached_property
    def differences(self) -> list[dict[str, Any]]:
        """Each candidate's values of the parameters in which any of them differ."""
        params = [model.get_params(deep=False) for model in self.models]
        keys = [key for key in params[0] if any(each[key] != params[0][key] for each in params)]
        return [{key: each[key] for key in keys} for each in params]

    @cached_property
    def families(self) -> list[Family]:
        """The candidates, grouped so that one fit serves each group."""
        return families_of(self.models[0], self.differences)

    def outputs(self, family: Family, training: Training, X: Floats) -> Job[dict[int, Floats]]:
        """Fit a family's largest model, and return each member's outputs for some coded rows."""
        model, outputs = replace(self.models[family.members[0]]), {}
        yield from model.learn(training)
        for found in outputs_along(model, family, X, margins=False):
            if found:
                outputs[found[0]] = found[1].copy()
            yield 1.0
        return outputs

    def errors(self, family: Family, folds: Sequence[Fold], metric: Metric) -> Job[Floats]:
        """Return (members, folds) errors of one family."""
        errors = np.empty((len(family.members), len(folds)))
        for number, (training, scored) in enumerate(folds):
            fitting = self.outputs(family, training, scored.X)
            outputs = yield from scale_progress(
                fitting, number / len(folds), (number + 1) / len(folds)
            )
            errors[:, number] = [metric.error(outputs[each], scored.y) for each in family.members]
        return errors


def lowest(errors: Floats) -> int:
    """Return the first of the lowest errors, whatever rounding has done to a tie."""
    return int((errors <= errors.min() * (1 + TOLERANCE)).argmax())


class Search:
    """The errors of any models on one study. Only `test` reads the test rows."""

    def __init__(self, study: Study, metric: Metric, n_folds: int) -> None:
        self.study, self.metric = study, metric
        self.folds = folds_of(study.training, n_folds, study.seed)
        self._errors: dict[str, Floats] = {}  # by model: on the training rows, then on each fold
        self._test_errors: dict[str, Floats] = {}

    def validate(self, candidates: Candidates, family: Family) -> Job[None]:
        """Measure a family's training and cross-validated errors."""
        folds = [(self.study.training, self.study.training), *self.folds]
        return self._measure(self._errors, candidates, family, folds)

    def test(self, candidates: Candidates, family: Family) -> Job[None]:
        """Measure a family's test errors."""
        assert self.study.test
        folds = [(self.study.training, self.study.test)]
        return self._measure(self._test_errors, candidates, family, folds)

    def _measure(
        self, known: dict[str, Floats], candidates: Candidates, family: Family, folds: list[Fold]
    ) -> Job[None]:
        names = [candidates.names[member] for member in family.members]
        if not all(name in known for name in names):
            errors = yield from candidates.errors(family, folds, self.metric)
            known.update(zip(names, errors, strict=True))
            yield 1.0

    def errors(self, candidates: Candidates, is_open: bool = False) -> Errors:
        """Return what is known so far; the test errors only if the test rows are open."""
        unknown = np.full(1 + len(self.folds), np.nan)
        table = np.array([self._errors.get(name, unknown) for name in candidates.names])
        cv, spread = table[:, 1:].mean(axis=1), table[:, 1:].std(axis=1, ddof=1)
        test = [self._test_errors.get(name, unknown)[0] for name in candidates.names]
        return Errors(
            train=table[:, 0],
            cv=cv,
            se=spread / np.sqrt(len(self.folds)),
            test=np.array(test) if is_open else None,
            winner=None if np.isnan(cv).any() else lowest(cv),
        )


search_of = lru_cache(maxsize=4)(Search)
