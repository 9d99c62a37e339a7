"""The models that the comparison shows."""

from dataclasses import replace

from treelab.jobs import Job
from treelab.labs.compare.contest import Method, methods_for, trial_of
from treelab.labs.kit import rivals
from treelab.labs.kit.models import NamedModel, counted, learned, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import Estimator
from treelab.models.tree import DecisionTree


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the table's rows, any picked out first, then the curves' models at the line.

    A row that is a mean over samples has a model for each sample.
    """
    yield 0.0
    methods = methods_for(trial_of(settings), settings["effort"] / 100)
    rows = [(key, count) for key, method in methods.items() for count in method.counts]
    line = settings["trees"]
    at_line = [
        (key, int(method.stages[method.stages <= line][-1]))
        for key, method in methods.items()
        if line
    ]
    picked = [] if settings["method"] is None else [rows[settings["method"]]]
    return [
        _row(settings, key, methods[key], count, sample)
        for key, count in dict.fromkeys([*picked, *rows[1:], rows[0], *at_line])
        for sample in range(settings["samples"])
    ]


def _row(settings: Settings, key: str, method: Method, count: int, sample: int) -> NamedModel:
    def fit() -> Job[Estimator]:
        trial = trial_of(settings, sample)
        model = methods_for(trial, settings["effort"] / 100)[key].model
        if isinstance(model, DecisionTree):
            return rivals.pruned_tree(trial, trial.seed)
        if isinstance(model, Ensemble):
            model = replace(model, n_estimators=count)
        return learned(model, trial.training)

    words = [method.name]
    if isinstance(method.model, Ensemble):
        words.append(counted(count, "tree", "trees"))
    if settings["samples"] > 1:
        words.append(f"sample {sample + 1}")
    return NamedModel(", ".join(words), fit, lambda: parts_of(trial_of(settings, sample)))
