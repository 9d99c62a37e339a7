"""Marking three short exercises against the reference, with a hint for each usual mistake."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Array
from treelab.data.datasets import load_dataset
from treelab.reference import pruning
from treelab.reference.impurity import squared_error
from treelab.reference.rules import Rules
from treelab.reference.splits import Cut
from treelab.reference.splitting import best_split
from treelab.reference.tree import Node, grow, leaves, predict


class Case(NamedTuple):
    """One call of the student's function, its right answer, and wrong ones with their causes."""

    about: str
    arguments: tuple[Any, ...]
    answer: Any
    mistakes: list[tuple[Any, str]]
    advice: str


def check_best_split(function: Callable[[Array, Array], float]) -> None:
    """Mark `best_split(x, y)`, which should return the best threshold."""
    _mark(function, _split_cases())


def check_weakest_link(function: Callable[[Node], float]) -> None:
    """Mark `weakest_link(tree)`, which should return the α at which pruning next cuts."""
    _mark(function, _link_cases())


def check_boosting_update(function: Callable[..., Array]) -> None:
    """Mark `boosting_update(X, y, fit, learning_rate, small_tree)`."""
    _mark(function, _boosting_cases())


def _mark(function: Callable[..., Any], cases: Iterable[Case]) -> None:
    for case in cases:
        given = function(*deepcopy(case.arguments))
        if _agrees(given, case.answer):
            print(f"✓ {case.about}")
            continue
        if given is None:
            print(
                "Your function returns nothing yet. Replace the ... with code that ends in return."
            )
            return
        with np.printoptions(precision=4, threshold=6, edgeitems=2, legacy="1.25"):
            print(f"✗ {case.about}: yours gives {given!r}; the reference gives {case.answer!r}.")
        print(next((hint for wrong, hint in case.mistakes if _agrees(given, wrong)), case.advice))
        return
    print("Right on every case: yours agrees with the reference.")


def _agrees(given: Any, answer: Any) -> bool:
    try:
        return np.shape(given) == np.shape(answer) and bool(np.allclose(given, answer, 1e-7, 1e-9))
    except (TypeError, ValueError):
        return False


def _tables() -> Iterator[tuple[str, Array, Array]]:
    for about, name, column in (
        ("The ten points", "ten-points", "x"),
        ("A curve, with x out of order", "curve", "x"),
        ("Baseball, where many players share a value", "hitters", "Years"),
        ("Baseball, by hits", "hitters", "Hits"),
        ("Diabetes, by body mass index", "diabetes", "bmi"),
    ):
        table = load_dataset(name)
        yield about, table[column], table[table.response]


def _split_cases() -> Iterator[Case]:
    for about, x, y in _tables():
        split = best_split(x[:, None], y, Rules(), [0])
        assert isinstance(split, Cut)
        values, left = np.unique(x), x < split.threshold
        cuts = (values[:-1] + values[1:]) / 2
        sums = [squared_error(y[x < cut]) + squared_error(y[x >= cut]) for cut in cuts]
        variances = [y[x < cut].var() + y[x >= cut].var() for cut in cuts]
        halfway = "That is the right gap. By convention, the threshold is halfway across it."
        mistakes = [
            (x[left].max(), halfway),
            (x[~left].min(), halfway),
            (min(sums), "That is the best sum of squares. Return the threshold that achieves it."),
            (cuts[np.argmax(sums)], "That is the worst cut. Look for the smallest sum of squares."),
            (cuts[np.argmin(variances)], "Add sums of squares, not variances: size must count."),
        ]
        advice = "Take the different values of x in order (np.unique), and score each midpoint."
        yield Case(about, (x, y), split.threshold, mistakes, advice)


def _link_cases() -> Iterator[Case]:
    for about, x, y in _tables():
        for depth in (2, 4):
            tree = grow(x[:, None], y, Rules(max_depth=depth, min_samples_leaf=1 + len(y) // 30))
            branches = [tree]
            for node in branches:
                branches += [child for child in node.children if child.children]
            sizes = np.array([len(leaves(node)) for node in branches])
            saved = np.array(
                [n.impurity - sum(tip.impurity for tip in leaves(n)) for n in branches]
            )
            per_leaf = saved / (sizes - 1)
            mistakes = [
                (
                    (saved / sizes).min(),
                    "A branch with k leaves replaces one leaf, so it adds k − 1.",
                ),
                (per_leaf.max(), "That is the strongest link. The weakest saves least."),
                (per_leaf[0], "That is the root's saving. Try every node that has children."),
                (per_leaf[sizes == 2].min(), "A whole branch can be weaker than its last splits."),
            ]
            advice = "For each node with children: (its impurity − its leaves') / (leaves − 1)."
            yield Case(
                f"{about}, depth {depth}", (tree,), pruning.weakest_link(tree), mistakes, advice
            )


def _small_tree(X: Array, target: Array) -> Array:
    return predict(grow(X, target, Rules(max_depth=2)), X)


def _boosting_cases() -> Iterator[Case]:
    for (about, x, y), rate in zip(_tables(), (0.5, 0.1, 1.0, 0.3, 0.05), strict=True):
        X = x[:, None]
        fit = y.mean() + 0.5 * _small_tree(X, y - y.mean())
        step = _small_tree(X, y - fit)
        mistakes = [
            (fit + step, "Shrink the tree's predictions by the learning rate."),
            (
                fit + rate * _small_tree(X, y),
                "Fit the tree to the residuals, y − fit, and not to y.",
            ),
            (fit - rate * step, "The step goes the wrong way: residuals are y − fit."),
            (rate * step, "That is the step. Add it to the fit so far."),
            (
                fit + rate * (y - fit),
                "Add the tree's predictions of the residuals, not themselves.",
            ),
        ]
        advice = "Grow a tree on y − fit, shrink its predictions, and add them to the fit."
        yield Case(about, (X, y, fit, rate, _small_tree), fit + rate * step, mistakes, advice)
