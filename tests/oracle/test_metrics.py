"""Every metric against scikit-learn's, on small seeded samples full of ties and missing classes."""

import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

import treelab
from treelab import InputError, Table
from treelab.models.metrics.inputs import UndefinedMetricWarning

LABELS = ([0, 1, 2, 3], [-1, 1, 5, -7], ["no", "yes", "Maybe", "é"], [1.0, 0.0, 4.0, 2.0])
CONTAINERS = (
    np.array,
    list,
    lambda values: pd.Series(values, index=np.arange(len(values))[::-1]),
    lambda values: pd.Series(values, dtype="category"),
    lambda values: pd.DataFrame({"y": values}),
    lambda values: Table({"y": values})["y"],
    lambda values: Table({"y": values}),
)


def samples(n_samples, n_classes=(1, 2, 2, 3, 4)):
    """Yield a generator, some labels, a response of them, its weights, and a container for it."""
    for seed in range(n_samples):
        rng = np.random.default_rng(seed)
        n_rows, size = rng.choice([1, 2, 5, 12, 40]), rng.choice(n_classes)
        is_flags = size <= 2 and seed % 5 == 0
        labels = np.sort(([True, False] if is_flags else LABELS[seed % 4])[:size])
        whole = np.append(rng.integers(0, 4, n_rows - 1), 2)
        weights = (None, whole, whole * rng.random(n_rows))[seed % 3]
        yield rng, labels, rng.choice(labels, n_rows), weights, CONTAINERS[seed % 7]


def agrees(name, y, predicted, container, **options):
    """Check that both give the same, or that both refuse. Return whether there was a value."""
    theirs = calibration_curve if name == "calibration_curve" else getattr(metrics, name)
    given = container(y.tolist()), predicted
    with warnings.catch_warnings(action="ignore"):
        try:
            expected = theirs(y, predicted, **options)
        except ValueError:
            with pytest.raises(InputError):
                getattr(treelab, name)(*given, **options)
            return False
        found = getattr(treelab, name)(*given, **options)
    assert np.asarray(found).dtype == np.asarray(expected).dtype
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-11, atol=1e-13, err_msg=f"{y} {options}")
    return True


def test_accuracy_and_the_confusion_matrix_are_scikit_learns():
    for rng, labels, y, weights, container in samples(70):
        given = y, rng.choice(labels, len(y)), container
        for flag in (True, False):
            assert agrees("accuracy_score", *given, sample_weight=weights, normalize=flag)
        adjusted = len(set(y if weights is None else y[weights > 0])) > 1
        assert agrees("balanced_accuracy_score", *given, sample_weight=weights, adjusted=adjusted)
        for listed in (None, rng.permutation(labels)[:2]):
            normalize = rng.choice([None, None, "true", "pred", "all"])
            agrees(
                "confusion_matrix",
                *given,
                sample_weight=weights,
                labels=listed,
                normalize=normalize,
            )


@pytest.mark.parametrize("name", ["precision_score", "recall_score", "f1_score"])
def test_precision_recall_and_f1_are_scikit_learns(name):
    n_values = 0
    for rng, labels, y, weights, container in samples(50):
        given = name, y, rng.choice(labels, len(y)), container
        options = {
            "sample_weight": weights,
            "zero_division": ("warn", 0, 1, np.nan)[rng.integers(4)],
        }
        n_values += agrees(*given, pos_label=rng.choice(labels), **options)
        for average in ("micro", "macro", "weighted", None):
            listed = rng.permutation(labels)[:3] if rng.random() < 0.5 else None
            assert agrees(*given, average=average, labels=listed, **options)
    assert n_values > 25


def test_the_roc_curve_its_area_and_calibration_are_scikit_learns():
    for rng, labels, y, weights, container in samples(90, (1, 2, 2, 2)):
        given = y, rng.random(len(y)).round(rng.integers(3)), container
        positive = rng.choice(labels)
        for drop, pos_label in ((True, positive), (False, positive), (True, None)):
            options = {"pos_label": pos_label, "sample_weight": weights, "drop_intermediate": drop}
            assert agrees("roc_curve", *given, **options) or pos_label is None
        assert agrees("roc_auc_score", *given, sample_weight=weights)
        if weights is None:
            assert agrees("roc_auc_score", *given, max_fpr=rng.choice([0.1, 0.25, 0.5, 1]))
        for strategy in ("uniform", "quantile"):
            options = {"pos_label": positive, "n_bins": rng.integers(1, 11), "strategy": strategy}
            assert agrees("calibration_curve", *given, **options)


