"""A student's tree as the widgets draw it, right or wrong, and the scores of any model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.category_sets import NO_CATEGORY_SETS
from treelab.engine.trees import Stop, Trees
from treelab.labs.code.answers import nodes_of
from treelab.labs.code.cases import Case
from treelab.labs.code.oracle import goes_left, predicted
from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.spec import Scores
from treelab.labs.kit.pictures import TreePicture, partition_of, tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.study import Study

MAX_TEST_ROWS = 200
"""Students' loops are slow, and each test row goes through every tree."""


@lru_cache(maxsize=4)
def plane_of(study: Study, has_one_predictor: bool) -> Plane:
    """Return the plane of a study's predictors, or of its first alone."""
    n_kept = 1 if has_one_predictor else 2
    kept = [*study.training.schema.names[:n_kept], study.dataset.response]
    held_out = study.held_out[kept] if study.held_out else None
    tables = {"table": study.table[kept], "whole": study.whole[kept]}
    return Plane(replace(study, **tables, held_out=held_out, max_test_rows=MAX_TEST_ROWS))


def rows_at(tree: Node, X: Floats) -> dict[Node, Indices]:
    """Return the rows that reach each node, in the order of `nodes_of`."""
    rows = {tree: np.arange(len(X))}
    for node in nodes_of(tree):
        if node.left and node.right:
            left = goes_left(node, X[rows[node]])
            rows[node.left], rows[node.right] = rows[node][left], rows[node][~left]
    return rows


def picture_of(tree: Node, plane: Plane) -> TreePicture:
    """Return a tree's picture. Its numbers are the student's, and only the rows are counted."""
    rows = rows_at(tree, plane.study.training.X)
    nodes, numbers = list(rows), {node: number for number, node in enumerate(rows)}
    left, right = np.array([[numbers[c] for c in n.children or (n, n)] for n in nodes]).T
    is_split = left != right
    threshold = np.array([node.threshold if node.children else np.nan for node in nodes])
    size, near = np.array([len(each) for each in rows.values()]), 1e-3 * np.abs(threshold)
    arrays = Trees(
        roots=np.zeros(1, np.intp),
        category_sets=NO_CATEGORY_SETS,
        column=np.array([node.column if node.children else -1 for node in nodes]),
        threshold=threshold,
        low=threshold - near,
        high=threshold + near,
        default_left=np.zeros(len(nodes), bool),
        saw_missing=np.zeros(len(nodes), bool),
        left=left,
        right=right,
        size=size,
        weight=size,
        value=np.array([[node.value] for node in nodes]),
        total_impurity=np.array([node.impurity for node in nodes]),
        stop=np.where(is_split, Stop.SPLIT, Stop.MAX_DEPTH),
    )
    if size.all():
        return tree_picture(arrays, plane)
    # No histogram can be drawn around a threshold that leaves one side without rows.
    regions, cuts = partition_of(arrays, plane)
    return replace(tree_picture(arrays, plane.study.training.schema), regions=regions, cuts=cuts)


def mean_squared_error(y: Floats, predictions: Floats) -> float:
    """Return it, or NaN for no rows."""
    return float(((y - predictions) ** 2).mean()) if len(y) else np.nan


def scores(
    train: Sequence[float] | Floats,
    test: Sequence[float] | Floats,
    n_leaves: Sequence[float] | Floats | float = np.nan,
    usual: int = 0,
) -> Scores:
    """Return the scores of some models, with the one that is shown until the line is moved."""
    counts = np.zeros(len(train)) + n_leaves
    shown = ByNumber.counting("at", len(train), usual)
    return Scores(shown, np.array(train, np.float64), np.array(test, np.float64), counts)


def tree_scores(trees: Sequence[Node], training: Case, test: Case, usual: int = 0) -> Scores:
    """Return the scores of some trees, as the reference predicts with them."""
    errors = [
        [mean_squared_error(rows.y, predicted(tree, rows.X)) for tree in trees]
        for rows in (training, test)
    ]
    return scores(errors[0], errors[1], [len(leaves(tree)) for tree in trees], usual)
