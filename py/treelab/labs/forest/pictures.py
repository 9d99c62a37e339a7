"""A forest as the page draws it. Pictures cover every number of trees, so scrubbing is free."""

import numpy as np

from treelab.arrays import Floats
from treelab.engine.trees import Stop
from treelab.jobs import Job
from treelab.labs.forest.experiments import Errors, out_of_bag_cover, root_columns, values_of_m
from treelab.labs.kit.pictures import shades, tree_picture
from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.protocol import Picture
from treelab.models.ensemble import add_up
from treelab.models.forest import RandomForest

MAX_NODES = 3000
"""An opened tree with more nodes is drawn only down to `DRAWN_DEPTH`."""

DRAWN_DEPTH = 10


def surfaces_picture(forest: RandomForest, plane: Plane) -> Job[Picture]:
    """Return, over the plane's grid, each tree's prediction and the average up to each tree."""
    size = 240 if plane.y.column == RESPONSE else 48 if forest.n_estimators <= 200 else 32
    alone: list[Picture] = []
    average: list[Picture] = []
    total = np.zeros(1)
    for block in forest.tree_outputs(plane.grid(size)):
        alone += [{"value": shades(each)["value"]} for each in block.astype(np.float32)]
        total = add_up(block, total)[-1]
        means = block / np.arange(len(average) + 1, len(alone) + 1)[:, None, None]
        average += map(shades, means.astype(np.float32))
        yield len(alone) / forest.n_estimators_
    return {"alone": alone, "average": average}


def errors_picture(forest: RandomForest, errors: Errors) -> Picture:
    """Return the errors after each tree, and how much the out-of-bag error rests on."""
    voters, unscored = out_of_bag_cover(forest)
    trees = np.arange(1, forest.n_estimators_ + 1)
    return {"trees": trees, **vars(errors), "voters": voters, "unscored": unscored}


def point_picture(forest: RandomForest, plane: Plane) -> Picture:
    """Return what each tree says of the plane's row, and what those that left it out agree on."""
    said = np.concatenate(list(forest.tree_outputs(plane.held[None])))[:, 0]
    copies = np.concatenate([counts[:, plane.row] for _, counts in forest.bagged_batches()])
    is_out = (copies == 0)[:, None]
    voters = is_out.cumsum(axis=0)
    verdicts: Floats = (said * is_out).cumsum(axis=0) / np.where(voters, voters, np.nan)
    return {
        "row": plane.row,
        "copies": copies,
        "said": shades(said)["value"],
        "voters": voters[:, 0],
        "verdict": shades(verdicts),
    }


def roots_picture(forest: RandomForest) -> Picture:
    """Return the predictors that some tree starts with, and their tally after each tree."""
    roots = root_columns(forest)
    columns = np.bincount(roots + 1).nonzero()[0] - 1
    return {"columns": columns, "tallies": (columns[:, None] == roots).cumsum(axis=1)}


def opened_picture(forest: RandomForest, plane: Plane, number: int) -> Picture:
    """Return one tree, counted from 0, and its bag."""
    tree, counts = forest.estimator(number).tree_, forest.bag_counts(np.array([number]))[0]
    is_cut_short = len(tree.column) > MAX_NODES
    drawn = tree.cut_back(tree.depths() < DRAWN_DEPTH, Stop.MAX_DEPTH) if is_cut_short else tree
    return {
        "number": number,
        "tree": tree_picture(drawn, plane),
        "leaves": (~tree.is_split).sum(),
        "drawnDepth": DRAWN_DEPTH if is_cut_short else None,
        "counts": counts,
        "leftOut": (counts == 0).sum(),
        "leftOutShare": (counts == 0).mean(),
    }


def sweep_picture(tried: dict[int, Errors], n_predictors: int) -> Picture:
    """Return (trees, values of m) errors, for the values tried so far."""
    m = sorted(tried)
    tests = [test for each in m if (test := tried[each].test) is not None]
    return {
        "m": np.array(m),
        "isComplete": tried.keys() >= set(values_of_m(n_predictors)),
        "oob": np.column_stack([tried[each].oob for each in m]),
        "test": np.column_stack(tests) if tests else None,
    }
