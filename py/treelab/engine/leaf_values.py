"""Predicting many rows with many trees, a block of trees at a time.

Leaves are found by walking or by bitmaps, whichever should be quicker. Each tree's values come out
apart and in order, so neither that choice nor the blocks change a bit of any sum.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import Any

import numpy as np

from treelab.arrays import Array, Floats
from treelab.engine.bitmaps import most_bitmaps
from treelab.engine.category_sets import CategorySets
from treelab.engine.leaf_labels import LeafLabels
from treelab.engine.predict import PAIRS_PER_WALK, Walker, look_up
from treelab.engine.trees import Trees

MAX_NODES_JOINED = 60_000
"""Small batches are joined, up to this many nodes, so that they share one index of the rows."""

MAX_INDEX_BITS = 8 * 64_000_000
VALUES_PER_LOOKUP = 100_000

# Times in the browser, which decide between the two ways.
STEP_NS = 12  # to walk one row down one level
LEAF_NS, LEAF_ROW_NS = 350, 0.1  # of bitmaps, for each leaf, and for each leaf and row
COLUMN_NS, COLUMN_ROW_NS = 60_000, 30  # to index a column, and each of its rows
LEVELS_PER_LEAF = 8  # this many levels at categorical splits cost as much as a leaf


def leaf_values(
    X: Floats, batches: list[Trees], values_of: Callable[[Trees], Array], per_stage: int = 1
) -> Iterator[Array]:
    """Yield (trees, rows, outputs), the value of each row's leaf, for whole stages of trees.

    `values_of` gives a batch's (nodes, outputs) values.
    """
    X = np.ascontiguousarray(X)
    for group in _groups(batches):
        trees, values = _joined(group), np.concatenate([values_of(batch) for batch in group])
        if labels := _labels_if_quicker(trees, len(X)):
            yield from _by_bitmaps(X, labels, values, per_stage)
        else:
            yield from _by_walking(X, trees, values, per_stage)


def _labels_if_quicker(trees: Trees, n_rows: int) -> LeafLabels | None:
    """Return the trees made ready for bitmaps, unless they should be walked."""
    if n_rows * STEP_NS < LEAF_NS:
        return None
    steps_per_row = trees.size.sum() / trees.size[trees.roots].max()
    n_columns = np.count_nonzero(np.bincount(trees.column + 1)[1:])
    spare_ns = STEP_NS * steps_per_row * n_rows - n_columns * (COLUMN_NS + COLUMN_ROW_NS * n_rows)
    n_levels = len(trees.category_sets.keys)
    most_leaves = spare_ns / (LEAF_NS + LEAF_ROW_NS * n_rows) - n_levels / LEVELS_PER_LEAF
    if len(trees.column) / 2 > most_leaves or n_rows * most_bitmaps(trees) > MAX_INDEX_BITS:
        return None
    labels = LeafLabels(trees)
    # Each tree is padded to the size of the largest, and padding costs half as much as a leaf.
    return labels if labels.n_labels * len(trees) / 2 <= most_leaves else None


def _by_walking(X: Floats, trees: Trees, values: Array, per_stage: int) -> Iterator[Array]:
    walker, size = Walker(trees, X), max(1, PAIRS_PER_WALK // len(X) // per_stage) * per_stage
    for start in range(0, len(trees), size):
        leaves = walker.all_leaves(trees.roots[start : start + size])
        yield look_up(values, leaves)


def _by_bitmaps(X: Floats, labeller: LeafLabels, values: Array, per_stage: int) -> Iterator[Array]:
    size = max(1, VALUES_PER_LOOKUP // (len(X) * values.shape[1] * per_stage)) * per_stage
    for leaves, labels in labeller.find(X, per_stage):
        tables = look_up(values, leaves)
        for start in range(0, len(tables), size):
            some = slice(start, start + size)
            yield _labelled_values(tables[some], labels[some])[:, : len(X)]


def _labelled_values(tables: Array, labels: Array) -> Array:
    """Return (trees, rows, outputs), given (trees, labels, outputs) and (trees, rows) labels."""
    n_trees, n_labels, n_outputs = tables.shape
    bits = (n_labels - 1).bit_length()
    together = 4 if bits <= 2 else 2
    n_combinations = 2 ** (bits * together)
    if n_combinations <= 256 and labels.shape[1] >= 8 * n_combinations:
        # Four numbers cost little more to fetch than one, so neighbouring rows share a lookup, in a
        # table of every combination of their labels. One product packs those into the top byte.
        places, top = np.arange(together), 8 * (together - 1)
        packer = int((1 << (top - (8 - bits) * places.astype(np.int64))).sum())
        labels = (labels.view(f"<u{together}") * packer) >> top
        combinations = (np.arange(n_combinations)[:, None] >> (bits * places)) & (2**bits - 1)
        tables = tables.swapaxes(0, 1).take(combinations, axis=0, mode="clip").transpose(2, 0, 1, 3)
    lines = labels.astype(np.intp)
    lines += tables.shape[1] * np.arange(n_trees)[:, None]
    found = look_up(tables.reshape(n_trees * tables.shape[1], -1), lines)
    return found.reshape(n_trees, -1, n_outputs)


def _groups(batches: list[Trees]) -> Iterator[list[Trees]]:
    """Yield runs of batches, and go on to any that a growing model has added meanwhile."""
    end = 0
    while (start := end) < len(batches):
        n_nodes, end = len(batches[start].column), start + 1
        while end < len(batches) and n_nodes + len(batches[end].column) <= MAX_NODES_JOINED:
            n_nodes, end = n_nodes + len(batches[end].column), end + 1
        yield batches[start:end]


def _joined(batches: list[Trees]) -> Trees:
    if len(batches) == 1:
        return batches[0]
    sizes = np.array([len(trees.column) for trees in batches])
    starts = sizes.cumsum() - sizes
    arrays: dict[str, Any] = {
        field.name: np.concatenate([getattr(trees, field.name) for trees in batches])
        for field in fields(Trees)[2:]
    }
    for side in ("left", "right"):
        arrays[side] += starts.repeat(sizes)
    roots, sets = [], []
    for trees, start in zip(batches, starts.tolist(), strict=True):
        roots.append(trees.roots + start)
        sets.append(trees.category_sets.renumbered(start + np.arange(len(trees.column))))
    return Trees(np.concatenate(roots), CategorySets.joined(sets), **arrays)
