"""The exercises on a whole tree: growing it, predicting with it and pruning it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from operator import ge, le, lt
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code import cases
from treelab.labs.code.answers import as_number, as_numbers, as_tree, nodes_of, written
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.cutting import HALFWAY, is_best, is_in_best_gap, split_text
from treelab.labs.code.exercises.exercise import (
    Canvas,
    Exercise,
    agree,
    differs,
    first_difference,
    matching,
    slack_for,
)
from treelab.labs.code.oracle import as_references, candidates, goes_left, grown, predicted
from treelab.labs.code.pictures import mean_squared_error, picture_of, rows_at, scores, tree_scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.spec import Drawing, Fault, Links, Surface
from treelab.labs.kit.pictures import Boxes
from treelab.labs.kit.scene import Axis
from treelab.reference import pruning
from treelab.reference.impurity import squared_error

GRID = 12
"""The least number of cells along each side of a surface. Every threshold adds an edge."""

CROSSED = cases.table("A weak split above strong ones", [1, 1, 2, 2], [1, 2, 1, 2], y=[1, 9, 12, 2])
MIDDLING = cases.table("Weak and strong branches", [1, 2, 3, 4, 5, 6], y=[0, 1, 0, 9, 8, 0])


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


class WeakestLink(Exercise[float]):
    """The next α of cost-complexity pruning."""

    name = "weakest_link"
    uses = ("grow",)
    advice = "Score every node with children: (its impurity − its leaves') / (its leaves − 1)."

    def cases(self) -> Iterator[Case]:
        depths = {cases.IN_ORDER: 2, cases.SHUFFLED: 3, cases.UNEVEN: 3, cases.FIRST: 2}
        depths |= {CROSSED: 2, MIDDLING: 2, cases.TIED: 2, cases.NEGATIVE: 1}
        yield from (replace(table, depth=depth) for table, depth in depths.items())

    def accepts(self, case: Case) -> bool:
        # A tree that is given whole would stay the same with fewer rows.
        return case.tree is None and bool(_tree_of(case).children)

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"tree": _tree_of(case)}

    def answer(self, program: Program, case: Case) -> float:
        return as_number(self.call(program, case), hint="Return the saving alone, not the node.")

    def fault(self, answer: float, case: Case) -> Fault | None:
        tree = _tree_of(case)
        right = pruning.weakest_link(as_references(tree))
        if agree(answer, right, slack_for(case.y)):
            return None
        branches = [node for node in nodes_of(tree) if node.children]
        sizes = np.array([len(leaves(node)) for node in branches])
        per_leaf = np.array([_saving(node) for node in branches])
        saved = per_leaf * (sizes - 1)
        own = np.array([n.impurity - sum(c.impurity for c in n.children) for n in branches])
        mistakes = {
            "A branch with k leaves replaces one leaf, so it adds k − 1.": (saved / sizes).min(),
            "That is the strongest link. The weakest saves least.": per_leaf.max(),
            "That is the root's saving. Try every node that has children.": per_leaf[0],
            "A whole branch can be weaker than its last splits. Try every node with children, and "
            "divide by the leaves that it adds.": per_leaf[sizes == 2].min(),
            "That is what one split saves. Compare a node with all the leaves below it.": own.min(),
            "The saving is the node's impurity less its leaves', not the reverse.": -per_leaf.max(),
        }
        return Fault(differs(answer, right), matching(answer, mistakes))

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        is_of_leaf = isinstance(error, ZeroDivisionError) or "NoneType" in str(error)
        return "A leaf is no branch. Score only the nodes that have children." * is_of_leaf

    def draw(self, canvas: Canvas[float]) -> Drawing:
        case = canvas.case
        full = canvas.program.grown(case.X, case.y, canvas.settings.depth)
        numbers = {node: number for number, node in enumerate(nodes_of(full))}
        path = list(_pruning_path(full))[::-1]  # from the smallest subtree with a split
        present_from = np.full(len(numbers), len(path))
        alphas, cut = [], []
        for step, (subtree, savings) in enumerate(path):
            alphas.append(canvas.ask(replace(case, tree=subtree))[0])
            cut.append([numbers[n] for n, s in savings.items() if s <= alphas[-1] * (1 + 1e-7)])
            at = [numbers[node] for node in savings]
            present_from[at] = np.minimum(present_from[at], step)
        subtrees = [subtree for subtree, _ in path]
        reference = np.array([min(savings.values()) for _, savings in path])
        sizes = np.array([len(leaves(subtree)) for subtree in subtrees], np.intp)
        links = Links(sizes, np.array(alphas), reference, present_from, cut) if path else None
        errors = tree_scores(subtrees or [full], case, canvas.test, max(len(path) - 1, 0))
        return Drawing(canvas.plane.scene(), errors, picture_of(full, canvas.plane), links=links)


def _tree_of(case: Case) -> Node:
    return case.tree or grown(case.X, case.y, case.depth)


def _saving(node: Node) -> float:
    below = leaves(node)
    return (node.impurity - sum(leaf.impurity for leaf in below)) / (len(below) - 1)


def _pruning_path(full: Node) -> Iterator[tuple[Node, dict[Node, float]]]:
    """Yield each subtree that has a split, and what the full tree's branches save in it."""

    def cut_back(node: Node) -> Node:
        if node not in splits:
            return Node(node.value, node.impurity)
        left, right = map(cut_back, node.children)
        copy = replace(node, left=left, right=right)
        savings[node] = _saving(copy)
        return copy

    splits = {node for node in nodes_of(full) if node.children}
    while full in splits:
        savings: dict[Node, float] = {}
        yield cut_back(full), savings
        alpha = min(savings.values())
        splits = {node for node, saving in savings.items() if not agree(saving, alpha)}
