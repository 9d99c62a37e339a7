"""What can be said of the search. Until the student commits, none of it rests on the test rows."""

from functools import partial

import numpy as np

from treelab.arrays import Floats
from treelab.labs.kit.facts import error_fact, gain_of
from treelab.labs.kit.intervals import Verdict, interval_fact
from treelab.labs.kit.metrics import metric_of
from treelab.labs.kit.study import study_of
from treelab.labs.tune.search import lowest
from treelab.labs.tune.spec import NO_LIMIT, CVBias, Direction, Facts, Result, Settings

NAMES = {"depth": "depth", "leaves": "leaves", "leaf": "smallest leaf", "m": "m", "rate": "λ"}
NAMES |= {"size": "trees"}
CV_BIAS: dict[Verdict, CVBias] = {"better": "low", "worse": "high", "unclear": "unclear"}
"""What is wrong with the winners' CV errors, by how they compare with their unseen ones."""


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    study, errors, cell = study_of(settings), result.errors, result.cell
    metric, winner = metric_of(settings, study), errors.winner
    error = partial(error_fact, is_rate=metric.is_share)
    n_test_rows = study.n_test_rows if study.simulation else len(study.held_out or ())
    best_cv = None if winner is None else float(errors.cv[winner])
    tested = result.tested
    best_test = result.winner_tested.error.value if result.winner_tested else None
    repeats, parts, stopping = result.repeats, result.decomposition, result.stopping
    stopped, pruned = (
        (stopping.stopped.cv[stopping.at], stopping.pruned.cv[stopping.at])
        if stopping
        else (None, None)
    )
    scored, at = (stopping.stopped, stopping.at) if stopping else (errors, cell)
    place = cell % len(result.across.values)
    return Facts(
        metric_name=metric.name,
        varied=" and ".join(NAMES[each.key] for each in (result.across, result.up) if each),
        n_candidates=len(errors.cv),
        n_measured=int(np.isfinite(errors.cv).sum()),
        folds=result.n_folds,
        chosen=cell_name(result, cell),
        train_error=error(scored.train[at]),
        cv_error=error(scored.cv[at]),
        baseline_error=error(result.guessing),
        guessing_error=error(result.guessing) if study.is_classes else None,
        winner=None if winner is None else cell_name(result, winner),
        winner_cv_error=error(best_cv),
        is_winner_chosen=None if winner is None else winner == cell,
        best_size_trend=_best_size_trend(result),
        n_test_rows=n_test_rows,
        is_sealed=bool(n_test_rows) and not tested,
        is_clean_test=settings.looks <= 1 if tested else None,
        test_error=error(tested.error.value) if tested else None,
        test_interval=interval_fact(tested.error, metric.is_share) if tested else None,
        against_guessing=tested.against_guessing if tested else None,
        winner_test_error=error(best_test),
        flattery=None if best_test is None or best_cv is None else error(best_test - best_cv),
        flattered=gain_of(best_cv, best_test),
        n_repeats=len(repeats.cv) if repeats else None,
        repeated_cv_error=error(repeats.mean_cv) if repeats else None,
        repeated_unseen_error=error(repeats.mean_unseen) if repeats else None,
        n_flattered=int((repeats.cv < repeats.unseen).sum()) if repeats else None,
        cv_bias=CV_BIAS[repeats.flattery.against()] if repeats else None,
        squared_bias=parts.bias[place] if parts else None,
        variance=parts.variance[place] if parts else None,
        bias_trend=_trend(parts.bias) if parts else None,
        variance_trend=_trend(parts.variance) if parts else None,
        best_balance=_named(result.across.key, result.across.labels[lowest(parts.total)])
        if parts
        else None,
        stopped_leaves=stopping.fits[0].n_leaves if stopping else None,
        pruned_leaves=stopping.fits[1].n_leaves if stopping else None,
        stopped_error=error(stopped),
        pruned_error=error(pruned),
        pruning_gain=gain_of(pruned, stopped),
    )


def cell_name(result: Result, cell: int) -> str:
    """Return a cell's settings in words, such as "λ = 0.1, 50 trees"."""
    row, column = divmod(cell, len(result.across.values))
    places = ((result.across, column), (result.up, row))
    return ", ".join(_named(axis.key, axis.labels[place]) for axis, place in places if axis)


def _named(key: str, label: str) -> str:
    if label == NO_LIMIT:
        return f"no limit on {NAMES[key]}"
    if key in ("leaves", "size"):
        one = "leaf" if key == "leaves" else "tree"
        return f"{label} {one if label == '1' else NAMES[key]}"
    return f"{NAMES[key]}{' =' if key in ('m', 'rate') else ''} {label}"


def _trend(values: Floats) -> Direction:
    gain = gain_of(values[-1], values[0])
    return "rises" if gain == "loss" else "same" if gain == "none" else "falls"


def _best_size_trend(result: Result) -> Direction | None:
    """Return how the best number of trees changes from the largest λ to the smallest."""
    keys = [each.key for each in (result.up, result.across) if each]
    if result.errors.winner is None or set(keys) != {"rate", "size"}:
        return None
    table = result.errors.cv.reshape(-1, len(result.across.values))
    slowest, *_, fastest = table if keys[0] == "rate" else table.T
    return _trend(np.array([lowest(fastest), lowest(slowest)], np.float64))
