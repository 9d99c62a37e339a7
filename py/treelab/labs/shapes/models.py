"""The models that the shapes lab shows."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.kit.models import NamedModel, as_table, at_hand, numbered
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of
from treelab.labs.shapes import shown_set
from treelab.labs.shapes.experiment import Experiment


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the three fits to the training set that is drawn."""
    study, number = study_of(settings), shown_set(settings)
    experiment = Experiment(study, settings["angle"], settings["trees"])
    training = experiment.training_set(number)
    if experiment.degrees and len(training.schema.names) == 2:  # the axes are then named so
        training = replace(training, schema=replace(training.schema, names=("x1", "x2")))
    test = replace(experiment.test, schema=training.schema)
    parts = numbered(training=as_table(study, training), test=as_table(study, test))
    fits = yield from experiment.fit(training)
    named = {"Pruned tree": fits.tree, "Linear regression": fits.line, "Bagging": fits.bagging}
    return [
        NamedModel(f"{name}, training set {number}", partial(at_hand, model), lambda: parts)
        for name, model in named.items()
    ]
