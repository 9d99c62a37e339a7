"""What can be said of the table and the curves. Times are no facts: they vary with the device."""

from functools import partial

from treelab.labs.compare.methods import sample_of
from treelab.labs.compare.spec import Facts, Result, Settings
from treelab.labs.kit.facts import error_fact, gain_of
from treelab.labs.kit.metrics import metric_of
from treelab.labs.kit.selectors import select_if_any


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    sample = sample_of(settings)
    metric = metric_of(settings, sample)
    as_error = partial(error_fact, is_rate=metric.is_share)
    baseline, linear, tree, *_ = result.rows
    ensembles = [row for row in result.rows if row.kind == "ensemble"]
    yours = next((row for row in result.rows if row.key == "yours"), None)
    picked, stars = select_if_any(result.picked, settings), [r for r in result.rows if r.is_winner]
    best = min(row.error or 0 for row in ensembles) if result.n_samples else None
    fast = next((each for each in result.curves if each.key == "fast" and result.n_samples), None)
    leader = next((row for row in result.rows if row.place == 1), None)
    scored = leader if picked is None else result.rows[picked]
    return Facts(
        n_rows=len(sample.table),
        has_test_rows=True,
        n_test_rows=len(sample.held_out) if sample.held_out else sample.n_test_rows,
        guessing_error=as_error(baseline.error) if sample.is_classes else None,
        metric_name=metric.name,
        samples=result.n_samples,
        noise_floor=as_error(result.floor),
        n_winners=len(stars) if result.n_samples else None,
        winner=stars[0].label if stars else None,
        winner_error=as_error(stars[0].error) if stars else None,
        winner_wins=stars[0].wins if stars else None,
        is_winner_clear=stars[0].is_clear if stars else None,
        your_error=as_error(yours.error) if yours else None,
        your_place=yours.place if yours else None,
        n_methods=len(result.rows),
        picked=None if picked is None else result.rows[picked].label,
        picked_error=None if picked is None else as_error(result.rows[picked].error),
        train_error=as_error(scored.train_error) if scored else None,
        test_error=as_error(scored.error) if scored else None,
        best_kind=leader.kind if leader else None,
        baseline_error=as_error(baseline.error),
        linear_error=as_error(linear.error),
        tree_error=as_error(tree.error),
        tree_leaves=round(tree.leaves) if tree.leaves else None,
        ensemble_error=as_error(best),
        tree_beats_baseline=tree.place < baseline.place if tree.place and baseline.place else None,
        gain_over_tree=gain_of(best, tree.error),
        fast_best_trees=int(fast.at.starts[fast.errors.argmin()]) if fast else None,
        fast_stop_gain=gain_of(fast.errors.min(), fast.errors[-1]) if fast else None,
    )
