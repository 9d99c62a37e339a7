"""What the page says when the settings or the rounds are odd."""

from treelab.labs.boost.params import params_of
from treelab.labs.boost.runs import Losses, run_of
from treelab.labs.boost.spec import Settings
from treelab.labs.kit.rivals import class_notes
from treelab.labs.kit.study import Study


def notes_on(losses: Losses, loss: str, study: Study, settings: Settings) -> list[str]:
    """Return a sentence on each thing that is odd."""
    params = params_of(settings, study)
    method, notes = params.method, class_notes(study, settings.folds)
    if method != settings.method:
        notes.append("AdaBoost needs classes to predict, so this is gradient boosting.")
    if method == "adaboost" and losses.is_whole and len(losses) < settings.rounds:
        notes.append(
            f"AdaBoost ended after round {len(losses):,}: a tree was perfect, or no better than "
            "guessing."
        )
    if losses.has_diverged:
        ending = f" It overflowed after round {len(losses):,}." if losses.has_overflowed else ""
        notes.append(
            f"Boosting diverges at λ = {settings.rate:g}: trees overshoot by more than they "
            f"correct, so even training {loss} grows.{ending} Lower the learning rate."
        )
    if settings.effects and method == "adaboost":
        notes.append("Each predictor's curve is drawn for gradient and histogram boosting.")
    elif settings.effects and settings.size > 1:
        notes.append("Larger trees mix predictors. For a curve for each, set the tree size to 1.")
    if losses.cv is None and not run_of(study, params).awaits_folds:
        notes.append(
            "There is no CV curve, because in one fold the first tree is no better than guessing."
            if study.training.groups.any()
            else "With only one different row there is nothing to split or to cross-validate."
        )
    if not study.test and (settings.pins or settings.rivals):
        notes.append(f"No rows are held out: pins show CV {loss}, and rivals cannot be tested.")
    return notes
