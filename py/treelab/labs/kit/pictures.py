"""A tree as the widgets draw it: its nodes, and its regions and cuts on a plane."""

import numpy as np

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.data.schema import Schema
from treelab.engine.trees import Stop, Trees
from treelab.frozen import frozen
from treelab.jobs import Job, finish
from treelab.labs.kit.distributions import Distributions, distributions_of
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.scene import Axis
from treelab.models.rules import conditions

MAX_NODES = 3000
"""A tree with more nodes is drawn only down to `DRAWN_DEPTH`."""

DRAWN_DEPTH = 10

SPLITS_AT_A_TIME = 500

Spans = list[tuple[float, float]]
"""The part of an axis that a region covers: one span, or several bands of a category."""


@frozen
class Shades:
    """Predictions as the widgets colour them: numbers, or classes with their shares."""

    value: Array
    share: Array | None = None


@frozen
class Boxes:
    """Rectangles or lines on a plane, each belonging to a node."""

    node: Indices
    x0: Floats
    y0: Floats
    x1: Floats
    y1: Floats


@frozen
class TreePicture:
    """One tree, with an entry for each node. Node 0 is the root, and parents come first."""

    left: Indices
    right: Indices
    parent: Indices
    column: Indices  # −1 at a leaf
    threshold: Floats
    weight: Counts
    condition: list[str]  # what is true of a node's rows but not of its sibling's
    value: Array
    share: Array | None
    mix: Array | None  # (nodes, classes), flattened: the share of each class
    distributions: Distributions | None
    regions: Boxes
    cuts: Boxes


def shades(outputs: Array) -> Shades:
    """Return the shades of (..., outputs) predictions."""
    if outputs.shape[-1] == 1:
        return Shades(outputs[..., 0])
    return Shades(outputs.argmax(axis=-1), outputs.max(axis=-1))


def drawable(tree: Trees) -> Trees:
    """Return a tree itself, or its top if it is too large to draw."""
    if len(tree.column) <= MAX_NODES:
        return tree
    return tree.cut_back(tree.depths() < DRAWN_DEPTH, Stop.MAX_DEPTH)


def tree_picture(tree: Trees, plane: Plane | Schema, copies: Counts | None = None) -> TreePicture:
    """Return a single tree. Given only a schema, it has no regions, cuts or distributions.

    A tree that was grown on a resample needs the `copies` of each row for its distributions.
    """
    return finish(picture_slices(tree, plane, copies))


def picture_slices(
    tree: Trees, plane: Plane | Schema, copies: Counts | None = None
) -> Job[TreePicture]:
    """Do the work of `tree_picture` in slices, for a tree that may be large."""
    if isinstance(plane, Plane):
        schema, (regions, cuts) = plane.study.training.schema, partition_of(tree, plane)
        yield 1.0
        distributions = distributions_of(tree, plane.study.training, copies)
    else:
        schema, regions, cuts, distributions = plane, _boxes([]), _boxes([]), None
    condition, predicted = [""] * len(tree.column), shades(tree.value)
    for n_done, node in enumerate(tree.is_split.nonzero()[0].tolist()):
        if n_done % SPLITS_AT_A_TIME == 0:
            yield 1.0
        condition[tree.left[node]], condition[tree.right[node]] = conditions(tree, node, schema)
    return TreePicture(
        left=tree.left,
        right=tree.right,
        parent=tree.parents(),
        column=tree.column,
        threshold=tree.threshold,
        weight=tree.size,
        condition=condition,
        value=predicted.value,
        share=predicted.share,
        mix=None if predicted.share is None else tree.value.ravel(),
        distributions=distributions,
        regions=regions,
        cuts=cuts,
    )


def partition_of(tree: Trees, plane: Plane, root: int = 0) -> tuple[Boxes, Boxes]:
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
    return _boxes(regions), _boxes(cuts)


def _boxes(boxes: list[tuple[float, ...]]) -> Boxes:
    node, x0, y0, x1, y1 = np.array(boxes).reshape(-1, 5).T
    return Boxes(node.astype(np.intp), x0, y0, x1, y1)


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
