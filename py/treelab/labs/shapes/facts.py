"""What can be said of the training sets so far, and of the query."""

from treelab.labs.kit.facts import ROUNDING, gain_of
from treelab.labs.kit.selectors import select
from treelab.labs.shapes.spec import Facts, Result, Settings
from treelab.lessons.numbers import fixed


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    (tree, line, bagging), (by_tree, by_line, _) = result.means, result.errors
    place = [select(each.query, settings) for each in result.predictors]
    cell = sum(stop * len(result.stops) ** axis for axis, stop in enumerate(place))
    answers = [fixed(surface[cell], result.decimals) for surface in result.surfaces]
    outside = [p.name for p in result.predictors if p.is_outside[select(p.query, settings)]]
    rise = result.surfaces[2][1] - result.surfaces[2][0]
    slanted = result.slanted
    cut = slanted.cuts[select(slanted.chosen, settings)] if slanted else None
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
        tree_train_error=result.training_errors[0],
        tree_test_error=result.shown_errors[1],
        line_train_error=result.training_errors[1],
        line_test_error=result.shown_errors[2],
        line_trend="rises" if rise > ROUNDING else "falls" if rise < -ROUNDING else "flat",
        can_turn=result.can_turn,
        query_truth=answers[0],
        query_tree=answers[1],
        query_line=answers[2],
        query_bagging=answers[3],
        outside=outside[0] if outside else None,
        slant_train_error=cut.training_error if cut else None,
        slant_test_error=cut.test_error if cut else None,
        slant_gain=gain_of(cut.test_error, result.shown_errors[1]) if cut else None,
    )
