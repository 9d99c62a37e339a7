"""Stop can come after any update, so each must be what a shorter, finished run would show."""

import numpy as np
import pytest

from support.ensembles import USUAL
from support.student import assert_same, run_natively
from treelab import bridge

SEED = 4242
"""No other test uses it, so that no lab has an answer kept and every one streams."""


def partial_results(lab, settings):
    """Return what is on screen after each update."""
    shown = [{}]
    for update in bridge.lab_named(lab).run(settings):
        if isinstance(update, dict):
            shown.append(shown[-1] | update)
    assert len(shown) > 2
    return shown[1:]


def test_stability_shows_the_resamples_that_it_counts():
    settings = {"data": "hitters", "seed": SEED, "size": 4, "resamples": 100, "min_leaf": 1}
    for shown in partial_results("stability", settings):
        assert_same(shown, run_natively("stability", settings | {"resamples": shown["grown"]}))


@pytest.mark.parametrize("number", [1, 14])
def test_shapes_races_every_method_on_the_training_sets_that_it_counts(number):
    settings = {"data": "box", "seed": SEED + number, "angle": 0, "sets": 15, "trees": 5}
    races = [shown["race"] for shown in partial_results("shapes", settings | {"shown": number})]
    assert races[-1]["numbers"] == list(range(1, 16))
    for race in races:
        errors = races[-1]["errors"][:, np.subtract(race["numbers"], 1)]
        assert_same(race["errors"], errors)
        assert_same(race["means"], errors.mean(axis=1))
        assert race["treeWins"] + race["lineWins"] == len(race["numbers"])


def test_a_growing_forest_is_a_smaller_forest():
    settings = USUAL["forest"] | {"data": "friedman", "seed": SEED, "size": 110, "depth": 3}
    results = partial_results("forest", settings)
    assert len(results[0]["average"]) < 110
    for shown in results:
        finished = run_natively("forest", settings | {"size": len(shown["average"])})
        for part in ("average", "errors", "point", "roots"):
            assert_same(shown[part], finished[part], rtol=1e-6)


def test_the_sweep_of_m_compares_whole_forests_and_knows_when_it_has_tried_them_all():
    settings = USUAL["forest"] | {"data": "friedman", "seed": SEED, "size": 5, "look": "predictors"}
    *early, last = [
        each["sweep"] for each in partial_results("forest", settings) if "sweep" in each
    ]
    assert [1, 10] in [sweep["m"].tolist() for sweep in early]
    assert last["isComplete"]
    for sweep in early:
        assert not sweep["isComplete"]
        assert_same(sweep["test"], last["test"][:, sweep["m"] - 1])


def test_boosting_shows_the_rounds_that_its_curves_reach():
    settings = {"data": "curve", "seed": SEED, "holdout": 25, "rate": 0.1, "size": 2, "folds": 3}
    settings |= {"size_by": "depth", "subsample": 100, "rounds": 150, "pins": "0.01d2"}
    settings |= {"rivals": True, "tree_for": 1, "round": None}
    results = partial_results("boost", settings)
    assert any(pin["x"][-1] < 150 for shown in results for pin in shown["pins"])
    for shown in results:
        rounds = int(shown["curves"]["x"][-1])
        finished = run_natively("boost", settings | {"rounds": rounds, "pins": "", "rivals": False})
        assert_same(shown["curves"], finished["curves"], ignore=["isStop"])
        assert "rivals" not in shown or rounds == 150
        for pin in shown["pins"]:
            alone = settings | {"rounds": int(pin["x"][-1]), "pins": "", "rate": 0.01}
            assert_same(pin, run_natively("boost", alone)["curves"]["unseen"] | {"name": "0.01d2"})


@pytest.mark.parametrize("copy", [False, True])
def test_importance_takes_all_its_measures_from_the_forest_that_it_counts(copy):
    settings = USUAL["importance"] | {"seed": SEED + copy, "rows": 450, "size": 15, "copy": copy}
    results = partial_results("importance", settings)
    assert {shown["nTrees"] for shown in results} == {10, 15}
    for shown in results:
        finished = run_natively("importance", settings | {"size": shown["nTrees"]})
        assert_same(shown["dependence"], finished["dependence"])
        assert_same(
            shown["bars"], finished["bars"], ignore=[] if shown["bars"]["falls"] else ["falls"]
        )


def test_a_verdict_rests_on_the_same_samples_in_every_case():
    claims = bridge.lab_named("claims").CLAIMS
    number = next(n for n, each in enumerate(claims, 1) if each.is_random and len(each.cases) > 1)
    settings = {"claim": number, "samples": 3, "seed": SEED}
    results = partial_results("claims", settings)
    assert [[case["tried"] for case in shown["cases"]] for shown in results[:2]] == [[0, 0], [1, 0]]
    assert [shown["verdict"] for shown in results[:2]] == [None, None]
    for shown in results[2:]:
        (n_samples,) = {case["tried"] for case in shown["cases"]}
        assert_same(shown, run_natively("claims", settings | {"samples": n_samples}))
