"""What every estimator shares: settings, fitting in slices, predicting and scoring."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self

import numpy as np

from treelab.arrays import Array, Floats
from treelab.checks import check_whole
from treelab.data.columns import as_label
from treelab.data.schema import Schema
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.jobs import Job, finish
from treelab.models.params import HasParams
from treelab.models.responses import class_response, flat_response, numeric_response, response_unit
from treelab.models.training import Training
from treelab.models.weights import check_weights, counts_and_weights


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit`."""


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(HasParams, ABC):
    """A model whose fitted parts end in `_`."""

    takes_weights: ClassVar[bool] = False  # whether `learn` follows `counts` and `weights`

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from predictors X and a response y. Whole-number weights are copies of rows."""
        return finish(self.fit_slices(X, y, sample_weight))

    def fit_slices(self, X: Any, y: Any, sample_weight: Any = None) -> Job[Self]:
        """Do the work of `fit` a slice at a time, yielding the share done."""
        yield from self.learn(self.prepare(X, y, sample_weight))
        return self

    def prepare(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        """Return checked and coded training data, which several models can `learn` from."""
        schema, matrix = Schema.learn(X)
        origins = X.origins if isinstance(X, Table) else None
        coded, classes = self._code_response(y, len(matrix))
        if classes is None:
            schema = replace(schema, response=response_unit(y, len(matrix)))
        if sample_weight is None:
            return Training(schema, matrix, coded, classes, origins)
        if not self.takes_weights:
            raise InputError(f"{type(self).__name__} cannot use sample_weight.")
        counts, weights = counts_and_weights(sample_weight, len(matrix))
        return Training(schema, matrix, coded, classes, origins, counts, weights)

    def predict(self, X: Any) -> Array:
        """Return a prediction for each row: dates if the response was dates, and so on."""
        return self.schema_.response.restore(self.decide(self.outputs(self.encode(X))))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R² for a regressor, and the share of rows predicted right for a classifier."""
        return self.score_predictions(self.decide(self.outputs(self.encode(X))), y, sample_weight)

    def encode(self, X: Any) -> Floats:
        """Return new rows coded as the training rows were."""
        return self.schema_.encode(X)

    @abstractmethod
    def encode_response(self, y: Any, n_rows: int) -> Array:
        """Return new rows' response coded as the training rows' was. An unknown class is −1."""

    @abstractmethod
    def learn(self, training: Training) -> Job[None]:
        """Fit to prepared data."""

    @abstractmethod
    def outputs(self, X: Floats) -> Floats:
        """Return (rows, outputs) for coded rows: the prediction, or each class's probability."""

    def output_slices(self, X: Floats) -> Job[Floats]:
        """Do the work of `outputs` a slice at a time. Only many trees need more than one."""
        yield 0.0
        return self.outputs(X)

    @abstractmethod
    def decide(self, outputs: Floats) -> Array:
        """Return the predictions that outputs stand for."""

    @abstractmethod
    def score_predictions(self, predicted: Array, y: Any, sample_weight: Any = None) -> float:
        """Return the score of some predictions."""

    @abstractmethod
    def losses(self, outputs: Floats, y: Array) -> Floats:
        """Return the error of (..., rows, outputs) against a coded response, row by row."""

    @abstractmethod
    def _code_response(self, y: Any, n_rows: int) -> tuple[Array, Array | None]:
        """Return the response as the engine wants it, and the classes if there are any."""

    @property
    def _classes(self) -> Array | None:
        return vars(self).get("classes_")

    def _adopt(self, schema: Schema, classes: Array | None) -> None:
        """Forget any earlier fit, and take on the columns and classes of a new one."""
        self._forget_fit()
        self.schema_, self.n_features_in_, self.n_outputs_ = schema, len(schema.names), 1
        if schema.is_named:
            self.feature_names_in_ = np.array(schema.names, dtype=object)
        if classes is not None:
            self.classes_, self.n_classes_ = classes, len(classes)

    if not TYPE_CHECKING:  # or the type checker would accept any attribute at all

        def __getattr__(self, name: str) -> NoReturn:
            kind = type(self).__name__
            if name.endswith("_") and not name.startswith("_") and "schema_" not in vars(self):
                raise NotFittedError(f"This {kind} is not fitted yet. Call fit first.")
            hint = " Fit it with oob_score=True." if name.startswith("oob_") else ""
            raise AttributeError(f"This {kind} has no attribute {name!r}.{hint}")

    def __sklearn_tags__(self) -> Any:
        """Describe the estimator to scikit-learn, which alone calls this."""
        from sklearn import utils

        is_classifier = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if is_classifier else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if is_classifier else None,
            regressor_tags=None if is_classifier else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True, string=True),
        )


