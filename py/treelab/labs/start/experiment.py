"""Grow a tree on income and debt, and score each of its stages and each single split of debt."""

from functools import lru_cache

import numpy as np

from treelab.arrays import Flags, Floats, Indices
from treelab.data.datasets import load_dataset
from treelab.data.table import Table
from treelab.jobs import Job
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.task import Task
from treelab.labs.start.spec import Crowd, Nodes, Result, Settings, Tally
from treelab.models.steering import grow_with_cuts
from treelab.models.tree import DecisionTreeClassifier

N_TEST = 1000
OUTCOMES = ["defaulted", "repaid"]
DEBT = 1
"""Its column."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return every tree that the page can show for one draw of applicants."""
    earlier, new = tables(settings.applicants, settings.seed)
    training, test, model = _crowd(earlier), _crowd(new), DecisionTreeClassifier()
    coded = model.prepare(earlier.drop("Outcome"), earlier["Outcome"])
    growth = yield from task.run("Growing the tree", grow_with_cuts(model, coded, [], len(earlier)))
    tree, order = growth.tree, np.array(growth.order, np.intp)
    split_from = np.full(len(tree.column), len(order) + 2)
    split_from[order] = np.arange(len(order)) + 2
    grown = _nodes(tree.left, tree.right, tree.column, tree.threshold, split_from, training, test)

    debts = np.unique(training.debt)
    lines = (debts[:-1] + debts[1:]) / 2
    return Result(
        outcomes=OUTCOMES,
        training=training,
        test=test,
        stumps=_stumps(lines, training, test),
        stump=ByNumber("line", lines, np.arange(len(lines))),
        grown=grown,
        size=ByNumber.counting("leaves", len(order) + 1),
        training_accuracy=_accuracy(grown, grown.training, order),
        test_accuracy=_accuracy(grown, grown.test, order),
    )


@lru_cache(maxsize=2)
def tables(n_applicants: int, seed: int) -> tuple[Table, Table]:
    """Return the earlier applicants and the new ones, with their debt in percent."""

    def draw(n_rows: int, sample: int) -> Table:
        loans = load_dataset("loans", n_rows=n_rows, seed=seed, sample=sample)
        debt = (100 * loans["DebtShare"]).round()
        return Table({"Income": loans["Income"], "Debt": debt, "Outcome": loans["Outcome"]})

    return draw(n_applicants, 0), draw(N_TEST, 1)


def _crowd(table: Table) -> Crowd:
    outcome = (table["Outcome"] == OUTCOMES[1]).astype(np.intp)
    return Crowd(table["Income"].astype(np.int64), table["Debt"].astype(np.int64), outcome)


def _stumps(lines: Floats, training: Crowd, test: Crowd) -> Nodes:
    """Return a tree for each line: first all the roots, then the left leaves, then the right."""
    n = len(lines)
    nodes = np.arange(3 * n)
    is_root = nodes < n
    left, right = nodes + n * is_root, nodes + 2 * n * is_root
    column, split_from = np.where(is_root, DEBT, -1), np.where(is_root, 2, 3)
    return _nodes(left, right, column, np.tile(lines, 3), split_from, training, test)


def _nodes(
    left: Indices,
    right: Indices,
    column: Indices,
    threshold: Floats,
    split_from: Indices,
    training: Crowd,
    test: Crowd,
) -> Nodes:
    """Return some nodes, with what each predicts and how often that is right."""

    def members(crowd: Crowd) -> Flags:
        reaches = np.ones((len(column), len(crowd.outcome)), bool)  # (nodes, applicants)
        for node in (column >= 0).nonzero()[0]:
            goes_left = (crowd.debt if column[node] == DEBT else crowd.income) < threshold[node]
            reaches[left[node]] = reaches[node] & goes_left
            reaches[right[node]] = reaches[node] & ~goes_left
        return reaches

    def counts(crowd: Crowd) -> tuple[Indices, Indices]:
        reaches = members(crowd)
        return reaches.sum(axis=1), (reaches & (crowd.outcome == 1)).sum(axis=1)

    earlier, new = counts(training), counts(test)
    predicts_repaid = 2 * earlier[1] > earlier[0]
    tallies = [
        Tally(reached, np.where(predicts_repaid, repaid, reached - repaid))
        for reached, repaid in (earlier, new)
    ]
    prediction = predicts_repaid.astype(np.intp)
    return Nodes(left, right, column, threshold, split_from, prediction, *tallies)


def _accuracy(nodes: Nodes, tally: Tally, order: Indices) -> Floats:
    """Return the share that is predicted rightly after 0, 1, 2, … of some splits."""
    correct = tally.correct
    gained = correct[nodes.left[order]] + correct[nodes.right[order]] - correct[order]
    return np.append(correct[0], gained).cumsum() / float(tally.reached[0])
