import numpy as np
import pytest
from sklearn import metrics

from support.labs import study
from treelab import InputError
from treelab.labs.kit.metrics import (
    FOR_CLASSES,
    FOR_NUMBERS,
    MetricSettings,
    metric_notes,
    metric_of,
)

BY_KEY = {metric.key: metric for metric in FOR_CLASSES}


def predictions(rng, n_classes, n_rows=80):
    """Return probabilities with ties and zeros, and a response that has every class."""
    y = np.append(np.arange(n_classes), rng.integers(0, n_classes, n_rows))
    tallies = rng.integers(0, 4, (len(y), n_classes)) + 0.0
    tallies[np.arange(len(y)), rng.permutation(y) if rng.random() < 0.3 else y] += 1
    return tallies / tallies.sum(axis=1, keepdims=True), y


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_each_error_for_classes_is_scikit_learns(n_classes):
    rng = np.random.default_rng(n_classes)
    for _ in range(10):
        chances, y = predictions(rng, n_classes)
        ranked = chances[:, 1] if n_classes == 2 else chances
        expected = {
            "error": 1 - metrics.accuracy_score(y, chances.argmax(axis=1)),
            "balanced": 1 - metrics.balanced_accuracy_score(y, chances.argmax(axis=1)),
            "log_loss": metrics.log_loss(y, chances),
            "auc": 1 - metrics.roc_auc_score(y, ranked, multi_class="ovr"),
        }
        assert {key: BY_KEY[key].error(chances, y) for key in BY_KEY} == pytest.approx(expected)


def test_each_error_for_numbers_is_scikit_learns():
    y, predicted = np.random.default_rng(0).normal(size=(2, 50))
    assert [metric.error(predicted[:, None], y) for metric in FOR_NUMBERS] == pytest.approx(
        [metrics.mean_squared_error(y, predicted), metrics.mean_absolute_error(y, predicted)]
    )


@pytest.mark.parametrize("key", ["balanced", "auc"])
def test_the_spread_of_the_losses_says_how_the_error_varies_between_samples(key):
    rng, errors, standard_errors = np.random.default_rng(0), [], []
    for _ in range(400):
        y = (rng.random(400) < 0.15).astype(np.intp)
        second = 1 / (1 + np.exp(0.5 - y - rng.normal(size=400)))
        losses = BY_KEY[key].losses(np.column_stack((1 - second, second)), y)
        errors.append(losses.mean())
        standard_errors.append(losses.std() / 20)
    assert np.mean(standard_errors) == pytest.approx(np.std(errors), rel=0.12)


def test_auc_on_one_class_is_refused_with_the_cause():
    with pytest.raises(InputError, match="all of one class"):
        BY_KEY["auc"].error(np.full((3, 2), 0.5), np.zeros(3, np.intp))


def test_a_metric_that_does_not_suit_the_response_gives_way_and_says_so():
    auc = MetricSettings("auc")
    assert metric_of(auc, study("hitters")).name == "Mean squared error"
    assert "is for classes" in metric_notes(auc, study("hitters"))[0]
    assert metric_notes(auc, study("moons")) == []
