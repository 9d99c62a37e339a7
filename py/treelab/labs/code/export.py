"""The library's tree on the same table, to compare with. No solution is given away here."""

from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.spec import Result, Settings
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.study import study_of

TEACHES = (Node, leaves)


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    values = {"predictors": list(result.scene.columns), "depth": settings.depth}
    return Example(data_lines(study_of(settings)), values)
