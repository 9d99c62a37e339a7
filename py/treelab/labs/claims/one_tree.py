"""Experiments on single trees. Each takes the settings of the lab that it links to."""

import numpy as np

from treelab.engine.predict import find_leaves
from treelab.jobs import Job, finish
from treelab.labs import impurity, prune, split
from treelab.labs.claims import sketches
from treelab.labs.claims.sketches import Finding
from treelab.labs.grow.moves import Moves
from treelab.labs.importance.experiments import grow_small_tree, question_tree
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Settings
from treelab.labs.kit.study import study_of
from treelab.labs.shapes.experiment import Experiment, race
from treelab.labs.stability.experiment import grow_resamples, tally_roots
from treelab.models.steering import grow_with_cuts


def read_a_leaf(settings: Settings) -> Job[Finding]:
    """Does every player who meets the last condition reach the right-hand leaf?"""
    study = study_of(settings)
    growth = yield from grow_with_cuts(study.tree(), study.training, (), settings["splits"])
    tree, _ = growth.stage(settings["splits"])
    leaf = int(tree.right[tree.right[0]])
    arrives = find_leaves(tree, study.training.X)[0] == leaf
    hits_enough = study.table["Hits"] >= 118
    numbers = {
        "Players with 118 hits or more": hits_enough.sum(),
        "Of those, in the right-hand leaf (outlined)": arrives[hits_enough].sum(),
    }
    sketch = sketches.partition(tree, Plane(study, {}), leaf)
    return Finding(bool(arrives[hits_enough].all()), numbers, sketch)


def tree_to_read(settings: Settings) -> Picture:
    """Return the tree of `read_a_leaf` as a diagram."""
    return {**finish(read_a_leaf(settings)).sketch, "kind": "tree"}


def leave_unsquared(settings: Settings) -> Job[Finding]:
    """Does the plain sum of the residuals differ from one cut to another?"""
    yield 0
    (picture,) = (update for update in split.run(settings) if isinstance(update, dict))
    cuts, table = picture["cuts"], study_of(settings).table
    goes_left = table["x"] < cuts["threshold"][:, None]  # (cuts, points)
    fits = np.where(goes_left, cuts["left"]["value"][:, None], cuts["right"]["value"][:, None])
    sums = (table["y"] - fits).sum(axis=1).round(9)
    numbers = {
        "Sum of squares, best cut": cuts["score"].min(),
        "Sum of squares, worst cut": cuts["score"].max(),
        "Plain sum, furthest from zero": np.abs(sums).max(),
    }
    squared = sketches.line("Squared", "series-0", cuts["threshold"], cuts["score"])
    plain = sketches.line("Unsquared", "series-3", cuts["threshold"], sums)
    return Finding(
        bool(np.ptp(sums)), numbers, sketches.curves("Cut at x", "Score", squared, plain)
    )


def look_for_curves(settings: Settings) -> Job[Finding]:
    """Does any leaf fail to fill the rectangle around it?"""
    study = study_of(settings)
    growth = yield from grow_with_cuts(study.tree(), study.training, (), settings["splits"])
    (tree, _), plane = growth.stage(settings["splits"]), Plane(study, {})
    leaves = find_leaves(tree, plane.grid(150)).reshape(150, 150)
    regions = [leaves == leaf for leaf in (~tree.is_split).nonzero()[0]]
    n_odd = sum(each.sum() < each.any(axis=0).sum() * each.any(axis=1).sum() for each in regions)
    numbers = {"Leaves": len(regions), "Leaves that are not rectangles": n_odd}
    return Finding(n_odd > 0, numbers, sketches.partition(tree, plane))


def score_two_splits(settings: Settings) -> Job[Finding]:
    """Do the error rates of two splits tie, although only one makes a pure node?"""
    yield 0
    splits = impurity.splits_picture(settings)["splits"]
    error, gini, _ = splits["verdicts"]
    makes_pure = (error["inLeaves"] == 0).any(axis=1)
    numbers = {
        "Error rate, mixed split": error["after"][0],
        "Error rate, split with a pure node": error["after"][1],
        "Gini, mixed split": gini["after"][0],
        "Gini, split with a pure node": gini["after"][1],
    }
    names = "Error, mixed", "Error, pure", "Gini, mixed", "Gini, pure"
    scores = dict(zip(names, numbers.values(), strict=True))
    sketch = sketches.bars("Score (lower is better)", scores, ["series-3"] * 2 + ["series-0"] * 2)
    return Finding(error["winner"] is None and makes_pure.sum() == 1, numbers, sketch)


