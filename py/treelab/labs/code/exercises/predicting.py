"""The exercise on predicting with a tree."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from operator import ge, le, lt
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code import cases
from treelab.labs.code.answers import as_numbers, nodes_of
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.exercise import (
    Canvas,
    Exercise,
    agree,
    first_difference,
    matching,
)
from treelab.labs.code.oracle import grown, predicted
from treelab.labs.code.pictures import mean_squared_error, picture_of, rows_at, scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.spec import Drawing, Fault, Surface
from treelab.labs.kit.pictures import Boxes
from treelab.labs.kit.scene import Axis

GRID = 12
"""The least number of cells along each side of a surface. Every threshold adds an edge."""


class Predict(Exercise[Floats]):
    """Sending rows down a tree."""

    name = "predict"
    uses = ("grow",)
    advice = "For each row, start at the tree's root, and step down until node.left is None."

    @cache  # noqa: B019, there is one instance
    def cases(self) -> list[Case]:
        tables = (cases.IN_ORDER, cases.SHUFFLED, cases.NEGATIVE, cases.CONSTANT, cases.ONE_ROW)
        found = [replace(table, tree=grown(table.X, table.y, 2)) for table in tables]
        tree = found[1].tree
        assert tree
        edges = np.array([[node.threshold] * 2 for node in nodes_of(tree) if node.children])
        return [*found, Case("Rows exactly at a threshold", edges, edges[:, 0], tree=tree)]

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"tree": case.tree, "X": case.X}

    def answer(self, program: Program, case: Case) -> Floats:
        hint = "Collect a prediction for every row, and return them after the loop."
        return as_numbers(self.call(program, case), len(case.X), hint)

    def fault(self, answer: Floats, case: Case) -> Fault | None:
        assert case.tree
        tree, X, right = case.tree, case.X, predicted(case.tree, case.X)
        if agree(answer, right):
            return None

        walked = partial(_walked, tree, X)
        mistakes = {
            "A row exactly at the threshold goes right. Compare with <, not <=.": walked(le),
            "The sides are swapped. Rows below the threshold go left.": walked(ge),
            "Every split is asked of column 0. Each has its own node.column.": (
                predicted(tree, X[:, [0] * X.shape[1]])
            ),
            "Rows stop after one split. Go on down until you reach a leaf.": walked(lt, 1),
            "That is the root's value. Return that of the leaf.": tree.value,
            "Every row gets the first row's leaf. Start each again from the root.": right[0],
            "The predictions have lost their decimals. Keep them in floats.": np.trunc(right),
        }
        astray = _first_astray(tree, X, answer)
        return Fault(first_difference(answer, right), matching(answer, mistakes), node=astray)

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        if "NoneType" in str(error):
            return "A leaf has no column, threshold or children. Stop when node.left is None."
        if "truth value of an array" in str(error):
            return "An if can ask about only one row. Loop over the rows of X."
        return ""

    def draw(self, canvas: Canvas[Floats]) -> Drawing:
        case, test, plane = canvas.case, canvas.test, canvas.plane
        tree = canvas.program.grown(case.X, case.y, canvas.settings.depth)
        across, up = _edges(plane.x, tree), _edges(plane.y, tree)
        x0, y0 = (each.ravel() for each in np.meshgrid(across[:-1], up[:-1]))
        x1, y1 = (each.ravel() for each in np.meshgrid(across[1:], up[1:]))
        grid = np.column_stack(((x0 + x1) / 2, (y0 + y1) / 2))[:, : case.X.shape[1]]
        X = np.vstack((case.X, test.X, grid))
        answer, fault = canvas.ask(replace(case, X=X, y=np.zeros(len(X)), tree=tree))
        on_training, on_test, on_grid = np.split(answer, np.cumsum([len(case.y), len(test.y)]))
        errors = scores(
            [mean_squared_error(case.y, on_training)],
            [mean_squared_error(test.y, on_test)],
            len(leaves(tree)),
        )
        surface = Surface(Boxes(np.arange(len(grid)), x0, y0, x1, y1), on_grid)
        drawing = Drawing(plane.scene(), errors, picture_of(tree, plane), surface=surface)
        difference = "At the ringed node, rows first miss the leaves of their own side."
        return replace(drawing, ringed=fault.node, difference=difference) if fault else drawing


def _walked(
    node: Node, X: Floats, is_left: Callable[[Any, Any], Any], depth: float = np.inf
) -> Floats:
    """Return the predictions made with another comparison, or by stopping at some depth."""
    if not (node.children and depth):
        return np.full(len(X), node.value)
    left, right = (_walked(child, X, is_left, depth - 1) for child in node.children)
    return np.where(is_left(X[:, node.column], node.threshold), left, right)


def _first_astray(tree: Node, X: Floats, predictions: Floats) -> int:
    """Return the first split after which some row's prediction is from no leaf of its own side."""
    rows = rows_at(tree, X)
    for number, node in enumerate(rows):
        for child in node.children:
            values = [leaf.value for leaf in leaves(child)]
            if not np.isclose(predictions[rows[child], None], values).any(axis=1).all():
                return number
    return 0


def _edges(axis: Axis, tree: Node) -> Floats:
    if axis.column < 0:
        return np.array(axis.domain)
    thresholds = [node.threshold for node in nodes_of(tree) if node.column == axis.column]
    return np.unique(np.append(np.linspace(*axis.domain, GRID + 1), np.array(thresholds, float)))
