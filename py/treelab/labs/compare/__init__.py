"""Which method wins? Every method on one sample, or the mean and spread over several."""

from time import perf_counter

from treelab.labs.compare.code import script
from treelab.labs.compare.contest import Outcome, Trial, measure, methods_for, noise_floor, trial_of
from treelab.labs.compare.results import Sample, results
from treelab.labs.kit import rivals
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.reference import boosting, forest

__all__ = ["TEACHES", "run", "script"]

TEACHES = (forest.bagging, forest.random_forest, boosting.boost)

SECONDS_TO_FIRST_PICTURE = 0.04
SECONDS_BETWEEN_PICTURES = 0.12


def run(settings: Settings) -> Updates:
    """Yield the first sample as it fills in, and then the means after each sample."""
    first = trial_of(settings)
    n_samples, effort = settings["samples"], settings["effort"] / 100
    methods = methods_for(first, effort)
    is_published = (first.name, len(first.table), first.noise, effort) == ("friedman", 300, 1, 1)
    about = {**_about(first), "notes": _notes(first, settings)}
    finished: list[Sample] = []
    picture_due = perf_counter() + SECONDS_TO_FIRST_PICTURE
    for number in range(n_samples):
        trial = trial_of(settings, number) if number else first
        sample = Sample({key: Outcome() for key in methods}, noise_floor(trial))
        for turn, (key, method) in enumerate(methods_for(trial, effort).items()):
            for share in measure(method, trial, sample.outcomes[key]):
                yield (number + (turn + share) / len(methods)) / n_samples
                if turn and not finished and perf_counter() > picture_due:
                    yield about | results(methods, finished, sample, is_published)
                    picture_due = perf_counter() + SECONDS_BETWEEN_PICTURES
        finished.append(sample)
        yield about | results(methods, finished, sample, is_published)


def _about(trial: Trial) -> Picture:
    assert trial.test
    return {
        "nTrain": len(trial.table),
        "nTest": len(trial.test.y),
        "nPredictors": trial.training.X.shape[1],
    }


def _notes(trial: Trial, settings: Settings) -> list[str]:
    notes = rivals.class_notes(trial, rivals.FOLDS)
    if not trial.simulation and trial.holdout != settings["holdout"] / 100:
        notes.append(f"A comparison needs test rows, so {trial.holdout:.0%} are held out.")
    if len(trial.table) == 1:
        notes.append("With one training row no tree can split, and no row is ever out of bag.")
    return notes
