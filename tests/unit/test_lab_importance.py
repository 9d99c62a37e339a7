"""What the importance lab says, on several seeds."""

import re
from dataclasses import replace

import numpy as np
import pytest

from support.exports import Exports, assert_predictions_keep_the_file, links
from support.labs import (
    answered,
    as_on_page,
    facts_of,
    mean_over_seeds,
    partial_screens,
    result_of,
    screen_of,
    settings_of,
    step_variations,
    study,
    texts_of,
)
from support.printed import printed_by
from support.student import assert_same
from treelab.data.datasets import DATASETS
from treelab.jobs import finish
from treelab.labs.importance.dependence import dependence_of
from treelab.labs.importance.fits import Extras, fit_of
from treelab.labs.kit.dependence import interaction_share
from treelab.labs.kit.study import study_of
from treelab.models.forest import RandomForest
from treelab.packets import pack

SEEDS = range(5)
QUICK = {6: {"data": "friedman"}, 8: {"data": "loans"}}
REAL = {"x1", "x2", "x3", "x4", "x5"}


def run(**settings):
    return result_of("importance", **settings)


def leaders(result, measure):
    return {result.names[column] for column in (-measure.value).argsort()[:5]}


@pytest.mark.parametrize("seed", SEEDS)
def test_both_measures_find_friedmans_real_predictors_and_dependence_finds_their_shapes(seed):
    result = run(seed=seed, predictor="x4")
    assert leaders(result, result.impurity) == leaders(result, result.permutation) == REAL
    x, truth = result.dependence.x, result.dependence.truth
    assert np.diff(truth) / np.diff(x) == pytest.approx(10)
    assert np.corrcoef(x, result.dependence.average[0])[0, 1] > 0.95


@pytest.mark.parametrize("seed", SEEDS)
def test_noise_with_many_values_fools_impurity_but_not_permutation(seed):
    few, many = (
        facts_of("importance", data="loans", seed=seed, decoy=decoy, predictor="Home")
        for decoy in ("two", "many")
    )
    assert many.noise_impurity > max(0.1, 2 * few.noise_impurity)
    assert many.predictor == "Home"
    assert many.noise_impurity > many.predictor_impurity
    assert abs(many.noise_permutation) < 0.02


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_divides_the_credit(seed):
    result, alone = run(seed=seed, copy=True), run(seed=seed)
    for kind in ("impurity", "permutation"):
        measure = getattr(result, kind)
        assert measure.before == getattr(alone, kind).value[alone.bars[0]]
        for column in (result.original, result.copy):
            assert 0.15 * measure.before < measure.value[column] < 0.85 * measure.before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_root_is_not_firm_and_unused_predictors_are_not_useless(seed):
    check = run(data="correlated", seed=seed).check
    assert 0 < check.root_share < 0.8
    assert check.n_unused >= 7
    assert check.unused_error < 0.6 * check.baseline_error


@pytest.mark.parametrize("data", ["loans", "oj", "carseats"])
def test_a_root_that_ranks_first_is_said_to(data):
    screen = screen_of("importance", step=5, data=data)
    assert screen.result.permutation.value.argmax() == screen.result.tree.column[0]
    assert "also ranks first" in texts_of(screen)["unused explanation"]
    assert "not a ranking" not in texts_of(screen)["unused explanation"]


def test_on_wide_data_the_shortlist_holds_some_real_predictors_and_misses_others():
    def found(seed):
        screen = screen_of("importance", data="wide", size=50, seed=seed)
        shortlist = leaders(screen.result, screen.result.permutation)
        assert len(screen.result.bars) == 24
        assert set(screen.facts()["shortlist"].split(", ")) == shortlist
        assert shortlist <= {screen.result.names[column] for column in screen.result.bars}
        return len(shortlist & REAL)

    assert 1.5 < mean_over_seeds(found) < 4


def test_choosing_a_predictor_refits_nothing_and_gives_one_picture(monkeypatch):
    settings = {"data": "diabetes", "copy": True, "size": 25, "holdout": 0}
    run(**settings)
    monkeypatch.delattr(RandomForest, "learn")
    (screen,) = partial_screens("importance", **settings, predictor="age")
    assert screen.result.dependence.axis.title == "age"


