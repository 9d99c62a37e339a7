"""The models that the boosting lab shows."""

from copy import copy
from functools import partial

from treelab.jobs import Job
from treelab.labs.boost.course import Course, boost
from treelab.labs.boost.settings import class_number, recipe_of, round_asked
from treelab.labs.kit import rivals
from treelab.labs.kit.models import NamedModel, at_hand, counted, learned, parts_of
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of


def models(settings: Settings) -> Job[list[NamedModel]]:
    """Return boosting up to the round on screen, that round's tree, and any rivals."""
    study = study_of(settings)
    course = yield from boost(study, recipe_of(settings))
    shown = course.best if settings["round"] is None else round_asked(settings, len(course))
    parts, number = partial(parts_of, study), class_number(study, settings)
    whose = f" for {course.model.classes_[number]}" if len(course.model.init_score_) > 1 else ""
    step = partial(at_hand, course.model.estimator(shown - 1, number))
    found = [_after(course, shown), NamedModel(f"Tree {shown}{whose}, of residuals", step, parts)]
    if settings["rivals"] and study.test:
        line = partial(learned, study.linear(), study.training)
        found += [_after(course, course.best)] * (shown != course.best)
        found += [
            NamedModel("Pruned tree", partial(rivals.pruned_tree, study, study.seed), parts),
            NamedModel(rivals.linear_name(study), line, parts),
        ]
    return found


def _after(course: Course, n_rounds: int) -> NamedModel:
    model = copy(course.model)
    model.n_estimators_ = n_rounds  # where it stops when it predicts
    name = f"Boosting after {counted(n_rounds, 'round', 'rounds')}"
    return NamedModel(name, partial(at_hand, model), partial(parts_of, course.study))
