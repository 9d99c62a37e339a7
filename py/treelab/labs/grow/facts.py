"""What can be said of the tree on screen, and of its selected node."""

from treelab.labs.grow.contest import share_behind
from treelab.labs.grow.spec import Facts, Race, Result, Settings
from treelab.labs.kit.facts import ROUNDING
from treelab.lessons.numbers import percent, significant

LEVEL_MARGIN = 1e-9  # of the root's impurity, within which the race is a draw


def facts(_: Settings, result: Result) -> Facts:
    """Return the facts."""
    response, stage = result.scene.response, result.stage
    measure = "Gini total" if response.classes else "RSS"
    if not stage:
        return Facts(measure)
    tree, order, contest, followed = stage.tree, stage.order, stage.contest, stage.followed
    question = {node: tree.condition[tree.left[node]] for node in order}
    at_root, impurity = stage.impurity[0], stage.impurity[-1]
    greedy = stage.greedy_impurity[: len(order) + 1][-1]
    is_level = abs(greedy - impurity) <= LEVEL_MARGIN * at_root
    race: Race = "level" if is_level else "ahead" if impurity < greedy else "behind"
    best = contest.best if contest.best and contest.best.gain > ROUNDING * at_root else None
    second, large = contest.runner_up if best else None, contest.curves[contest.focus]
    return Facts(
        measure=measure,
        splits=len(order),
        leaves=len(order) + 1,
        stopped_leaves=len(order) + 1 - stage.stop.count("max_leaf_nodes"),
        near_ties=len(stage.near_ties),
        last_split=question[order[-1]] if order else None,
        last_gain=stage.gain[order[-1]] if order else None,
        impurity=significant(impurity, 4),
        explained=percent(1 - impurity / at_root if at_root else 0.0),
        greedy_impurity=significant(greedy, 4),
        greedy_at_four=significant(stage.greedy_impurity[:4][-1], 4),
        race=race if stage.by_hand else None,
        cuts=contest.cuts,
        best_split=best.text if best else None,
        runner_up=second.text if second else None,
        runner_up_margin=share_behind(second.margin, best.gain) if best and second else None,
        has_rival=contest.rival is not None,
        category=large.name if large.levels else None,
        true_splits=len(stage.fit_truth),
        noise_split=question[stage.fit_noise[0]] if stage.fit_noise else None,
        questions=len(followed.reasons) if followed else None,
        prediction=response.text(tree.value[followed.leaf]) if followed else None,
    )
