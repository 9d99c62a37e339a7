"""Reading what a student's function returned, which may be anything at all."""

import math
import reprlib
from collections.abc import Iterator
from numbers import Real

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code.solutions import Node

MAX_TREE_DEPTH, MAX_NODES = 40, 1000

NO_RETURN = "A function that ends without return gives None."
NAN_HINT = "NaN often comes from the mean of no rows, or from 0 / 0."


class BadAnswer(Exception):
    """Something of the wrong kind was returned. The `culprit` is the node at fault, if any."""

    def __init__(self, message: str, hint: str = "", culprit: object = None) -> None:
        super().__init__(message)
        self.hint, self.culprit = hint, culprit


def written(value: float) -> str:
    """Return a number in at most six digits."""
    return f"{value:.6g}"


def described(value: object) -> str:
    """Return a few words for any value."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array of shape {value.shape}"
    if isinstance(value, Node):
        return "a Node"
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of {len(value)}"
    if isinstance(value, np.generic | np.ndarray):
        return reprlib.repr(value.item())
    is_plain = value is None or isinstance(value, str | int | float)
    return reprlib.repr(value) if is_plain else f"a {type(value).__name__}"


def as_number(value: object, what: str = "The result", hint: str = "") -> float:
    """Return a finite number."""
    plain = value.item() if isinstance(value, np.ndarray) and not value.ndim else value
    if not isinstance(plain, Real) or isinstance(plain, bool):
        hint = NO_RETURN if value is None and what == "The result" else hint
        raise BadAnswer(f"{what} is {described(value)}, not a number.", hint)
    if math.isnan(number := float(plain)):
        raise BadAnswer(f"{what} is NaN, not a number.", NAN_HINT)
    if math.isinf(number):
        raise BadAnswer(f"{what} is infinite.")
    return number


def as_column(value: object, n_columns: int, what: str, hint: str = "") -> int:
    """Return the number of a column."""
    if not isinstance(value, int | np.integer) or not 0 <= value < n_columns:
        raise BadAnswer(
            f"{what} is {described(value)}, not a whole number from 0 to {n_columns - 1}.", hint
        )
    return int(value)


def as_numbers(value: object, n_rows: int, hint: str) -> Floats:
    """Return a finite number for each row."""
    wanted = f"not an array with a number for each of the {n_rows} rows" if n_rows > 1 else ""
    fault = f"The result is {described(value)}, {wanted or 'not an array of one number'}."
    if not isinstance(value, np.ndarray | list | tuple):
        raise BadAnswer(fault, NO_RETURN if value is None else hint)
    if (isinstance(value, np.ndarray) and value.ndim != 1) or len(value) != n_rows:
        raise BadAnswer(fault, hint)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and np.isfinite(value).all():
        return value.astype(np.float64)
    return np.array([as_number(each, f"Item {i} of the result") for i, each in enumerate(value)])


def as_tree(value: object, n_columns: int) -> Node:
    """Return a copy of a tree, whose every node is sound."""
    budget = iter(range(MAX_NODES))

    def copied(node: object, path: str, above: dict[int, str], parent: object) -> Node:
        if not isinstance(node, Node):
            hint = NO_RETURN if node is None else "A leaf too is a Node(value, impurity)."
            if above and node is None:
                hint = "A split needs both its .left and its .right, and grow must return each."
            what = path if above else "The result"
            raise BadAnswer(f"{what} is {described(node)}, not a Node.", hint, parent)
        if id(node) in above:
            message = f"The tree has a cycle: {path} is the same node as {above[id(node)]}."
            raise BadAnswer(message, "Each child must be a new Node.", parent)
        if len(above) > MAX_TREE_DEPTH or next(budget, None) is None:
            limits = f"{MAX_TREE_DEPTH} levels or {MAX_NODES:,} nodes"
            raise BadAnswer(f"The tree has more than {limits}.", "Stop when max_depth is 0.")
        try:
            copy = _fields_of(node, path, n_columns)
        except BadAnswer as fault:
            fault.culprit = node
            raise
        if copy.column is not None:
            above = {**above, id(node): path}
            copy.left = copied(node.left, f"{path}.left", above, node)
            copy.right = copied(node.right, f"{path}.right", above, node)
        return copy

    return copied(value, "tree", {}, None)


def _fields_of(node: Node, path: str, n_columns: int) -> Node:
    hint = "Every node, split or leaf, has the mean and the sum of squares of its rows."
    value = as_number(node.value, f"{path}.value", hint)
    copy = Node(value, as_number(node.impurity, f"{path}.impurity", hint))
    if node.left is not None or node.right is not None:
        hint = "A node with children needs its .column and its .threshold."
        copy.column = as_column(node.column, n_columns, f"{path}.column", hint)
        copy.threshold = as_number(node.threshold, f"{path}.threshold", hint)
    return copy


def nodes_of(tree: Node) -> list[Node]:
    """Return a tree's nodes, level by level. That is the order in which they are numbered."""
    nodes = [tree]
    for node in nodes:
        nodes += node.children
    return nodes


def outline(node: Node, side: str = "tree", depth: int = 0) -> Iterator[str]:
    """Yield a line for each node of a tree."""
    own = f"value {written(node.value)}, impurity {written(node.impurity)}"
    split = f"{question(node.column, node.threshold)}, " if node.children else ""
    yield f"{'  ' * depth}{side}: {split}{own}"
    for name, child in zip(("left", "right"), node.children, strict=False):
        yield from outline(child, name, depth + 1)


def question(column: int | None, threshold: float | None) -> str:
    """Return a split as code would ask it."""
    return f"X[:, {column}] < {written(threshold or 0)}"
