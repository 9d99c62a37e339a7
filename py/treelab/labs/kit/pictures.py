"""A tree as the widgets draw it: its nodes, and its regions and cuts on a plane."""

import numpy as np

from treelab.arrays import Floats
from treelab.data.schema import Schema
from treelab.engine.trees import Trees
from treelab.labs.kit.plane import Axis, Plane
from treelab.labs.kit.protocol import Picture
from treelab.models.rules import conditions

Spans = list[tuple[float, float]]
"""The part of an axis that a region covers: one span, or several bands of a category."""


def shades(outputs: Floats) -> Picture:
    """Return (..., outputs) as the widgets colour them: a number, or a class and its share."""
    if outputs.shape[-1] == 1:
        return {"value": outputs[..., 0], "share": None}
    return {"value": outputs.argmax(axis=-1), "share": outputs.max(axis=-1)}


def tree_picture(tree: Trees, plane: Plane) -> Picture:
    """Return a single tree as the widgets' `TreePicture`."""
    return {**nodes_picture(tree, plane.study.training.schema), **partition_picture(tree, plane)}


def nodes_picture(tree: Trees, schema: Schema) -> Picture:
    """Return each node's children, size and prediction, and the condition that leads to it."""
    condition = [""] * len(tree.column)
    for node in tree.is_split.nonzero()[0].tolist():
        condition[tree.left[node]], condition[tree.right[node]] = conditions(tree, node, schema)
    return {
        "left": tree.left,
        "right": tree.right,
        "parent": tree.parents(),
        "column": tree.column,
        "threshold": tree.threshold,
        "weight": tree.weight,
        "condition": condition,
        **shades(tree.value),
    }


def partition_picture(tree: Trees, plane: Plane, root: int = 0) -> Picture:
    """Return the rectangles of each node that meets the plane, and the line of each split."""
    regions: list[tuple[float, ...]] = []
    cuts: list[tuple[float, ...]] = []
    columns, lefts, rights = tree.column.tolist(), tree.left.tolist(), tree.right.tolist()
    waiting = [(root, [plane.x.domain], [plane.y.domain])]
    while waiting:
        node, across, up = waiting.pop()
        regions += [(node, x0, y0, x1, y1) for x0, x1 in across for y0, y1 in up]
        column, children = columns[node], (lefts[node], rights[node])
        if column < 0 or not (across and up):
            continue
        if column == plane.x.column:
            sides = _divide(tree, node, plane.x, across)
            cuts += [(node, x, y0, x, y1) for x in _borders(*sides) for y0, y1 in up]
            waiting += [(child, side, up) for child, side in zip(children, sides, strict=True)]
        elif column == plane.y.column:
            sides = _divide(tree, node, plane.y, up)
            cuts += [(node, x0, y, x1, y) for y in _borders(*sides) for x0, x1 in across]
            waiting += [(child, across, side) for child, side in zip(children, sides, strict=True)]
        else:
            goes_left = tree.sends_left(node, plane.held[column : column + 1])[0]
            waiting.append((children[not goes_left], across, up))
    return {"regions": _boxes(regions), "cuts": _boxes(cuts)}


def _boxes(boxes: list[tuple[float, ...]]) -> Picture:
    node, x0, y0, x1, y1 = np.array(boxes).reshape(-1, 5).T
    return {"node": node.astype(np.intp), "x0": x0, "y0": y0, "x1": x1, "y1": y1}


def _divide(tree: Trees, node: int, axis: Axis, spans: Spans) -> tuple[Spans, Spans]:
    if not axis.levels:
        (low, high), threshold = spans[0], float(tree.threshold[node])
        return (
            [(low, min(threshold, high))] if threshold > low else [],
            [(max(threshold, low), high)] if threshold < high else [],
        )
    codes = np.concatenate([np.arange(low + 0.5, high) for low, high in spans])
    left: Spans = []
    right: Spans = []
    for code, goes_left in zip(codes.tolist(), tree.sends_left(node, codes), strict=True):
        side = left if goes_left else right
        start = side.pop()[0] if side and side[-1][1] == code - 0.5 else code - 0.5
        side.append((start, code + 0.5))
    return left, right


def _borders(left: Spans, right: Spans) -> set[float]:
    return {end for span in left for end in span} & {end for span in right for end in span}
