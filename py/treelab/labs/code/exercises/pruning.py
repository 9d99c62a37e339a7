"""The exercise on pruning a tree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from treelab.labs.code import cases
from treelab.labs.code.answers import as_number, nodes_of
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.exercise import (
    Canvas,
    Exercise,
    agree,
    differs,
    matching,
    slack_for,
)
from treelab.labs.code.oracle import as_references, grown
from treelab.labs.code.pictures import picture_of, tree_scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.spec import Drawing, Fault, Links
from treelab.reference import pruning

CROSSED = cases.table("A weak split above strong ones", [1, 1, 2, 2], [1, 2, 1, 2], y=[1, 9, 12, 2])
MIDDLING = cases.table("Weak and strong branches", [1, 2, 3, 4, 5, 6], y=[0, 1, 0, 9, 8, 0])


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
