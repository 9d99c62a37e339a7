"""What can be taken away: the tree on screen, and the script that grows it."""

import math

from treelab.jobs import Job
from treelab.labs.grow.experiment import grow, model_of
from treelab.labs.grow.moves import Moves
from treelab.labs.grow.spec import Result, Settings
from treelab.labs.kit.edits import edited_study
from treelab.labs.kit.examples import Example, data_lines
from treelab.labs.kit.models import NamedModel, at_hand, parts_of
from treelab.lessons.numbers import counted
from treelab.reference import splitting, tree

TEACHES = (tree.grow_best_first, tree.search, tree.divide, splitting.trials, splitting.winner)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the tree after the splits made so far, by hand or greedily."""
    if not result.stage:
        return []
    study, n_splits = edited_study(settings), len(result.stage.order)
    training, model = study.training, model_of(study, settings)
    growth = yield from grow(study, model, Moves(settings, training.schema).cuts)
    model.holding(growth.stage(n_splits)[0], training.schema, training.classes)
    name = f"Tree after {counted(n_splits, 'split')}"
    return [NamedModel(name, lambda: at_hand(model), lambda: parts_of(study))]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given."""
    if not result.stage:
        return Example([], {"n_rows": 0}, "example_empty.py")
    study = edited_study(settings)
    cuts = Moves(settings, study.training.schema).cuts
    # The cut of present against missing has an infinite threshold.
    imports = ["from math import inf"] if any(cut.left == math.inf for cut in cuts) else []
    values = {"model": model_of(study, settings), "cuts": cuts, "n_splits": len(result.stage.order)}
    return Example([*imports, *data_lines(study)], values)
