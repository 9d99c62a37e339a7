"""Judge two splits of a node by each measure, or grow a whole tree by each."""

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.engine.trees import Stop
from treelab.jobs import Job
from treelab.labs.impurity.spec import (
    MEASURES,
    Grown,
    Measure,
    Node,
    Result,
    Settings,
    Splits,
    Trees,
)
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import learned
from treelab.labs.kit.pictures import picture_slices
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.growing import CLASS_CRITERIA
from treelab.models.tree import DecisionTree

MIXES = np.column_stack((200 - np.arange(201.0), np.arange(201.0)))
"""Counts of A and B along the curves, from all A to all B."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the two splits or the three trees, whichever are on show."""
    if settings.show == "splits":
        return _two_splits(settings)
    study = study_of(settings)
    plane, models = Plane(study, settings), []
    for measure in task.each(MEASURES):
        models.append((yield from task.run("Growing", grow(study, measure, settings.depth))))

    rows = study.test or study.training
    by_gini, by_entropy = (model.outputs(rows.X).argmax(axis=1) for model in models[1:])
    if np.ptp(study.training.y) == 0:
        plane.notes.append("Every row is of one class, so each tree is a single pure leaf.")
    grown = []
    for model in models:
        yield 1.0
        grown.append((yield from _grown(model, plane)))
    return Result(None, Trees(plane.scene(), grown, (by_gini == by_entropy).mean()), plane.notes)


@cached(keep=2 * len(MEASURES))
def grow(study: Study, measure: str, depth: int) -> Job[DecisionTree]:
    """Grow a tree by one measure."""
    return learned(study.tree(criterion=measure, max_depth=depth), study.training)


def _grown(model: DecisionTree, plane: Plane) -> Job[Grown]:
    training, test = plane.study.training, plane.study.test
    return Grown(
        tree=(yield from picture_slices(model.nodes_, plane)),
        leaves=model.get_n_leaves(),
        stuck=(model.nodes_.stop == Stop.NO_GAIN).nonzero()[0],
        train=model.losses(model.outputs(training.X), training.y).mean(),
        test=model.losses(model.outputs(test.X), test.y).mean() if test else None,
    )


def _two_splits(settings: Settings) -> Result:
    node = np.array([settings.a, settings.b], float)
    asked = np.array([[settings.left_a1, settings.left_b1], [settings.left_a2, settings.left_b2]])
    left = np.minimum(asked, node)
    leaves = np.stack((left, node - left), axis=1)  # (splits, sides, classes)
    splits = Splits(
        node=_node(*node),
        leaves=[[_node(*counts) for counts in sides] for sides in leaves],
        shares=MIXES[:, 1] / MIXES.sum(axis=1),
        measures=[_measured(measure, node, leaves) for measure in MEASURES],
    )
    return Result(splits, None, _notes(node, leaves, is_capped=bool((left < asked).any())))


def _node(a: float, b: float) -> Node:
    return Node(int(a), int(b), b / max(a + b, 1))


def _per_point(measure: str, counts: Floats) -> Floats:
    """Return the impurity per point of (..., classes) counts; an empty group has none."""
    groups = counts.reshape(-1, 2)
    groups = np.where(groups.any(axis=1, keepdims=True), groups, [1.0, 0.0])
    impurities = CLASS_CRITERIA[measure](2).of_tallies(groups.T) / groups.sum(axis=1)
    return np.abs(impurities).reshape(counts.shape[:-1])


def _measured(measure: str, node: Floats, leaves: Floats) -> Measure:
    before, in_leaves = float(_per_point(measure, node)), _per_point(measure, leaves)
    scores = (in_leaves * leaves.sum(axis=2)).sum(axis=1) / max(node.sum(), 1)
    tie, lead = TOLERANCE * before, scores[1] - scores[0]
    return Measure(
        curve=_per_point(measure, MIXES),
        node=before,
        leaves=list(in_leaves),
        scores=scores,
        gains=np.where(before - scores > tie, before - scores, 0),
        prefers="neither" if abs(lead) <= tie else "split 1" if lead > 0 else "split 2",
    )


def _notes(node: Floats, leaves: Floats, is_capped: bool) -> list[str]:
    if not node.any():
        return ["The node has no points, so there is nothing to measure. Give it some A or B."]
    notes = []
    if not node.all():
        notes.append("The node holds one class only. It is already pure, so no split can gain.")
    elif is_capped:
        notes.append("A split cannot send more points left than there are, so it sends them all.")
    return notes + [
        f"Split {number} leaves one side empty, so it changes nothing."
        for number, sides in enumerate(leaves, 1)
        if not sides.any(axis=1).all()
    ]
