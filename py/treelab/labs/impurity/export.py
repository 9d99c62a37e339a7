"""What can be taken away: the three trees, and a script for each half of the lab."""

from functools import partial

from treelab.jobs import Job
from treelab.labs.impurity.experiment import grow
from treelab.labs.impurity.spec import MEASURES, Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, parts_of
from treelab.labs.kit.study import study_of
from treelab.reference import impurity

TEACHES = (impurity.misclassification, impurity.gini, impurity.entropy)

NAMES = ("Error rate tree", "Gini tree", "Entropy tree")


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the tree grown by each measure. The two splits of a node are not models."""
    yield 0.0
    if result.splits:
        return []
    study = study_of(settings)
    return [
        NamedModel(name, partial(grow, study, measure, settings.depth), partial(parts_of, study))
        for name, measure in zip(NAMES, MEASURES, strict=True)
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what one of the two scripts is given."""
    if not result.splits:
        lines = data_lines(study_of(settings), test=True)
        return Example(lines, {"depth": settings.depth}, "example_trees.py")
    first, second = (
        [(leaf.a, leaf.b) for leaf in leaves if leaf.a + leaf.b] for leaves in result.splits.leaves
    )
    return Example([], {"split_1": first, "split_2": second}, "example_splits.py")
