import numpy as np
import pytest

from support.student import run_natively
from treelab import DecisionTreeRegressor, Table, load_dataset
from treelab.data.datasets import DATASETS, Dataset
from treelab.jobs import finish
from treelab.labs import stability
from treelab.labs.kit.study import Study, study_of
from treelab.labs.stability.experiment import grow_resamples, tally_roots
from treelab.models.split_matching import matching_splits

USUAL = {"data": "hitters", "seed": 1, "size": 6, "resamples": 200, "min_leaf": 1, "opened": 0}
SEEDS = range(1, 6)


def result_of(**changes):
    return run_natively("stability", USUAL | changes)


def roots_of(data, seed, n_resamples):
    study = study_of({"data": data, "seed": seed})
    return tally_roots(
        study, finish(grow_resamples(study, study.tree(max_depth=1), 1, n_resamples))
    )


def result_on(monkeypatch, columns, **changes):
    table = Table(columns, response="y")
    study = Study("own", Dataset("Own", ""), table, None, table, 1, 1, 0)
    monkeypatch.setattr(stability, "study_of", lambda _: study)
    return result_of(**changes)


def test_hitters_nearly_always_starts_with_years_and_three_times_in_four_at_4_5():
    firsts = [roots_of("hitters", seed, 1000)[0] for seed in SEEDS]
    assert all(root.column == 0 and root.count >= 998 for root in firsts)
    assert np.mean([root.rules[("Years < 4.5",) * 2] for root in firsts]) == pytest.approx(
        750, abs=25
    )


def test_a_smooth_surface_has_a_loose_root_and_wandering_thresholds():
    firsts = [roots_of("smooth", seed, 200)[0] for seed in range(40)]
    assert 0.7 < np.mean([root.count / 200 for root in firsts]) < 0.9
    assert np.mean([np.ptp(root.thresholds) / 3 for root in firsts]) > 0.25


@pytest.mark.parametrize("seed", SEEDS)
def test_the_textbook_splits_of_hitters_survive_and_the_later_ones_mostly_do_not(seed):
    result = result_of(seed=seed)
    tree = result["tree"]
    survival = {
        tree["condition"][tree["left"][node]]: result["survival"][node]
        for node in np.flatnonzero(tree["column"] >= 0)
    }
    assert min(survival.pop("Years < 4.5"), survival.pop("Hits < 117.5")) > 0.65
    assert max(survival.values()) < 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_predictions_on_a_smooth_surface_move_far_less_than_the_response(seed):
    assert 0.1 < result_of(data="smooth", seed=seed)["movement"]["share"] < 0.4


def test_the_batches_give_what_fitting_one_resample_at_a_time_gives():
    result, table = result_of(resamples=60), load_dataset("hitters")
    X, y = table.drop("LogSalary"), table["LogSalary"]
    original = DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y)
    models = [
        DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y, table.resample(k)) for k in range(1, 61)
    ]
    repeats = [matching_splits(original.tree_, model.tree_, original.encode(X)) for model in models]
    assert result["survival"] == pytest.approx(
        [np.mean([node in twin for twin in repeats]) for node in range(11)]
    )
    assert len(result["cuts"]["x0"]) == 60 * 5
    for picture, model, twin in zip(result["gallery"], models, repeats, strict=False):
        assert picture["value"] == pytest.approx(model.tree_.value[:, 0])
        assert picture["twin"].tolist() == twin.tolist()

    (left, right), (bottom, top) = (result["scene"][axis]["domain"] for axis in "xy")
    cell = [[left + (right - left) * 10.5 / 60, bottom + (top - bottom) * 30.5 / 60]]
    spread = np.std([model.predict(cell) for model in models])
    assert result["movement"]["grid"][30 * 60 + 10] == pytest.approx(spread)


def test_each_threshold_is_counted_in_the_bin_that_holds_it():
    bins = result_of(data="smooth")["roots"][0]["thresholds"]["bins"]
    thresholds = roots_of("smooth", 1, 200)[0].thresholds[:, None]
    inside = (thresholds >= bins["from"]) & (thresholds < bins["to"])
    assert bins["count"].tolist() == inside.sum(axis=0).tolist()
    assert inside.any(axis=1).all()


def test_a_small_first_picture_comes_before_the_rest():
    grown = [update["grown"] for update in stability.run(USUAL) if isinstance(update, dict)]
    assert grown == [24, 48, 96, 192, 200]


@pytest.mark.parametrize("data", DATASETS)
def test_the_script_prints_the_numbers_on_screen(data, capsys):
    settings = USUAL | {"data": data, "resamples": 10, "seed": 2}
    exec(stability.script(settings), {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    result = run_natively("stability", settings)
    assert float(printed.popitem()[1]) == pytest.approx(result["movement"]["mean"])
    assert printed == {f"first split on {r['name']}": str(r["count"]) for r in result["roots"]}
    assert np.isfinite(result["movement"]["grid"]).all()


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1.0], "y": [2.0]},
        {"x": [1.0, 1.0, 1.0], "y": [1.0, 2.0, 3.0]},
        {"x": [1.0, 2.0, 3.0], "y": [0.1, 0.1, 0.1]},
        {"x": [1.0, 2.0, 3.0], "y": ["a", "a", "a"]},
    ],
    ids=["one point", "equal x", "equal y", "one class"],
)
def test_data_that_cannot_be_split_give_a_picture_and_a_sentence(monkeypatch, columns):
    result = result_on(monkeypatch, columns)
    assert "every tree is a single leaf" in result["notes"][0]
    assert result["roots"] == []
    assert np.isfinite([*result["movement"]["grid"], result["movement"]["share"]]).all()


def test_a_split_of_present_against_missing_has_no_threshold_to_draw(monkeypatch):
    columns = {"x": [1.0] * 20 + [np.nan] * 20, "y": [0.0] * 20 + [1.0] * 20}
    (root,) = result_on(monkeypatch, columns)["roots"]
    assert (root["thresholds"], root["rules"][0]["text"]) == (None, "x is present")


def test_a_category_of_many_levels_cannot_flood_the_map(monkeypatch):
    rng = np.random.default_rng(0)
    columns = {"x": [f"town {k}" for k in rng.integers(400, size=1200)], "y": rng.random(1200)}
    result = result_on(monkeypatch, columns)
    assert result["overlaid"] < result["grown"] == 200
    assert "room for the cuts of only" in result["notes"][0]
