"""What can be taken away: the fits that are drawn, and the script of the present view."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.kit.examples import Example
from treelab.labs.kit.models import NamedModel, Part, as_table, learned, numbered
from treelab.labs.kit.selectors import select
from treelab.labs.variance.design import Design, design_of
from treelab.labs.variance.spec import Result, Settings
from treelab.lessons.numbers import counted
from treelab.models.estimator import Estimator
from treelab.reference import forest

TEACHES = (forest.bagging, forest.random_forest, forest.predict_forest)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the fits that are drawn along a predictor. The other views draw no model."""
    yield 0.0
    if not result.spread:
        return []
    design, size = design_of(settings), int(result.sizes[select(result.size, settings)])
    numbers = range(len(result.spread.single.fits))
    average, named = f"Average of {counted(size, 'tree')}", partial(_named, design)
    return [
        *(named(n, average, replace(design.forest(n), n_estimators=size)) for n in numbers),
        *(named(n, "One tree", design.study.tree(max_depth=design.depth)) for n in numbers),
    ]


def _named(design: Design, number: int, name: str, model: Estimator) -> NamedModel:
    def parts() -> list[Part]:
        study, training = design.study, design.draw(number)
        line = replace(training, X=design.points, y=design.truth(design.points))  # free of noise
        return numbered(training=as_table(study, training), truth=as_table(study, line))

    title = f"{name}, data set {number + 1}"
    return NamedModel(title, lambda: learned(model, design.draw(number)), parts)


def example(settings: Settings, result: Result) -> Example:
    """Return what the present view's script is given."""
    file, size = f"example_{settings.show}.py", result.sizes[select(result.size, settings)]
    if result.formula:
        return Example([], {"rho": settings.rho, "B": size}, file)
    design = replace(design_of(settings), n_trees=int(result.sizes[-1]))  # fewer in a first look
    values = {key: getattr(settings, key) for key in ("data", "noise", "seed", "depth")}
    values |= {"rows": len(design.study.table), "sets": result.sets, "m": design.m, "B": size}
    spare = {"grown": design.n_trees, "n_spare": design.n_spare}
    return Example([], values | ({"column": design.column} if result.spread else spare), file)
