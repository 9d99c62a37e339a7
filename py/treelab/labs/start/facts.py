"""What can be said of the tree on screen."""

from treelab.arrays import Counts
from treelab.labs.kit.selectors import select_if_any
from treelab.labs.start.spec import Facts, Nodes, Result, Settings, Tally
from treelab.lessons.numbers import percent

SMALL_LEAVES = 3


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    stumps, on_test = result.stumps, result.test_accuracy
    n_training, n_test = len(result.training.outcome), len(result.test.outcome)
    stump, n_splits = select_if_any(result.stump, settings), select_if_any(result.size, settings)
    leaves = training = test = is_best_line = None
    if stump is not None:
        correct = _correct(stumps, stumps.training)
        leaves, training = 2, correct[stump] / n_training
        test = _correct(stumps, stumps.test)[stump] / n_test
        is_best_line = correct[stump] == correct.max()
    elif n_splits is not None:
        leaves, training, test = n_splits + 1, result.training_accuracy[n_splits], on_test[n_splits]

    is_testing, lead = settings.crowd == "test", 2 * result.training.outcome.sum() - n_training
    small, full = percent(on_test[:SMALL_LEAVES][-1]), percent(on_test[-1])
    is_grown = stump is None and leaves == len(on_test)
    return Facts(
        n_training=n_training,
        n_test=n_test,
        commonest="repaid" if lead > 0 else "defaulted" if lead < 0 else "tie",
        guessing_accuracy=percent((on_test if is_testing else result.training_accuracy)[0]),
        leaves=leaves,
        n_correct=None if training is None else round(training * n_training),
        training_accuracy=None if training is None else percent(training),
        test_accuracy=percent(test) if is_testing and test is not None else None,
        is_best_line=is_best_line,
        full_leaves=len(on_test),
        growth="perfect" if training == 1 else "stuck" if is_grown else "growing",
        small_accuracy=small,
        full_accuracy=full,
        winner="tie" if small.text == full.text else "small" if small > full else "full",
        best_leaves=int(on_test.argmax()) + 1,
        overfits=full < on_test.max(),
    )


def _correct(stumps: Nodes, tally: Tally) -> Counts:
    """Return how many applicants each tree of one split predicts rightly."""
    is_root = stumps.column >= 0
    return tally.correct[stumps.left[is_root]] + tally.correct[stumps.right[is_root]]