@pytest.mark.parametrize("copy", [False, True])
def test_every_measure_and_export_comes_from_the_forest_that_is_counted(copy):
    settings = {"seed": 4242 + copy, "rows": 450, "copy": copy}
    screens = list(partial_screens("importance", size=15, **settings))
    assert {screen.result.n_trees for screen in screens} == {5, 15}
    for screen in screens:
        shown = as_on_page(screen.result)
        depth = 4 if shown["isFirstLook"] else None
        finished = as_on_page(run(size=shown["nTrees"], depth=depth, **settings))
        assert_same(shown, finished, ignore=["isFirstLook", *(k for k in shown if not shown[k])])
        assert finish(screen.models())[0].name == f"Random forest of {shown['nTrees']} trees"
        assert f"n_estimators={shown['nTrees']}" in screen.script()
        assert ("max_depth=4" in screen.script()) == shown["isFirstLook"]


def test_added_columns_never_replace_the_tables_own():
    hitters = study("hitters")
    hitters = replace(hitters, table=hitters.table.replace({"Noise": hitters.table["Hits"]}))
    added = Extras(2).added_to(hitters, hitters.table).drop("LogSalary")
    assert list(added.columns) == ["Years", "Hits", "Noise", "Noise*"]


def test_a_blank_predictor_has_no_partial_dependence():
    fit = finish(fit_of(study("hitters"), settings_of("importance", size=2)))
    blanked = replace(fit.training, X=fit.training.X * [1, np.nan])
    assert finish(dependence_of(replace(fit, training=blanked), 1)) is None


@pytest.mark.parametrize("extra", [{}, {"decoy": "many", "copy": True, "scored": "test"}])
@pytest.mark.parametrize("data", DATASETS)
@pytest.mark.slow
def test_every_data_set_runs_and_its_script_prints_the_same_importances(data, extra):
    screen = screen_of("importance", data=data, size=10, **extra)
    pack(result := screen.result)
    printed = printed_by(screen.script())
    for column in result.bars[:8]:
        name = result.names[column]
        assert printed[f"impurity, {name}:"] == pytest.approx(result.impurity.value[column])
        assert printed[f"permutation, {name}:"] == pytest.approx(result.permutation.value[column])
    assert np.isfinite(result.dependence.average).all()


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
    result = run(**settings)
    assert sentence in " ".join(result.notes)
    assert np.isfinite(result.impurity.value).all()


@pytest.mark.parametrize("step", range(1, 10))
def test_the_moral_follows_the_bars(step):
    for settings in step_variations("importance", step, size=6, rows=50, **QUICK.get(step, {})):
        screen = screen_of("importance", **vars(settings))
        result, texts = screen.result, texts_of(screen)
        words = " ".join(texts.values())
        impurity, root, check = result.impurity, result.tree.column[0], result.check
        assert ("hurt most" in words) == (step == 1 and impurity.value.any())
        assert ("It gets" in words) == (step == 3 and settings.decoy != "none")
        assert ("no split at all" in words) == (step == 5 and root < 0)
        assert ("x1 to x5" in words) == (step == 6 and settings.data == "wide")
        if answer := texts.get("shuffle answer"):
            falls, strongest = result.permutation.value, result.bars[0]
            assert impurity.value[strongest] == pytest.approx(impurity.value.max())
            assert (answer == "Yes") == (falls[strongest] >= falls.max() - 1e-12)
        if answer := texts.get("noise answer"):
            assert (answer == "More") == (impurity.value[result.noise] > 0.05)
        if answer := texts.get("unused answer"):
            assert (answer == "Yes") == ("next to nothing" in words)
        if "share their credit" in words:
            assert impurity.value[result.original] < impurity.before
            assert impurity.value[result.copy] > 0
        if re.search("ranks first|not a ranking", words):
            falls = result.permutation.value
            assert ("ranks first" in words) == (falls[root] >= falls.max() - 1e-12)
        if re.search("clearly beats|a little better|next to nothing", words):
            assert ("next to nothing" in words) == (
                check.unused_error >= 0.98 * check.baseline_error
            )


