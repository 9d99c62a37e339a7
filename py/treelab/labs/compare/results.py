"""The comparison's table and curves, from the samples that every method has finished."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treelab.arrays import Flags, Floats
from treelab.labs.compare.contest import Method, Outcome
from treelab.labs.kit.protocol import Picture
from treelab.models.ensemble import Ensemble

TIE_TOLERANCE = 1e-12
"""Errors that differ by less than this share of the baseline's differ only by rounding."""

PUBLISHED = {
    ("line", 1): 7.42,
    ("tree", 1): 10.24,
    ("bagging", 300): 5.15,
    ("forest", 300): 5.19,
    ("boosting", 1000): 3.07,
    ("fast", 1000): 7.28,
    ("slow", 2000): 3.18,
    ("stumps", 200): 3.55,
    ("stumps", 2000): 3.91,
}
"""Test MSE on one sample of 300 Friedman rows, by method and number of trees."""


@dataclass(frozen=True)
class Sample:
    """What is known so far of every method on one sample."""

    outcomes: dict[str, Outcome]
    floor: float | None


def results(
    methods: dict[str, Method], finished: list[Sample], latest: Sample, is_published: bool
) -> Picture:
    """Return the means over the finished samples; until then, the first one unranked."""
    samples = finished or [latest]
    outcomes = {key: [sample.outcomes[key] for sample in samples] for key in methods}
    rows: list[Picture] = [
        {
            "key": key,
            "name": method.name,
            "published": PUBLISHED.get((key, count)) if is_published else None,
            **_row(count, outcomes[key]),
        }
        for key, method in methods.items()
        for count in method.counts
    ]
    if finished:
        _rank(rows)
    return {
        "rows": rows,
        "curves": [
            {"key": key, "name": method.name, **_curve(method, outcomes[key])}
            for key, method in methods.items()
            if isinstance(method.model, Ensemble)
        ],
        "floor": _mean([sample.floor for sample in samples]),
        "nSamples": len(finished),
    }


def places(errors: Floats) -> list[int]:
    """Return each error's place, from 1, which ties share. The baseline's error comes first."""
    return [1 + int((errors < error - TIE_TOLERANCE * errors[0]).sum()) for error in errors]


def winners(errors: Floats) -> Flags:
    """Return which errors are the lowest, provided that they beat the first, the baseline's."""
    is_lowest: Flags = np.equal(places(errors), 1)
    return np.zeros_like(is_lowest) if is_lowest[0] else is_lowest


def _rank(rows: list[Picture]) -> None:
    errors = np.array([row["errors"] for row in rows])  # (rows, samples)
    means, wins = errors.mean(axis=1), np.sum([winners(each) for each in errors.T], axis=0)
    for row, place, is_winner, n_wins in zip(
        rows, places(means), winners(means), wins, strict=True
    ):
        row.update(place=place, isWinner=bool(is_winner), wins=int(n_wins))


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
        "isWinner": False,
        "wins": 0,
    }


def _curve(method: Method, outcomes: list[Outcome]) -> Picture:
    errors = np.mean([list(outcome.errors.values()) for outcome in outcomes], axis=0)
    lowest = int(np.argmax(errors <= errors.min() * (1 + TIE_TOLERANCE))) if len(errors) else None
    return {"x": method.stages[: len(errors)], "y": errors, "lowest": lowest}


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None
