"""The code that the boosting lab shows."""

from treelab.labs.boost.settings import class_number, recipe_of
from treelab.labs.shared import scripts
from treelab.labs.shared.protocol import Settings
from treelab.labs.shared.stages import stops
from treelab.labs.shared.study import study_of


def script(settings: Settings) -> str:
    """Return code that prints the errors at the round on screen, and ends with its tree."""
    study, recipe = study_of(settings), recipe_of(settings)
    model, wanted = recipe.model(study), settings["round"]
    fitting = "model.fit(X, y)"
    if recipe.rate > 1 and not study.is_classes:
        fitting = f"try:\n    {fitting}\nexcept ValueError as divergence:\n    print(divergence)"
    shown = "model.n_estimators_"
    if wanted is not None:
        rounds = stops(recipe.rounds)
        shown = str(rounds[rounds <= wanted][-1])
        if fitting.startswith("try"):
            shown = f"min({shown}, len(model.cv_errors_))"
    test = '\nprint("test error:", error(X_test, y_test))' if study.test else ""
    return f"""from itertools import islice

import numpy as np
{scripts.opening(study, model, test=True)}
model = {model!r}
{fitting}
shown = {shown}


def error(X, y):
{_LOG_LOSS if study.is_classes else _SQUARED_ERROR}


print("round:", shown)
print("best round:", model.n_estimators_)
print("training error:", error(X, y))
print("CV error:", model.cv_errors_[shown - 1]){test}
model.estimator(shown - 1, {class_number(study, settings)})
"""


_SQUARED_ERROR = """\
    fit = next(islice(model.staged_predict(X), shown - 1, None))
    return np.mean((y - fit) ** 2)"""

_LOG_LOSS = """\
    chances = next(islice(model.staged_predict_proba(X), shown - 1, None))
    return -np.mean(np.log(chances[y[:, None] == model.classes_]))"""
