"""Explain one case by a tree's path and by a model's Shapley values, and then many rows."""

from dataclasses import replace

from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.explain.cases import Chosen, chosen_case, describe_case, unseen_rows
from treelab.labs.explain.curves import curves_of
from treelab.labs.explain.decision import decision_of
from treelab.labs.explain.shapley import (
    USUAL_ROWS,
    Explained,
    explain_case,
    swarm_of,
    waterfall_of,
)
from treelab.labs.explain.spec import Result, Scores, Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.distributions import distributions_of
from treelab.labs.kit.first_look import first_look, fitting
from treelab.labs.kit.intervals import copies_per_row, error_interval, gain_interval
from treelab.labs.kit.model_choice import effort_notes, fitted_model, model_name
from treelab.labs.kit.pictures import TreePicture, tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.rivals import error_on, guessing_losses, losses_on
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.growing import TreeModel
from treelab.models.tree import DecisionTree

TREE_DEPTH = 4


@frozen
class Models:
    """The chosen model, and the one tree that is set beside it. They may be the same."""

    model: TreeModel
    name: str
    tree: DecisionTree
    tree_name: str


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the case's two explanations, and then the pictures of many rows."""
    study = study_of(settings)
    chosen = yield from task.run("Choosing a case", chosen_case(settings, study))

    def look() -> Job[Result]:
        quick = yield from models_of(settings, study, is_first_look=True)
        result, _ = yield from describe(settings, study, quick, chosen)
        return replace(result, is_first_look=True)

    is_slow = first_look(settings, study) is not None
    models = yield from fitting(task, models_of(settings, study), look if is_slow else None)
    result, explained = yield from task.run("Explaining", describe(settings, study, models, chosen))

    task.show(result)
    many = swarm_of(study, models.model, explained, result.predictor)
    swarm, notes = (yield from task.run("Explaining many rows", many)), [*result.notes]
    if len(swarm.rows) < min(USUAL_ROWS, len(unseen_rows(study).X)):
        notes.append(f"The model is large, so only {len(swarm.rows)} rows are explained at once.")
    return replace(result, swarm=swarm, notes=notes)


def models_of(settings: Settings, study: Study, is_first_look: bool = False) -> Job[Models]:
    """Return the chosen model and a tree: that model if it is one, or else a short pruned one."""
    short = Settings(model="tree", depth=TREE_DEPTH, balanced=settings.balanced)
    both = [settings, settings if settings.model == "tree" else short]
    for_model, for_tree = ((is_first_look and first_look(each, study)) or each for each in both)
    model = yield from fitted_model(for_model, study)
    tree = yield from fitted_model(for_tree, study)
    assert isinstance(tree, DecisionTree)
    return Models(model, model_name(for_model, model), tree, model_name(for_tree, tree))


def describe(
    settings: Settings, study: Study, models: Models, chosen: Chosen
) -> Job[tuple[Result, Explained]]:
    """Return all that concerns the one case, and its Shapley values."""
    model, x, names = models.model, chosen.x, study.training.schema.names
    notes = [*chosen.notes, *effort_notes(settings, study)]
    # Deep trees give noise much credit, which the pruned tree's share outweighs.
    importances = model.feature_importances_ + models.tree.feature_importances_
    if settings.predictor not in ("", *names):
        notes.append("“predictor” names no predictor of these data; showing the most important.")
    predictor = settings.predictor if settings.predictor in names else names[importances.argmax()]
    scene, picture = yield from _pictures(study, models.tree)
    scores = yield from _scores(study, model, models.name)
    explained = yield from explain_case(study, model, tuple(map(float.hex, x.tolist())))
    result = Result(
        scene=scene,
        tree=picture,
        tree_scores=(yield from _scores(study, models.tree, models.tree_name)),
        scores=scores,
        case=describe_case(study, chosen, scene.response, importances),
        decision=(yield from decision_of(study, models.tree.nodes_, x, scene.response)),
        waterfall=waterfall_of(study, model, x, explained, scene.response),
        predictor=predictor,
        curves=(yield from curves_of(study, model, names.index(predictor), explained.output, x)),
        notes=notes + _doubts(scores),
    )
    return result, explained


@cached(keep=2)
def _pictures(study: Study, tree: DecisionTree) -> Job[tuple[Scene, TreePicture]]:
    picture = tree_picture(tree.nodes_, study.training.schema)
    yield 0.5
    distributions = distributions_of(tree.nodes_, study.training, None)
    return Plane(study).scene(), replace(picture, distributions=distributions)


@cached(keep=4)
def _scores(study: Study, model: TreeModel, name: str) -> Job[Scores]:
    train_error = yield from error_on(model, study.training)
    if not (test := study.test):
        return Scores(name, train_error, None, None, None)
    losses, guessing = (yield from losses_on(model, test)), guessing_losses(study, test)
    how = study.is_classes, copies_per_row(test)
    skill = gain_interval(losses, guessing, *how).against()
    return Scores(name, train_error, error_interval(losses, *how), float(guessing.mean()), skill)


def _doubts(scores: Scores) -> list[str]:
    """Return a warning unless the model is seen to predict. Even noise gets Shapley values."""
    if scores.skill is None:
        return ["No rows are held out to test the model, so it may be explaining only noise."]
    if scores.skill != "better":
        return ["The test error is not clearly below guessing's, so these reasons may be noise."]
    return []
