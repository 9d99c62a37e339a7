"""A single tree as rules, Graphviz, JSON or SVG. Names and labels stay text in each."""

import json
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from treelab.arrays import Array
from treelab.data.schema import Schema
from treelab.engine.best_first import keep_best_first
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.trees import Stop, Trees
from treelab.errors import InputError
from treelab.models.estimator import likeliest
from treelab.models.rules import conditions

MAX_LEAVES_DRAWN = 24


def as_text(tree: Trees, schema: Schema, classes: Array | None, max_levels: int | None) -> str:
    """Return one line for each branch, indented by depth; a leaf's line ends in its prediction."""
    lines = []
    waiting = [(0, -1, "all rows")]
    while waiting:
        node, depth, condition = waiting.pop()
        line = "|   " * max(depth, 0) + condition
        if tree.column[node] < 0:
            prediction = _prediction_text(tree.value[node], schema, classes)
            lines.append(f"{line}: predict {prediction}, {_size_text(tree, node)}")
            continue
        if depth >= 0:
            lines.append(line)
        left, right = conditions(tree, node, schema, in_full=True, max_levels=max_levels)
        waiting += [(tree.right[node], depth + 1, right), (tree.left[node], depth + 1, left)]
    return "\n".join(lines)


def as_graphviz(tree: Trees, schema: Schema, classes: Array | None) -> str:
    """Return DOT source, with exact rules."""
    lines = ["digraph tree {", '  node [shape=box, style=rounded, fontname="Helvetica"];']
    for node, column in enumerate(tree.column):
        label = _prediction_text(tree.value[node], schema, classes)
        if column >= 0:
            label = conditions(tree, node, schema, in_full=True, max_levels=None)[0]
        quoted = _printable(label).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        lines.append(f'  {node} [label="{quoted}\\n{_size_text(tree, node)}"];')
        if column >= 0:
            lines.append(f'  {node} -> {tree.left[node]} [label="yes"];')
            lines.append(f'  {node} -> {tree.right[node]} [label="no"];')
    return "\n".join([*lines, "}"])


def as_json(tree: Trees, schema: Schema, classes: Array | None) -> str:
    """Return the tree in the format that docs/python.md describes."""
    labels = None if classes is None else classes.tolist()
    nodes = [_node_as_dict(tree, node, schema) for node in range(len(tree.column))]
    document = {"version": 1, "predictors": schema.names, "classes": labels, "nodes": nodes}
    return json.dumps(document, indent=1, allow_nan=False, default=str)


def _node_as_dict(tree: Trees, node: int, schema: Schema) -> dict[str, Any]:
    about = {"rows": int(tree.size[node]), "value": tree.value[node].tolist()}
    if _is_weighted(tree):
        about["weight"] = float(tree.weight[node])
    if schema.response.is_date:
        about["date"] = schema.response.text(float(tree.value[node, 0]))
    if (column := tree.column[node]) < 0:
        return {**about, "stopped": Stop(tree.stop[node]).name.lower()}
    about["predictor"] = schema.names[column]
    levels = schema.levels[column]
    if schema.is_unordered(column):
        for side, codes in zip(("left", "right"), tree.category_sets.at(node), strict=True):
            about[f"{side}_levels"] = [None if c == MISSING_CODE else levels[c] for c in codes]
    elif levels:
        n_left = np.count_nonzero(np.arange(len(levels)) < tree.threshold[node])
        about["left_levels"], about["right_levels"] = levels[:n_left], levels[n_left:]
    else:
        about["threshold"] = float(tree.threshold[node]) if tree.threshold[node] < np.inf else None
    children = {"left": int(tree.left[node]), "right": int(tree.right[node])}
    return {**about, "default": "left" if tree.default_left[node] else "right", **children}


