"""A fitted forest as the page draws it."""

import numpy as np

from treelab.arrays import Indices
from treelab.jobs import Job
from treelab.labs.forest.spec import (
    Errors,
    OpenedTree,
    PickedRow,
    Pin,
    Result,
    Roots,
    Settings,
    Sweep,
)
from treelab.labs.kit.pictures import Shades, drawable, shades, tree_picture
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.selectors import ByNumber
from treelab.models.ensemble import add_up
from treelab.models.forest import RandomForest


def describe(forest: RandomForest, errors: Errors, plane: Plane, settings: Settings) -> Job[Result]:
    """Return the trees grown so far as a result."""
    alone, average = yield from _surfaces(forest, plane)
    opened = min(settings.tree, forest.n_estimators_) - 1
    return Result(
        scene=plane.scene(),
        last=ByNumber.counting("trees", forest.n_estimators_),
        alone=alone,
        average=average,
        m=forest.max_features_,
        errors=errors,
        point=_picked_row(forest, plane),
        roots=_roots(forest),
        opened=_opened(forest, plane, opened) if settings.look == "tree" else None,
        notes=plane.notes + _notes(forest, errors, settings),
        pins=pins_of(settings, forest.n_features_in_, {}),
    )


def pins_of(settings: Settings, n_predictors: int, tried: dict[int, Errors]) -> list[Pin]:
    """Return each pin, with its errors if its m has been tried."""
    pins = []
    for name in dict.fromkeys(filter(None, settings.pins.split("_"))):
        m = n_predictors if name == "all" else min(int(name), n_predictors)
        label = "Bagging" if name == "all" else f"m = {name}{' (bagging)' * (m == n_predictors)}"
        pins.append(Pin(name, label, m, tried[m].compared if m in tried else None))
    return pins


def sweep_of(tried: dict[int, Errors], is_whole: bool) -> Sweep:
    """Return the errors at some values of m, side by side."""
    m = sorted(tried)
    oob = np.column_stack([tried[each].oob for each in m])
    tests = [test for each in m if (test := tried[each].test) is not None]
    return Sweep(np.array(m), list(oob), list(np.column_stack(tests)) if tests else None, is_whole)


def root_columns(forest: RandomForest) -> Indices:
    """Return the predictor of each tree's first split; −1 for a tree that is one leaf."""
    return np.concatenate([trees.column[trees.roots] for trees in forest.batches_])


def _surfaces(forest: RandomForest, plane: Plane) -> Job[tuple[list[Shades], list[Shades]]]:
    """Return, over the plane's grid, each tree's prediction and the average up to each tree."""
    size = 240 if plane.y.column == RESPONSE else 48 if forest.n_estimators <= 200 else 32
    alone: list[Shades] = []
    average: list[Shades] = []
    total = np.zeros(1)
    for block in forest.tree_outputs(plane.grid(size)):
        alone += [Shades(shades(each).value) for each in block.astype(np.float32)]
        total = add_up(block, total)[-1]
        means = block / np.arange(len(average) + 1, len(alone) + 1)[:, None, None]
        average += map(shades, means.astype(np.float32))
        yield len(alone) / forest.n_estimators_
    return alone, average


def _picked_row(forest: RandomForest, plane: Plane) -> PickedRow:
    outputs = np.concatenate(list(forest.tree_outputs(plane.held[None])))[:, 0]  # (trees, outputs)
    copies = np.concatenate([counts[:, plane.row] for _, counts in forest.bagged_batches()])
    is_out = (copies == 0)[:, None]
    oob_trees = is_out.cumsum(axis=0)
    average = (outputs * is_out).cumsum(axis=0) / np.where(oob_trees, oob_trees, np.nan)
    return PickedRow(plane.row, copies, shades(outputs).value, oob_trees[:, 0], shades(average))


def _roots(forest: RandomForest) -> Roots:
    roots = root_columns(forest)
    columns = np.bincount(roots + 1).nonzero()[0] - 1
    return Roots(columns, list((columns[:, None] == roots).cumsum(axis=1)))


def _opened(forest: RandomForest, plane: Plane, number: int) -> OpenedTree:
    tree, counts = forest.estimator(number).nodes_, forest.bag_counts(np.array([number]))[0]
    drawn = drawable(tree)
    return OpenedTree(
        number=number,
        tree=tree_picture(drawn, plane, counts),
        leaves=int((~tree.is_split).sum()),
        drawn_depth=None if drawn is tree else int(drawn.depths().max()),
        counts=counts,
        left_out=int((counts == 0).sum()),
        left_out_share=float((counts == 0).mean()),
    )


def _notes(forest: RandomForest, errors: Errors, settings: Settings) -> list[str]:
    notes = []
    if (settings.m or 0) > forest.n_features_in_:
        notes.append(
            f"m = {settings.m} is more than the number of predictors, {forest.n_features_in_}, so "
            "every split may use them all. That is bagging."
        )
    if settings.size == 1:
        notes.append("With one tree there is nothing to average.")
    if settings.look == "tree" and settings.tree > settings.size:
        notes.append(f"There is no tree {settings.tree}; showing the last.")
    if forest.n_estimators_ == settings.size and errors.unscored[-1]:
        notes.append(
            f"A row that is in every bag has no out-of-bag prediction, so that error leaves out "
            f"{errors.unscored[-1]} of {forest.n_rows_}."
        )
    if errors.test is None:
        notes.append("No rows are held out, so there is no test error; one tree is judged by CV.")
    return notes
