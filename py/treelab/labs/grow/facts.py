"""What can be said of the tree on screen, and of its selected node."""

from dataclasses import replace
from functools import partial

from treelab.labs.grow.contest import share_behind
from treelab.labs.grow.spec import Facts, Groupings, Race, Result, Search, Settings
from treelab.labs.kit.facts import ROUNDING, error_fact, gain_of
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
    error = partial(error_fact, is_rate=response.classes is not None)
    known = Facts(
        measure=measure,
        splits=len(order),
        leaves=len(order) + 1,
        stopped_leaves=len(order) + 1 - stage.stop.count("max_leaf_nodes"),
        near_ties=len(stage.near_ties),
        train_error=error(stage.train_error),
        test_error=error(stage.test_error),
        shallow_test_error=error(stage.shallow_test_error),
        depth_gain=gain_of(stage.test_error, stage.shallow_test_error),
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
    return _with_groupings(known, stage.groupings) if stage.groupings else known


def _with_groupings(known: Facts, groupings: Groupings) -> Facts:
    known, ways = replace(known, grouped=groupings.predictor), groupings.ways
    marked = [way for way in ways if way.is_marked]
    if not groupings.is_category:
        return replace(known, blanks=groupings.groups[-1].rows, blank_side=marked[0].name)
    q = len(groupings.groups)
    search: Search = "all" if marked == ways else "ordered" if len(marked) == q - 1 else "fewer"
    return replace(
        known,
        levels=q,
        all_groupings=2 ** (q - 1) - 1,
        tried_groupings=len(marked),
        search=search if marked else None,
        tries_best=ways[0].is_marked if marked else None,
    )
