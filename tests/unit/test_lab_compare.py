import re
from dataclasses import replace

import numpy as np
import pytest

from support.exports import (
    Exports,
    assert_dates_are_predicted_as_dates,
    assert_predictions_keep_the_file,
    class_file,
    links,
)
from support.labs import (
    as_on_page,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    settings_of,
    texts_of,
    words_of,
)
from support.printed import printed_by
from support.student import assert_same
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs.compare.experiment import places, winners
from treelab.labs.compare.methods import methods_for, sample_of
from treelab.labs.kit import own


def run(**changes):
    return result_of("compare", **changes)


def errors_of(result):
    """Return (rows of the table, samples) errors: the baseline, the line, the tree, then the ensembles."""
    return np.array([row.errors for row in result.rows])


@pytest.fixture(scope="module")
def friedman():
    return run(samples=5)


@pytest.mark.slow
def test_the_friedman_table_has_the_published_rows_and_scikit_learns_means(friedman):
    means = [7.07, 10.48, 5.37, 5.88, 3.20, 8.08, 3.39, 3.97, 4.14]
    spreads = np.array([0.18, 0.74, 0.35, 0.38, 0.22, 1.29, 0.23, 0.20, 0.24])
    rows = friedman.rows[1:10]
    facts = facts_of("compare", effort=1)
    assert (facts.n_rows, facts.n_test_rows) == (300, 5000)
    assert [row.trees for row in rows] == [None, None, 300, 300, 1000, 1000, 2000, 200, 2000]
    assert np.all(
        np.abs(errors_of(friedman)[1:10].mean(axis=1) - means)
        < 3 * spreads * np.sqrt(1 / 5 + 1 / 20)
    )
    assert rows[2].oob_error == pytest.approx(5.42, abs=0.6)
    assert friedman.floor == pytest.approx(1, abs=0.04)


def test_slow_boosting_wins_every_friedman_sample(friedman):
    assert set(errors_of(friedman).argmin(axis=0)) <= {5, 7}
    assert friedman.rows[5].wins + friedman.rows[7].wins == 5


def test_an_average_settles_but_fast_boosting_gets_worse(friedman):
    curves = {curve.key: curve.errors for curve in friedman.curves}
    assert curves["bagging"][-1] < 1.01 * curves["bagging"].min()
    assert curves["fast"][-1] > 1.05 * curves["fast"].min()


def test_several_samples_are_the_single_samples_of_successive_seeds():
    both = run(data="hitters", samples=2, effort=2)
    singles = np.hstack([errors_of(run(data="hitters", seed=seed, effort=2)) for seed in (1, 2)])
    assert np.array_equal(errors_of(both), singles)
    assert [row.spread for row in both.rows] == pytest.approx(singles.std(axis=1, ddof=1))
    assert both.curves[0].errors[-1] == pytest.approx(both.rows[3].error)
    assert both.floor is None
    assert all(row.published is None for row in both.rows)


def test_one_small_tree_is_about_as_good_as_the_best_ensemble_on_loans():
    result = run(data="loans", samples=5, effort=10)
    means = errors_of(result).mean(axis=1)
    assert means[2] < 1.15 * means[3:].min()
    assert result.rows[2].leaves < 15


def test_an_ensemble_wins_on_wide_data():
    assert np.all(errors_of(run(data="wide", samples=5, effort=5)).argmin(axis=0) >= 3)


def test_a_line_wins_on_a_smooth_sum():
    assert run(data="plane", samples=5, effort=50).rows[1].wins == 5


