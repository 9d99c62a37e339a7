"""What can be taken away: the tree on screen, and the script that grows and scores it."""

from treelab.jobs import Job
from treelab.labs.kit.examples import Example
from treelab.labs.kit.models import NamedModel, at_hand, numbered
from treelab.labs.kit.selectors import select_if_any
from treelab.labs.start.experiment import N_TEST, tables
from treelab.labs.start.spec import Result, Settings
from treelab.lessons.numbers import counted
from treelab.models.steering import HandCut, fit_with_cuts
from treelab.models.tree import DecisionTreeClassifier
from treelab.reference import tree

TEACHES = (tree.grow, tree.predict)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the tree on screen. Before there is one, that is the single leaf of a plain guess."""
    yield 0.0
    earlier, new = tables(settings.applicants, settings.seed)
    line, leaves = _shown(settings, result)
    cuts = [] if line is None else [HandCut("", "Debt", line)]
    X, y = earlier.drop("Outcome"), earlier["Outcome"]
    fitted = fit_with_cuts(DecisionTreeClassifier(), X, y, cuts, leaves - 1)
    name = f"Tree with {'your line' if cuts else counted(leaves, 'leaf', 'leaves')}"
    return [NamedModel(name, lambda: at_hand(fitted), lambda: numbered(training=earlier, test=new))]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    line, leaves = _shown(settings, result)
    data = [
        f"earlier = load_dataset('loans', n_rows={settings.applicants}, seed={settings.seed})",
        f"new = load_dataset('loans', n_rows={N_TEST}, seed={settings.seed}, sample=1)",
    ]
    values = {"leaves": leaves, "line": line, "income": settings.income, "debt": settings.debt}
    return Example(data, values)


def _shown(settings: Settings, result: Result) -> tuple[float | None, int]:
    """Return the place of the student's line, if there is one, and the number of leaves."""
    stump = select_if_any(result.stump, settings)
    if stump is not None:
        return float(result.stumps.threshold[stump]), 2
    return None, (select_if_any(result.size, settings) or 0) + 1
