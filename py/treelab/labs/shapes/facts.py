"""What can be said of the training sets so far, and of the query."""

from treelab.labs.kit.facts import gain_of
from treelab.labs.kit.selectors import select
from treelab.labs.shapes.spec import Facts, Result, Settings
from treelab.lessons.numbers import fixed


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    (tree, line, bagging), (by_tree, by_line, _) = result.means, result.errors
    place = [select(each.query, settings) for each in result.predictors]
    cell = sum(stop * len(result.stops) ** axis for axis, stop in enumerate(place))
    answers = [fixed(surface[cell], 2) for surface in result.surfaces]
    outside = [p.name for p in result.predictors if p.is_outside[select(p.query, settings)]]
    return Facts(
        sets=len(result.sets),
        tree_error=tree,
        line_error=line,
        bagging_error=bagging,
        noise_error=result.shown_errors[0],
        tree_wins=(by_tree < by_line).sum(),
        line_wins=(by_line < by_tree).sum(),
        tree_gain=gain_of(tree, line),
        bagging_gain=gain_of(bagging, tree),
        leaves=result.leaves,
        query_truth=answers[0],
        query_tree=answers[1],
        query_line=answers[2],
        query_bagging=answers[3],
        outside=outside[0] if outside else None,
    )
