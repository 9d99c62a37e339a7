"""`treelab fit`: read a table, and print its tree pruned by cross-validation."""

import argparse

import numpy as np

from treelab.checks import check_whole
from treelab.commands.progress import finish_with_bar
from treelab.data.columns import is_text
from treelab.data.readers import read_file
from treelab.data.roles import for_predicting
from treelab.errors import InputError
from treelab.models.folds import check_folds, deal_folds
from treelab.models.pruning import validate_pruning
from treelab.models.rules import MAX_LEVELS_SHOWN
from treelab.models.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor


def fit(options: argparse.Namespace) -> None:
    """Print the reader's notes, the tree and its error."""
    depth = None if options.max_depth is None else check_whole("--max-depth", options.max_depth, 1)
    seed = check_whole("--seed", options.seed, 0)
    table, _ = read_file(
        options.file,
        kinds=dict(options.kind),
        header=options.header and options.header == "yes",
        separator=options.separator,
        encoding=options.encoding,
        sheet=options.sheet,
    )
    if options.target in options.drop:
        raise InputError(f"--drop names the target, {options.target!r}.")
    classes = options.task and options.task == "classes"
    copies = options.copies and options.copies == "yes"
    table = for_predicting(table.drop(options.drop), options.target, None, classes, copies)
    for note in table.notes:
        print("Note:", note)

    y = table[options.target]
    model: DecisionTree = DecisionTreeRegressor(max_depth=depth)
    if is_text(y):
        model = DecisionTreeClassifier(max_depth=depth, prune_by="misclassification")
    training, counts = model.prepare(table.drop(options.target), y), np.ones(len(y), np.int64)
    folds = deal_folds(training, counts, 10, seed)
    check_folds(folds)
    curve = finish_with_bar("Cross-validating", validate_pruning(model, training, counts, folds))

    best, error = curve.best_index, "error rate" if is_text(y) else "mean squared error"
    error += ", in days squared" if training.schema.response.is_date else ""
    print(f"\n{curve.best_estimator.export_text(max_levels=MAX_LEVELS_SHOWN)}\n")
    print(f"Rows: {len(y):,}. Leaves: {curve.n_leaves[best]:,}, pruned from {curve.n_leaves[0]:,}.")
    cv, spread = curve.cv_error, curve.cv_se
    print(f"{folds.max() + 1}-fold CV {error}: {cv[best]:.4g} +/- {spread[best]:.2g}")
    print(f"With no splits: {cv[-1]:.4g}. On the training rows: {curve.train_error[best]:.4g}.")
