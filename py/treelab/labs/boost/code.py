"""The code that the boosting lab shows."""

import numpy as np

from treelab.jobs import finish
from treelab.labs.boost.course import boost
from treelab.labs.boost.settings import class_number, recipe_of, round_asked
from treelab.labs.kit import scripts
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import study_of
from treelab.models.folds import deal_folds


def script(settings: Settings) -> str:
    """Return code that prints the errors at the round on screen, and ends with its tree."""
    study, recipe = study_of(settings), recipe_of(settings)
    model, may_overflow = recipe.model(study), recipe.rate > 1 and not study.is_classes
    folds = deal_folds(
        study.training, np.ones(len(study.table), np.int64), recipe.folds, study.seed
    )
    cv = '\nprint("CV error:", model.cv_errors_[shown - 1])' if folds.max() else ""
    test = '\nprint("test error:", error(X_test, y_test))' if study.test else ""
    shown = "model.n_estimators_"
    if settings["round"] is not None:
        n_grown = len(finish(boost(study, recipe))) if may_overflow else recipe.rounds
        shown = str(round_asked(settings, n_grown))
    return f"""from itertools import islice

import numpy as np
{scripts.opening(study, model, *["DivergedError"] * may_overflow, test=True)}
model = {model!r}
{_CAREFUL_FIT if may_overflow else "model.fit(X, y)"}
shown = {shown}


def error(X, y):
{_LOG_LOSS if study.is_classes else _SQUARED_ERROR}


print("round:", shown)
print("best round:", model.n_estimators_)
print("training error:", error(X, y)){cv}{test}
model.estimator(shown - 1, {class_number(study, settings)})
"""


_CAREFUL_FIT = """\
try:
    model.fit(X, y)
except DivergedError as divergence:  # the rounds before it are kept
    print("warning:", divergence)"""

_SQUARED_ERROR = """\
    fit = next(islice(model.staged_predict(X), shown - 1, None))
    return np.mean((y - fit) ** 2)"""

_LOG_LOSS = """\
    chances = next(islice(model.staged_predict_proba(X), shown - 1, None))
    return -np.mean(np.log(chances[y[:, None] == model.classes_]))"""