def test_the_lessons_noise_gets_credit_and_its_unused_predictors_are_useful():
    assert [answered("importance", each)[1] for each in ("noise", "unused")] == ["More", "No"]


def test_the_score_is_the_forests():
    screen = screen_of("importance", size=20, decoy="two")
    fit = finish(fit_of(study_of(screen.settings), screen.settings))
    X, y = fit.training.X, fit.training.y
    assert screen.facts()["train_error"] == pytest.approx(np.mean((fit.model.predict(X) - y) ** 2))
    out_of_bag = np.mean((fit.model.oob_prediction_ - y) ** 2)
    assert screen.facts()["oob_error"] == pytest.approx(out_of_bag)


@links({}, {"decoy": "many", "copy": True}, {"data": "carseats", "copy": True, "scored": "test"})
def test_export_gives_the_forest_and_the_small_tree_with_the_added_columns(changes):
    exports = Exports("importance", size=10, **changes)
    exports.assert_tree_is(exports.result.tree, 1)
    exports.assert_script_ends_with(1)
    forest, rows, names = exports.run_script()[1]["model"], exports.rows(), exports.result.names
    assert tuple(forest.feature_names_in_) == names
    assert forest.feature_importances_ == pytest.approx(exports.result.impurity.value)
    assert forest.predict(rows[list(names)]) == pytest.approx(rows["prediction"].to_numpy())


def test_predictions_keep_the_file(tmp_path):
    assert_predictions_keep_the_file("importance", tmp_path, size=10)


@pytest.mark.parametrize("model", ["tree", "bagging", "boosting", "histogram"])
@pytest.mark.parametrize(
    "extra",
    [
        {"data": "carseats", "decoy": "ten", "copy": True, "pair": True},
        {"data": "penguins", "metric": "auc", "pair": True, "second": "island"},
        {"data": "loans", "metric": "auc", "scored": "test", "balanced": True},
    ],
    ids=str,
)
def test_any_model_gives_the_numbers_that_its_script_prints(model, extra):
    screen = screen_of("importance", model=model, size=8, **extra)
    result, printed = screen.result, printed_by(screen.script())
    assert result.is_on_test == (model != "bagging" or "scored" in extra)
    assert (result.scoring is not None) == ("metric" in extra)
    for column in result.bars[:4]:
        name = result.names[column]
        assert printed[f"impurity, {name}:"] == pytest.approx(result.impurity.value[column])
        assert printed[f"permutation, {name}:"] == pytest.approx(result.permutation.value[column])
    if "pair" in extra:
        assert printed["surface, highest:"] == pytest.approx(result.surface.value.max())


def test_a_model_without_bags_is_never_scored_on_its_training_rows():
    result = run(data="hitters", model="boosting", size=5, holdout=0)
    assert result.permutation is None
    assert "Hold some out" in result.notes[0]
    assert "permutation" not in str(
        printed_by(screen_of("importance", data="hitters", model="tree", holdout=0).script())
    )


def test_auc_sees_a_rare_class_that_accuracy_misses():
    by_accuracy, by_auc = (facts_of("importance", step=8, metric=m) for m in ("accuracy", "auc"))
    assert by_accuracy.largest_fall < 0.005
    assert by_auc.largest_fall > 0.03


def test_auc_gives_way_when_a_class_is_not_among_the_scored_rows():
    result = run(data="penguins", train="first-300", model="tree", metric="auc")
    assert result.scoring is None
    assert "AUC needs every class" in result.notes[0]


@pytest.mark.parametrize("seed", range(3))
def test_two_predictors_show_an_interaction_only_where_there_is_one(seed):
    assert answered("importance", "pair", seed=seed, size=30)[1] == "No"
    assert answered("importance", "pair", seed=seed, size=20, data="plane")[1] == "Yes"


def test_a_sum_of_two_curves_has_no_interaction_and_a_product_is_all_interaction():
    across, up = np.array([-1.0, 0, 1]), np.array([[-2.0], [-1], [3]])
    assert interaction_share(across + up) == pytest.approx(0)
    assert interaction_share(across * up) == pytest.approx(1)
    assert interaction_share(np.full((3, 3), 0.1)) == 0
