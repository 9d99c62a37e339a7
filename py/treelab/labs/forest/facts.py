"""What can be said of the trees that are averaged on screen."""

import math
from functools import partial

from treelab.labs.forest.spec import Facts, Result, Settings, Sweep
from treelab.labs.kit.facts import Gain, error_fact, gain_of
from treelab.labs.kit.selectors import select


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    errors, single, point, scene = result.errors, result.single, result.point, result.scene
    last = select(result.last, settings)
    as_error = partial(error_fact, is_rate=scene.response.classes is not None)
    oob = as_error(errors.oob[last])
    test = None if errors.test is None else as_error(errors.test[last])
    error = oob if test is None else test
    tree, pruned = (single.error, single.pruned_error) if single else (None, None)
    best_m, best_m_error, best_m_gain = _best_m(result.sweep, last)
    lowest_pin_m, lowest_pin_error = _lowest_pin(result, last)
    is_scored = bool(point.oob_trees[last])
    return Facts(
        trees=last + 1,
        m=result.m,
        oob_error=oob,
        test_error=test,
        error=error,
        oob_gain=gain_of(oob, test),
        tree_error=as_error(tree),
        pruned_error=as_error(pruned),
        gain_over_tree=gain_of(error, tree),
        gain_over_pruned=gain_of(error, pruned),
        row=point.row + 1,
        row_oob_trees=point.oob_trees[last],
        row_prediction=scene.response.text(point.oob_average.value[last]) if is_scored else None,
        row_response=scene.response.text(scene.points.value[point.row]),
        best_m=best_m,
        best_m_gain=best_m_gain,
        best_m_error=as_error(best_m_error),
        n_pins=len(result.pins),
        lowest_pin_m=lowest_pin_m,
        lowest_pin_error=as_error(lowest_pin_error),
    )


def _best_m(sweep: Sweep | None, last: int) -> tuple[int | None, float | None, Gain | None]:
    """Return the best m of a whole sweep, its error, and its gain over bagging."""
    if not (sweep and sweep.is_whole):
        return None, None, None
    errors = (sweep.test or sweep.oob)[last]
    m, error = _lowest(dict(zip(sweep.m.tolist(), errors.tolist(), strict=True)))
    return m, error, gain_of(error, errors[-1])


def _lowest_pin(result: Result, last: int) -> tuple[int | None, float | None]:
    """Return the best of the pinned m and the present one, and its error, once all are grown."""
    errors = {pin.m: math.nan if pin.errors is None else pin.errors[last] for pin in result.pins}
    return _lowest(errors | {result.m: result.errors.compared[last]}) if errors else (None, None)


def _lowest(errors: dict[int, float]) -> tuple[int | None, float | None]:
    """Return the largest m with the lowest error, and that error, if every one is known."""
    if any(map(math.isnan, errors.values())):
        return None, None
    m = min(errors, key=lambda m: (errors[m], -m))
    return m, errors[m]
