"""The models that the variance lab shows."""

from dataclasses import replace

from treelab.jobs import Job
from treelab.labs.kit.models import NamedModel, Part, as_table, counted, learned, numbered
from treelab.labs.kit.protocol import Settings
from treelab.labs.variance import design_of
from treelab.labs.variance.pictures import FITS_DRAWN
from treelab.labs.variance.repeats import Design
from treelab.models.estimator import Estimator


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return the fits that are drawn along a predictor. The other views draw no model."""
    yield 0.0
    if settings["show"] != "spread":
        return []
    design = design_of(settings)
    size, numbers = design.size_within(settings["trees"]), range(min(settings["sets"], FITS_DRAWN))
    average = f"Average of {counted(size, 'tree', 'trees')}"
    return [
        *(_fit(design, n, average, replace(design.forest(n), n_estimators=size)) for n in numbers),
        *(
            _fit(design, n, "One tree", design.source.study.tree(max_depth=design.depth))
            for n in numbers
        ),
    ]


def _fit(design: Design, number: int, name: str, model: Estimator) -> NamedModel:
    source = design.source

    def parts() -> list[Part]:
        """The response along the line is the truth, free of noise."""
        training = source.draw(number)
        line = replace(training, X=source.along, y=source.truth(source.along))
        return numbered(
            training=as_table(source.study, training), truth=as_table(source.study, line)
        )

    return NamedModel(
        f"{name}, data set {number + 1}", lambda: learned(model, source.draw(number)), parts
    )
