"""Would another sample give the same tree? One tree, regrown on many bootstrap resamples."""

from treelab.engine.inputs import trees_per_batch
from treelab.jobs import scale_progress
from treelab.labs.kit import scripts
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Settings, Updates
from treelab.labs.kit.study import Study, study_of
from treelab.labs.stability.experiment import grow_resamples
from treelab.labs.stability.pictures import Record, row_stride
from treelab.models.tree import DecisionTree
from treelab.reference import splitting, tree

TEACHES = (tree.grow, splitting.best_split)

FIRST_LOOK = 24
"""The resamples in the first picture, if the table is small. Each later one has twice as many."""


def run(settings: Settings) -> Updates:
    """Yield a picture of the first few resamples, and then of more and more."""
    study, total = study_of(settings), settings["resamples"]
    plane, model = Plane(study, settings), model_of(study, settings)
    (original,) = yield from scale_progress(grow_resamples(study, model, 0, 0), 0, 0)
    record = Record(plane, original)
    unchanging = {"scene": plane.picture(), "tree": tree_picture(original, plane)}
    first_look = min(FIRST_LOOK, trees_per_batch(*study.training.X.shape))
    while (start := len(record)) < total:
        end = min(max(2 * start, first_look), total)
        growing = grow_resamples(study, model, start + 1, end)
        for trees in (yield from scale_progress(growing, start / total, end / total)):
            record.add(trees)
            yield end / total
        yield record.picture() | ({} if start else unchanging)


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree that the settings describe."""
    return study.tree(max_leaf_nodes=settings["size"], min_samples_leaf=settings["min_leaf"])


def opened_resample(settings: Settings) -> int:
    """Return the number of the resample whose tree is open; 0 is the data themselves."""
    return int(settings["opened"]) if settings["opened"] <= settings["resamples"] else 0


def script(settings: Settings) -> str:
    """Return code that prints the roots and how far predictions move, then the open tree."""
    study = study_of(settings)
    model, stride = model_of(study, settings), row_stride(study)
    movement = (
        "votes = [(predictions == name).mean(axis=0) for name in tree.classes_]\n"
        'print("share of trees outvoted:", 1 - np.max(votes, axis=0).mean())'
        if study.is_classes
        else 'print("spread of predictions:", predictions.std(axis=0).mean())'
    )
    shown = "tree.fit(X, y)"
    if opened := opened_resample(settings):
        shown = f"tree.fit(X, y, sample_weight=table.resample({opened}, seed={study.seed}))"
    return f"""from collections import Counter

import numpy as np
{scripts.opening(study, model)}
tree = {model!r}
roots, predictions = Counter(), []
for number in range(1, {settings["resamples"] + 1}):
    tree.fit(X, y, sample_weight=table.resample(number, seed={study.seed}))
    if tree.get_n_leaves() > 1:
        roots[X.columns[tree.tree_.column[0]]] += 1
    predictions.append(tree.predict(X){f"[::{stride}]" if stride > 1 else ""})
predictions = np.array(predictions)

for name, count in roots.most_common():
    print(f"first split on {{name}}:", count)
{movement}
{shown}
"""
