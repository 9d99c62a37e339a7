"""Grow a tree, cross-validate its pruning path, and have the reference check both."""

from dataclasses import replace

import numpy as np

from treelab.arrays import Counts
from treelab.jobs import Job, scale_progress
from treelab.labs.kit import badge
from treelab.labs.kit.cache import cached
from treelab.labs.kit.pictures import partition_of, picture_slices
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.rivals import pruning_curve
from treelab.labs.kit.selectors import ByChoice, ByNumber
from treelab.labs.kit.study import Study, study_of
from treelab.labs.kit.task import Task
from treelab.labs.prune.spec import Path, Resample, Result, Settings
from treelab.models.pruning import PruningCurve, validate_pruning
from treelab.models.split_matching import matching_splits
from treelab.models.tree import DecisionTree

MAX_CELLS_TO_WAIT_FOR = 40_000
"""On a larger table, the tree is shown before it has been cross-validated."""


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the pruning path of the data, or of a resample beside theirs."""
    study = study_of(settings)
    plane, model = Plane(study, settings), model_of(study, settings)
    counts, resample = study.copies_in(settings.resample), None
    is_checked = badge.is_quick_to_check(study.training) or settings.check

    def described(curve: PruningCurve, notes: list[str]) -> Job[Result]:
        yield 0.0
        tree = yield from scale_progress(picture_slices(curve.full.nodes_, plane, counts), 0, 0)
        yield 0.0
        return Result(
            scene=plane.scene(),
            tree=tree,
            path=_path(curve, study),
            resample=resample,
            parity=badge.Parity("checking" if is_checked else "offered"),
            notes=plane.notes + notes,
        )

    def unvalidated() -> Job[Result]:
        one_fold = np.zeros(len(counts), np.intp)
        grown = yield from validate_pruning(model, study.training, counts, one_fold)
        return (yield from described(grown, []))

    if study.training.X.size > MAX_CELLS_TO_WAIT_FOR:
        task.follow(lambda: None if task.result else unvalidated())
    curve = original = yield from task.run("Pruning", validate(study, model, settings.folds, 0))
    if settings.resample:
        validating = validate(study, model, settings.folds, settings.resample)
        curve = yield from task.run("Pruning the resample's tree", validating)
        resample = _compared(original, curve, counts, plane)

    result = yield from described(curve, _notes(curve, settings.folds))
    if not is_checked:
        return result
    yield from task.settle(result)
    return replace(
        result, parity=(yield from _check(study, model, settings.folds, settings.resample))
    )


def model_of(study: Study, settings: Settings) -> DecisionTree:
    """Return the unfitted tree that the settings describe."""
    if not study.is_classes:
        return study.tree(min_samples_leaf=settings.min_leaf, criterion=settings.loss)
    return study.tree(
        min_samples_leaf=settings.min_leaf, criterion=settings.impurity, prune_by=settings.prune_by
    )


validate = cached(keep=3)(pruning_curve)


@cached(keep=3)
def _check(study: Study, model: DecisionTree, n_folds: int, resample: int) -> Job[badge.Parity]:
    curve = yield from validate(study, model, n_folds, resample)
    return (yield from badge.check(curve, study.training, study.copies_in(resample)))


def _path(curve: PruningCurve, study: Study) -> Path:
    best, one_se, steps = curve.best_index, curve.one_se_index, np.arange(len(curve.alphas))
    by_hand = ByNumber("leaves", curve.n_leaves[::-1].astype(float), steps[::-1])
    return Path(
        chosen=ByChoice("choose", {"hand": by_hand, "cv": best, "1se": one_se}),
        leaves=curve.n_leaves,
        leaf_from=curve.path.leaf_from,
        best=best,
        one_se=one_se,
        cost=curve.path.cost,
        alpha=curve.alphas,
        ccp_alpha=curve.ccp_alphas,
        cp=curve.alphas / (curve.path.cost[-1] or 1),
        train=curve.train_error,
        cv=curve.cv_error,
        cv_low=curve.cv_error - curve.cv_se,
        cv_high=curve.cv_error + curve.cv_se,
        se=curve.cv_se,
        test=curve.error_on_coded(study.test.X, study.test.y) if study.test else None,
        folds=int(curve.folds.max()) + 1,
    )


def _compared(
    original: PruningCurve, curve: PruningCurve, counts: Counts, plane: Plane
) -> Resample:
    return Resample(
        counts=counts,
        left_out=int((counts == 0).sum()),
        left_out_share=float((counts == 0).mean()),
        match=matching_splits(original.full.nodes_, curve.full.nodes_, plane.study.training.X),
        original=_path(original, plane.study),
        original_cuts=partition_of(original.full.nodes_, plane)[1],
    )


def _notes(curve: PruningCurve, n_folds: int) -> list[str]:
    if not curve.folds.max():
        return ["With only one different row there is nothing to split or to cross-validate."]
    notes = []
    if curve.folds.max() + 1 < n_folds:
        notes.append(f"There are only {curve.folds.max() + 1} different rows, so each is a fold.")
    if len(curve.alphas) == 1:
        notes.append("No allowed split lowers the cost, so the tree is a single leaf.")
    return notes
