"""All that the page can show before the student's code has run."""

from treelab.jobs import Job
from treelab.labs.code.exercises import EXERCISES
from treelab.labs.code.marking import attempt
from treelab.labs.code.pictures import plane_of
from treelab.labs.code.sources import given, solution, starter
from treelab.labs.code.spec import MAX_DEPTH, Result, Settings
from treelab.labs.kit.models import learned
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.rivals import error_on
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task

SHALLOW_DEPTH = 2


def run(settings: Settings, _: Task[Result]) -> Job[Result]:
    """Return the data, the function's starter and solution, and what the reference makes."""
    name = settings.write
    plane = plane_of(study_of(settings), EXERCISES[name].has_one_predictor)
    study, usual_tree, errors = plane.study, None, {}
    if name == "impurity":
        tree = yield from learned(study.tree(max_depth=settings.depth), study.training)
        usual_tree = tree_picture(tree.nodes_, plane)
    if name == "predict" and study.test:
        for depth in (SHALLOW_DEPTH, MAX_DEPTH):
            tree = yield from learned(study.tree(max_depth=depth), study.training)
            errors[depth] = yield from error_on(tree, study.test)
    yield 0.5
    return Result(
        scene=plane.scene(),
        given=given(),
        starter=starter(name),
        solution=solution(name),
        drawing=attempt(settings, {}).drawing if settings.finished else None,
        usual_tree=usual_tree,
        shallow_error=errors.get(SHALLOW_DEPTH),
        deep_error=errors.get(MAX_DEPTH),
    )
