"""What can be said of the subtree on screen."""

from functools import partial

import numpy as np

from treelab.labs.kit.facts import error_fact, gain_of, how_many
from treelab.labs.kit.selectors import select
from treelab.labs.prune.spec import Facts, Resample, Result, Settings
from treelab.lessons.numbers import percent


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    path, resample = result.path, result.resample
    step, unseen = select(path.chosen, settings), path.cv if path.test is None else path.test
    is_classes = result.scene.response.classes is not None
    error = partial(error_fact, is_rate=is_classes)
    made, survived = _survival(settings, result, resample) if resample else (None, None)
    has_cv = path.folds > 1
    pruned_error = unseen[path.best] if has_cv else None
    return Facts(
        leaves=path.leaves[step],
        alpha=path.alpha[step],
        cost_name=_cost_name(settings, is_classes),
        penalised_cost=path.cost[step] + path.alpha[step] * path.leaves[step],
        train_error=error(path.train[step]),
        cv_error=error(path.cv[step]),
        test_error=None if path.test is None else error(path.test[step]),
        full_leaves=path.leaves[0],
        best_leaves=path.leaves[path.best] if has_cv else None,
        one_se_leaves=path.leaves[path.one_se] if has_cv else None,
        folds=path.folds,
        full_error=error(unseen[0]),
        pruned_error=error(pruned_error),
        pruning_gain=gain_of(pruned_error, unseen[0]),
        left_out_share=percent(resample.left_out_share) if resample else None,
        original_splits=made,
        surviving_splits=survived,
        survival=how_many(survived, made),
    )


def _cost_name(settings: Settings, is_classes: bool) -> str:
    if not is_classes:
        return "RSS" if settings.loss == "squared_error" else "Absolute error"
    return (
        "Mistakes" if "misclassification" in (settings.prune_by, settings.impurity) else "Impurity"
    )


def _survival(settings: Settings, result: Result, resample: Resample) -> tuple[int, int]:
    """Return how many splits the original subtree makes, and how many of them are made again."""
    original, step = resample.original, select(resample.original.chosen, settings)
    made = (original.leaf_from > step).nonzero()[0]
    repeated = resample.match[result.path.leaf_from > select(result.path.chosen, settings)]
    return int(original.leaves[step]) - 1, int(np.isin(made, repeated).sum())
