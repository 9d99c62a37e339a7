"""What the forest lab says, on several seeds."""

import numpy as np
import pytest

from support.ensembles import USUAL, mean_over_seeds, printed_by_script, result_of
from treelab import bridge
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs import forest as lab
from treelab.labs.forest import pictures
from treelab.labs.forest.experiments import forest_of, measure_forest, measure_tree
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.study import study_of
from treelab.models.forest import RandomForest

SEEDS = range(5)


def errors(data, seed, **options):
    return finish(measure_forest(study_of({"data": data, "seed": seed}), **options))


def one_tree(data, seed, depth=None):
    return finish(measure_tree(study_of({"data": data, "seed": seed}), depth))


@pytest.mark.parametrize("seed", SEEDS)
def test_bagging_beats_one_tree(seed):
    assert errors("smooth", seed).test[-1] < 0.8 * one_tree("smooth", seed).error


def test_out_of_bag_error_runs_high_with_few_trees_and_the_gap_closes_with_more():
    found = [result_of("forest", data="friedman", seed=seed)["errors"] for seed in range(8)]
    ratios = np.array([each["oob"] / each["test"] for each in found])
    assert ratios[:, 4].min() > 1.1
    assert (ratios[:, -1] - 1 < 0.5 * (ratios[:, 4] - 1)).all()
    assert found[0]["voters"][-1] == pytest.approx(36.8, abs=0.8)


@pytest.mark.parametrize("seed", SEEDS)
def test_bagged_stumps_gain_little(seed):
    stumps = errors("curve", seed, depth=1).test[-1]
    assert stumps > 0.8 * one_tree("curve", seed, depth=1).error
    assert stumps > 2.5 * errors("curve", seed).test[-1]


def test_a_forest_beats_bagging_on_correlated_data_and_not_on_friedman():
    def forest_and_bagging(data, n_seeds):
        return mean_over_seeds(
            lambda s: [errors(data, s, m=m).test[-1] for m in (3, None)], n_seeds
        )

    forest, bagging = forest_and_bagging("correlated", 20)
    assert (forest, bagging) == pytest.approx((4.6, 4.8), abs=0.1)
    forest, bagging = forest_and_bagging("friedman", 5)
    assert forest > bagging + 0.3


def test_averaging_wins_on_wide_data_and_one_pruned_tree_is_enough_for_loans():
    def ratio(data, seed):
        return errors(data, seed, n_trees=50).test[-1] / one_tree(data, seed).pruned_error

    assert mean_over_seeds(lambda seed: ratio("wide", seed)) < 0.92
    assert mean_over_seeds(lambda seed: ratio("loans", seed)) > 1


def test_a_small_m_spreads_the_roots():
    def commonest(m):
        return result_of("forest", data="friedman", m=m)["roots"]["tallies"][:, -1]

    assert commonest(None).sum() == 100
    assert commonest(1).max() < 25 < 50 < commonest(None).max()


@pytest.mark.parametrize("data", ["hitters", "penguins"])
def test_the_pictures_are_those_of_a_forest_with_that_many_trees(data):
    result = result_of("forest", data=data, size=40, row=9, look="tree", tree=4)
    study = study_of(USUAL["forest"] | {"data": data})
    finish((forest := forest_of(study, 30)).learn(study.training))
    expected = forest.outputs(Plane(study, {"row": 9}).grid(48))
    verdict = forest.out_of_bag_outputs(study.training.X)[8]
    shade = "share" if study.is_classes else "value"
    np.testing.assert_allclose(result["average"][29][shade], expected.max(axis=1), rtol=1e-6)
    assert result["point"]["verdict"][shade][29] == pytest.approx(verdict.max())
    bag = forest.estimators_samples_[3]
    assert (
        result["opened"]["counts"].tolist() == np.bincount(bag, minlength=len(study.table)).tolist()
    )
    assert result["point"]["copies"][3] == (bag == 8).sum()


def test_error_against_m_is_what_each_m_gives():
    sweep = result_of("forest", data="correlated", size=10, look="predictors")["sweep"]
    assert sweep["m"].tolist() == list(range(1, 11))
    assert sweep["test"][:, 2].tolist() == errors("correlated", 1, n_trees=10, m=3).test.tolist()


def test_picking_a_point_or_a_tree_refits_nothing_and_gives_one_picture(monkeypatch):
    result_of("forest", seed=77)
    monkeypatch.delattr(RandomForest, "learn")
    for changes in ({"look": "point", "row": 5}, {"look": "tree", "tree": 9}):
        updates = lab.run(USUAL["forest"] | changes | {"seed": 77})
        assert sum(isinstance(update, dict) for update in updates) == 1


def test_a_long_run_shows_the_forest_as_it_grows():
    updates = lab.run(USUAL["forest"] | {"data": "carseats", "seed": 78})
    sizes = [len(u["average"]) for u in updates if isinstance(u, dict) and "average" in u]
    assert sizes == [25, 100]


def test_a_huge_tree_is_drawn_only_so_deep(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_NODES", 50)
    monkeypatch.setattr(pictures, "DRAWN_DEPTH", 2)
    opened = result_of("forest", size=5, look="tree")["opened"]
    assert len(opened["tree"]["left"]) == 7 < opened["leaves"]


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_runs_and_its_script_prints_the_same_errors(data):
    settings = {"data": data, "size": 10, "m": 1, "look": "predictors"}
    bridge.pack(result := result_of("forest", **settings))
    printed = printed_by_script("forest", **settings | {"trees": 7, "look": "tree", "tree": 9})
    expected = {
        "out-of-bag error": result["errors"]["oob"][6],
        "test error": result["errors"]["test"][6],
    }
    assert printed == pytest.approx(expected)
    assert np.isfinite(result["sweep"]["oob"]).all()


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"size": 1}, "nothing to average"),
        ({"size": 5}, "no out-of-bag prediction"),
        ({"data": "moons", "rows": 1}, "leaves out 1 of 1"),
        ({"m": 7}, "more than the number of predictors, 2"),
        ({"size": 5, "look": "tree", "tree": 8}, "no tree 8"),
        ({"data": "hitters", "holdout": 0}, "no test error"),
    ],
)
def test_odd_settings_give_a_picture_and_a_sentence(settings, sentence):
    result = result_of("forest", **settings)
    assert sentence in " ".join(result["notes"])
    assert np.isfinite(result["average"][-1]["value"]).all()
