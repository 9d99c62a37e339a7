"""Fit the chosen model and score it on the test rows; then choose its threshold without them."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job
from treelab.labs.evaluate import scores
from treelab.labs.evaluate.predictions import (
    USUAL_HOLDOUT,
    Predictions,
    check_rows,
    class_to_find,
    held_out_outputs,
    other_site,
    predict,
    predictions_of,
    probabilities_of,
    tested_study,
)
from treelab.labs.evaluate.spec import THRESHOLDS, Classes, Numbers, Result, Scores, Settings
from treelab.labs.kit import intervals
from treelab.labs.kit.first_look import first_look
from treelab.labs.kit.model_choice import effort_notes, fitted_model, model_name, unfitted_model
from treelab.labs.kit.pictures import MAX_NODES, drawable, tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.rivals import FOLDS, class_notes, guessing_losses
from treelab.labs.kit.selectors import ByChoice, ByNumber
from treelab.labs.kit.stages import n_grown
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import likeliest
from treelab.models.forest import RandomForest
from treelab.models.growing import TreeModel
from treelab.models.training import Training
from treelab.models.tree import DecisionTree

BY_HAND = ByNumber("threshold", np.arange(len(THRESHOLDS)) / 10, np.arange(len(THRESHOLDS)))
MAX_DOTS = 2000


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the model's scores. A slow one is shown as it grows."""
    study, site = tested_study(settings), other_site(settings)
    check_rows(study)
    growing, n_shown = unfitted_model(settings, study), 0

    def so_far() -> Job[Result | None]:
        nonlocal n_shown
        early = growing
        if isinstance(growing, Ensemble) and n_grown(growing) > n_shown:
            n_shown = n_grown(growing)
        elif not task.result and (quick := first_look(settings, study)):
            early = yield from fitted_model(quick, study)
        else:
            return None
        return describe(settings, study, early, (yield from predict(study, early, site)))

    task.follow(so_far)
    model = yield from task.run("Fitting the model", fitted_model(settings, study, growing))
    task.follow(lambda: None if task.result else so_far())  # another lab may have fitted it
    predictions = yield from task.run("Testing it", predictions_of(study, model, site))
    task.follow(lambda: None)
    result = describe(settings, study, model, predictions)
    if not result.classes:
        return result

    task.show(result)
    held_out = yield from task.run("Choosing a threshold", held_out_outputs(study, model))
    return replace(result, classes=with_cheapest(result.classes, settings, study, held_out))


def describe(
    settings: Settings, study: Study, model: TreeModel, predictions: Predictions
) -> Result:
    """Return all that the test rows tell of a fitted model."""
    rows, plane = predictions.test_rows, Plane(study)
    copies, guessing = intervals.copies_per_row(rows), guessing_losses(study, rows)
    losses = model.losses(predictions.test, rows.y)
    tree = model if isinstance(model, DecisionTree) else None
    classes = classes_of(settings, study, model, predictions, copies) if study.is_classes else None
    return Result(
        name=model_name(settings, model),
        scene=plane.scene(),
        tree=tree_picture(drawable(tree.nodes_), plane) if tree else None,
        leaves=tree.get_n_leaves() if tree else None,
        copies=copies,
        gain=intervals.gain_interval(losses, guessing, study.is_classes, copies),
        classes=classes,
        numbers=None if classes else numbers_of(settings, study, model, predictions, copies),
        notes=[*effort_notes(settings, study), *_notes(settings, study, classes, tree)],
    )


