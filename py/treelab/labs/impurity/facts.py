"""What can be said of the two splits, or of the three trees."""

from treelab.labs.impurity.spec import Facts, Result, Settings, Splits, Trees
from treelab.labs.kit.facts import error_fact, gain_of
from treelab.lessons.numbers import fixed, percent

MIN_AGREEMENT = 0.9
"""Two trees mostly agree if they predict the same for this share of the rows."""


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    if result.trees:
        return _of_trees(result.trees)
    assert result.splits
    return _of_splits(settings, result.splits)


def _of_splits(settings: Settings, splits: Splits) -> Facts:
    (error, gini, entropy), (first, second) = splits.measures, splits.leaves
    choice = ("neither", "split 1", "split 2").index(gini.prefers)
    preferred = ([], first, second)[choice]
    is_first_drawn = settings.chords in ("first", "both")
    return Facts(
        n_points=splits.node.a + splits.node.b,
        chords=settings.chords,
        share_b=percent(splits.node.share),
        node_error=fixed(error.node, 3),
        node_gini=fixed(gini.node, 3),
        node_entropy=fixed(entropy.node, 3),
        error_1=fixed(error.scores[0], 3),
        error_2=fixed(error.scores[1], 3),
        gini_1=fixed(gini.scores[0], 3),
        gini_2=fixed(gini.scores[1], 3),
        entropy_1=fixed(entropy.scores[0], 3),
        entropy_2=fixed(entropy.scores[1], 3),
        error_gain_1=fixed(error.gains[0], 3),
        error_gain_2=fixed(error.gains[1], 3),
        gini_gain_1=fixed(gini.gains[0], 3),
        gini_gain_2=fixed(gini.gains[1], 3),
        entropy_gain_1=fixed(entropy.gains[0], 3),
        entropy_gain_2=fixed(entropy.gains[1], 3),
        error_prefers=error.prefers,
        gini_prefers=gini.prefers,
        entropy_prefers=entropy.prefers,
        gini_choice=choice,
        has_pure_leaf=any((leaf.a == 0) != (leaf.b == 0) for leaf in preferred),
        marks_1=sum(leaf.a + leaf.b > 0 for leaf in first) if is_first_drawn else 0,
        classes_differ_2=error.gains[1] > 0,
        mixes_differ_2=gini.gains[1] > 0,
    )


def _of_trees(trees: Trees) -> Facts:
    error, gini, entropy = trees.grown
    return Facts(
        error_leaves=error.leaves,
        gini_leaves=gini.leaves,
        entropy_leaves=entropy.leaves,
        error_stuck=len(error.stuck),
        error_train=error_fact(error.train, is_rate=True),
        gini_train=error_fact(gini.train, is_rate=True),
        entropy_train=error_fact(entropy.train, is_rate=True),
        error_test=error_fact(error.test, is_rate=True),
        gini_test=error_fact(gini.test, is_rate=True),
        entropy_test=error_fact(entropy.test, is_rate=True),
        training_gain=gain_of(gini.train, gini.test),
        agreement=percent(trees.agreement),
        mostly_agree=trees.agreement >= MIN_AGREEMENT,
    )
