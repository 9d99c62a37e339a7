"""What can be said of the student's last run, or of the reference's finished code."""

import json
import math

from treelab.labs.code.spec import Facts, Result, Settings
from treelab.labs.kit.facts import error_fact, gain_of
from treelab.labs.kit.selectors import ByNumber, select


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts. The page's `outcome` counts only if it is of the function in the editor."""
    outcome = json.loads(settings.outcome or "{}")
    run = outcome if outcome.get("function") == settings.write else {}
    train = test = leaves = None
    if models := run.get("models"):
        shown = ByNumber.counting("at", len(models), run["usual"])
        train, test, leaves = models[select(shown, settings)]
    elif result.drawing:
        scores = result.drawing.scores
        at = select(scores.shown, settings)
        train, test, leaves = scores.train[at], scores.test[at], scores.leaves[at]
    return Facts(
        function=settings.write,
        verdict=run.get("verdict", "unwritten"),
        n_passed=outcome.get("nPassed", 0),
        leaves=None if leaves is None or math.isnan(leaves) else int(leaves),
        train_error=error_fact(train, False),
        test_error=error_fact(test, False),
        shallow_error=error_fact(result.shallow_error, False),
        deep_error=error_fact(result.deep_error, False),
        depth_gain=gain_of(result.deep_error, result.shallow_error),
    )
