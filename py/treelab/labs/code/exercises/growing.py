"""The exercise on growing a whole tree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code import cases
from treelab.labs.code.answers import as_tree, written
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.cutting import HALFWAY, is_best, is_in_best_gap, split_text
from treelab.labs.code.exercises.exercise import (
    Canvas,
    Exercise,
    agree,
    differs,
    matching,
    slack_for,
)
from treelab.labs.code.oracle import candidates, goes_left
from treelab.labs.code.pictures import picture_of, rows_at, tree_scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node
from treelab.labs.code.spec import Drawing, Fault
from treelab.reference.impurity import squared_error


class Grow(Exercise[Node]):
    """Recursive binary splitting."""

    name = "grow"
    uses = ("sum_of_squares", "best_cut", "best_split")
    advice = "Give each child the rows of its own side, in both X and y, and max_depth - 1."

    def cases(self) -> Iterator[Case]:
        depths = {cases.IN_ORDER: 2, cases.SHUFFLED: 3, cases.REPEATS: 4, cases.NEGATIVE: 1}
        depths |= {cases.TIED: 2, cases.CONSTANT: 2, cases.TWINS: 2, cases.ONE_ROW: 1}
        yield from (replace(table, depth=depth) for table, depth in depths.items())
        yield replace(cases.LAST, title="No depth at all")

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"X": case.X, "y": case.y, "max_depth": case.depth}

    def answer(self, program: Program, case: Case) -> Node:
        return as_tree(self.call(program, case), case.X.shape[1])

    def fault(self, answer: Node, case: Case) -> Fault | None:
        paths = {answer: "tree"}
        for number, (node, rows) in enumerate(rows_at(answer, case.X).items()):
            path = paths[node]
            paths |= dict(zip(node.children, (f"{path}.left", f"{path}.right"), strict=False))
            here = replace(case, X=case.X[rows], y=case.y[rows], depth=case.depth - path.count("."))
            fault = _number_fault(node, here.y, path) or _split_fault(node, here, path)
            if fault := fault or _side_fault(node, here, path):
                return replace(fault, node=number)
        return None

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        if isinstance(error, RecursionError):
            return "Return a leaf when max_depth is 0, and grow the children with max_depth - 1."
        if isinstance(error, TypeError) and "NoneType" in str(error):
            return "best_split gives None when no column can be cut. That node is a leaf."
        if isinstance(error, IndexError) and "boolean index" in str(error):
            return "X and y have come apart. Give a child the same rows of both."
        return ""

    def draw(self, canvas: Canvas[Node]) -> Drawing:
        tree, fault = canvas.ask(replace(canvas.case, depth=canvas.settings.depth))
        drawing = tree_drawing(canvas, tree, fault.node if fault else None)
        difference = fault.message if fault else ""
        for column, name in enumerate(drawing.scene.columns):
            difference = difference.replace(f"X[:, {column}]", name)
        return replace(drawing, difference=difference)


def tree_drawing(canvas: Canvas[Any], tree: Node, ringed: int | None) -> Drawing:
    """Return the picture of one tree."""
    errors = tree_scores([tree], canvas.case, canvas.test)
    return Drawing(canvas.plane.scene(), errors, picture_of(tree, canvas.plane), ringed)


def split_of(node: Node) -> tuple[int, float] | None:
    """Return a node's column and threshold, unless it is a leaf."""
    return (node.column or 0, node.threshold or 0.0) if node.children else None


def _number_fault(node: Node, y: Floats, path: str) -> Fault | None:
    mean, impurity = y.mean(), squared_error(y)
    if not agree(node.value, mean):
        mistakes = {
            "The value comes first: Node(value, impurity).": impurity,
            "A node's value is the mean of its rows, not their sum.": y.sum(),
            "A node's value is the mean of its rows, not their median.": np.median(y),
        }
        return Fault(
            differs(node.value, mean, f"For {path}.value,"), matching(node.value, mistakes)
        )
    if not agree(node.impurity, impurity, slack_for(y)):
        hint = "A node's impurity is the sum_of_squares of its own rows, as if it were a leaf."
        return Fault(differs(node.impurity, impurity, f"For {path}.impurity,"), (hint,))
    return None


def _split_fault(node: Node, case: Case, path: str) -> Fault | None:
    split = split_of(node)
    if case.depth == 0:
        hint = "It grows too deep. Stop when max_depth is 0, and give the children max_depth - 1."
        message = f"Your {path} {split_text(split)}, and the reference's is a leaf."
        return Fault(message, (hint,)) if split else None
    every = candidates(case.X, case.y)
    if is_best(split, every, case.y):
        return None
    best = every.split(every.total.argmin()) if len(every.total) else None
    message = f"Your {path} {split_text(split)}, and the reference's {split_text(best)}."
    if split:
        return Fault(message, (HALFWAY,) * is_in_best_gap(split, every, case.X, case.y))
    hints = {
        "It stops a level early. With max_depth 1 there is still one split.": case.depth == 1,
        "The children are never split. Make each of them by calling grow.": path.count(".") == 1,
        "Give the node its .left and .right, by calling grow on each side.": path == "tree",
    }
    return Fault(message, tuple(hint for hint, fits in hints.items() if fits))


def _side_fault(node: Node, case: Case, path: str) -> Fault | None:
    """Return a fault in the rows that a split hands its children, which their values give away."""
    if not (node.left and node.right):
        return None
    left = goes_left(node, case.X)
    means = np.array([case.y[left].mean(), case.y[~left].mean()])
    values = np.array([node.left.value, node.right.value])
    mistakes = {
        "The sides are swapped. Rows below the threshold go left.": means[::-1],
        "Each child was given all the rows. Give it only those of its own side.": node.value,
        "Both children were given the left side's rows. ~left picks the others.": means[0],
    }
    if agree(values, means) or not (hints := matching(values, mistakes)):
        return None
    yours, right = (" and ".join(map(written, pair)) for pair in (values, means))
    return Fault(f"The children of your {path} have values {yours}, not {right}.", hints)
