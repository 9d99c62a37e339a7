"""Unfitted copies of models, ours or another library's, and what kind of model they are."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from treelab.errors import InputError
from treelab.models.estimator import Classifier, Estimator
from treelab.models.params import is_model


def check_estimator(estimator: Any) -> None:
    """Refuse anything that cannot be copied and fitted."""
    if not (is_model(estimator) and hasattr(estimator, "fit")):
        raise InputError(
            f"estimator must be a model, such as DecisionTreeRegressor(), not {estimator!r}."
        )


def clone(value: Any) -> Any:
    """Return an unfitted model with the same settings; or a copy of a setting."""
    if not is_model(value):
        return value if isinstance(value, Iterator) else deepcopy(value)
    if hasattr(value, "__sklearn_clone__"):
        return value.__sklearn_clone__()
    return type(value)(**{name: clone(each) for name, each in value.get_params(deep=False).items()})


def with_params(estimator: Any, params: dict[str, Any]) -> Any:
    """Return an unfitted copy of a model, with some settings changed."""
    model = clone(estimator)
    return (
        model.set_params(**{key: clone(each) for key, each in params.items()}) if params else model
    )


def is_classifier(model: Any) -> bool:
    """Return whether a model predicts classes."""
    if isinstance(model, Estimator):
        return isinstance(model, Classifier)
    if hasattr(model, "_estimator_type"):
        return bool(model._estimator_type == "classifier")
    has_tags = hasattr(model, "__sklearn_tags__")
    return has_tags and model.__sklearn_tags__().estimator_type == "classifier"