def prune_by_cv(settings: Settings) -> Job[Finding]:
    """Is the test error at least 5% lower after pruning?"""
    study = study_of(settings)
    assert study.test
    curve = yield from prune.validate(study, study.tree(), 0, settings["folds"])
    errors = curve.error_on(study.test.X, study.test.y)
    full, pruned = errors[0], errors[curve.best_index]
    numbers = {
        "Leaves kept": curve.n_leaves[curve.best_index],
        "Test error, full tree": full,
        "Test error, pruned": pruned,
    }
    test = sketches.line("Test", "test", curve.n_leaves, errors)
    cv = sketches.line("CV", "cv", curve.n_leaves, curve.cv_error)
    sketch = sketches.curves("Leaves", "Mean squared error", cv, test, log=True, top=4 * full)
    return Finding(pruned < 0.95 * full, numbers, sketch)


def use_the_unused(settings: Settings) -> Job[Finding]:
    """Is a forest on the predictors that a small tree ignores hardly better than a guess?"""
    study = study_of(settings)
    tree = yield from grow_small_tree(study, study.training)
    small = yield from question_tree(study, study.training, tree)
    errors = {"Guessing the mean": small.guess_error, "Forest on the unused": small.unused_error}
    numbers = {"Predictors that a tree of depth 2 leaves unused": len(small.unused), **errors}
    sketch = sketches.bars("Mean squared error (the forest's out of bag)", errors, ["train", "cv"])
    return Finding(small.unused_error > 0.9 * small.guess_error, numbers, sketch)


def race_a_line(settings: Settings) -> Job[Finding]:
    """Is a pruned tree's mean test error below linear regression's?"""
    experiment = Experiment(study_of(settings))
    by_tree, by_line, _ = (yield from race(experiment, settings["sets"])).mean(axis=0)
    errors = {"Pruned tree": by_tree, "Linear regression": by_line, "Noise alone": experiment.floor}
    sketch = sketches.bars("Test error", errors, ["series-0", "series-1", "truth"])
    return Finding(by_tree < by_line, errors, sketch)


def resample_the_root(settings: Settings) -> Job[Finding]:
    """Do two thirds of the resamples make nearly the same first cut?"""
    study, n_resamples = study_of(settings), settings["resamples"]
    stump = study.tree(max_depth=1)
    (original,) = yield from grow_resamples(study, stump, 0, 0)
    roots = tally_roots(study, (yield from grow_resamples(study, stump, 1, n_resamples)))
    root = next(root for root in roots if root.column == original.column[0])
    name, x = study.training.schema.names[root.column], study.training.X[:, root.column]
    n_near = (np.abs(root.thresholds - original.threshold[0]) <= 0.02 * np.ptp(x)).sum()
    numbers = {
        "The original threshold": original.threshold[0],
        "Resamples that cut the same predictor": root.count,
        "Of those, near the original": n_near,
    }
    sketch = sketches.histogram(f"First threshold on {name}", root.thresholds, x)
    return Finding(3 * n_near >= 2 * n_resamples, numbers, sketch)


def beat_greedy(settings: Settings) -> Job[Finding]:
    """Does a tree with its first cut made by hand have under half of greedy's error?"""
    study, n_splits = study_of(settings), settings["splits"]
    cuts = Moves(settings, study.training.schema).cuts
    greedy = yield from grow_with_cuts(study.tree(), study.training, (), n_splits)
    steered = yield from grow_with_cuts(study.tree(), study.training, cuts, n_splits)
    theirs, ours = greedy.impurities()[: n_splits + 1], steered.impurities()[: n_splits + 1]
    numbers = {"Greedy, at four leaves": theirs[-1], "First cut down the middle": ours[-1]}
    leaves = np.arange(1, n_splits + 2)
    lines = (
        sketches.line("Greedy", "train", leaves, theirs),
        sketches.line("By hand", "series-0", leaves, ours),
    )
    sketch = sketches.curves("Leaves", "Sum of squared residuals", *lines, whole=True)
    return Finding(ours[-1] < theirs[-1] / 2, numbers, sketch)


def go_beyond(settings: Settings) -> Job[Finding]:
    """Does a tree rise by a tenth as much as the truth, from the last point to the query?"""
    experiment = Experiment(study_of(settings))
    training = experiment.training_set(1)
    fits = yield from experiment.fit(training)
    first, last = training.X.min(), training.X.max()
    ends = np.array([[last], [settings["query_x"]]])
    by_tree, by_line, _ = np.diff(fits.predict(ends))[:, 0]
    by_truth = np.diff(experiment.truth(ends))[0]
    numbers = {
        "Rise beyond the data: the truth": by_truth,
        "The line": by_line,
        "The tree": by_tree,
    }
    x = np.linspace(first, settings["query_x"], 300)
    series = (
        sketches.dots("train", training.X[:, 0], training.y),
        sketches.line("Truth", "truth", x, experiment.truth(x[:, None])),
        sketches.line("Tree", "series-3", x, fits.predict(x[:, None])[0]),
    )
    sketch = sketches.curves("x (shaded: beyond the data)", "y", *series, shaded=ends[:, 0])
    return Finding(by_tree > by_truth / 10, numbers, sketch)
