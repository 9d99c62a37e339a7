"""Fitting and scoring candidate settings on every split."""

import warnings
from collections.abc import Callable
from numbers import Real
from time import perf_counter
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats, widened
from treelab.checks import check_choice
from treelab.errors import InputError
from treelab.jobs import Job, scale_progress
from treelab.models.cloning import with_params
from treelab.models.estimator import Estimator
from treelab.models.fold_data import CodedRows, GivenRows
from treelab.models.folds import Split
from treelab.models.nested_fits import Family, families_of

MAX_KEPT_CELLS = 10_000_000
"""The splits' own copies of the table are kept between candidates, up to this many cells."""


class FitFailedWarning(RuntimeWarning):
    """Some candidates could not be fitted or scored on some splits."""


class Trials:
    """The scores of candidates on splits. A candidate is finished before the next one starts."""

    def __init__(
        self,
        estimator: Any,
        candidates: list[dict[str, Any]],
        scorers: dict[str, Callable[..., float]],
        splits: list[Split],
        sides: tuple[str, ...],
        error_score: Any,
    ) -> None:
        if not isinstance(error_score, Real):
            check_choice("error_score, if not a number,", error_score, ["raise"])
        self.estimator, self.candidates, self.scorers = estimator, candidates, scorers
        self.splits, self.sides, self.error_score = splits, sides, error_score
        self.scores = np.full((len(sides), len(scorers), len(candidates), len(splits)), np.nan)
        self.seconds = np.zeros((2, len(candidates), len(splits)))  # to fit, and to score
        self.is_done = np.zeros(len(candidates), bool)
        self._failures: list[Exception] = []

    def run(self, rows: CodedRows | GivenRows, verbose: bool) -> Job[None]:
        """Fill in the scores."""
        families, room = [Family([number]) for number in range(len(self.candidates))], 0
        kept: dict[int, Any] = {}
        if isinstance(rows, CodedRows):
            families = families_of(self.estimator, self.candidates)
            room = MAX_KEPT_CELLS // rows.training.X.size if len(families) > 1 else 0
        step = 1 / (len(families) * len(self.splits))
        for turn, family in enumerate(families):
            for split, pair in enumerate(self.splits):
                parts = kept.get(split) or rows.divide(*pair)
                if split < room:
                    kept[split] = parts
                done = (turn * len(self.splits) + split) * step
                yield done
                yield from self._attempt(family, split, parts, done, done + step)
            self.is_done[family.members] = True
            for member in sorted(family.members) if verbose else ():
                means = ", ".join(f"{mean:.4g}" for mean in self.scores[0, :, member].mean(axis=1))
                print(f"{self.candidates[member]}: {means}")
            yield (turn + 1) / len(families)
        self._report_failures()

    def _attempt(
        self, family: Family, split: int, parts: Any, start: float, end: float
    ) -> Job[None]:
        # Our own models say what is wrong by an InputError; anything else from them is a bug.
        expected = InputError if isinstance(self.estimator, Estimator) else Exception
        try:
            yield from scale_progress(self._try(family, split, *parts), start, end)
        except expected as error:
            if len(family.members) > 1:  # the smaller ones may do, if the largest diverged
                for member in family.members:
                    yield from self._attempt(Family([member]), split, parts, end, end)
            elif self.error_score == "raise":
                raise
            else:
                self.scores[:, :, family.members[0], split] = self.error_score
                self._failures.append(error.with_traceback(None) if self._failures else error)

    def _try(self, family: Family, split: int, train: Any, test: Any) -> Job[None]:
        started = perf_counter()
        model = with_params(self.estimator, self.candidates[family.members[0]])
        yield from train.fit(model)
        fitted, scorers = perf_counter(), list(self.scorers.values())
        for side, rows in enumerate((test, train)[: len(self.sides)]):
            for found in rows.scores(model, family, scorers):
                if found:
                    member, scorer, score = found
                    if not isinstance(score, Real):
                        raise InputError(f"scoring must return one number, not {score!r}.")
                    self.scores[side, scorer, member, split] = score
                yield 1.0
        seconds = np.array([[fitted - started], [perf_counter() - fitted]])
        self.seconds[:, family.members, split] = seconds / len(family.members)

    def _report_failures(self) -> None:
        failures, self._failures = self._failures, []
        n_fits = len(self.candidates) * len(self.splits)
        if len(failures) == n_fits:
            raise failures[0]
        if failures:
            causes = " ".join(dict.fromkeys(map(str, failures)))
            message = f"{len(failures)} of {n_fits} fits failed, and score {self.error_score}."
            warnings.warn(f"{message} {causes}", FitFailedWarning, stacklevel=2)

    def results(self) -> dict[str, Any]:
        """Return scikit-learn's `cv_results_`. A candidate that is not done yet scores NaN."""
        results: dict[str, Any] = {}
        for name, seconds in zip(("fit_time", "score_time"), self.seconds, strict=True):
            results |= {f"mean_{name}": seconds.mean(axis=1), f"std_{name}": seconds.std(axis=1)}
        for key in dict.fromkeys(key for params in self.candidates for key in params):
            results[f"param_{key}"] = _column_of(key, self.candidates)
        results["params"] = self.candidates
        scores = np.where(self.is_done[:, None], self.scores, np.nan)
        for number, name in enumerate(self.scorers):
            for side, table in zip(self.sides, scores[:, number], strict=True):
                results |= {f"split{k}_{side}_{name}": each for k, each in enumerate(table.T)}
                results[f"mean_{side}_{name}"] = table.mean(axis=1)
                results[f"std_{side}_{name}"] = table.std(axis=1)
                if side == "test":
                    results[f"rank_test_{name}"] = _ranks(table.mean(axis=1))
        return results


def _ranks(scores: Floats) -> Array:
    """Return 1 for the highest score, and so on. Ties share the better rank, and NaN is last."""
    return np.sort(-scores).searchsorted(-scores).astype(np.int64) + 1


def _column_of(key: str, candidates: list[dict[str, Any]]) -> Array:
    """Return one setting of every candidate, masked for those that do not set it."""
    values = {number: params[key] for number, params in enumerate(candidates) if key in params}
    are_numbers = all(isinstance(value, Real) for value in values.values())
    dtype = widened(np.array(list(values.values()))).dtype if are_numbers else np.dtype(object)
    column = np.ma.MaskedArray(np.zeros(len(candidates), dtype), mask=True)
    for number, value in values.items():
        column[number] = value
    return column
