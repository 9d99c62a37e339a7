"""The linear models' iterative solvers, against direct ones on the written-out design matrix."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.preprocessing import StandardScaler

from treelab import LinearRegression, LogisticRegression, Table
from treelab.jobs import finish
from treelab.models import design_matrix


def random_table(rng, n_rows):
    """Return a table with blanks, constant and collinear columns, and rare levels, and a signal."""
    n_numeric, n_categories = rng.choice([0, 1, 5, 60]), rng.integers(1, 4)
    signal = rng.normal(size=n_rows)
    numbers = signal + rng.normal(size=(n_numeric, n_rows))
    numbers[rng.random(numbers.shape) < rng.choice([0, 0.1])] = np.nan
    columns = {f"x{i}": x * 10.0 ** rng.integers(-6, 7) for i, x in enumerate(numbers)}
    if n_numeric > 1:
        columns |= {"constant": np.full(n_rows, 3.0), "twice": 2 * columns["x0"]}
    for i in range(n_categories):
        codes = ((signal + rng.normal(size=n_rows)) * rng.choice([0.5, 5])).astype(int)
        columns[f"c{i}"] = np.array([None if code == 1 else f"l{code}" for code in codes], object)
    return Table(columns), signal


def written_out(table, n_train):
    """Return every row's dummies and numbers, standardised as the first rows decide."""
    columns = []
    for name in table.columns:
        x = table[name]
        levels = sorted(set(x[:n_train]) - {None}) if x.dtype == object else None
        columns += [x] if levels is None else [x == level for level in levels]
    Z = np.column_stack(columns).astype(float)
    scaler = StandardScaler().fit(Z[:n_train])
    return np.nan_to_num(scaler.transform(Z))


@pytest.fixture(params=range(20))
def case(request, monkeypatch):
    """Rows to train on, and all rows, among which are new levels. Odd seeds get many blocks."""
    if request.param % 2:
        monkeypatch.setattr(design_matrix, "PRODUCTS_PER_BLOCK", 50_000)
        monkeypatch.setattr(design_matrix, "CELLS_PER_SLICE", 100)
    rng = np.random.default_rng(request.param)
    n_train = rng.choice([30, 150])
    table, signal = random_table(rng, n_train + 50)
    return rng, table, written_out(table, n_train), signal[:n_train]


def test_linear_regression_is_the_smallest_least_squares_fit(case):
    rng, table, Z, y = case
    y = y * 10.0 ** rng.integers(-30, 30)
    weights = np.linalg.lstsq(Z[: len(y)], y - y.mean(), rcond=1e-10)[0]
    ours = LinearRegression().fit(table[: len(y)], y).predict(table)
    np.testing.assert_allclose(ours, y.mean() + Z @ weights, rtol=0, atol=1e-8 * y.std())


def test_logistic_regression_finds_scikit_learns_optimum(case):
    rng, table, Z, signal = case
    C, n_classes = rng.choice([0.01, 1, 100]), rng.choice([2, 3, 6])
    y = signal.argsort().argsort() * n_classes // len(signal)
    theirs = linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-11, max_iter=999)
    np.testing.assert_allclose(
        LogisticRegression(C=C).fit(table[: len(y)], y).predict_proba(table),
        theirs.fit(Z[: len(y)], y).predict_proba(Z),
        atol=5e-5,
    )


def test_nearly_collinear_powers_are_fitted_as_well_as_by_a_direct_solver():
    x = np.linspace(1, 2, 300)
    y = np.sin(9 * x) + np.random.default_rng(0).normal(0, 0.3, 300)
    X = x[:, None] ** np.arange(1, 8)
    ours = LinearRegression().fit(X, y).predict(X)
    np.testing.assert_allclose(ours, np.polynomial.Chebyshev.fit(x, y, 7)(x), atol=1e-6)


def test_a_hundred_classes_of_wide_rows_reach_the_optimum_in_many_slices():
    rng = np.random.default_rng(0)
    X, y = StandardScaler().fit_transform(rng.normal(size=(300, 784))), np.arange(300) % 100
    model = LogisticRegression()
    shares = list(model.fit_slices(X, y))
    assert len(shares) > 20
    assert shares == sorted(shares)
    residuals = np.eye(100)[y] - model.predict_proba(X)
    np.testing.assert_allclose(residuals.T @ X, model.weights_, atol=1e-5)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_class_without_training_rows_gets_no_probability(n_classes):
    X, y = np.random.default_rng(0).normal(size=(40, 2)), np.arange(40) % (n_classes - 1)
    model = LogisticRegression()
    finish(model.learn(replace(model.prepare(X, y), y=y + 1, classes=np.arange(n_classes))))
    without = LogisticRegression().fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model.predict_proba(X), np.column_stack((np.zeros(40), without)))


def test_only_the_commonest_levels_get_a_dummy(monkeypatch):
    monkeypatch.setattr(design_matrix, "MAX_LEVELS", 2)
    X = Table({"level": np.array(list("abbbccccd"), object)})
    predicted = LinearRegression().fit(X, [0, 1, 1, 1, 2, 2, 2, 2, 8]).predict(X)
    np.testing.assert_allclose(predicted, [4, 1, 1, 1, 2, 2, 2, 2, 4])


def test_a_predictor_may_span_every_float():
    x = np.array([-1.0, 0.5, 1, 1, 1])
    X = np.finfo(float).max * x[:, None]
    assert LinearRegression().fit(X, x).predict(X) == pytest.approx(x)


@pytest.mark.parametrize("unit", [1e-250, 1e250, 5e307])
def test_a_predictor_counts_the_same_in_any_unit(unit):
    X = np.random.default_rng(0).normal(size=(40, 2))
    y, scaled = X @ [2.0, -1.0], X * [unit, 1]
    assert LinearRegression().fit(scaled, y).predict(scaled) == pytest.approx(y, abs=1e-6)
