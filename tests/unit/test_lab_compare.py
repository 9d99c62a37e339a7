import numpy as np
import pytest

from support.printed import printed_by
from support.student import assert_same, run_natively
from treelab.data.datasets import DATASETS
from treelab.labs import compare as lab
from treelab.labs.compare.contest import trial_of
from treelab.labs.compare.results import places, winners
from treelab.labs.kit import own

USUAL = {"data": "friedman", "seed": 1, "holdout": 25, "samples": 1, "effort": 100}


def run(**changes):
    return run_natively("compare", USUAL | changes)


def errors_of(result):
    """Return (rows of the table, samples) errors: the baseline, the line, the tree, then the ensembles."""
    return np.array([row["errors"] for row in result["rows"]])


@pytest.fixture(scope="module")
def friedman():
    return run(samples=5)


def test_the_friedman_table_has_the_published_rows_and_scikit_learns_means(friedman):
    means = [7.07, 10.48, 5.37, 5.88, 3.20, 8.08, 3.39, 3.97, 4.14]
    spreads = np.array([0.18, 0.74, 0.35, 0.38, 0.22, 1.29, 0.23, 0.20, 0.24])
    rows = friedman["rows"][1:]
    assert (friedman["nTrain"], friedman["nTest"]) == (300, 5000)
    assert [row["count"] for row in rows] == [1, 1, 300, 300, 1000, 1000, 2000, 200, 2000]
    assert np.all(
        np.abs(errors_of(friedman)[1:].mean(axis=1) - means) < 3 * spreads * np.sqrt(1 / 5 + 1 / 20)
    )
    assert rows[2]["outOfBag"] == pytest.approx(5.42, abs=0.6)
    assert friedman["floor"] == pytest.approx(1, abs=0.04)


def test_slow_boosting_wins_every_friedman_sample(friedman):
    assert set(errors_of(friedman).argmin(axis=0)) <= {5, 7}
    assert friedman["rows"][5]["wins"] + friedman["rows"][7]["wins"] == 5


def test_an_average_settles_but_fast_boosting_gets_worse(friedman):
    curves = {curve["key"]: curve["y"] for curve in friedman["curves"]}
    assert curves["bagging"][-1] < 1.01 * curves["bagging"].min()
    assert curves["fast"][-1] > 1.05 * curves["fast"].min()


def test_several_samples_are_the_single_samples_of_successive_seeds():
    both = run(data="hitters", samples=2, effort=2)
    singles = np.hstack([errors_of(run(data="hitters", seed=seed, effort=2)) for seed in (1, 2)])
    assert np.array_equal(errors_of(both), singles)
    assert [row["spread"] for row in both["rows"]] == pytest.approx(singles.std(axis=1, ddof=1))
    assert both["curves"][0]["y"][-1] == pytest.approx(both["rows"][3]["error"])
    assert both["floor"] is None
    assert all(row["published"] is None for row in both["rows"])


def test_one_small_tree_is_about_as_good_as_the_best_ensemble_on_loans():
    result = run(data="loans", samples=5, effort=10)
    means = errors_of(result).mean(axis=1)
    assert means[2] < 1.15 * means[3:].min()
    assert result["rows"][2]["leaves"] < 15


def test_an_ensemble_wins_on_wide_data():
    assert np.all(errors_of(run(data="wide", samples=5, effort=5)).argmin(axis=0) >= 3)


def test_a_line_wins_on_a_smooth_sum():
    assert run(data="plane", samples=5, effort=50)["rows"][1]["wins"] == 5


def run_on_table(tmp_path, x, y, **changes):
    path = tmp_path / "table.csv"
    path.write_text("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    own.register(str(path), str(path), {"response": "y", "predictors": ["x"]})
    return run(data="own", table=str(path), effort=2, **changes)


def test_the_baseline_predicts_the_training_mean_or_the_commonest_class():
    numbers, classes = (trial_of(USUAL | {"data": data}) for data in ("hitters", "oj"))
    assert run(data="hitters", effort=1)["rows"][0]["error"] == pytest.approx(
        np.mean((numbers.test.y - numbers.training.y.mean()) ** 2)
    )
    assert run(data="oj", effort=1)["rows"][0]["error"] == pytest.approx(
        np.mean(classes.test.y != np.bincount(classes.training.y).argmax())
    )


def test_a_tree_that_always_says_no_gets_no_star(tmp_path):
    # Each Yes stands alone among many a No, so no rule can find those that are held out.
    y = np.where(np.arange(400) % 20 == 10, "Yes", "No")
    rows = run_on_table(tmp_path, np.arange(400) ** 1.1, y, samples=3)["rows"]
    assert (rows[2]["leaves"], rows[2]["place"]) == (1, 1)
    assert rows[2]["error"] == rows[0]["error"] > 0
    assert not any(row["isWinner"] or row["wins"] for row in rows)


def test_methods_that_tie_share_the_star(tmp_path):
    x = np.append(np.linspace(0, 1, 40), np.linspace(5, 6, 40))
    baseline, *rows = run_on_table(tmp_path, x, np.where(x > 3, "Yes", "No"))["rows"]
    assert [(row["error"], row["isWinner"], row["wins"]) for row in rows] == [(0, True, 1)] * 9
    assert (baseline["place"], baseline["isWinner"]) == (10, False)


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_the_ranking_ignores_rounding_error_and_the_unit_of_the_response(unit):
    rng = np.random.default_rng(0)
    for exact in rng.integers(1, 6, size=(200, 5)):
        errors = unit * exact * (1 + 1e-15 * rng.normal(size=5))
        assert places(errors) == [1 + (exact < each).sum() for each in exact]
        assert np.array_equal(winners(errors), (exact == exact.min()) & (exact < exact[0]))


def test_the_method_numbers_of_links_name_the_same_rows_as_ever(friedman):
    keys = ["line", "tree", "bagging", "forest", "boosting", "fast", "slow", "stumps", "stumps"]
    assert [friedman["rows"][method]["key"] for method in range(1, 10)] == keys


@pytest.mark.parametrize("data", ["hitters-full", "moons"])
def test_wherever_it_is_stopped_every_row_rests_on_the_samples_counted(monkeypatch, data):
    monkeypatch.setattr(lab, "SECONDS_TO_FIRST_PICTURE", -1)
    monkeypatch.setattr(lab, "SECONDS_BETWEEN_PICTURES", -1)
    settings = USUAL | {"data": data, "effort": 2}
    finished = {n: run(**settings | {"samples": n}) for n in (1, 2, 3)}
    pictures = [each for each in lab.run(settings | {"samples": 3}) if isinstance(each, dict)]
    assert {picture["nSamples"] for picture in pictures} == {0, 1, 2, 3}
    for picture in pictures:
        if picture["nSamples"]:
            assert_same(picture, finished[picture["nSamples"]], ignore=["seconds"])
            continue
        assert picture["rows"][0]["error"] is not None
        for row, whole in zip(picture["rows"], finished[1]["rows"], strict=True):
            assert row["errors"] in ([], whole["errors"])
            assert (row["place"], row["isWinner"], row["wins"]) == (None, False, 0)


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_fills_the_table(data):
    assert np.isfinite(errors_of(run(data=data, effort=0.3))).sum() == 10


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
    settings = USUAL | {"effort": 1, "method": None} | changes
    rows = run(**settings)["rows"]
    assert list(printed_by(lab.script(settings)).values()) == pytest.approx(
        [row["error"] for row in rows]
    )
