"""What the importance lab says, on several seeds."""

from dataclasses import replace

import numpy as np
import pytest

from support.ensembles import USUAL, mean_over_seeds, printed_by_script, result_of
from treelab import bridge
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs import importance as lab
from treelab.labs.importance.experiments import Extras, grow_forest, training_with
from treelab.labs.importance.pictures import dependence_picture
from treelab.labs.kit.study import study_of
from treelab.models.forest import RandomForest

SEEDS = range(5)
REAL = {"x1", "x2", "x3", "x4", "x5"}


def bars_of(**settings):
    return result_of("importance", **settings)["bars"]


def leaders(bars, measure):
    return {
        name for name, rank in zip(bars["names"], bars[measure]["rank"], strict=True) if rank <= 5
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_both_measures_find_friedmans_real_predictors_and_dependence_finds_their_shapes(seed):
    result = result_of("importance", seed=seed, predictor="x4")
    assert leaders(result["bars"], "impurity") == leaders(result["bars"], "falls") == REAL
    x, truth = result["dependence"]["x"], result["dependence"]["truth"]
    assert np.diff(truth) / np.diff(x) == pytest.approx(10)
    assert np.corrcoef(x, result["dependence"]["average"][0])[0, 1] > 0.95


@pytest.mark.parametrize("seed", SEEDS)
def test_noise_with_many_values_fools_impurity_but_not_permutation(seed):
    few, many = (bars_of(data="loans", seed=seed, decoy=decoy) for decoy in ("two", "many"))
    share = many["impurity"]["value"][many["noise"]]
    assert share > max(0.1, 2 * few["impurity"]["value"][few["noise"]])
    assert share > many["impurity"]["value"][many["names"].index("Home")]
    assert abs(many["falls"]["value"][many["noise"]]) < 0.02


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_divides_the_credit(seed):
    bars, alone = bars_of(seed=seed, copy=True), bars_of(seed=seed)
    for measure in ("impurity", "falls"):
        before = bars[measure]["before"][bars["original"]]
        assert before == alone[measure]["value"][0]
        for role in ("original", "copy"):
            assert 0.15 * before < bars[measure]["value"][bars[role]] < 0.85 * before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_root_is_not_firm_and_unused_predictors_are_not_useless(seed):
    doubts = result_of("importance", data="correlated", seed=seed)["doubts"]
    assert 0 < doubts["rootShare"] < 0.8
    assert doubts["unused"] >= 7
    assert doubts["unusedError"] < 0.6 * doubts["guessError"]


def test_on_wide_data_the_shortlist_holds_some_real_predictors_and_misses_others():
    def found(seed):
        bars = bars_of(data="wide", size=50, seed=seed)
        assert len(bars["names"]) == 24
        return len(leaders(bars, "falls") & REAL)

    assert 1.5 < mean_over_seeds(found) < 4


def test_choosing_a_predictor_refits_nothing_and_gives_one_picture(monkeypatch):
    settings = {"data": "diabetes", "copy": True, "size": 25}
    result_of("importance", **settings)
    monkeypatch.delattr(RandomForest, "learn")
    updates = lab.run(USUAL["importance"] | settings | {"predictor": "age"})
    (picture,) = [update for update in updates if isinstance(update, dict)]
    assert picture["dependence"]["axis"]["title"] == "age"


def test_added_columns_never_replace_the_tables_own():
    study = study_of({"data": "hitters"})
    study = replace(study, table=study.table.replace({"Noise": study.table["Hits"]}))
    assert training_with(study, Extras(2)).schema.names == ("Years", "Hits", "Noise", "Noise*")


def test_a_blank_predictor_has_no_partial_dependence():
    study = study_of({"data": "hitters"})
    training = replace(study.training, X=study.training.X * [1, np.nan])
    forest = finish(grow_forest(study, training, 2))
    assert finish(dependence_picture(study, training, forest, 1)) is None


@pytest.mark.parametrize("extra", [{}, {"decoy": "many", "copy": True, "scored": "test"}])
@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_runs_and_its_script_prints_the_same_importances(data, extra):
    settings = {"data": data, "size": 10, **extra}
    bridge.pack(result := result_of("importance", **settings))
    bars, printed = result["bars"], printed_by_script("importance", **settings)
    for place, name in enumerate(bars["names"][:8]):
        assert printed[f"impurity, {name}"] == pytest.approx(bars["impurity"]["value"][place])
        assert printed[f"permutation, {name}"] == pytest.approx(bars["falls"]["value"][place])
    assert np.isfinite(result["dependence"]["average"]).all()


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"size": 1}, "cannot be scored"),
        ({"data": "moons", "rows": 1, "copy": True}, "Every row is in every bag"),
        ({"rows": 1, "scored": "test"}, "No tree found a split"),
        ({"predictor": "height"}, "names no predictor"),
        ({"data": "hitters", "holdout": 0, "scored": "test"}, "scored out of bag"),
    ],
)
def test_odd_settings_give_a_picture_and_a_sentence(settings, sentence):
    result = result_of("importance", **settings)
    assert sentence in " ".join(result["notes"])
    assert np.isfinite(result["bars"]["impurity"]["value"]).all()