def classes_of(
    settings: Settings, study: Study, model: TreeModel, predictions: Predictions, copies: float
) -> Classes:
    """Return a classifier's scores at every threshold."""
    training, y, labels = study.training, predictions.test_rows.y, model.classes_.tolist()
    n_classes, tallies = len(labels), np.bincount(training.y, minlength=len(labels))
    positive = class_to_find(settings, study)
    probabilities, is_positive = probabilities_of(predictions.test, positive), y == positive

    def scores_on(rows: Training, outputs: Floats) -> Scores:
        n_right = int((likeliest(outputs) == rows.y).sum()) if n_classes > 2 else None
        return scores.scores_of(
            probabilities_of(outputs, positive), rows.y == positive, copies, n_right
        )

    versions, shares_gain = {"Model": probabilities}, None
    if predictions.other_voting is not None:
        names = ("Shares", "Votes") if settings.voting == "soft" else ("Votes", "Shares")
        other = probabilities_of(predictions.other_voting, positive)
        versions = {names[0]: probabilities, names[1]: other}
        shares, votes = (np.square(versions[each] - is_positive) for each in ("Shares", "Votes"))
        shares_gain = intervals.gain_interval(shares, votes, False, copies)

    test, home = scores_on(predictions.test_rows, predictions.test), predictions.home
    pairs = np.bincount(y * n_classes + likeliest(predictions.test), minlength=n_classes**2)
    return Classes(
        positive=positive,
        names=(labels[positive], labels[1 - positive] if n_classes == 2 else "other"),
        commonest=int(tallies.argmax()),
        guessing=intervals.share_interval(int((y == tallies.argmax()).sum()), len(y), copies),
        shown=ByChoice("choose", {"hand": BY_HAND, "cost": BY_HAND}),
        test=test,
        home=None if home is None or not study.test else scores_on(study.test, home),
        train_error=1 - scores_on(training, predictions.training).accuracy.value,
        matrix=list(pairs.reshape(n_classes, -1)) if n_classes > 2 else None,
        piles=scores.piles_of(probabilities, is_positive),
        roc=scores.roc_of(probabilities, is_positive, copies),
        calibrations=[
            scores.calibration_of(name, each, is_positive, copies)
            for name, each in versions.items()
        ],
        shares_gain=shares_gain,
        costs=scores.costs_of(test, float((training.y == positive).mean()), settings),
        held_out_name="Out of bag" if isinstance(model, RandomForest) else "Out of fold",
    )


def with_cheapest(classes: Classes, settings: Settings, study: Study, outputs: Floats) -> Classes:
    """Return the scores with the threshold that costs least on the held-out training rows."""
    probabilities = probabilities_of(outputs, classes.positive)
    if not (is_scored := ~np.isnan(probabilities)).any():
        return classes
    outcomes = scores.outcomes_of(
        probabilities[is_scored], study.training.y[is_scored] == classes.positive
    )
    cheapest = scores.cheapest_threshold(outcomes, settings.miss, settings.alarm)
    costs = replace(
        classes.costs,
        held_out=scores.cost_of(outcomes, settings.miss, settings.alarm),
        cheapest=cheapest,
        cheapest_if_equal=scores.cheapest_threshold(outcomes, 1, 1),
    )
    shown = ByChoice("choose", {"hand": BY_HAND, "cost": cheapest})
    return replace(classes, costs=costs, shown=shown)


def numbers_of(
    settings: Settings, study: Study, model: TreeModel, predictions: Predictions, copies: float
) -> Numbers:
    """Return the scores of a model of a number, and round values that would cut it into classes."""
    rows, y = predictions.test_rows, study.training.y
    can_cut = not (study.simulation or study.training.schema.response.is_date)
    times = study.own.times if study.own else 1
    in_file = np.exp(y / times) if settings.log else y / times
    wanted = np.quantile(in_file, np.arange(1, 20) / 20)
    rounded = sorted({float(f"{each:.3g}") for each in wanted})
    cuts = [each for each in rounded if can_cut and in_file.min() <= each < in_file.max()]
    return Numbers(
        observed=rows.y[:MAX_DOTS],
        predicted=predictions.test[:MAX_DOTS, 0],
        error=intervals.error_interval(model.losses(predictions.test, rows.y), False, copies),
        train_error=float(model.losses(predictions.training, y).mean()),
        guessing_error=float(guessing_losses(study, rows).mean()),
        cuts=times * (np.log(cuts) if settings.log else np.array(cuts, np.float64)),
        cut_keys=cuts,
    )


def _notes(
    settings: Settings, study: Study, classes: Classes | None, tree: DecisionTree | None
) -> list[str]:
    notes = class_notes(study, FOLDS)
    if study is not study_of(settings):
        notes.append(f"A model is judged on test rows, so {USUAL_HOLDOUT}% are held out.")
    if classes and not classes.roc:
        which = "All" if classes.test.prevalence else "None"
        notes.append(f"{which} of the test rows are “{classes.names[0]}”, so they say little.")
    if tree and len(tree.nodes_.column) > MAX_NODES:
        notes.append("The tree is too large to draw whole, so only its top is shown.")
    return notes
