"""Measure every method on each sample, and rank them by their mean errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treelab.arrays import Flags, Floats
from treelab.jobs import Job
from treelab.labs.compare.methods import Judge, Method, measure, methods_for, percentages, sample_of
from treelab.labs.compare.spec import Curve, Result, Row, Settings
from treelab.labs.kit import rivals
from treelab.labs.kit.holdout import Holdout
from treelab.labs.kit.metrics import Metric, metric_notes, metric_of
from treelab.labs.kit.model_choice import effort_notes
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.study import Study
from treelab.labs.kit.task import Task

TIE_TOLERANCE = 1e-12
"""Errors that differ by less than this share of the baseline's differ only by rounding."""

PUBLISHED = (None, 7.42, 10.24, 5.15, 5.19, 3.07, 7.28, 3.18, 3.55, 3.91)
"""The first rows' test MSE on one sample of 300 Friedman rows."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the means over the samples. The first is shown as it fills in."""
    first, runs, floors = sample_of(settings), list[dict[str, Method]](), list[float | None]()
    scene, metric = Plane(first).scene(), metric_of(settings, first)
    for number in task.each(range(settings.samples)):
        sample = sample_of(settings, number) if number else first
        yield from sample.get_ready()
        runs.append(methods_for(sample, settings, oob_score=metric.key == "error"))
        floors.append(noise_floor(sample, metric))
        judge = Judge(sample, metric)
        for method in task.each(list(runs[-1].values())):
            yield from task.run("Fitting each method", measure(method, judge))
            if not number:
                task.follow(lambda: summarise(settings, first, scene, runs, _mean(floors)))
        result = summarise(settings, first, scene, runs, _mean(floors))
        task.show(result := replace(result, rows=_ranked(result.rows), n_samples=len(runs)))
    return result


def noise_floor(sample: Study, metric: Metric) -> float | None:
    """Return the test error of the truth itself, if that is known."""
    if not (sample.simulation and sample.test):
        return None
    return metric.error(sample.truth(sample.test.X), sample.test.y)


def summarise(
    settings: Settings,
    first: Study,
    scene: Scene,
    runs: list[dict[str, Method]],
    floor: float | None,
) -> Result:
    """Return the means over the samples so far, unranked."""
    rows, curves = list[Row](), list[Curve]()
    for key, method in runs[0].items():
        rows += [_row(key, count, [run[key] for run in runs]) for count in method.counts]
        if rows[-1].trees and method.errors:
            errors = np.mean([list(run[key].errors.values()) for run in runs], axis=0)
            curves.append(Curve(key, method.name, errors, _by_trees(list(method.errors))))
    asked = first.name, len(first.table), first.noise, settings.effort, settings.metric
    if asked == ("friedman", 300, 1, 100, "error"):
        for number, figure in enumerate(PUBLISHED):
            rows[number] = replace(rows[number], published=figure)
    return Result(
        scene=scene,
        rows=rows,
        picked=ByNumber("method", np.arange(float(len(rows))), np.arange(len(rows))),
        curves=curves,
        line=_by_trees(sorted({1}.union(*(each.errors for each in runs[0].values())))),
        floor=floor,
        notes=_notes(first, settings, "yours" in runs[0]),
    )


def places(errors: Floats) -> list[int]:
    """Return each error's place, from 1, which ties share. The baseline's error comes first."""
    return [1 + int((errors < error - TIE_TOLERANCE * errors[0]).sum()) for error in errors]


def winners(errors: Floats) -> Flags:
    """Return which errors are the lowest, provided that they beat the first, the baseline's."""
    is_lowest: Flags = np.equal(places(errors), 1)
    return np.zeros_like(is_lowest) if is_lowest[0] else is_lowest


def _ranked(rows: list[Row]) -> list[Row]:
    errors = np.array([row.errors for row in rows])  # (rows, samples)
    means, wins = errors.mean(axis=1), np.sum([winners(each) for each in errors.T], axis=0)
    return [
        replace(row, place=place, is_winner=is_winner, wins=n)
        for row, place, is_winner, n in zip(rows, places(means), winners(means), wins, strict=True)
    ]


def _row(key: str, count: int, on_each_sample: list[Method]) -> Row:
    method, done = on_each_sample[0], [each for each in on_each_sample if count in each.errors]
    errors, scores = [each.errors[count] for each in done], [each.rows[count] for each in done]
    return Row(
        key=key,
        kind=method.kind,
        name=method.name,
        label=f"{method.name} ({count:,})" if len(method.counts) > 1 else method.name,
        trees=count if method.kind == "ensemble" else None,
        errors=errors,
        error=_mean(errors),
        spread=float(np.std(errors, ddof=1)) if len(done) > 1 else None,
        interval=scores[0].test if len(scores) == 1 else None,
        is_clear=2 * sum(each.is_clear for each in scores) > len(scores),
        train_error=_mean([each.train for each in scores]),
        oob_error=_mean([each.oob_error for each in done]),
        leaves=_mean([each.leaves for each in done]),
        seconds=_mean([each.seconds * count / max(each.errors) for each in done]),
    )


def _by_trees(counts: list[int]) -> ByNumber:
    return ByNumber("trees", np.array(counts, float), np.arange(len(counts)), len(counts) - 1)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _notes(sample: Study, settings: Settings, has_yours: bool) -> list[str]:
    notes = metric_notes(settings, sample) + rivals.class_notes(sample, rivals.FOLDS)
    of_forests, of_boosting = percentages(sample, settings)
    if of_forests < settings.effort:
        notes.append(
            f"This table is large, so the forests have {of_forests}% of their usual trees and "
            f"exact boosting {of_boosting}%. Histogram boosting needs no such cut. "
            "Tick Full effort for the rest."
        )
    notes += effort_notes(settings, sample)
    if has_yours and settings.samples > 1 and not sample.simulation:
        notes.append(
            "If you tuned your model on one split, the other splits' test rows flatter it."
        )
    if not sample.simulation and sample.holdout != Holdout.of(settings):
        notes.append(f"A comparison needs test rows, so {sample.holdout.share:.0%} are held out.")
    if len(sample.table) == 1:
        notes.append("With one training row no tree can split, and no row is ever out of bag.")
    return notes
