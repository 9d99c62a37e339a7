"""How to boost: the present settings and each pin's, and the model that they describe."""

import re
from dataclasses import replace
from typing import TypeAlias

from treelab.frozen import frozen
from treelab.labs.boost.spec import PIN, Method, Settings
from treelab.labs.kit.study import Study
from treelab.lessons.numbers import counted
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.boosting import GradientBoosting

Boosted: TypeAlias = GradientBoosting | AdaBoostClassifier


@frozen
class BoostingParams:
    """How to boost. A tree's size is its depth, or with `by_splits` its number of splits."""

    rate: float = 0.1
    size: int = 2
    by_splits: bool = False
    rounds: int = 2000
    method: Method = "gradient"
    subsample: float = 1.0  # for gradient boosting alone
    folds: int | None = None
    bins: int = 255  # for histogram boosting alone, as is the penalty
    penalty: float = 0.0

    def model(self, study: Study) -> Boosted:
        """Return the unfitted model."""
        tree_size = {
            "max_depth": None if self.by_splits else self.size,
            "max_leaf_nodes": self.size + 1 if self.by_splits else None,
        }
        if self.method == "adaboost":
            return AdaBoostClassifier(
                study.tree(**tree_size),
                n_estimators=self.rounds,
                learning_rate=self.rate,
                **study.listed_classes,
            )
        if self.method == "histogram":
            return study.histogram_boosting(
                max_iter=self.rounds,
                learning_rate=self.rate,
                **tree_size,
                max_bins=self.bins,
                l2_regularization=self.penalty,
                min_samples_leaf=1,  # as in exact boosting, so that only bins and penalty differ
                early_stopping=False,
            )
        return study.boosting(
            n_estimators=self.rounds,
            learning_rate=self.rate,
            **tree_size,
            subsample=self.subsample,
            cv=self.folds,
        )

    def exact(self) -> "BoostingParams":
        """Return the same boosting with every cut tried, and no penalty."""
        return BoostingParams(self.rate, self.size, self.by_splits, self.rounds)

    @property
    def label(self) -> str:
        """Words such as "λ = 0.1, depth 2"."""
        size = counted(self.size, "split") if self.by_splits else f"depth {self.size}"
        share = f", {self.subsample:.0%}" if self.subsample < 1 else ""
        return f"λ = {self.rate:.15g}, {'stumps' if self.size == 1 else size}{share}"


def params_of(settings: Settings, study: Study) -> BoostingParams:
    """Return how the present curve is boosted. AdaBoost gives way if there are no classes."""
    by_splits = settings.size_by == "splits"
    params = BoostingParams(settings.rate, settings.size, by_splits, settings.rounds)
    params = replace(params, folds=settings.folds)
    if settings.method == "histogram":
        return replace(params, method="histogram", bins=settings.bins, penalty=settings.penalty)
    if settings.method == "adaboost" and study.is_classes:
        return replace(params, method="adaboost")
    return replace(params, subsample=settings.subsample / 100)


def pinned_params(settings: Settings, study: Study) -> dict[str, BoostingParams]:
    """Return how each pinned curve is boosted, by its name in the link."""
    present, pins = params_of(settings, study), {}
    for pin in re.finditer(PIN, settings.pins):
        rate, size_by, size, percent = pin.groups("100")
        params = replace(present, rate=float(rate), size=int(size), by_splits=size_by == "s")
        if present.method == "gradient":
            params = replace(params, subsample=int(percent) / 100)
        needs_folds = params == present or not study.test
        pins[pin[0]] = params if needs_folds else replace(params, folds=None)
    return pins