class Regressor(Estimator):
    """An estimator of numbers."""

    def encode_response(self, y: Any, n_rows: int) -> Array:
        return numeric_response(y, n_rows)

    def decide(self, outputs: Floats) -> Array:
        return outputs[..., 0]

    def score_predictions(self, predicted: Array, y: Any, sample_weight: Any = None) -> float:
        from treelab.models.metrics.numbers import r_squared

        y = numeric_response(y, len(predicted))
        return r_squared(y, predicted, check_weights(sample_weight, len(y)))

    def losses(self, outputs: Floats, y: Array) -> Floats:
        return np.square(outputs[..., 0] - y)

    def _code_response(self, y: Any, n_rows: int) -> tuple[Array, Array | None]:
        return numeric_response(y, n_rows), None


class Classifier(Estimator):
    """An estimator of classes. A tie between classes goes to the first in `classes_`."""

    classes: Any = None
    """All the classes, if y may lack some. It is a setting of boosting, whose steps count them."""

    def predict_proba(self, X: Any) -> Floats:
        """Return (rows, classes) probabilities, in the order of `classes_`."""
        return self.outputs(self.encode(X))

    def predict_log_proba(self, X: Any) -> Floats:
        """Return the natural logarithms of `predict_proba`: −∞ for a probability of 0."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def encode_response(self, y: Any, n_rows: int) -> Array:
        numbers = {label: number for number, label in enumerate(self.classes_.tolist())}
        return np.array([numbers.get(each, -1) for each in self.labels(y, n_rows).tolist()])

    def decide(self, outputs: Floats) -> Array:
        return self.classes_.take(likeliest(outputs))

    def score_predictions(self, predicted: Array, y: Any, sample_weight: Any = None) -> float:
        from treelab.models.metrics.classes import accuracy

        is_right = predicted == self.labels(y, len(predicted))
        return accuracy(is_right, check_weights(sample_weight, len(predicted)))

    def labels(self, y: Any, n_rows: int) -> Array:
        """Return a response spelled as `classes_` is, so that 1.0 is not scored against "1"."""
        y, names = flat_response(y, n_rows), list(map(as_label, self.classes_.tolist()))
        if (y.dtype.kind in "OU") == (self.classes_.dtype.kind in "OU"):
            return y
        known = dict(zip(names, self.classes_.tolist(), strict=True))
        if not any(as_label(label) in known for label in y.tolist()):
            raise InputError(f"y holds labels such as {y.item(0)!r}, but the classes are {names}.")
        return np.array([known.get(as_label(label)) for label in y.tolist()], object)

    def losses(self, outputs: Floats, y: Array) -> Floats:
        return np.where(likeliest(outputs) == y, 0.0, 1.0)

    def _code_response(self, y: Any, n_rows: int) -> tuple[Array, Array | None]:
        classes, numbers = class_response(y, n_rows, self.classes)
        return numbers, classes


def likeliest(probabilities: Floats) -> Array:
    """Return the first class of highest probability. Rounding in a sum must not break a tie."""
    return probabilities.round(12).argmax(axis=-1)


def seed_of(random_state: Any) -> int:
    """Return the seed that a `random_state` stands for; None asks for a fresh one.

    One of numpy's generators is drawn from, so it gives another seed each time.
    """
    if random_state is None:
        return int.from_bytes(os.urandom(4))
    if not isinstance(random_state, Number) and isinstance(
        random_state, np.random.RandomState | np.random.Generator
    ):  # numpy loads its `random` on first use, which a number need not wait for
        return int.from_bytes(random_state.bytes(4))
    return check_whole("random_state", random_state, 0)