def own_table(tmp_path, x, y):
    path = tmp_path / "table.csv"
    path.write_text("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    own.register(str(path), str(path), {"response": "y", "predictors": ["x"]})
    return {"data": "own", "table": str(path), "effort": 2}


@pytest.fixture
def unbeatable(tmp_path):
    """Each Yes stands alone among many a No, so no rule can find those that are held out."""
    y = np.where(np.arange(400) % 20 == 10, "Yes", "No")
    return own_table(tmp_path, np.arange(400) ** 1.1, y)


@pytest.fixture
def tied(tmp_path):
    x = np.append(np.linspace(0, 1, 40), np.linspace(5, 6, 40))
    return own_table(tmp_path, x, np.where(x > 3, "Yes", "No"))


def test_the_baseline_predicts_the_training_mean_or_the_commonest_class():
    numbers, classes = (sample_of(settings_of("compare", data=data)) for data in ("hitters", "oj"))
    assert run(data="hitters", effort=1).rows[0].error == pytest.approx(
        np.mean((numbers.test.y - numbers.training.y.mean()) ** 2)
    )
    assert run(data="oj", effort=1).rows[0].error == pytest.approx(
        np.mean(classes.test.y != np.bincount(classes.training.y).argmax())
    )


def test_guessing_is_scored_on_the_same_rows_as_the_table():
    facts = facts_of("compare", data="loans", effort=1)
    assert facts.guessing_error == facts.baseline_error


def test_a_tree_that_always_says_no_gets_no_star(unbeatable):
    rows = run(**unbeatable, samples=3).rows
    assert (rows[2].leaves, rows[2].place) == (1, 1)
    assert rows[2].error == rows[0].error > 0
    assert not any(row.is_winner or row.wins for row in rows)


def test_methods_that_tie_share_the_star(tied):
    assert "ties for the lowest" in words_of(screen_of("compare", step=3, **tied))
    baseline, *rows = run(**tied).rows
    assert [(row.error, row.is_winner, row.wins) for row in rows] == [(0, True, 1)] * 10
    assert (baseline.place, baseline.is_winner) == (11, False)


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_the_ranking_ignores_rounding_error_and_the_unit_of_the_response(unit):
    rng = np.random.default_rng(0)
    for exact in rng.integers(1, 6, size=(200, 5)):
        errors = unit * exact * (1 + 1e-15 * rng.normal(size=5))
        assert places(errors) == [1 + (exact < each).sum() for each in exact]
        assert np.array_equal(winners(errors), (exact == exact.min()) & (exact < exact[0]))


def test_the_method_numbers_of_links_name_the_same_rows_as_ever(friedman):
    keys = ["linear", "tree", "bagging", "forest", "boosting", "fast", "slow", "stumps", "stumps"]
    assert [friedman.rows[method].key for method in range(1, 10)] == keys


@pytest.mark.parametrize("data", ["hitters-full", "moons"])
def test_wherever_it_is_stopped_every_row_rests_on_the_samples_counted(data):
    finished = {n: run(data=data, effort=2, samples=n) for n in (1, 2, 3)}
    screens = list(partial_screens("compare", data=data, effort=2, samples=3))
    assert {screen.result.n_samples for screen in screens} == {0, 1, 2, 3}
    for screen in screens:
        if n_samples := screen.result.n_samples:
            shown, whole = as_on_page(screen.result), as_on_page(finished[n_samples])
            assert_same(shown, whole, ignore=["seconds"])
            continue
        assert screen.result.rows[0].error is not None
        for row, whole in zip(screen.result.rows, finished[1].rows, strict=True):
            assert row.errors in ([], whole.errors)
            assert (row.place, row.is_winner, row.wins) == (None, False, 0)
        for step in range(1, 10):
            texts = texts_of(replace(screen, settings=replace(screen.settings, step=step)))
            del texts["score"]  # a row's errors are given as soon as it is measured
            verdicts = [text for name, text in texts.items() if name.endswith(" answer")]
            assert not any(verdicts), texts
            assert not re.search(r"\d\.\d|lowest|best with|beats|Here", " ".join(texts.values()))


def test_after_stop_export_gives_only_what_was_measured():
    screens = list(partial_screens("compare", data="hitters", effort=1, samples=3, method=9))
    early = next(screen for screen in screens if screen.result.rows[2].errors)
    names = [model.name for model in finish(early.models())]
    assert names == ["Linear regression", "Pruned tree", "Baseline"]
    later = next(screen for screen in screens if screen.result.n_samples == 2)
    assert len(finish(later.models())) == 2 * 11
    for screen in (early, later):
        errors = [row.error for row in screen.result.rows if row.errors]
        assert list(printed_by(screen.script()).values()) == pytest.approx(errors)


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_fills_the_table(data):
    assert np.isfinite(errors_of(run(data=data, effort=0.3))).sum() == 11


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
    assert sentence in " ".join(result.notes)
    assert np.isfinite(errors_of(result)).all()


@pytest.mark.parametrize(
    "changes", [{"samples": 2}, {"data": "penguins", "seed": 0, "samples": 2}, {"data": "loans"}]
)
def test_the_script_prints_the_table(changes):
    printed = printed_by_script("compare", effort=1, **changes)
    assert list(printed)[2:4] == ["Pruned tree", "Bagging, 3 trees"]
    errors = [row.error for row in run(effort=1, **changes).rows]
    assert list(printed.values()) == pytest.approx(errors)


def test_the_script_reads_a_students_file_for_each_sample(tmp_path, monkeypatch):
    class_file(tmp_path)
    monkeypatch.chdir(tmp_path)
    values = {"data": "own", "table": "class", "samples": 2, "effort": 1}
    errors = [row.error for row in run(**values).rows]
    assert list(printed_by_script("compare", **values).values()) == pytest.approx(errors)


@links({}, {"data": "penguins", "holdout": 0}, {"data": "friedman", "samples": 2})
def test_export_gives_every_row_of_the_table_and_starts_on_the_winner(changes):
    exports = Exports("compare", **{"data": "hitters", "effort": 2} | changes)
    baseline, *rows = exports.result.rows
    winner = next(row for row in rows if row.is_winner)
    in_order = [winner, *(row for row in rows if row is not winner), baseline]
    assert [exports.error("test", number) for number in range(len(exports.names))] == pytest.approx(
        [error for row in in_order for error in row.errors]
    )


def test_export_starts_on_the_first_of_a_tie_or_on_an_unbeaten_baseline(request):
    assert Exports("compare", **request.getfixturevalue("tied")).names[0] == "Logistic regression"
    assert Exports("compare", **request.getfixturevalue("unbeatable")).names[0] == "Baseline"


@pytest.mark.parametrize("method", [None, 0, 2, 3, 8])
def test_export_and_the_script_give_first_the_row_picked_out_or_else_the_winner(method):
    exports = Exports("compare", data="hitters", effort=2, method=method, samples=2)
    rows = exports.result.rows
    row = min(rows, key=lambda row: row.error) if method is None else rows[method]
    assert exports.names[0].startswith(row.name)
    assert exports.error("test") == pytest.approx(row.errors[0])
    exported = exports.rows()
    in_script = exports.run_script()[0].predict(exported[["Years", "Hits"]])
    assert in_script == pytest.approx(exported["prediction"].to_numpy())


def test_export_gives_the_models_at_the_line():
    exports = Exports("compare", data="hitters", effort=2, trees=3)
    assert len(exports.result.curves) == 7
    for curve in exports.result.curves[:-1]:  # histogram boosting has only two trees
        chosen = exports.names.index(f"{curve.name}, 3 trees")
        assert exports.error("test", chosen) == pytest.approx(curve.errors[2])


def test_predictions_keep_the_file_and_its_dates(tmp_path):
    assert_predictions_keep_the_file("compare", tmp_path, effort=2)
    assert_dates_are_predicted_as_dates("compare", tmp_path, effort=2, method=2)


@links(
    {"data": "hitters", "metric": "absolute", "prune": False, "depth": 2},
    {"data": "penguins", "metric": "auc", "model": "forest", "size": 4, "m": 1, "samples": 2},
    {"data": "oj", "metric": "balanced", "leaves": 3, "balanced": True},
    {"data": "moons", "metric": "log_loss", "model": "histogram", "size": 3},
)
def test_the_script_prints_any_metric_and_the_students_model(changes):
    rows = run(effort=1, **changes).rows
    printed = printed_by_script("compare", effort=1, **changes)
    assert rows[-1].key == "yours"
    assert list(printed.values()) == pytest.approx([row.error for row in rows])


@links(
    {"prune": False, "depth": 3},
    {"prune": False, "leaves": 4},
    {"model": "boosting", "size": 7, "rate": 0.3},
)
def test_the_tuned_model_has_the_test_error_that_it_was_committed_with(changes):
    tuned = facts_of("tune", data="auto", vary="leaf", commit=True, **changes)
    compared = facts_of("compare", data="auto", effort=1, **changes)
    assert compared.your_error == pytest.approx(tuned.test_error)


def test_the_pickers_default_is_the_pruned_tree_and_gets_no_second_row():
    assert run(effort=1, rows=30).rows[-1].key == "histogram"


def test_the_students_boosting_may_stop_early(monkeypatch):
    monkeypatch.setattr("treelab.models.histogram_boosting.MAX_ROWS_WITHOUT_EARLY_STOPPING", 10)
    values = {"data": "coins", "effort": 1, "model": "histogram", "size": 200, "rate": 1}
    assert run(**values).rows[-1].error == pytest.approx(
        list(printed_by_script("compare", **values).values())[-1]
    )


@pytest.mark.parametrize("metric", ["error", "auc"])
def test_on_pure_noise_a_star_is_put_down_to_luck(metric):
    screens = [
        screen_of("compare", step=1, data="coins", effort=1, metric=metric, seed=seed)
        for seed in range(10)
    ]
    starred = [screen for screen in screens if screen.facts()["n_winners"]]
    assert len(starred) > 5
    assert sum("Only luck" not in words_of(screen) for screen in starred) <= 1
    assert facts_of("compare", data="moons", effort=1, metric=metric).is_winner_clear


def test_a_large_table_gets_fewer_trees_and_says_so_unless_full_effort_is_asked():
    def counts(**values):
        settings = settings_of("compare", data="caravan", **values)
        return [each.counts[-1] for each in methods_for(sample_of(settings), settings).values()][3:]

    assert counts() == [24, 24, 260, 260, 520, 520, 100]
    assert counts(full=True) == [300, 300, 1000, 1000, 2000, 2000, 100]
    assert counts(effort=1) == counts(effort=1, full=True)
    first = next(partial_screens("compare", data="caravan"))
    assert "This table is large" in " ".join(first.result.notes)
