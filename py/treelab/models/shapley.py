"""Explaining single predictions of trees, forests and boosting by Shapley values."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from treelab.arrays import Floats, Indices
from treelab.engine.shapley import add_shapley_values
from treelab.engine.trees import Trees
from treelab.errors import InputError
from treelab.jobs import Job, finish, scale_progress
from treelab.models.adaboost import AdaBoostClassifier
from treelab.models.boosting import GradientBoosting
from treelab.models.estimator import Estimator, likeliest
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree


class Explanation(NamedTuple):
    """A row's base value and its Shapley values add up to what the model says of it."""

    values: Floats  # (rows, predictors), and a last axis for more than two classes
    base_values: Floats  # (rows,), likewise: the mean over the training rows


class Term(NamedTuple):
    """Some trees whose sum is part of some of a model's outputs."""

    trees: Trees
    roots: Indices
    values: Floats  # (nodes, outputs)
    share: float  # of all the model's trees
    outputs: slice = slice(None)


def shap_values(model: Estimator, X: Any) -> Explanation:
    """Return each predictor's part in each row's prediction, by path-dependent TreeSHAP.

    Trees and forests explain probabilities, and boosting its `decision_function`. Of two classes,
    the second is explained.
    """
    return finish(shap_slices(model, X))


def shap_slices(model: Estimator, X: Any) -> Job[Explanation]:
    """Do the work of `shap_values` a slice at a time, yielding the share done."""
    if not isinstance(model, Estimator):
        raise InputError(f"model must be a Tree Lab model, not a {type(model).__name__}.")
    return explain_rows(model, model.encode(X))


def explain_rows(model: Estimator, X: Floats) -> Job[Explanation]:
    """Do the work of `shap_values` on coded rows, in slices."""
    n_classes = len(getattr(model, "classes_", ()))
    n_outputs = n_classes if n_classes > 2 else 1
    values, base, done = np.zeros((*X.shape, n_outputs)), np.zeros(n_outputs), 0.0
    if isinstance(model, GradientBoosting):
        base += model.init_score_
    for term in _terms(model, n_outputs):
        job = add_shapley_values(term.trees, term.roots, term.values, X, values[..., term.outputs])
        start, done = done, min(done + term.share, 1)
        base[term.outputs] += yield from scale_progress(job, start, done)
    yield 1.0
    if n_outputs == 1:
        return Explanation(values[..., 0], base.repeat(len(X)))
    return Explanation(values, np.tile(base, (len(X), 1)))


def _terms(model: Estimator, n_outputs: int) -> Iterator[Term]:
    if isinstance(model, DecisionTree):
        yield Term(model.nodes_, model.nodes_.roots, model.nodes_.value[:, -n_outputs:], 1)
    elif isinstance(model, RandomForest):
        n_trees = model.n_estimators_
        for trees in model.batches_:
            votes = model.votes(trees)[:, -n_outputs:]
            yield Term(trees, trees.roots, votes / n_trees, len(trees) / n_trees)
    elif isinstance(model, GradientBoosting):
        yield from _steps(model)
    elif isinstance(model, AdaBoostClassifier):
        yield from _weighted_votes(model)
    else:
        raise InputError(f"Shapley values need a model made of trees, not {model!r}.")


def _steps(model: GradientBoosting) -> Iterator[Term]:
    """Yield the trees of each score, up to the round at which the model predicts."""
    per_round = len(model.init_score_)
    remaining = n_trees = model.n_estimators_ * per_round
    for trees in model.batches_:
        steps = model.steps(trees)
        for score, roots in enumerate(trees.roots[:remaining].reshape(-1, per_round).T):
            yield Term(trees, roots, steps, len(roots) / n_trees, slice(score, score + 1))
        remaining -= len(trees)
        if remaining <= 0:
            return


def _weighted_votes(model: AdaBoostClassifier) -> Iterator[Term]:
    says = model.estimator_weights_ / model.estimator_weights_.sum()
    scores = model.scores_of(np.eye(model.n_classes_), 1).T  # (classes, scores) for one vote
    for member, say in zip(model.estimators_, says.tolist(), strict=False):
        if not isinstance(member, DecisionTree):
            raise InputError(f"Shapley values need AdaBoost of single trees, not of {member!r}.")
        tree = member.nodes_
        votes = say * scores[likeliest(tree.value)]
        yield Term(tree, tree.roots, votes, 1 / len(model.estimators_))