def as_svg(tree: Trees, schema: Schema, classes: Array | None) -> str:
    """Return a picture that reads from left to right, so that long rules never collide."""
    n_leaves = int((~tree.is_split).sum())
    tree = keep_best_first(tree, MAX_LEAVES_DRAWN) if n_leaves > MAX_LEAVES_DRAWN else tree
    parts, right_edge = list[str](), 0.0
    waiting = [(0, "all rows", 14.0, -1.0)]  # node, condition, its x, its parent's y
    while waiting:
        node, condition, x, above = waiting.pop()
        y, is_leaf = 18.0 + 26 * len(parts), tree.column[node] < 0
        thickness = 1 + 6 * tree.weight[node] / tree.weight[0]
        branch = f'<path d="M{x - 26} {above + 6}V{y - 12}Q{x - 26} {y} {x - 14} {y}H{x}" '
        branch += f'fill="none" stroke="#bfc6d0" stroke-width="{thickness:.1f}"/>'
        label = f" → {_prediction_text(tree.value[node], schema, classes)}" if is_leaf else ""
        words = _printable(condition), _printable(label), f" {_size_text(tree, node)}"
        parts.append(
            f'{branch * (above > 0)}<circle cx="{x}" cy="{y}" r="5" stroke="#1f2430" '
            f'fill="{"#1d91c0" if is_leaf else "#fff"}"/><text x="{x + 11}" y="{y + 4.5}">'
            f'{escape(words[0])}<tspan font-weight="bold">{escape(words[1])}</tspan>'
            f'<tspan fill="#5b6472">{words[2]}</tspan></text>'
        )
        right_edge = max(right_edge, x + 20 + 8 * len("".join(words)))
        if not is_leaf:
            left, right = conditions(tree, node, schema)
            waiting += [(tree.right[node], right, x + 26, y), (tree.left[node], left, x + 26, y)]
    if n_leaves > MAX_LEAVES_DRAWN:
        note = f"The strongest splits of a tree with {n_leaves:,} leaves"
        parts.append(f'<text x="8" y="{22 + 26 * len(parts)}" fill="#5b6472">{note}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(right_edge, 360):.0f}" '
        f'height="{10 + 26 * len(parts)}" font-family="sans-serif" font-size="13" fill="#1f2430">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _prediction_text(value: Array, schema: Schema, classes: Array | None) -> str:
    """Return what a node predicts: a number, a date, or a class with its share."""
    if classes is None:
        return schema.response.text(float(value[0]))
    return f"{classes[likeliest(value)]} ({value.max():.1%})"


def _is_weighted(tree: Trees) -> bool:
    """Return whether a tree's rows had weights, and not just copies."""
    return tree.weight.dtype.kind == "f"


def _size_text(tree: Trees, node: int) -> str:
    """Return a node's rows and, if they were weighted, their weight."""
    weight = f", weight = {tree.weight[node]:.6g}" if _is_weighted(tree) else ""
    return f"n = {tree.size[node]}{weight}"


def renamed(
    schema: Schema, classes: Array | None, feature_names: Any, class_names: Any
) -> tuple[Schema, Array | None]:
    """Return a tree's predictors and classes under other names; None keeps their own."""
    if feature_names is not None:
        names = _names("feature_names", feature_names, len(schema.names))
        new = dict(zip(schema.names, names, strict=True))
        dates, with_missing, ordered = (
            frozenset(new[name] for name in some)
            for some in (schema.dates, schema.with_missing, schema.ordered)
        )
        schema = replace(
            schema, names=names, dates=dates, with_missing=with_missing, ordered=ordered
        )
    if class_names is not None:
        if classes is None:
            raise InputError("class_names is for classifiers. This tree predicts numbers.")
        classes = np.array(_names("class_names", class_names, len(classes)), object)
    return schema, classes


def _names(what: str, given: Any, n: int) -> tuple[str, ...]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    names = tuple(map(str, given)) if is_list else ()
    if not len(names) == len(set(names)) == n:
        raise InputError(f"{what} must be a list of {n} different names, not {given!r}.")
    return names
