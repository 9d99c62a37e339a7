"""Which method wins? Every method on one sample, or the mean and spread over several."""

import math
from collections.abc import Sequence
from time import perf_counter

import numpy as np

from treelab.labs.compare.code import script
from treelab.labs.compare.contest import (
    Method,
    Outcome,
    Trial,
    measure,
    methods_for,
    noise_floor,
    trial_of,
)
from treelab.labs.shared import rivals
from treelab.labs.shared.protocol import Picture, Settings, Updates
from treelab.models.ensemble import Ensemble
from treelab.reference import boosting, forest

__all__ = ["TEACHES", "run", "script"]

TEACHES = (forest.bagging, forest.random_forest, boosting.boost)

SECONDS_BETWEEN_PICTURES = 0.12

PUBLISHED = {
    "line": (7.42,),
    "tree": (10.24,),
    "bagging": (5.15,),
    "forest": (5.19,),
    "boosting": (3.07,),
    "fast": (7.28,),
    "slow": (3.18,),
    "stumps": (3.55, 3.91),
}
"""Test MSE on one sample of 300 Friedman rows, to show beside what is measured."""


def run(settings: Settings) -> Updates:
    """Yield the table and the curves as they fill in, method by method and sample by sample."""
    first = trial_of(settings)
    n_samples, effort = settings["samples"], settings["effort"] / 100
    methods = methods_for(first, effort)
    is_published = (first.name, len(first.table), first.noise, effort) == ("friedman", 300, 1, 1)
    outcomes: dict[str, list[Outcome]] = {key: [] for key in methods}
    floors: list[float | None] = []
    about = {**_about(first), "notes": _notes(first, settings)}

    def picture() -> Picture:
        return about | _results(methods, outcomes, floors, is_published)

    drawn_at = -math.inf
    for sample in range(n_samples):
        trial = trial_of(settings, sample) if sample else first
        floors.append(noise_floor(trial))
        for number, (key, method) in enumerate(methods_for(trial, effort).items()):
            outcomes[key].append(outcome := Outcome())
            for share in measure(method, trial, outcome):
                yield (sample + (number + share) / len(methods)) / n_samples
                if (sample or number > 1) and perf_counter() > drawn_at + SECONDS_BETWEEN_PICTURES:
                    yield picture()
                    drawn_at = perf_counter()
    yield picture()


def _about(trial: Trial) -> Picture:
    assert trial.test
    return {
        "nTrain": len(trial.table),
        "nTest": len(trial.test.y),
        "nPredictors": trial.training.X.shape[1],
    }


def _results(
    methods: dict[str, Method],
    outcomes: dict[str, list[Outcome]],
    floors: list[float | None],
    is_published: bool,
) -> Picture:
    rows: list[Picture] = [
        {"key": key, "name": method.name, "published": published if is_published else None}
        | _row(count, outcomes[key])
        for key, method in methods.items()
        for count, published in zip(method.counts, PUBLISHED[key], strict=True)
    ]
    ranked = [row for row in rows if row["error"] is not None]
    ranked.sort(key=lambda row: round(row["error"], 12))
    for place, row in enumerate(ranked, 1):
        row["place"] = place
    by_sample = list(zip(*(row["errors"] for row in rows), strict=False))
    for number, row in enumerate(rows):
        row["wins"] = sum(errors[number] <= min(errors) + 1e-12 for errors in by_sample)
    return {
        "rows": rows,
        "curves": [
            {"key": key, "name": method.name, **_curve(method, outcomes[key])}
            for key, method in methods.items()
            if isinstance(method.model, Ensemble)
        ],
        "floor": _mean(floors),
        "nSamples": len(by_sample),
    }


def _row(count: int, outcomes: list[Outcome]) -> Picture:
    done = [outcome for outcome in outcomes if count in outcome.errors]
    errors = [outcome.errors[count] for outcome in done]
    mean, spread = _mean(errors), float(np.std(errors, ddof=1)) if len(done) > 1 else None
    return {
        "count": count,
        "errors": errors,
        "error": mean,
        "spread": spread,
        "whisker": None if mean is None or spread is None else [mean - spread, mean + spread],
        "outOfBag": _mean([outcome.out_of_bag for outcome in done]),
        "leaves": _mean([outcome.leaves for outcome in done]),
        "seconds": _mean([outcome.seconds[count] for outcome in done]),
        "place": None,
    }


def _curve(method: Method, outcomes: list[Outcome]) -> Picture:
    """Return the mean of the finished curves, or the first one as far as it has come."""
    finished = [each for each in outcomes if method.counts[-1] in each.errors] or outcomes[:1]
    errors = np.mean([list(each.errors.values()) for each in finished] or [[]], axis=0)
    lowest = int(errors.round(12).argmin()) if len(errors) else None
    return {"x": method.stages[: len(errors)], "y": errors, "lowest": lowest}


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _notes(trial: Trial, settings: Settings) -> list[str]:
    notes = rivals.class_notes(trial, rivals.FOLDS)
    if not trial.simulation and trial.holdout != settings["holdout"] / 100:
        notes.append(f"A comparison needs test rows, so {trial.holdout:.0%} are held out.")
    if len(trial.table) == 1:
        notes.append("With one training row no tree can split, and no row is ever out of bag.")
    return notes
