"""What can be said of the resamples so far, and of the tree that is open."""

from dataclasses import replace
from functools import partial

from treelab.labs.kit.facts import error_fact, how_many
from treelab.labs.kit.selectors import select
from treelab.labs.stability.spec import Facts, Result, Settings
from treelab.lessons.numbers import percent, significant

FIRM_SHARE = 0.95
STEADY_SHARE = 0.5
STURDY_SHARE = 0.5


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    opened, original, survival = select(result.opened, settings), result.gallery[0], result.survival
    frailest = min((original.column >= 0).nonzero()[0], key=lambda node: survival[node], default=0)
    written = percent if result.scene.response.classes else partial(significant, digits=2)
    error = partial(error_fact, is_rate=result.scene.response.classes is not None)
    errors = result.errors[opened]
    left_out = [each.left_out for each in result.errors if each.left_out is not None]
    average_left_out = sum(left_out) / len(left_out) if left_out else None
    is_sturdy = survival[original.column >= 0] >= STURDY_SHARE
    known = Facts(
        resamples=result.resamples,
        opened=opened,
        splits=int((result.gallery[opened].column >= 0).sum()),
        repeated_splits=int((result.matches[opened] >= 0).sum()),
        train_error=error(errors.train),
        test_error=error(errors.test),
        left_out_error=error(errors.left_out if opened else average_left_out),
        sturdy_splits=how_many(int(is_sturdy.sum()), len(is_sturdy)),
        root_survival=percent(survival[0]) if original.column[0] >= 0 else None,
        frailest_split=original.condition[original.left[frailest]] if frailest else None,
        frailest_survival=percent(survival[frailest]) if frailest else None,
        movement=written(result.movement),
        chance_movement=written(result.chance_movement),
        is_steady=result.movement <= STEADY_SHARE * result.chance_movement,
    )
    if not result.roots:
        return known
    root = result.roots[0]
    return replace(
        known,
        first_predictor=result.scene.columns[root.column],
        first_count=root.count,
        is_firm=root.count / result.resamples >= FIRM_SHARE,
        first_split=root.rules[0][0],
        first_split_count=root.rules[0][1],
        threshold_span=percent(root.histogram.span) if root.histogram else None,
    )