def test_log_loss_and_the_area_for_many_classes_are_scikit_learns():
    n_areas = 0
    for rng, labels, y, weights, container in samples(45, (2, 3, 4)):
        shares = rng.multinomial(4, np.ones(len(labels)) / len(labels), len(y)) / 4
        for listed, normalize in ((None, True), (labels, False)):
            options = {"labels": listed, "sample_weight": weights, "normalize": normalize}
            assert agrees("log_loss", y, shares, container, **options) or listed is None
            agrees("log_loss", y, shares[:, 1], container, **options)
        for pairing, average in product(("ovr", "ovo"), ("macro", "weighted", "micro", None)):
            if len(labels) > 2 and (pairing, average) != ("ovo", None):
                options = {"multi_class": pairing, "average": average, "sample_weight": weights}
                n_areas += agrees("roc_auc_score", y, shares, container, **options)
    assert n_areas > 30


def test_errors_and_r2_are_scikit_learns():
    for rng, _, y, weights, container in samples(60):
        y, predicted = rng.integers(0, rng.choice([1, 9]), (2, len(y))) + rng.integers(0, 2, (2, 1))
        given = y / 4, predicted / 4, CONTAINERS[0] if container is CONTAINERS[3] else container
        weights = None if weights is None else np.ceil(8 * weights) / 8  # so that sums are exact
        for name in ("mean_squared_error", "root_mean_squared_error", "mean_absolute_error"):
            assert agrees(name, *given, sample_weight=weights)
        for force_finite in (True, False):
            assert agrees("r2_score", *given, sample_weight=weights, force_finite=force_finite)


METRICS = [name for name in treelab.__all__ if hasattr(metrics, name) and name != "get_scorer"]


@pytest.mark.parametrize("name", [*METRICS, "calibration_curve"])
def test_every_metric_names_what_is_wrong_with_its_input(name):
    metric = getattr(treelab, name)
    with pytest.raises(InputError, match=r"y_true has 3 rows, but y_\w+ has 2"):
        metric([0, 1, 1], [0, 1])
    with pytest.raises(InputError, match="no rows"):
        metric([], [])
    with pytest.raises(InputError, match=r"y_true is missing .* row 1"):
        metric([0, None], [0, 1])
    with pytest.raises(InputError, match=r"y_(pred|score|proba?) is infinite in row 0"):
        metric([0, 1], [np.inf, 1])
    with pytest.raises(InputError, match=r"[tT]ext"):
        metric([0, 1], ["no", "yes"])
    if name != "calibration_curve":
        for weights, cause in (([1], "shape"), ([1, -1], "negative"), ([0, 0], "all zero")):
            with pytest.raises(InputError, match=cause):
                metric([0, 1], [0, 1], sample_weight=weights)


@pytest.mark.parametrize(
    ("name", "y", "predicted", "options", "cause"),
    [
        ("accuracy_score", [0, 1], [0.2, 0.9], {}, "y_pred must hold classes"),
        ("precision_score", ["a", "b"], ["a", "b"], {}, r"pos_label=1 is not among .*'a', 'b'"),
        ("f1_score", [0, 2], [0, 2], {"pos_label": 2, "average": "macro"}, "pos_label needs"),
        ("recall_score", [0, 1], [0, 1], {"labels": [0]}, "labels lacks"),
        ("roc_curve", ["a", "b"], [0, 1], {"pos_label": "B"}, "not among the classes"),
        ("roc_auc_score", [0, 1], np.eye(2), {}, r"predict_proba\(X\)\[:, 1\]"),
        ("log_loss", [0, 1], np.eye(2), {"labels": [1, 0]}, "sorted"),
        ("log_loss", [0, 1], np.ones((2, 2)), {}, "row 0 of y_proba sum to 2"),
        ("calibration_curve", [0, 1], [0, 1.5], {}, "from 0 to 1, not 1.5"),
        ("r2_score", np.eye(2), np.eye(2), {}, "one value for each row"),
    ],
)
def test_an_argument_that_cannot_be_followed_is_refused(name, y, predicted, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(treelab, name)(y, predicted, **options)


def test_an_undefined_metric_says_why():
    with pytest.warns(UndefinedMetricWarning, match="never predicted"):
        assert treelab.precision_score([0, 1], [0, 0]) == 0
    with pytest.warns(UndefinedMetricWarning, match="both classes"):
        assert np.isnan(treelab.roc_auc_score([1, 1], [0.2, 0.4]))
