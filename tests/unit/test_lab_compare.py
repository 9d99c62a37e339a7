import numpy as np
import pytest

from support.printed import printed_by
from support.student import run_natively
from treelab.data.datasets import DATASETS
from treelab.labs import compare as lab

USUAL = {"data": "friedman", "seed": 1, "holdout": 25, "samples": 1, "effort": 100}


def run(**changes):
    return run_natively("compare", USUAL | changes)


def errors_of(result):
    """Return (rows of the table, samples) errors: the line, the tree, then the ensembles."""
    return np.array([row["errors"] for row in result["rows"]])


@pytest.fixture(scope="module")
def friedman():
    return run(samples=5)


def test_the_friedman_table_has_the_published_rows_and_scikit_learns_means(friedman):
    means = [7.07, 10.48, 5.37, 5.88, 3.20, 8.08, 3.39, 3.97, 4.14]
    spreads = np.array([0.18, 0.74, 0.35, 0.38, 0.22, 1.29, 0.23, 0.20, 0.24])
    rows = friedman["rows"]
    assert (friedman["nTrain"], friedman["nTest"]) == (300, 5000)
    assert [row["count"] for row in rows] == [1, 1, 300, 300, 1000, 1000, 2000, 200, 2000]
    assert np.all(
        np.abs(errors_of(friedman).mean(axis=1) - means) < 3 * spreads * np.sqrt(1 / 5 + 1 / 20)
    )
    assert rows[2]["outOfBag"] == pytest.approx(5.42, abs=0.6)
    assert friedman["floor"] == pytest.approx(1, abs=0.04)


def test_slow_boosting_wins_every_friedman_sample(friedman):
    assert set(errors_of(friedman).argmin(axis=0)) <= {4, 6}
    assert friedman["rows"][4]["wins"] + friedman["rows"][6]["wins"] == 5


def test_an_average_settles_but_fast_boosting_gets_worse(friedman):
    curves = {curve["key"]: curve["y"] for curve in friedman["curves"]}
    assert curves["bagging"][-1] < 1.01 * curves["bagging"].min()
    assert curves["fast"][-1] > 1.05 * curves["fast"].min()


def test_several_samples_are_the_single_samples_of_successive_seeds():
    both = run(data="hitters", samples=2, effort=2)
    singles = np.hstack([errors_of(run(data="hitters", seed=seed, effort=2)) for seed in (1, 2)])
    assert np.array_equal(errors_of(both), singles)
    assert [row["spread"] for row in both["rows"]] == pytest.approx(singles.std(axis=1, ddof=1))
    assert both["curves"][0]["y"][-1] == pytest.approx(both["rows"][2]["error"])
    assert both["floor"] is None
    assert all(row["published"] is None for row in both["rows"])


def test_one_small_tree_is_about_as_good_as_the_best_ensemble_on_loans():
    result = run(data="loans", samples=5, effort=10)
    means = errors_of(result).mean(axis=1)
    assert means[1] < 1.15 * means[2:].min()
    assert result["rows"][1]["leaves"] < 15


def test_an_ensemble_wins_on_wide_data():
    assert np.all(errors_of(run(data="wide", samples=5, effort=5)).argmin(axis=0) >= 2)


def test_a_line_wins_on_a_smooth_sum():
    assert run(data="plane", samples=5, effort=50)["rows"][0]["wins"] == 5


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_fills_the_table(data):
    assert np.isfinite(errors_of(run(data=data, effort=0.3))).sum() == 9


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"data": "hitters", "holdout": 0}, "25% are held out"),
        ({"data": "ten-points", "holdout": 5}, "25% are held out"),
        ({"rows": 1}, "no row is ever out of bag"),
        ({"data": "moons", "rows": 1}, "some folds lack it"),
    ],
)
def test_bad_input_gets_a_table_and_a_sentence(changes, sentence):
    result = run(effort=1, **changes)
    assert sentence in " ".join(result["notes"])
    assert np.isfinite(errors_of(result)).all()


@pytest.mark.parametrize(
    "changes", [{"samples": 2}, {"data": "penguins", "seed": 0, "samples": 2}, {"data": "loans"}]
)
def test_the_script_prints_the_table(changes):
    settings = USUAL | {"effort": 1} | changes
    rows = run(**settings)["rows"]
    assert list(printed_by(lab.script(settings)).values()) == pytest.approx(
        [row["error"] for row in rows]
    )
