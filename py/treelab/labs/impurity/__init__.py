"""Why not split on the error rate? Three measures judge two splits, and then grow whole trees."""

import numpy as np

from treelab.arrays import Floats
from treelab.engine.inputs import TOLERANCE
from treelab.engine.trees import Stop
from treelab.jobs import Job, scale_progress
from treelab.labs.kit import scripts
from treelab.labs.kit.models import learned
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture, Recent, Settings, Updates
from treelab.labs.kit.study import Study, study_of
from treelab.models.growing import CLASS_CRITERIA
from treelab.models.tree import DecisionTree
from treelab.reference import impurity

TEACHES = (impurity.misclassification, impurity.gini, impurity.entropy)

MEASURES = ("misclassification", "gini", "entropy")

MIXES = np.column_stack((200 - np.arange(201.0), np.arange(201.0)))
"""Counts of A and B along the curves, from all A to all B."""

_trees: Recent[DecisionTree] = Recent(2 * len(MEASURES))


def run(settings: Settings) -> Updates:
    """Yield the two splits or the three trees, whichever are on show."""
    if settings["show"] == "splits":
        yield splits_picture(settings)
    else:
        yield (yield from trees_picture(settings))


def leaves_of(settings: Settings) -> Floats:
    """Return (splits, sides, classes) counts of rows. No more go left than there are."""
    node = np.array([settings["a"], settings["b"]], float)
    left = np.minimum(_asked_left(settings), node)
    return np.stack((left, node - left), axis=1)


def _asked_left(settings: Settings) -> list[list[int]]:
    return [[settings[f"left_{name}{split}"] for name in "ab"] for split in (1, 2)]


def per_row(measure: str, counts: Floats) -> Floats:
    """Return the impurity per row of (..., classes) counts; an empty group has none."""
    groups = counts.reshape(-1, 2)
    groups = np.where(groups.any(axis=1, keepdims=True), groups, [1.0, 0.0])
    impurities = CLASS_CRITERIA[measure](2).of_tallies(groups.T) / groups.sum(axis=1)
    return np.abs(impurities).reshape(counts.shape[:-1])


def _share_of_b(counts: Floats) -> Floats:
    return counts[..., 1] / np.maximum(counts.sum(axis=-1), 1)


def splits_picture(settings: Settings) -> Picture:
    """Return a node, two splits of it, and what each measure makes of them."""
    leaves = leaves_of(settings)
    node = leaves[0].sum(axis=0)
    return {
        "splits": {
            "node": node,
            "nodeShare": _share_of_b(node),
            "leaves": leaves,
            "leafSizes": leaves.sum(axis=2),
            "leafShares": _share_of_b(leaves),
            "shares": _share_of_b(MIXES),
            "verdicts": [_verdict(measure, node, leaves) for measure in MEASURES],
        },
        "trees": None,
        "notes": _split_notes(node, leaves, settings),
    }


def _verdict(measure: str, node: Floats, leaves: Floats) -> Picture:
    before, in_leaves = float(per_row(measure, node)), per_row(measure, leaves)
    after = (in_leaves * leaves.sum(axis=2)).sum(axis=1) / max(node.sum(), 1)
    tie = TOLERANCE * before
    return {
        "curve": per_row(measure, MIXES),
        "before": before,
        "inLeaves": in_leaves,
        "after": after,
        "gain": np.where(before - after > tie, before - after, 0),
        "winner": after.argmin() if np.ptp(after) > tie else None,
    }


def _split_notes(node: Floats, leaves: Floats, settings: Settings) -> list[str]:
    if not node.any():
        return ["The node has no points, so there is nothing to measure. Give it some A or B."]
    notes = []
    if not node.all():
        notes.append("The node holds one class only. It is already pure, so no split can gain.")
    elif (leaves[:, 0] < _asked_left(settings)).any():
        notes.append("A split cannot send more points left than there are, so it sends them all.")
    return notes + [
        f"Split {number} leaves one side empty, so it changes nothing."
        for number, sides in enumerate(leaves, 1)
        if not sides.any(axis=1).all()
    ]


def trees_picture(settings: Settings) -> Job[Picture]:
    """Return a tree grown under each measure, and how often Gini's and entropy's agree."""
    study, depth = study_of(settings), settings["depth"]
    plane, models = Plane(study, settings), []
    for number, measure in enumerate(MEASURES):
        growing = grown(study, measure, depth)
        models.append((yield from scale_progress(growing, number / 3, (number + 1) / 3)))

    rows = study.test or study.training
    by_gini, by_entropy = (model.outputs(rows.X).argmax(axis=1) for model in models[1:])
    if np.ptp(study.training.y) == 0:
        plane.notes.append("Every row is of one class, so each tree is a single pure leaf.")
    return {
        "splits": None,
        "trees": {
            "scene": plane.picture(),
            "grown": [_grown_picture(model, plane) for model in models],
            "agreement": (by_gini == by_entropy).mean(),
        },
        "notes": plane.notes,
    }


def grown(study: Study, measure: str, depth: int) -> Job[DecisionTree]:
    """Return the tree grown under one measure, which is kept for a while."""
    model = study.tree(criterion=measure, max_depth=depth)
    return _trees.get((study, measure, depth), learned(model, study.training))


def _grown_picture(model: DecisionTree, plane: Plane) -> Picture:
    train, test = (
        rows and model.losses(model.outputs(rows.X), rows.y).mean()
        for rows in (plane.study.training, plane.study.test)
    )
    return {
        "tree": tree_picture(model.tree_, plane),
        "leaves": model.get_n_leaves(),
        "stuck": (model.tree_.stop == Stop.NO_GAIN).nonzero()[0],
        "train": train,
        "test": test,
    }


def script(settings: Settings) -> str:
    """Return code that prints the scores of the two splits, or the errors of the three trees."""
    return _splits_script(settings) if settings["show"] == "splits" else _trees_script(settings)


def _splits_script(settings: Settings) -> str:
    first, second = (
        [tuple(side) for side in sides if any(side)]
        for sides in leaves_of(settings).astype(int).tolist()
    )
    if not first:
        return 'print("points:", 0)\n'
    return f"""import numpy as np

# Each measure takes the share of each class in a leaf.
measures = {{
    "error rate": lambda p: 1 - p.max(),
    "Gini": lambda p: (p * (1 - p)).sum(),
    "entropy": lambda p: (p[p > 0] * np.log2(1 / p[p > 0])).sum(),
}}
splits = {{
    "split 1": np.array({first}),  # (A, B) in each leaf
    "split 2": np.array({second}),
}}

for split, leaves in splits.items():
    sizes = leaves.sum(axis=1)
    for name, measure in measures.items():
        impurities = [measure(leaf / leaf.sum()) for leaf in leaves]
        print(f"{{split}}, {{name}}:", np.average(impurities, weights=sizes))
"""


def _trees_script(settings: Settings) -> str:
    study = study_of(settings)
    testing = '    print(f"{criterion}, test error:", 1 - tree.score(X_test, y_test))\n'
    return f"""{scripts.opening(study, study.tree(), test=True)}
trees = {{
    criterion: DecisionTreeClassifier(criterion=criterion, max_depth={settings["depth"]}).fit(X, y)
    for criterion in {list(MEASURES)}
}}
for criterion, tree in trees.items():
    print(f"{{criterion}}, leaves:", tree.get_n_leaves())
    print(f"{{criterion}}, training error:", 1 - tree.score(X, y))
{testing if study.test else ""}\
    print(f"{{criterion}}, rules:", "\\n" + tree.export_text() + "\\n")

trees["{MEASURES[0]}"]  # or either of the others
"""
