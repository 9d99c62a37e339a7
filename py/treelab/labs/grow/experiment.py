"""Grow a tree around the student's cuts, and the greedy one beside it. Stepping regrows neither."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Indices
from treelab.engine.trees import Stop, Trees
from treelab.jobs import Job
from treelab.labs.grow.contest import contest_at
from treelab.labs.grow.groupings import groupings_at
from treelab.labs.grow.moves import ROOT, Moves
from treelab.labs.grow.spec import MAX_SPLITS, FollowedRow, Result, Settings, Stage
from treelab.labs.kit.cache import cached
from treelab.labs.kit.edits import EditedPlane, edited_study
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.rivals import error_on
from treelab.labs.kit.study import Study
from treelab.labs.kit.task import Task
from treelab.models.rules import conditions, value_text
from treelab.models.steering import Growth, HandCut, grow_with_cuts, steering_of
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

NEAR_TIE = 0.95  # the share of a split's gain that its runner-up must reach
SHALLOW_DEPTH = 2


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the tree after some splits."""
    study = edited_study(settings)
    plane, training = EditedPlane(study, settings), study.training
    if not len(study.table):
        note = "There are no points, so there is no tree. Add some, or undo."
        return Result(plane.scene(), None, [*plane.notes, note])

    model, moves = model_of(study, settings), Moves(settings, training.schema)
    greedy = yield from task.run("Growing the tree", grow(study, model, ()))
    growth = yield from task.run("Making your cuts", grow(study, model, moves.cuts))
    n_splits = moves.splits_to_show(settings.splits, growth)

    # The tree on screen numbers its nodes afresh; `in_whole` has their numbers in the whole growth.
    (tree, in_whole), whole_rows = growth.stage(n_splits), growth.rows(n_splits)
    rows = [whole_rows[node] for node in in_whole.tolist()]
    turns = in_whole.searchsorted(growth.order[: n_splits + 1]).tolist()
    order, paths = turns[:n_splits], _paths(tree)
    by_hand = [node for node in order if paths[node].removeprefix(ROOT) in growth.by_hand]
    contested = {int(in_whole[node]): rows[node] for node in order if node not in by_hand}
    closeness = yield from task.run("Finding the near-ties", growth.closeness(contested))
    selected = paths.index(settings.node) if settings.node in paths else [0, *order][-1]
    fit_noise, fit_truth = _against_truth(study, tree, order, rows)
    yield 1.0
    contest = yield from contest_at(
        tree, selected, rows[selected], growth.steering, training, settings.predictor
    )
    train_error, test_error, shallow_error = yield from task.run(
        "Scoring the tree", _errors(study, settings, tree)
    )
    stage = Stage(
        tree=tree_picture(tree, plane),
        paths=paths,
        order=order,
        gain=growth.tree.gains()[in_whole],
        stop=[Stop(stop).name.lower() for stop in tree.stop.tolist()],
        next=turns[-1] if len(turns) > n_splits else None,
        by_hand=by_hand,
        near_ties=[node for node in order if closeness.get(in_whole[node], 0) >= NEAR_TIE],
        fit_noise=fit_noise,
        fit_truth=fit_truth,
        failed_cuts=moves.failed(growth),
        contest=contest,
        impurity=growth.impurities()[: n_splits + 1],
        greedy_impurity=greedy.impurities()[: max(n_splits + 4, 10)],
        followed=_follow(tree, training, plane.row) if settings.row == plane.row + 1 else None,
        groupings=groupings_at(tree, contest, rows[selected], growth.steering, training)
        if settings.groupings
        else None,
        train_error=train_error,
        test_error=test_error,
        shallow_test_error=shallow_error,
    )
    notes = plane.notes + moves.notes(growth) + _notes(growth, n_splits, training)
    return Result(plane.scene(), stage, notes)


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree with the stopping rules that the settings describe."""
    model = study.tree(
        max_depth=settings.depth,
        min_samples_split=settings.min_split,
        min_samples_leaf=settings.min_leaf,
    )
    if settings.min_gain:
        n = len(study.table)
        root = steering_of(model, study.training, MAX_SPLITS).summarise([np.arange(n)])
        least = settings.min_gain / 100 * root.impurity[0] / n
        model.set_params(min_impurity_decrease=float(f"{least:.6g}"))
    return model


@cached(keep=6)
def grow(study: Study, model: DecisionTree, cuts: tuple[HandCut, ...]) -> Job[Growth]:
    """Return the whole growth around some cuts."""
    return grow_with_cuts(model, study.training, cuts, MAX_SPLITS)


def _errors(
    study: Study, settings: Settings, tree: Trees
) -> Job[tuple[float, float | None, float | None]]:
    """Return a tree's training and test errors, and the test error of a shallow greedy tree."""
    training = study.training
    fitted = study.tree().holding(tree, training.schema, training.classes)
    train_error = yield from error_on(fitted, training)
    if not study.test:
        return train_error, None, None
    test_error = yield from error_on(fitted, study.test)
    shallow = yield from grow(study, model_of(study, replace(settings, depth=SHALLOW_DEPTH)), ())
    fitted.holding(shallow.stage(settings.splits)[0], training.schema, training.classes)
    return train_error, test_error, (yield from error_on(fitted, study.test))


def _paths(tree: Trees) -> list[str]:
    paths = [""] * len(tree.column)
    for node in tree.is_split.nonzero()[0]:  # parents come first
        paths[tree.left[node]], paths[tree.right[node]] = paths[node] + "L", paths[node] + "R"
    return [ROOT, *paths[1:]]


def _against_truth(
    study: Study, tree: Trees, splits: list[int], rows: list[Indices]
) -> tuple[list[int], list[int]]:
    """Return the splits where a known truth is flat, and those that find most of its change."""
    if not study.simulation:
        return [], []
    truth = study.truth(study.training.X)[:, 0]
    spread = np.array([len(each) * (truth[each] - truth[each[0]]).var() for each in rows])
    found = tree.gains(spread)
    flat = [node for node in splits if spread[node] == 0]
    return flat, [node for node in splits if found[node] > spread[node] / 2]


def _follow(tree: Trees, training: Training, row: int) -> FollowedRow:
    schema, x, node, reasons = training.schema, training.X[row], 0, []
    while (column := tree.column[node]) >= 0:
        goes_left = tree.sends_left(node, x[column : column + 1])[0]
        value = f"{schema.names[column]} is {value_text(schema, column, x[column])}"
        reasons.append((conditions(tree, node, schema)[0], goes_left, value))
        node = int(tree.left[node] if goes_left else tree.right[node])
    return FollowedRow(row, node, reasons)


def _notes(growth: Growth, n_splits: int, training: Training) -> list[str]:
    """Return a sentence if the tree cannot make even one split, or has made the most it may."""
    if n_splits == MAX_SPLITS:
        return [f"This lab stops at {MAX_SPLITS} splits. The pruning lab grows whole trees."]
    if growth.order:
        return []
    if len(training.y) == 1:
        return ["With only one point there is nothing to split."]
    if growth.tree.stop[0] == Stop.PURE:
        same = "response" if training.classes is None else "class"
        return [f"Every point has the same {same}, so there is nothing to gain by a split."]
    if growth.tree.stop[0] == Stop.NO_GAIN:
        return ["No single split gains anything, so greedy stops at once. Try a cut by hand."]
    if (training.predictors.ranks == training.predictors.ranks[:, :1]).all():
        return ["Every point has the same predictors, so no cut can part them."]
    return ["The stopping rules allow no split, so the tree is a single leaf."]
